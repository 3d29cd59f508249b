// The library's searches by name, for --algorithm.
#pragma once

#include <functional>
#include <statespace/statespace.hpp>
#include <string>
#include <vector>

#include "common/command_line.hpp"
#include "common/report.hpp"

namespace example {

/// Everything that one search of one instance needs.
template <class P, class Goal, class Watcher = progress_line>
struct query {
  const P& problem;
  const ss::state_t<P>& start;
  const Goal& goal;
  ss::limits<ss::cost_t<P>> limits;
  Watcher& progress;  ///< The observer.
  const settings& flags;
};

template <class P, class Goal, class Watcher = progress_line>
struct algorithm {
  std::string name;
  std::function<ss::result_t<P>(const query<P, Goal, Watcher>&)> run;
};

/// The searches that this problem and this kind of goal support.
template <class P, class Goal, class Watcher = progress_line>
std::vector<algorithm<P, Goal, Watcher>> library_algorithms() {
  constexpr bool both_ends = ss::Bidirectional<P> && ss::States<Goal, P>;
  std::vector<algorithm<P, Goal, Watcher>> all;
  const auto offer = [&](const char* name, ss::result_t<P> (*run)(const query<P, Goal, Watcher>&)) {
    all.push_back({name, run});
  };

  // A macro, because a function template cannot be passed as a value.
#define EXAMPLE_OFFER(name) \
  offer(#name,              \
        [](const auto& q) { return ss::name(q.problem, q.start, q.goal, q.limits, q.progress); })
  EXAMPLE_OFFER(bfs);
  if constexpr (both_ends) EXAMPLE_OFFER(bidirectional_bfs);
  EXAMPLE_OFFER(dijkstra);
  EXAMPLE_OFFER(astar);
  if constexpr (both_ends) EXAMPLE_OFFER(bidirectional_dijkstra);
  if constexpr (both_ends) EXAMPLE_OFFER(bidirectional_astar);
  if constexpr (ss::HasHeuristic<P>) {
    offer("weighted_astar", [](const auto& q) {
      return ss::weighted_astar(q.problem, q.start, q.goal, q.flags.weight, q.limits, q.progress);
    });
    offer("anytime_astar", [](const auto& q) {
      return ss::anytime_astar(q.problem, q.start, q.goal, q.flags.weight, q.limits, q.progress);
    });
  }
  EXAMPLE_OFFER(ida_star);
  offer("beam_search", [](const auto& q) {
    return ss::beam_search(q.problem, q.start, q.goal, q.flags.beam_width, q.limits, q.progress);
  });
#undef EXAMPLE_OFFER

  return all;
}

}  // namespace example
