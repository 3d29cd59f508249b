#pragma once

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "statespace/detail/platform.hpp"

namespace statespace {

/// A broken contract, such as a negative cost or a rank out of range. Thrown in release builds too.
/// Without exceptions, the message is printed and the program aborts.
class search_error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

[[noreturn]] STATESPACE_NOINLINE inline void fail(const char* message) {
#ifdef __cpp_exceptions
  throw search_error{message};
#else
  std::fprintf(stderr, "statespace: %s\n", message);
  std::abort();
#endif
}

}  // namespace detail
}  // namespace statespace
