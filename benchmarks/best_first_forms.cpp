// The forms of best-first search beside plain A*, on Korf's boards and the California roads.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <fstream>
#include <functional>
#include <random>
#include <sstream>
#include <statespace/statespace.hpp>
#include <statespace/threads.hpp>
#include <string>
#include <vector>

#include "road_network/problem.hpp"
#include "sliding_puzzle/problem.hpp"
#include "support/data.hpp"

#ifdef STATESPACE_HAVE_BOOST_GRAPH
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#endif

namespace {
namespace best_first_forms {

namespace ss = statespace;
using road_network::node;

// The numbers on each line that begins with `tag`. There are none without the data.
std::vector<std::vector<unsigned>> read_rows(const char* name, const std::string& tag = "") {
  std::vector<std::vector<unsigned>> rows;
  std::ifstream in{support::data_file(name).value_or("")};
  for (std::string line; std::getline(in, line);) {
    if (!line.starts_with(tag)) continue;
    std::istringstream numbers{line.substr(tag.size())};
    rows.emplace_back();
    for (std::int64_t number = 0; numbers >> number;) {
      rows.back().push_back(static_cast<unsigned>(number));
    }
  }
  return rows;
}

// Times `solve` on each case. Its results must add up to `expected`, unless that is 0.
void measure(benchmark::State& state, const auto& cases, std::int64_t expected, const auto& solve) {
  if (cases.empty()) return state.SkipWithError("STATESPACE_DATA_DIR is not set");
  std::int64_t cost = 0;
  std::uint64_t expanded = 0;
  for ([[maybe_unused]] auto round : state) {
    cost = 0;
    expanded = 0;
    for (const auto& each : cases) {
      const auto& result = solve(each);
      cost += result.cost;
      expanded += result.stats.expanded;
    }
  }
  if (expected != 0 && cost != expected) return state.SkipWithError("a cost is wrong");
  state.counters["cost"] = static_cast<double>(cost);
  state.counters["expanded"] = static_cast<double>(expanded);
}

// A row is a board's number, its tiles and its optimal length.
template <class Board>
auto solve_row(const std::vector<unsigned>& row, unsigned side, const auto& search) {
  const sliding_puzzle::layout start{side, side, {row.begin() + 1, row.end() - 1}};
  sliding_puzzle::layout goal = start;
  std::sort(goal.tiles.begin(), goal.tiles.end());
  return search(sliding_puzzle::puzzle<Board>{start, goal}, sliding_puzzle::pack<Board>(start),
                sliding_puzzle::pack<Board>(goal));
}

void fifteen(benchmark::State& state, const auto& search) {
  auto rows = read_rows("tiles/korf100.txt");
  constexpr unsigned chosen[]{2, 5, 6, 9, 12, 13, 16, 19, 20, 23};
  std::erase_if(rows, [&](const auto& row) { return std::ranges::count(chosen, row[0]) == 0; });
  std::int64_t optimal = 0;
  for (const auto& row : rows) optimal += row.back();
  measure(state, rows, optimal,
          [&](const auto& row) { return solve_row<sliding_puzzle::small_board>(row, 4, search); });
}

void fifteen_astar(benchmark::State& state) {
  fifteen(state, [&](const auto& puzzle, auto start, auto goal) {
    return ss::astar(puzzle, start, goal, ss::threads{state.range(0)});
  });
}

void fifteen_bidirectional_astar(benchmark::State& state) {
  fifteen(state, [](const auto& puzzle, auto start, auto goal) {
    return ss::bidirectional_astar(ss::as_consistent(puzzle), start, goal);
  });
}

void twenty_four_weighted_astar(benchmark::State& state) {
  measure(state, read_rows("tiles/korf_felner_24puzzle_50.txt"), 0, [&](const auto& row) {
    return solve_row<sliding_puzzle::large_board>(
        row, 5, [&](const auto& puzzle, const auto& start, const auto& goal) {
          return ss::weighted_astar(puzzle, start, goal, static_cast<double>(state.range(0)));
        });
  });
}

// The map without its coordinates, and 1,000 trips between random nodes.
struct california {
  node count = 1;
  std::vector<road_network::arc> arcs = read_arcs();
  road_network::roads roads{count, arcs};
  std::vector<std::pair<node, node>> trips;
  std::int64_t total = 0;

