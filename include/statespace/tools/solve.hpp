#pragma once

#include <string_view>
#include <utility>

#include "statespace/astar.hpp"
#include "statespace/bfs.hpp"
#include "statespace/bidirectional_bfs.hpp"
#include "statespace/dijkstra.hpp"
#include "statespace/tools/offers.hpp"

namespace statespace {

/// A result, and the name of the search that gave it.
template <Problem P>
struct solution : result_t<P> {
  std::string_view search;
};

/// A cheapest path, by the search that makes most of what the problem and the goal offer.
template <Policy... Policies, Searchable P, States<P> Start = state_t<P>,
          GoalFor<P> Goal = state_t<P>, Observer<state_t<P>, cost_t<P>> O = no_observer>
solution<P> solve(const P& problem, const Start& start, Goal&& goal,
                  const limits<cost_t<P>>& bounds = {}, O&& observer = {}) {
  const auto given = [&]() -> Goal&& { return std::forward<Goal>(goal); };
  if constexpr (detail::Informed<P, Goal>) {
    return {astar<Policies...>(problem, start, given(), bounds, observer), "astar"};
  } else if constexpr (HasCosts<P>) {
    return {dijkstra<Policies...>(problem, start, given(), bounds, observer), "dijkstra"};
  } else if constexpr (detail::TwoEnded<P, Goal>) {
    return {bidirectional_bfs<Policies...>(problem, start, given(), bounds, observer),
            "bidirectional_bfs"};
  } else {
    return {bfs<Policies...>(problem, start, given(), bounds, observer), "bfs"};
  }
}

}  // namespace statespace
