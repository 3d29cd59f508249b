// IDA*, pattern databases and beam search, on published sliding-tile boards.
#include <algorithm>
#include <cstdint>
#include <fstream>
#include <limits>
#include <statespace/statespace.hpp>
#include <statespace/threads.hpp>
#include <string>
#include <vector>

#include "sliding_puzzle/patterns.hpp"
#include "support/data.hpp"
#include "support/rows.hpp"

namespace {
namespace deep {

namespace ss = statespace;
using namespace sliding_puzzle;

struct board_set {
  layout goal;
  std::vector<layout> boards;
  double optimal = 0;  // The sum of their lengths.
};

// The boards with these ids, or all.
board_set read_set(const std::string& name, unsigned side, const std::vector<int>& ids = {}) {
  board_set set{{side, side, {}}, {}};
  for (unsigned tile = 0; tile < side * side; ++tile) set.goal.tiles.push_back(tile);
  std::ifstream in{support::data_file("tiles/" + name).value()};
  layout board = set.goal;
  for (int id = 0, length = 0; in >> id;) {
    for (unsigned& tile : board.tiles) in >> tile;
    in >> length;
    if (!ids.empty() && std::ranges::count(ids, id) == 0) continue;
    set.boards.push_back(board);
    set.optimal += length;
  }
  return set;
}

// `make_rules(goal)` is not timed.
template <class Board>
void add(const std::string& workload, const std::string& solver, const board_set& set,
         auto make_rules, auto search, double factor = 1) {
  bench::add_row(
      workload, solver, [=] { return make_rules(set.goal); },
      [=](const puzzle<Board>& rules) {
        bench::tally sum;
        for (const layout& board : set.boards) {
          sum.add(search(rules, pack<Board>(board), pack<Board>(set.goal)));
        }
        return sum;
      },
      {set.optimal, factor});
}

// The textbook's IDA*, which keeps no path and needs a solvable board.
struct recursion {
  const puzzle<small_board>& rules;
  small_board goal;
  ss::result<small_board> answer{};
  int beyond = 0;

  bool probe(small_board board, small_board parent, int g) {
    ++answer.stats.expanded;
    bool found = board == goal;
    rules.successors(board, [&](small_board next, char /*action*/) {
      if (found || next == parent) return;
      const int f = g + 1 + rules.heuristic(next, goal);
      if (f > answer.cost) beyond = std::min(beyond, f);
      found = f <= answer.cost && probe(next, board, g + 1);
    });
    return found;
  }

  ss::result<small_board> solve(small_board start) {
    for (answer.cost = rules.heuristic(start, goal);; answer.cost = beyond) {
      beyond = std::numeric_limits<int>::max();
      if (probe(start, start, 0)) break;
    }
    answer.status = ss::status::found;
    return answer;
  }
};

const auto textbook = [](const auto& rules, small_board start, small_board goal) {
  return recursion{rules, goal}.solve(start);
};
auto ida_star_with(auto... settings) {
  return [=](const auto&... query) { return ss::ida_star(query..., settings...); };
}

puzzle<small_board> manhattan(const layout& goal) { return {goal, goal}; }

pattern_estimate<small_board> build_patterns(const layout& goal, int threads, bench::tally& sum) {
  return {goal, [&](const auto& space, auto project, const auto& target, const auto& /*homes*/) {
            auto table = ss::make_pattern_database(space, project, target, ss::threads{threads});
            const ss::statistics& stats = table.report().stats;
            sum.add(static_cast<double>(stats.stored), stats.expanded, stats.stored,
                    stats.peak_bytes);
            return table;
          }};
}

void add_rows() {
  if (!support::data_file("tiles/korf100.txt")) return;
  const board_set eight = read_set("eight1000.txt", 3);
  const board_set ten = read_set("korf100.txt", 4, {2, 5, 6, 9, 12, 13, 16, 19, 20, 23});
  for (const auto& [name, set] : {std::pair{"ida-eight", eight}, {"ida-ten", ten}}) {
    add<small_board>(name, "textbook recursion", set, manhattan, textbook);
    add<small_board>(name, "ida_star", set, manhattan, ida_star_with());
    add<small_board>(name, "ida_star no table", set, manhattan,
                     ida_star_with(ss::transposition_table{0}));
  }

  const board_set harder = read_set("korf100.txt", 4, {1, 4, 7, 8, 11});
  add<small_board>("ida-threads", "ida_star", harder, manhattan, ida_star_with());
  add<small_board>("ida-threads", "2 threads", harder, manhattan, ida_star_with(ss::threads{2}));

  for (const int threads : {1, 2}) {
    bench::add_row(
        "pdb-build", threads == 1 ? "1 thread" : "2 threads", [goal = ten.goal] { return goal; },
        [threads](const layout& goal) {
          bench::tally sum;
          build_patterns(goal, threads, sum);
          return sum;
        });
  }
  const auto with_patterns = [](const layout& goal) {
    bench::tally unused;
    return puzzle<small_board>{goal, goal, estimate::manhattan, build_patterns(goal, 2, unused)};
  };
  add<small_board>("pdb-korf100", "ida_star", read_set("korf100.txt", 4), with_patterns,
                   ida_star_with());

  const board_set large = read_set("korf_felner_24puzzle_50.txt", 5);
  const auto conflicts = [](const layout& goal) {
    return puzzle<large_board>{goal, goal, estimate::linear_conflict};
  };
  for (const int width : {100, 1000}) {
    const auto beam = [width](const auto&... query) { return ss::beam_search(query..., width); };
    add<large_board>("beam-24", std::to_string(width) + " wide", large, conflicts, beam, 3);
  }
}

const bench::section rows{add_rows};

}  // namespace deep
}  // namespace
