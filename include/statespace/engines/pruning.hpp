// What searches that drop states keep of them, so that their claims stay true.
#pragma once

#include <optional>

#include "statespace/core/cost.hpp"

namespace statespace::detail {

// What a search left out: the least f, and whether any sum did not fit.
template <Cost C>
struct cutoff {
  std::optional<C> least;
  bool overflowed = false;

  void add(const C& f) {
    if (!least || f < *least) least = f;
  }
  void add(const cutoff& other) {
    if (other.least) add(*other.least);
    overflowed |= other.overflowed;
  }
};

// How near a path came: a goal is best, then a low heuristic, then a low cost.
template <Cost C>
struct approach {
  bool at_goal;
  C h;
  C g;

  STATESPACE_INLINE bool beats(const std::optional<approach>& other) const {
    if (!other || at_goal != other->at_goal) return !other || at_goal;
    return !(other->h < h) && (h < other->h || g < other->g);
  }
};

}  // namespace statespace::detail
