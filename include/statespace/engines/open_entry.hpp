#pragma once

#include <type_traits>

#include "statespace/engines/trace.hpp"
#include "statespace/storage/packed.hpp"

namespace statespace::detail {

// Takes the place of a member that a configuration does not need.
template <int Distinct>
struct unused {
  unused() = default;
  explicit unused(const auto& /*value*/) {}
};

template <bool Needed, class T, int Distinct = 0>
using if_needed = std::conditional_t<Needed, T, unused<Distinct>>;

// A path that waits in a best-first search's queue.
template <class Handle, class Link, class C, bool Informed>
class open_entry : public node<Handle, Link> {
 public:
  STATESPACE_INLINE open_entry(const Handle& handle, const Link& parent, const C& g, const C& h)
      : node<Handle, Link>(handle, parent), g_(g), h_(h) {}
  STATESPACE_INLINE C g() const { return g_.get(); }
  STATESPACE_INLINE C h() const {
    if constexpr (Informed) return h_.get();
    return C{};
  }

 private:
  packed<C> g_;
  [[no_unique_address]] if_needed<Informed, packed<C>> h_;
};

}  // namespace statespace::detail
