#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>

#include "statespace/core/cost.hpp"
#include "statespace/detail/platform.hpp"

namespace statespace::detail {

// A plain value aligned to 4 bytes at most, so that a 64-bit state and a 32-bit link take 12 bytes
// and not 16. It can be assigned even if T's own assignment is not trivial.
template <Plain T>
class packed {
 public:
  STATESPACE_INLINE explicit packed(const T& value) { std::memcpy(&words_, &value, sizeof(T)); }

  STATESPACE_INLINE T get() const {
    alignas(T) std::byte bytes[sizeof(T)];
    std::memcpy(bytes, &words_, sizeof(T));
    return *std::launder(reinterpret_cast<T*>(bytes));
  }

 private:
  alignas(alignof(T) < 4 ? alignof(T) : 4) std::byte words_[sizeof(T)];
};

}  // namespace statespace::detail
