// Maps for the ready grid, generated and published, and queries on them.
#pragma once

#include <cstddef>
#include <random>
#include <statespace/statespace.hpp>
#include <string>
#include <utility>
#include <vector>

#include "common/moving_ai.hpp"
#include "problems/trips.hpp"
#include "support/public_data.hpp"
#include "support/workload.hpp"

namespace bench {

using ss::cell;
using ss::grid;
using map_queries = workload<grid>;

inline grid scattered(int side, unsigned blocked_percent) {
  std::mt19937 random{1};
  return {side, side, [&](cell) { return random() % 100 >= blocked_percent; }};
}

/// Corridors of one cell, with one way between any two places.
inline grid maze(int side) {
  grid map{side, side, [](cell) { return false; }};
  std::mt19937 random{1};
  map.set_open({1, 1}, true);
  for (std::vector<cell> trail{{1, 1}}; !trail.empty();) {
    const cell at = trail.back();
    std::vector<cell> ways;
    for (const cell to :
         {cell{at.x + 2, at.y}, {at.x - 2, at.y}, {at.x, at.y + 2}, {at.x, at.y - 2}}) {
      if (map.contains(to) && !map.is_open(to)) ways.push_back(to);
    }
    if (ways.empty()) {
      trail.pop_back();
      continue;
    }
    const cell to = trail.emplace_back(ways[random() % ways.size()]);
    map.set_open(to, true);
    map.set_open({(at.x + to.x) / 2, (at.y + to.y) / 2}, true);
  }
  return map;
}

/// Queries between connected cells that are at most `reach` apart in x and in y.
inline map_queries random_queries(grid map, std::size_t count, int reach) {
  map_queries made{std::move(map), {}};
  std::mt19937 random{2};
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  while (made.queries.size() < count) {
    const cell from{below(made.problem.width()), below(made.problem.height())};
    const cell to{from.x + below(2 * reach + 1) - reach, from.y + below(2 * reach + 1) - reach};
    if (made.problem.is_open(to) &&
        ss::jump_point_search(made.problem, from, to, {.max_cost = 4.0 * reach})) {
      made.queries.emplace_back(from, to);
    }
  }
  return made;
}

/// Every `stride`th scenario of a Moving AI file.
inline map_queries published_scenarios(const std::string& map, const std::string& scenarios,
                                       std::size_t stride, ss::grid_moves rule) {
  map_queries made{read_map(data_text(map), rule), {}};
  const auto all = read_scenarios(data_text(scenarios), made.problem);
  for (std::size_t i = 0; i < all.size(); i += stride) {
    made.queries.emplace_back(all[i].start, all[i].goal);
  }
  return made;
}

/// 384 by 384 cells, of which a quarter are blocked, in squares of 8 by 8.
inline map_queries city_blocks() {
  const auto open = [](cell c) { return scramble(c.y / 8 * 48 + c.x / 8) % 4 != 0; };
  return with_random_trips(grid{384, 384, open}, 300);
}

/// The Moving AI map brc202d (Nathan Sturtevant, 2012; from BioWare). It needs the public data.
inline map_queries game_map() {
  return with_random_trips(read_map(data_text("grids/brc202d.map"), ss::grid_moves::eight), 200);
}

}  // namespace bench
