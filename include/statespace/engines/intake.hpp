// Large searches wait for memory. So successors are held back while their slots in the visited set
// are prefetched, and are inserted together.
#pragma once

#include <algorithm>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include "statespace/core/problem.hpp"
#include "statespace/policies/visited_set.hpp"
#include "statespace/storage/block.hpp"

namespace statespace::detail {

// Below this many states a table is in the cache, and each expansion is finished before the next.
inline constexpr std::uint64_t batching_threshold = 8192;

// `Note` travels with each state. `Accept` is called as `accept(visit, note)`, in order of arrival,
// and not for a state that memory was refused for.
template <Problem P, class Set, Plain Note>
class intake : immovable {
  using state = state_t<P>;
  using probe = decltype(locate<P>(std::declval<const Set&>(), std::declval<const state&>()));

 public:
  ~intake() { clear(); }

  // Enough to cover the wait for memory, and few enough to stay in the first cache.
  static constexpr std::size_t capacity = std::clamp<std::size_t>(8192 / sizeof(state), 1, 192);

  bool empty() const { return size_ == 0; }
  bool half_full() const { return size_ >= capacity / 2; }

  template <class S, class Accept>
  STATESPACE_INLINE void add(Set& set, S&& s, const Note& note, const Accept& accept) {
    // A copy of a state that owns memory would cost more than the wait.
    if constexpr (PrefetchingSet<Set, P> && (Plain<state> || std::is_same_v<S, state>)) {
      if (size_ == capacity) [[unlikely]] {
        flush(set, accept);
      }
      const candidate* added =
          new (slots() + size_) candidate{set.locate(s), std::forward<S>(s), note};
      ++size_;
      set.prefetch(added->at);
    } else {
      if (size_ != 0) flush(set, accept);
      add_now(set, std::forward<S>(s), note, accept);
    }
  }

  template <class S, class Accept>
  STATESPACE_INLINE static void add_now(Set& set, S&& s, const Note& note, const Accept& accept) {
    const auto visited = set.insert(std::forward<S>(s));
    if (visited.value != nullptr) accept(visited, note);
  }

  template <class Accept>
  STATESPACE_NOINLINE void flush(Set& set, const Accept accept) {
    for (candidate *next = slots(), *end = next + size_; next != end; ++next) {
      const auto visited = insert_located(set, std::move(next->at), std::move(next->s));
      if (visited.value != nullptr) accept(visited, next->note);
    }
    clear();
  }

  void clear() {
    if constexpr (!std::is_trivially_destructible_v<candidate>) {
      for (std::size_t i = 0; i < size_; ++i) slots()[i].~candidate();
    }
    size_ = 0;
  }

 private:
  struct candidate {
    probe at;
    state s;
    Note note;
  };

  candidate* slots() { return reinterpret_cast<candidate*>(storage_); }

  std::size_t size_ = 0;
  alignas(candidate) std::byte storage_[capacity * sizeof(candidate)];
};

}  // namespace statespace::detail
