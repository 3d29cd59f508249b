// Workloads on maps that are held in memory: an octile grid, terrain and roads.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <statespace/statespace.hpp>
#include <string>
#include <vector>

#include "problems/synthetic.hpp"
#include "road_network/problem.hpp"
#include "support/data.hpp"
#include "support/workload.hpp"

namespace bench {

/// Adds `count` queries between states drawn at random from those that have a move.
template <class P>
workload<P> with_random_trips(P problem, std::size_t count) {
  std::uint64_t draws = 0;
  const auto draw = [&] {
    while (true) {
      const auto at =
          problem.unrank(static_cast<std::uint32_t>(scramble(++draws) % problem.rank_count()));
      bool moves = false;
      ss::for_each_move(problem, at, [&](const auto&...) { moves = true; });
      if (moves) return at;
    }
  };
  decltype(workload<P>::queries) trips(count);
  for (auto& trip : trips) trip = {draw(), draw()};
  return {std::move(problem), std::move(trips)};
}

/// 384 by 384 cells, of which a quarter are blocked, in squares of 8 by 8.
inline workload<ss::grid> city_blocks() {
  const auto open = [](ss::cell c) { return scramble(c.y / 8 * 48 + c.x / 8) % 4 != 0; };
  return with_random_trips(ss::grid{384, 384, open}, 300);
}

/// The Moving AI map brc202d (Nathan Sturtevant, 2012; from BioWare). It needs the public data.
inline workload<ss::grid> game_map() {
  std::ifstream in{support::data_file("grids/brc202d.map").value()};
  std::vector<std::string> words{std::istream_iterator<std::string>{in}, {}};
  const std::vector rows(words.begin() + 7, words.end());  // "type octile height H width W map"
  const auto open = [&](ss::cell c) { return rows[c.y][c.x] == '.'; };
  return with_random_trips(ss::grid{std::stoi(words[5]), std::stoi(words[3]), open}, 200);
}

/// A square with four moves, on which entering a cell costs from 1 to 9.
class rough_ground {
 public:
  using state_type = std::uint32_t;
  using cost_type = int;
  static constexpr state_type width = 1000;

  rough_ground() : effort_(rank_count()) {
    for (state_type at = 0; at < rank_count(); ++at) {
      effort_[at] = static_cast<std::uint8_t>(scramble(at) % 9 + 1);
    }
  }

  void successors(state_type at, auto&& emit) const {
    const state_type x = at % width;
    const state_type y = at / width;
    if (x != 0) emit(at - 1, effort(at - 1));
    if (x != width - 1) emit(at + 1, effort(at + 1));
    if (y != 0) emit(at - width, effort(at - width));
    if (y != width - 1) emit(at + width, effort(at + width));
  }

  static state_type rank(state_type at) { return at; }
  static state_type unrank(state_type rank) { return rank; }
  static state_type rank_count() { return width * width; }

 private:
  int effort(state_type at) const { return effort_[at]; }
  std::vector<std::uint8_t> effort_;
};

inline workload<rough_ground> corner_to_corner() {
  return {{}, {{0, rough_ground::rank_count() - 1}}};
}

/// Junctions scattered about the points of a lattice, with two in three of its links. A road is up
/// to half as long again as the straight line.
inline workload<road_network::roads> country_roads() {
  constexpr road_network::node side = 200;
  std::uint64_t draws = 0;
  const auto draw = [&](std::uint64_t end) { return static_cast<double>(scramble(++draws) % end); };
  std::vector<road_network::point> places;
  std::vector<road_network::arc> arcs;
  const auto link = [&](road_network::node a, road_network::node b) {
    if (draw(3) == 0) return;
    const double span = std::hypot(places[a].x - places[b].x, places[a].y - places[b].y);
    const auto length = static_cast<std::uint32_t>(std::ceil(span * (1 + draw(50) / 100)));
    arcs.insert(arcs.end(), {{a, b, length}, {b, a, length}});
  };
  for (road_network::node y = 0; y < side; ++y) {
    for (road_network::node x = 0; x < side; ++x) {
      places.push_back({1000 * x + draw(800), 1000 * y + draw(800)});
      const road_network::node at = y * side + x;
      if (x != 0) link(at, at - 1);
      if (y != 0) link(at, at - side);
    }
  }
  return with_random_trips(road_network::roads{side * side, arcs, places}, 200);
}

/// The roads of California (Feifei Li et al., 2005). It needs the public data.
inline workload<road_network::roads> california_roads() {
  const auto for_each_record = [](const char* name, const std::string& tag, auto visit) {
    std::ifstream in{support::data_file(name).value()};
    for (std::string word; in >> word; std::getline(in, word)) {
      std::int64_t a = 0, b = 0, c = 0;
      if (word == tag && in >> a >> b >> c) visit(static_cast<road_network::node>(a - 1), b, c);
    }
  };
  std::vector<road_network::point> places;
  for_each_record("roads/cal.co", "v", [&](std::size_t at, std::int64_t x, std::int64_t y) {
    if (at >= places.size()) places.resize(at + 1);
    places[at] = {static_cast<double>(x), static_cast<double>(y)};
  });
  std::vector<road_network::arc> arcs;
  for_each_record("roads/cal.gr", "a", [&](auto from, std::int64_t to, std::int64_t length) {
    arcs.push_back(
        {from, static_cast<road_network::node>(to - 1), static_cast<std::uint32_t>(length)});
  });
  const auto count = static_cast<road_network::node>(places.size());
  return with_random_trips(road_network::roads{count, arcs, places}, 500);
}

}  // namespace bench
