// Workloads whose states are generated as the search goes: sliding tiles and pancakes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <numeric>
#include <statespace/statespace.hpp>
#include <string>
#include <utility>
#include <vector>

#include "problems/synthetic.hpp"
#include "sliding_puzzle/problem.hpp"
#include "support/data.hpp"
#include "support/workload.hpp"

namespace bench {

using tile_board = sliding_puzzle::small_board;
using tile_workload = workload<sliding_puzzle::puzzle<tile_board>>;

/// Solves each of `boards`, with the Manhattan distance. The goal has the blank first.
inline tile_workload tile_boards(unsigned side, const std::vector<std::vector<unsigned>>& boards) {
  sliding_puzzle::layout goal{side, side, std::vector<unsigned>(side * side)};
  std::iota(goal.tiles.begin(), goal.tiles.end(), 0U);
  tile_workload made{{goal, goal}, {}};
  for (const auto& tiles : boards) {
    made.queries.emplace_back(sliding_puzzle::pack<tile_board>({side, side, tiles}),
                              sliding_puzzle::pack<tile_board>(goal));
  }
  return made;
}

/// Boards 9, 12, 19, 55 and 79 of Richard Korf's hundred (1985), and the sum of their lengths.
inline tile_workload five_korf_boards() {
  return tile_boards(4, {{3, 14, 9, 11, 5, 4, 8, 2, 13, 12, 6, 7, 10, 1, 15, 0},
                         {14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15},
                         {7, 11, 8, 3, 14, 0, 6, 15, 1, 4, 13, 9, 5, 12, 2, 10},
                         {13, 8, 14, 3, 9, 1, 0, 7, 15, 5, 4, 10, 12, 2, 6, 11},
                         {0, 1, 9, 7, 11, 13, 5, 3, 14, 12, 4, 2, 8, 6, 10, 15}});
}
inline constexpr double five_korf_lengths = 46 + 45 + 46 + 41 + 42;

/// Boards that are `steps` random moves from the goal, of which none undoes the one before.
inline tile_workload shuffled_tiles(unsigned side, std::size_t count, int steps) {
  std::vector<unsigned> solved(side * side);
  std::iota(solved.begin(), solved.end(), 0U);
  tile_workload made = tile_boards(side, std::vector(count, solved));
  std::uint64_t draws = 0;
  for (auto& query : made.queries) {
    tile_board before = query.first;
    for (int step = 0; step < steps; ++step) {
      std::vector<tile_board> onward;
      made.problem.successors(query.first, [&](tile_board next, char /*action*/) {
        if (next != before) onward.push_back(next);
      });
      before = std::exchange(query.first, onward[scramble(++draws) % onward.size()]);
    }
  }
  return made;
}

/// A thousand 8-puzzles: those of the public data if it is there.
inline tile_workload eight_puzzles() {
  const auto file = support::data_file("tiles/eight1000.txt");
  if (!file) return shuffled_tiles(3, 1000, 200);
  std::vector<std::vector<unsigned>> boards;
  std::ifstream in{*file};
  for (int unused = 0; in >> unused; in >> unused) {  // A board's number, and its length.
    for (unsigned& tile : boards.emplace_back(9)) in >> tile;
  }
  return tile_boards(3, boards);
}

/// A stack of up to 15 pancakes, four bits each, with the top one lowest.
struct pancake_stack {
  using state_type = std::uint64_t;
  unsigned height;

  void successors(std::uint64_t stack, auto&& emit) const {
    std::uint64_t flipped = stack & 15;
    for (unsigned bits = 4; bits < 4 * height; bits += 4) {
      flipped = flipped << 4 | (stack >> bits & 15);
      emit((stack & ~std::uint64_t{15} << bits) | flipped);
    }
  }
};

/// Visits all 3,628,800 orders of ten pancakes, by asking for a stack that is not among them.
inline workload<pancake_stack> ten_pancakes() { return {{10}, {{0xA987654321, 0}}}; }

/// Visits the 181,440 boards of the 8-puzzle, each a string, by asking for one of the other parity.
inline auto boards_as_strings() {
  const auto rules = ss::make_problem<std::string>([](const std::string& board, auto&& emit) {
    const auto gap = static_cast<int>(board.find('_'));
    for (const int step : {-3, -1, 1, 3}) {
      const int tile = gap + step;
      if (tile < 0 || tile > 8 || (tile / 3 != gap / 3 && tile % 3 != gap % 3)) continue;
      std::string next = board;
      std::swap(next[gap], next[tile]);
      emit(std::move(next));
    }
  });
  return workload<std::remove_const_t<decltype(rules)>>{rules, {{"_abcdefgh", "_bacdefgh"}}};
}

}  // namespace bench
