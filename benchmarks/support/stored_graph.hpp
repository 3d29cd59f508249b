// A ranked problem written out in full, as graph libraries need it.
#pragma once

#include <cmath>
#include <cstdint>
#include <statespace/statespace.hpp>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/workload.hpp"

namespace bench {

/// The states that have a move in or out are the nodes, numbered in the order of their ranks.
template <class P>
struct stored_graph {
  using node = std::uint32_t;
  using length = std::conditional_t<std::is_integral_v<ss::cost_t<P>>, int, double>;

  explicit stored_graph(const P& problem) : problem_(&problem), nodes_(problem.rank_count()) {
    std::vector<bool> linked(nodes_.size());
    for (node from = 0; from < nodes_.size(); ++from) {
      ss::for_each_move(problem, problem.unrank(from), [&](const auto& next, auto cost, auto) {
        const auto to = static_cast<node>(problem.rank(next));
        arcs.emplace_back(from, to);
        lengths.push_back(summable(cost));
        linked[from] = linked[to] = true;
      });
    }
    for (node rank = 0; rank < nodes_.size(); ++rank) {
      nodes_[rank] = size();
      if (linked[rank]) states.push_back(problem.unrank(rank));
    }
    for (auto& [from, to] : arcs) from = nodes_[from], to = nodes_[to];
  }

  node size() const { return static_cast<node>(states.size()); }
  /// For a state that has a move in or out.
  node node_of(const ss::state_t<P>& s) const { return nodes_[problem_->rank(s)]; }

  std::vector<ss::state_t<P>> states;
  std::vector<std::pair<node, node>> arcs;  ///< Sorted by their first node.
  std::vector<length> lengths;

 private:
  // Multiples of 2^-36 add up without rounding, which a peer would take for a cheaper path.
  static length summable(ss::cost_t<P> cost) {
    return static_cast<length>(std::ldexp(std::round(std::ldexp(cost, 36)), -36));
  }

  const P* problem_;
  std::vector<node> nodes_;
};

/// Adds a row for `Solver`, which is built from the problem before the clock starts.
template <template <class> class Solver, class Make>
void add_graph_library(const std::string& name, const std::string& solver, Make make) {
  add_pass(name, solver, [make]() -> pass {
    const auto given = std::make_shared<decltype(make())>(make());
    return [given, peer = std::make_shared<Solver<decltype(given->problem)>>(given->problem)] {
      tally sum;
      for (const auto& [start, goal] : given->queries) peer->solve(start, goal, sum);
      return sum;
    };
  });
}

}  // namespace bench
