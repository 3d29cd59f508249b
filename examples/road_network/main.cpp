#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "common/solver.hpp"
#include "road_network/problem.hpp"
#include "road_network/reader.hpp"

using namespace road_network;

namespace {

constexpr std::string_view sample = R"(
c A ring road from 1 to 6, and one-way streets through 4.
p sp 6 11
a 1 2 700
a 2 1 700
a 2 3 900
a 3 2 900
a 3 6 800
a 6 3 800
a 1 5 400
a 5 1 400
a 5 4 500
a 4 3 300
a 6 4 200
)";

trip trip_between(std::int64_t from, std::int64_t to, node count) {
  if (from > count || to > count) {
    throw example::input_error{"--from and --to must be nodes from 1 to " + std::to_string(count)};
  }
  return {static_cast<node>(from == 0 ? 0 : from - 1),
          to == 0 ? count - 1 : static_cast<node>(to - 1)};
}

}  // namespace

int main(int argc, char** argv) {
  example::command_line options{"road_network", "Finds shortest routes in a DIMACS road graph."};
  std::string graph_path;
  std::string places_path;
  std::string trips_path;
  std::int64_t from = 0;
  std::int64_t to = 0;
  options.option("graph", graph_path, "A .gr file, or - for standard input");
  options.option("coordinates,--coordinates", places_path, "A .co file, for A*'s heuristic");
  options.option("--from", from, "The first node (default: 1)", 1, UINT32_MAX);
  options.option("--to", to, "The last node (default: the highest)", 1, UINT32_MAX);
  options.option("--queries", trips_path, "A file with FROM and TO on each line");
  const example::solver<roads> solver{options, "astar"};

  return options.run(argc, argv, [&] {
    if (!trips_path.empty() && from + to != 0) {
      throw example::input_error{"give either --queries, or --from and --to"};
    }
    const roads network = [&] {
      const graph read = read_graph(options.input(graph_path, sample));
      if (places_path.empty()) return roads{read.count, read.arcs};
      return roads{read.count, read.arcs, read_places(options.input(places_path, ""), read.count)};
    }();
    const node count = network.rank_count();
    const auto trips = trips_path.empty() ? std::vector{trip_between(from, to, count)}
                                          : read_trips(options.input(trips_path, ""), count);
    for (const trip each : trips) {
      const auto name = std::to_string(each.from + 1) + " to " + std::to_string(each.to + 1);
      if (const auto result = solver.solve(name, network, each.from, each.to)) {
        for (const node at : result->path) std::cout << ' ' << at + 1;
        std::cout << '\n';
      }
    }
  });
}