  california() : trips(arcs.empty() ? 0 : 1000) {
    std::mt19937 random{1};
    for (auto& [from, to] : trips) {
      from = static_cast<node>(random() % count);
      to = static_cast<node>(random() % count);
      total += ss::dijkstra(roads, from, to).cost;
    }
  }
  std::vector<road_network::arc> read_arcs() {
    std::vector<road_network::arc> all;
    for (const auto& row : read_rows("roads/cal.gr", "a ")) {
      all.push_back({row.at(0) - 1, row.at(1) - 1, row.at(2)});
      count = std::max({count, row[0], row[1]});
    }
    return all;
  }
  static const california& get() {
    static const california map;
    return map;
  }
};

void drive(benchmark::State& state, auto search) {
  const california& map = california::get();
  measure(
      state, map.trips, map.total, [&](const auto& trip) -> const auto& {
        search.restart(trip.first, trip.second);
        return search.run();
      });
}

void roads_dijkstra(benchmark::State& state) {
  drive(state, ss::dijkstra_search{california::get().roads, node{}, node{}});
}

void roads_bidirectional_dijkstra(benchmark::State& state) {
  drive(state, ss::bidirectional_dijkstra_search{california::get().roads, node{}, node{}});
}

void roads_landmarks(benchmark::State& state) {
  const auto& roads = california::get().roads;
  drive(state, ss::astar_search{ss::with_heuristic(roads, ss::landmarks{roads}), node{}, node{}});
}

void roads_bidirectional_landmarks(benchmark::State& state) {
  const auto& roads = california::get().roads;
  drive(state, ss::bidirectional_astar_search{ss::with_heuristic(roads, ss::landmarks{roads}),
                                              node{}, node{}});
}

void roads_building_landmarks(benchmark::State& state) {
  const auto& roads = california::get().roads;
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(ss::landmarks{roads}.bytes());
}

#ifdef STATESPACE_HAVE_BOOST_GRAPH
struct arrived {};
struct stop_at : boost::default_dijkstra_visitor {
  node goal;
  void examine_vertex(node at, const auto& /*graph*/) const {
    if (at == goal) throw arrived{};
  }
};

// Boost's fastest form: a compressed graph, 32-bit distances, no colours, and arrays that are kept.
void roads_boost_dijkstra(benchmark::State& state) {
  const california& map = california::get();
  std::vector<std::pair<node, node>> ends;
  std::vector<std::uint32_t> lengths;
  for (const auto& arc : map.arcs)
    ends.emplace_back(arc.from, arc.to), lengths.push_back(arc.length);
  const boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, std::uint32_t,
                                           boost::no_property, node, node>
      graph{boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), lengths.begin(),
            map.count};
  std::vector<std::uint32_t> distance(map.count);
  std::vector<node> parent(map.count);
  ss::result<node, std::int64_t> result;
  measure(
      state, map.trips, map.total, [&](const auto& trip) -> const auto& {
        std::fill(distance.begin(), distance.end(), UINT32_MAX);
        distance[trip.first] = 0;
        try {
          boost::dijkstra_shortest_paths_no_color_map_no_init(
              graph, trip.first, parent.data(), distance.data(), get(boost::edge_bundle, graph),
              get(boost::vertex_index, graph), std::less{}, std::plus{}, UINT32_MAX, 0U,
              stop_at{{}, trip.second});
        } catch (const arrived&) {
          result.cost = distance[trip.second];
          result.path.assign(1, trip.second);
          while (result.path.back() != trip.first)
            result.path.push_back(parent[result.path.back()]);
        }
        return result;
      });
}
BENCHMARK(roads_boost_dijkstra)->Unit(benchmark::kMillisecond);
#endif

BENCHMARK(roads_dijkstra)->Unit(benchmark::kMillisecond);
BENCHMARK(roads_bidirectional_dijkstra)->Unit(benchmark::kMillisecond);
BENCHMARK(roads_landmarks)->Unit(benchmark::kMillisecond);
BENCHMARK(roads_bidirectional_landmarks)->Unit(benchmark::kMillisecond);
BENCHMARK(roads_building_landmarks)->Unit(benchmark::kMillisecond);
BENCHMARK(fifteen_astar)
    ->ArgName("threads")
    ->Arg(1)
    ->Arg(2)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(fifteen_bidirectional_astar)->Unit(benchmark::kMillisecond);
BENCHMARK(twenty_four_weighted_astar)
    ->ArgName("weight")
    ->Arg(3)
    ->Arg(5)
    ->Unit(benchmark::kMillisecond);

}  // namespace best_first_forms
}  // namespace
