// A* on threads, from both ends, weighted and anytime, on sliding tiles.
#include <statespace/statespace.hpp>
#include <statespace/threads.hpp>
#include <string>

#include "problems/tiles.hpp"
#include "support/interfaces.hpp"

namespace bench {
namespace {
namespace astar_variants {

// Each board gets a puzzle of its own, since a backward search needs tables for the start.
tally from_both_ends(const board_set& set) {
  const layout goal = set.goal();
  tally sum;
  for (const layout& start : set.boards) {
    sum.add(ss::bidirectional_astar(ss::as_consistent(puzzle<small_board>{start, goal}),
                                    sliding_puzzle::pack<small_board>(start),
                                    sliding_puzzle::pack<small_board>(goal)));
  }
  return sum;
}

auto weighted_by(double weight) {
  return [weight](const auto&... query) { return ss::weighted_astar(query..., weight); };
}
const auto anytime = [](const auto&... query) { return ss::anytime_astar(query..., 2); };

void add_exact(const std::string& name, const board_set& set) {
  add_search(name, "astar", solving(set), [](const auto&... query) { return ss::astar(query...); },
             {set.optimal});
  add_search(name, "astar, 2 threads", solving(set),
             [](const auto&... query) { return ss::astar(query..., ss::threads{2}); });
  add_row(
      name, "bidirectional_astar", [set] { return set; }, from_both_ends);
}

const section rows{[] {
  const board_set five = five_korf_boards();
  const auto lambdas = through_lambdas(solving(five));
  add_exact("variants-five", five);
  add_interfaces("variants-five", "anytime_astar(2)", solving(five), lambdas, anytime,
                 [](const auto&... query) { return ss::make_anytime_astar_search(query..., 2); });
  add_interfaces("variants-five", "weighted_astar(2)", solving(five), lambdas, weighted_by(2),
                 [](const auto&... query) { return ss::make_weighted_astar_search(query..., 2); },
                 {.factor = 2});
  if (!has_public_data()) return;

  const board_set ten = ten_korf_boards();
  add_exact("variants-ten", ten);
  add_search("variants-ten", "anytime_astar(2)", solving(ten), anytime);
  add_search("variants-ten", "weighted_astar(2)", solving(ten), weighted_by(2), {.factor = 2});
  const board_set large = fifty_24_puzzles();
  add_search("weighted-24", "weighted_astar(3)",
             solving<large_board>(large, estimate::linear_conflict), weighted_by(3),
             {large.optimal, 3});
}};

}  // namespace astar_variants
}  // namespace
}  // namespace bench
