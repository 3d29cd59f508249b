#pragma once

#include <cstdint>
#include <type_traits>

#include "statespace/core/result.hpp"

namespace statespace {

/// How far a search has got.
struct progress {
  statistics stats;
  std::uint64_t open = 0;  ///< Entries waiting to be expanded.
  double lower_bound = 0;  ///< The depth, cost or f reached.
};

/// The observer that watches nothing.
struct no_observer {};

/// `on_expand(state, cost)` is called before each expansion, with the cost of reaching the state.
template <class O, class State, class C>
concept ExpansionObserver = requires(O& observer, const State& s, const C& cost) {
  observer.on_expand(s, cost);
};

/// `on_layer(progress)` is called when the search moves on to a greater depth, cost or f.
template <class O>
concept LayerObserver = requires(O& observer, const progress& now) {
  observer.on_layer(now);
};

/// `on_progress(progress)` is called about ten times a second.
template <class O>
concept ProgressObserver = requires(O& observer, const progress& now) {
  observer.on_progress(now);
};

/// An object with at least one of the three events. Those that it lacks cost nothing.
template <class O, class State, class C>
concept Observer = std::same_as<std::remove_cvref_t<O>, no_observer> ||
    ExpansionObserver<O, State, C> || LayerObserver<O> || ProgressObserver<O>;

}  // namespace statespace
