// Many paths beside one: `single` is the astar call on the same query.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <random>
#include <statespace/statespace.hpp>
#include <string>
#include <vector>

#include "road_network/problem.hpp"
#include "sliding_puzzle/problem.hpp"

namespace {
namespace many_paths {

namespace ss = statespace;
using road_network::node;

constexpr node side = 500;

// A square of two-way streets, each of a length from 1 to `longest`.
road_network::roads town(std::uint32_t longest) {
  std::mt19937 random{1};
  std::vector<road_network::arc> arcs;
  const auto join = [&](node a, node b) {
    const auto length = static_cast<std::uint32_t>(1 + random() % longest);
    arcs.insert(arcs.end(), {{a, b, length}, {b, a, length}});
  };
  for (node at = 0; at < side * side; ++at) {
    if (at % side != 0) join(at - 1, at);
    if (at >= side) join(at - side, at);
  }
  return {side * side, arcs};
}

template <class P>
struct workload {
  P problem;
  ss::state_t<P> start;
  ss::state_t<P> goal;
};

constexpr node home = 100 * side + 100;
constexpr node work = 400 * side + 400;

auto streets() { return workload<road_network::roads>{town(1000), home, work}; }
auto equal_streets() { return workload<road_network::roads>{town(1), home, work}; }

struct forward_only {
  using state_type = node;
  using cost_type = std::int64_t;
  road_network::roads roads;
  void successors(node at, auto&& emit) const { roads.successors(at, emit); }
  node rank(node at) const { return at; }
  node rank_count() const { return roads.rank_count(); }
};
auto streets_forward_only() { return workload<forward_only>{{town(1000)}, home, work}; }

// Board 9 of Korf (1985).
auto tiles() {
  using board = sliding_puzzle::small_board;
  const sliding_puzzle::layout start{4, 4, {3, 14, 9, 11, 5, 4, 8, 2, 13, 12, 6, 7, 10, 1, 15, 0}};
  const sliding_puzzle::layout goal{4, 4, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
  return workload<sliding_puzzle::puzzle<board>>{
      {start, goal}, sliding_puzzle::pack<board>(start), sliding_puzzle::pack<board>(goal)};
}

void add(const std::string& name, auto make, auto search) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& timer) {
    const auto asked = make();
    ss::statistics stats;
    for ([[maybe_unused]] auto round : timer) {
      const auto answer = search(asked.problem, asked.start, asked.goal);
      if (!answer) timer.SkipWithError("no path was found");
      stats = answer.stats;
    }
    timer.counters["expanded"] = static_cast<double>(stats.expanded);
    timer.counters["peak_bytes"] = static_cast<double>(stats.peak_bytes);
  })->Unit(benchmark::kMillisecond);
}

void add_all(const std::string& name, auto make) {
  add("paths/" + name + "/single", make, [](const auto&... query) { return ss::astar(query...); });
  add("paths/" + name + "/count", make, [](const auto&... query) {
    auto all = ss::all_shortest_paths(query...);
    double count = all.template count<double>();
    benchmark::DoNotOptimize(count);
    return all;
  });
  for (const int k : {10, 1000}) {
    add("paths/" + name + "/k" + std::to_string(k), make,
        [k](const auto&... query) { return ss::k_shortest_paths(query..., k); });
  }
}

[[maybe_unused]] const bool registered = [] {
  add_all("streets", streets);
  add_all("streets_forward_only", streets_forward_only);
  add_all("equal_streets", equal_streets);
  add_all("tiles", tiles);
  return true;
}();

}  // namespace many_paths
}  // namespace
