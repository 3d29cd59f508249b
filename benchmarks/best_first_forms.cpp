// The forms of best-first search, on published sliding-tile boards and the California roads.
#include <algorithm>
#include <cstdint>
#include <fstream>
#include <functional>
#include <iterator>
#include <random>
#include <sstream>
#include <statespace/statespace.hpp>
#include <statespace/threads.hpp>
#include <string>
#include <utility>
#include <vector>

#include "road_network/problem.hpp"
#include "sliding_puzzle/problem.hpp"
#include "support/data.hpp"
#include "support/workload.hpp"

#ifdef STATESPACE_HAVE_BOOST_GRAPH
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#endif

namespace {
namespace best_first_forms {

namespace ss = statespace;
using road_network::node;
using number_rows = std::vector<std::vector<unsigned>>;

// The numbers on each line that begins with `tag`.
number_rows read_rows(const char* name, const std::string& tag = "") {
  number_rows rows;
  std::ifstream in{support::data_file(name).value()};
  for (std::string line; std::getline(in, line);) {
    if (!line.starts_with(tag)) continue;
    std::istringstream numbers{line.substr(tag.size())};
    rows.emplace_back(std::istream_iterator<unsigned>{numbers}, std::istream_iterator<unsigned>{});
  }
  return rows;
}

// A row is a board's number, its tiles and its optimal length. Each board gets a puzzle of its
// own, since a backward search needs tables for the start.
template <class Board>
void add_boards(const std::string& name, const std::string& solver, const number_rows& rows,
                auto search, double factor = 1) {
  using namespace sliding_puzzle;
  static constexpr bool small = std::is_same_v<Board, small_board>;
  double optimal = 0;
  for (const auto& row : rows) optimal += row.back();
  bench::add_row(
      name, solver, [rows] { return rows; },
      [search](const number_rows& boards) {
        bench::tally sum;
        for (const auto& row : boards) {
          const layout start{small ? 4 : 5, small ? 4 : 5, {row.begin() + 1, row.end() - 1}};
          layout goal = start;
          std::sort(goal.tiles.begin(), goal.tiles.end());
          const puzzle<Board> rules{start, goal,
                                    small ? estimate::manhattan : estimate::linear_conflict};
          sum.add(search(rules, pack<Board>(start), pack<Board>(goal)));
        }
        return sum;
      },
      {optimal, factor});
}

void add_tiles() {
  using sliding_puzzle::small_board;
  auto ten = read_rows("tiles/korf100.txt");
  const std::vector<unsigned> chosen{2, 5, 6, 9, 12, 13, 16, 19, 20, 23};
  std::erase_if(ten, [&](const auto& row) { return std::ranges::count(chosen, row[0]) == 0; });
  for (const int threads : {1, 2}) {
    add_boards<small_board>(
        "forms-ten", threads == 1 ? "astar" : "astar, 2 threads", ten,
        [threads](const auto&... query) { return ss::astar(query..., ss::threads{threads}); });
  }
  add_boards<small_board>("forms-ten", "bidirectional_astar", ten,
                          [](const auto& rules, auto... ends) {
                            return ss::bidirectional_astar(ss::as_consistent(rules), ends...);
                          });
  add_boards<small_board>("forms-ten", "anytime_astar(2)", ten,
                          [](const auto&... query) { return ss::anytime_astar(query..., 2); });
  add_boards<small_board>(
      "forms-ten", "weighted_astar(2)", ten,
      [](const auto&... query) { return ss::weighted_astar(query..., 2); }, 2);
  add_boards<sliding_puzzle::large_board>(
      "weighted-24", "weighted_astar(3)", read_rows("tiles/korf_felner_24puzzle_50.txt"),
      [](const auto&... query) { return ss::weighted_astar(query..., 3); }, 3);
}

// The map without its coordinates, and 1,000 trips between random nodes.
bench::workload<road_network::roads> california() {
  std::vector<road_network::arc> arcs;
  node count = 1;
  for (const auto& row : read_rows("roads/cal.gr", "a ")) {
    arcs.push_back({row.at(0) - 1, row.at(1) - 1, row.at(2)});
    count = std::max({count, row[0], row[1]});
  }
  std::mt19937 random{1};
  const auto any_node = [&] { return static_cast<node>(random() % count); };
  std::vector<std::pair<node, node>> trips(1000);
  for (auto& trip : trips) trip = {any_node(), any_node()};
  return {{count, arcs}, trips};
}

auto california_with_landmarks() {
  const auto map = california();
  auto guided = ss::with_heuristic(road_network::roads{map.problem},
                                   ss::landmarks{road_network::roads{map.problem}});
  return bench::workload<decltype(guided)>{std::move(guided), map.queries};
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
bench::pass boost_dijkstra() {
  const auto map = california();
  const node count = map.problem.rank_count();
  std::vector<std::pair<node, node>> ends;
  std::vector<std::uint32_t> lengths;
  for (node from = 0; from != count; ++from) {
    map.problem.successors(from, [&](node to, std::uint32_t length) {
      ends.emplace_back(from, to);
      lengths.push_back(length);
    });
  }
  const boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, std::uint32_t,
                                           boost::no_property, node, node>
      graph{boost::edges_are_sorted, ends.begin(), ends.end(), lengths.begin(), count};
  return [graph, count, trips = map.queries] {
    bench::tally sum;
    std::vector<std::uint32_t> distance(count);
    std::vector<node> parent(count);
    std::vector<node> path;
    for (const auto& [from, to] : trips) {
      std::fill(distance.begin(), distance.end(), UINT32_MAX);
      distance[from] = 0;
      try {
        boost::dijkstra_shortest_paths_no_color_map_no_init(
            graph, from, parent.data(), distance.data(), get(boost::edge_bundle, graph),
            get(boost::vertex_index, graph), std::less{}, std::plus{}, UINT32_MAX, 0U,
            stop_at{{}, to});
      } catch (const arrived&) {
        for (path.assign(1, to); path.back() != from;) path.push_back(parent[path.back()]);
        sum.answer += distance[to];
      }
    }
    return sum;
  };
}
#endif

void add_roads() {
  const std::string name = "forms-roads";
#ifdef STATESPACE_HAVE_BOOST_GRAPH
  bench::add_pass(name, "Boost.Graph dijkstra", boost_dijkstra);
#endif
  bench::add_object(name, "dijkstra", california,
                    [](const auto&... query) { return ss::make_dijkstra_search(query...); });
  bench::add_object(name, "bidirectional_dijkstra", california, [](const auto&... query) {
    return ss::make_bidirectional_dijkstra_search(query...);
  });
  bench::add_object(name, "astar, 16 landmarks", california_with_landmarks,
                    [](const auto&... query) { return ss::make_astar_search(query...); });
  bench::add_row("landmarks-build", "California", california, [](const auto& map) {
    return bench::tally{static_cast<double>(ss::landmarks{map.problem}.bytes())};
  });
}

const bench::section rows{[] {
  if (!support::data_file("roads/cal.gr")) return;
  add_tiles();
  add_roads();
}};

}  // namespace best_first_forms
}  // namespace
