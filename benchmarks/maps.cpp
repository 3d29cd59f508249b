// Cheapest paths on maps, beside the textbook's, Boost.Graph's and LEMON's.
#include "problems/maps.hpp"

#include "problems/grids.hpp"
#include "support/boost_graph.hpp"
#include "support/interfaces.hpp"
#include "support/lemon.hpp"
#include "support/workload.hpp"

namespace bench {
namespace {
namespace map_rows {

using enum strategy;

void add_astar(const std::string& name, auto make) {
  add_textbook<astar, node_map>(name, make);
#ifdef STATESPACE_HAVE_BOOST_GRAPH
  add_graph_library<boost_astar>(name, "Boost.Graph", make);
#endif
  add_function<astar>(name, make);
  add_object(name, "astar_search", make,
             [](const auto&... query) { return ss::astar_search{query...}; });
}

template <bool SmallCosts>
void add_dijkstra(const std::string& name, auto make) {
  // The textbook's loop would use a heuristic, which a bare lambda does not have.
  add_textbook<dijkstra, node_map>(name, through_lambdas<false>(make));
#ifdef STATESPACE_HAVE_BOOST_GRAPH
  add_graph_library<boost_dijkstra>(name, "Boost.Graph", make);
#endif
#ifdef STATESPACE_HAVE_LEMON
  add_graph_library<lemon_heap>(name, "LEMON 4-ary heap", make);
  if constexpr (SmallCosts) add_graph_library<lemon_buckets>(name, "LEMON buckets", make);
#endif
  add_function<dijkstra>(name, make);
  add_object(name, "dijkstra_search", make,
             [](const auto&... query) { return ss::dijkstra_search{query...}; });
}

void add_grid(const std::string& name, workload<ss::grid> (*make)()) {
  add_astar(name, make);
  add_object(name, "jump_search", make,
             [](const auto&... query) { return ss::jump_search{query...}; });
}

// The answer that a table of distances has for `end`.
auto looked_up(const auto& table, const auto& end) {
  auto answer = table.route(end);
  answer.stats = table.report().stats;
  return answer;
}
const auto by_distances = [](const auto& problem, auto start, auto goal) {
  return looked_up(ss::distances(problem, start), goal);
};

auto with_landmarks(const road_network::roads& map) {
  return ss::with_heuristic(road_network::roads{map}, ss::landmarks{road_network::roads{map}});
}

void add_roads(const std::string& map, workload<road_network::roads> (*make)()) {
  const auto lambdas = through_two_way_lambdas(make);
  std::string name = map + "-dijkstra";
  add_dijkstra<false>(name, make);
  add_interfaces(
      name, "bidirectional_dijkstra", make, lambdas,
      [](const auto&... query) { return ss::bidirectional_dijkstra(query...); },
      [](const auto&... query) { return ss::bidirectional_dijkstra_search{query...}; });
  add_search(name, "distances_to, whole map", make, [](const auto& roads, auto start, auto goal) {
    return looked_up(ss::distances_to(roads, goal), start);
  });

  name = map + "-astar";
  add_astar(name, make);
  add_interfaces(
      name, "bidirectional_astar", make, lambdas,
      [](const auto&... query) { return ss::bidirectional_astar(query...); },
      [](const auto&... query) { return ss::bidirectional_astar_search{query...}; });
  add_search(name, "solve", make, [](const auto&... query) { return ss::solve(query...); });
  add_search(name, "dstar_lite make_problem, first plan", lambdas,
             [](const auto&... query) { return ss::make_dstar_lite(query...).run(); });
  add_function<astar>(name, adapted(make, with_landmarks), ", 16 landmarks");
  add_row(name, "the same, with building them", make, [](const auto& given) {
    const auto guided = with_landmarks(given.problem);
    tally sum;
    for (const auto& [start, goal] : given.queries) sum.add(ss::astar(guided, start, goal));
    return sum;
  });
}

void add_terrain(const std::string& name) {
  add_dijkstra<true>(name, corner_to_corner);  // By default with visited::dense.
  add_function<dijkstra>(name, through_lambdas(corner_to_corner), " make_problem");
  add_function<dijkstra, ss::visited::flat>(name, corner_to_corner, " visited::flat");
  add_function<dijkstra, ss::path::none>(name, corner_to_corner, " path::none");
  add_search(name, "distances", corner_to_corner, by_distances);
  add_search(name, "distances make_problem", through_lambdas(corner_to_corner), by_distances);
}

const section rows{[] {
  add_grid("grid-astar", city_blocks);
  if (has_public_data()) add_grid("game-map-astar", game_map);
  add_terrain("terrain-dijkstra");
  add_roads("roads", country_roads);
  if (has_public_data()) add_roads("california", california_roads);
}};

}  // namespace map_rows
}  // namespace
}  // namespace bench
