// Dijkstra's search and A* on maps, beside the textbook's, Boost.Graph's and LEMON's.
#include "problems/maps.hpp"

#include "support/boost_graph.hpp"
#include "support/lambdas.hpp"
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

void add_roads(const std::string& name, workload<road_network::roads> (*make)()) {
  add_dijkstra<false>(name + "-dijkstra", make);
  add_astar(name + "-astar", make);
}

void add_terrain(const std::string& name) {
  add_dijkstra<true>(name, corner_to_corner);  // By default with visited::dense.
  add_function<dijkstra>(name, through_lambdas(corner_to_corner), " make_problem");
  add_function<dijkstra, ss::visited::flat>(name, corner_to_corner, " visited::flat");
  add_function<dijkstra, ss::path::none>(name, corner_to_corner, " path::none");
}

const section rows{[] {
  add_grid("grid-astar", city_blocks);
  if (support::data_file("grids/brc202d.map")) add_grid("game-map-astar", game_map);
  add_terrain("terrain-dijkstra");
  add_roads("roads", country_roads);
  if (support::data_file("roads/cal.gr")) add_roads("california", california_roads);
}};

}  // namespace map_rows
}  // namespace
}  // namespace bench
