// What many paths cost beside one. Each row's answer is the cost of its cheapest path.
#include <cstdint>
#include <random>
#include <statespace/statespace.hpp>
#include <string>
#include <vector>

#include "road_network/problem.hpp"
#include "sliding_puzzle/problem.hpp"
#include "support/rows.hpp"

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

// Board 12 of Korf (1985).
auto tiles() {
  using board = sliding_puzzle::small_board;
  const sliding_puzzle::layout start{4, 4, {14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15}};
  const sliding_puzzle::layout goal{4, 4, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
  return workload<sliding_puzzle::puzzle<board>>{
      {start, goal}, sliding_puzzle::pack<board>(start), sliding_puzzle::pack<board>(goal)};
}

bench::tally tally_of(auto cost, const ss::statistics& stats) {
  return {static_cast<double>(cost), stats.expanded, stats.stored, stats.peak_bytes};
}

void add_rows(const std::string& name, auto make) {
  bench::add_row(name, "astar", make, [](const auto& asked) {
    const auto one = ss::astar(asked.problem, asked.start, asked.goal);
    return tally_of(one.cost, one.stats);
  });
  bench::add_row(name, "all_shortest_paths, counted", make, [](const auto& asked) {
    const auto all = ss::all_shortest_paths(asked.problem, asked.start, asked.goal);
    return tally_of(all.template count<double>() > 0 ? all.cost : -1, all.stats);
  });
  for (const int k : {10, 1000}) {
    bench::add_row(name, "k_shortest_paths, " + std::to_string(k), make, [k](const auto& asked) {
      const auto ranked = ss::k_shortest_paths(asked.problem, asked.start, asked.goal, k);
      return tally_of(std::ssize(ranked.routes) == k ? ranked.routes[0].cost : -1, ranked.stats);
    });
  }
}

const bench::section rows{[] {
  add_rows("paths-streets", streets);
  add_rows("paths-streets-forward-only", streets_forward_only);
  add_rows("paths-equal-streets", equal_streets);
  add_rows("paths-tiles", tiles);
}};

}  // namespace many_paths
}  // namespace
