// The basic searches on puzzles, beside the textbook's, through each interface and policy.
#include "problems/puzzles.hpp"

#include "problems/tiles.hpp"
#include "support/interfaces.hpp"

namespace bench {
namespace {
namespace puzzle_rows {

using enum strategy;

template <strategy Strategy>
void add_basics(const std::string& name, auto make, const expectation& expected = {}) {
  add_textbook<Strategy, node_map>(name, make, expected);
  add_function<Strategy>(name, make);
}

void add_tiles_astar(const std::string& name, const board_set& set) {
  const auto make = solving(set);
  add_basics<astar>(name, make, {set.optimal});
  add_object(name, "astar_search", make,
             [](const auto&... query) { return ss::astar_search{query...}; });
  add_function<astar>(name, through_lambdas(make), " make_problem");
  add_function<astar, ss::visited::robin>(name, make, " visited::robin");
  add_function<astar, ss::path::none>(name, make, " path::none");
}

const section rows{[] {
  add_tiles_astar("tiles-astar", five_korf_boards());
  add_tiles_astar("eight-astar", eight_puzzles());

  const auto shuffled = solving(shuffled_boards(4, 4, 38));
  add_basics<bidirectional_bfs>("tiles-bidirectional", shuffled);
  add_object("tiles-bidirectional", "bidirectional_bfs_search", shuffled,
             [](const auto&... query) { return ss::bidirectional_bfs_search{query...}; });
  add_function<bidirectional_bfs>("tiles-bidirectional", through_two_way_lambdas(shuffled),
                                  " make_problem");

  add_basics<bfs>("pancake-bfs", ten_pancakes, {-1});
  add_object("pancake-bfs", "bfs_search", ten_pancakes,
             [](const auto&... query) { return ss::bfs_search{query...}; });
  add_function<bfs>("pancake-bfs", through_lambdas(ten_pancakes), " make_problem");
  add_function<bfs, ss::path::none>("pancake-bfs", ten_pancakes, " path::none");

  add_basics<bfs>("string-bfs", boards_as_strings, {-1});
}};

}  // namespace puzzle_rows
}  // namespace
}  // namespace bench
