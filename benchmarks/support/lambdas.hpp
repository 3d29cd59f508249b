// A workload's problem as make_problem gives it.
#pragma once

#include <memory>
#include <statespace/statespace.hpp>
#include <type_traits>
#include <utility>

#include "support/workload.hpp"

namespace bench {

/// The workload of `make()`, with only its moves and, if `Informed`, its heuristic, as lambdas.
template <bool Informed = true, class Make>
auto through_lambdas(Make make) {
  return [make] {
    using P = decltype(make().problem);
    using state = ss::state_t<P>;
    auto given = make();
    const auto rules = std::make_shared<const P>(std::move(given.problem));
    auto moves = ss::make_problem<state, std::conditional_t<ss::HasCosts<P>, ss::cost_t<P>, void>,
                                  std::conditional_t<ss::HasActions<P>, ss::action_t<P>, void>>(
        [rules](const state& s, auto&& emit) { rules->successors(s, emit); });
    if constexpr (Informed && ss::HasGoalHeuristic<P>) {
      auto informed = ss::with_heuristic(
          std::move(moves),
          [rules](const state& s, const state& goal) { return rules->heuristic(s, goal); });
      return workload<decltype(informed)>{std::move(informed), std::move(given.queries)};
    } else {
      return workload<decltype(moves)>{std::move(moves), std::move(given.queries)};
    }
  };
}

}  // namespace bench
