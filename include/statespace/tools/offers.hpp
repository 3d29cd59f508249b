// Which searches a problem and a goal allow.
#pragma once

#include <concepts>
#include <cstdint>

#include "statespace/core/cost.hpp"
#include "statespace/core/goal.hpp"
#include "statespace/core/problem.hpp"

namespace statespace::detail {

template <class P, class Goal>
concept Informed = HasFixedHeuristic<P> ||(HasGoalHeuristic<P> && !GoalPredicate<Goal, P>);

template <class P, class Goal>
concept TwoEnded = Bidirectional<P> && !GoalPredicate<Goal, P>;

// Less by more than rounding explains, in sums of this many terms.
template <Cost C>
bool less_beyond_rounding(const C& a, const C& b, [[maybe_unused]] std::int64_t terms) {
  if constexpr (std::floating_point<C>) {
    return a + a * cost_tolerance<C> * static_cast<C>(terms + 1) < b;
  } else {
    return a < b;
  }
}

}  // namespace statespace::detail
