// The promise that a heuristic is consistent, which some searches turn into speed.
#pragma once

#include <utility>

#include "statespace/core/make_problem.hpp"

namespace statespace {

namespace detail {

// A reversible_view passes on all of a problem, so only its own claim is taken back.
template <class Held>
struct consistent_view : reversible_view<Held> {
  using reversible_view<Held>::reversible_view;
  static constexpr bool reversible = Reversible<Held>;
  static constexpr bool consistent_heuristic = true;
};

}  // namespace detail

/// The problem, with its heuristic declared consistent. It borrows an lvalue problem and owns a
/// temporary one.
template <Searchable P>
auto as_consistent(P&& problem) {
  return detail::consistent_view<detail::held_t<P>>{std::forward<P>(problem)};
}

}  // namespace statespace
