// Remembers the values of a costly heuristic, across passes and queries.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "statespace/core/identity.hpp"
#include "statespace/core/make_problem.hpp"

namespace statespace {
namespace detail {

// One slot for each hash. A thread that finds its slot in use goes without the cache.
template <class P, class... States>
class estimate_cache {
  using value = std::remove_cvref_t<decltype(std::declval<const P&>().heuristic(
      std::declval<const States&>()...))>;
  template <class>
  using key = key_type_t<P>;

 public:
  explicit estimate_cache(std::size_t size) : slots_(size) {}
  void clear() { slots_ = std::vector<slot>(slots_.size()); }

  value look_up(const P& problem, const States&... states) const {
    std::uint64_t hash = 0;
    ((hash = combine(hash, hash_state(problem, states))), ...);
    slot& own = slots_[static_cast<std::size_t>(hash % slots_.size())];
    if (own.in_use.exchange(true, std::memory_order_acquire)) return problem.heuristic(states...);
    const release_at_exit held{own.in_use};
    if (own.hash != hash || !own.known ||
        !(own.known->first == std::forward_as_tuple(key_of(problem, states)...))) {
      own.known.reset();
      own.known.emplace(std::tuple<key<States>...>{key_of(problem, states)...},
                        problem.heuristic(states...));
      own.hash = hash;
    }
    return own.known->second;
  }

 private:
  struct slot {
    std::atomic<bool> in_use{false};
    std::uint64_t hash = 0;
    std::optional<std::pair<std::tuple<key<States>...>, value>> known;
  };
  struct release_at_exit {
    std::atomic<bool>& in_use;
    ~release_at_exit() { in_use.store(false, std::memory_order_release); }
  };

  mutable std::vector<slot> slots_;
};

template <class Held>
class cached_view : public problem_view<Held> {
  using problem = std::remove_cvref_t<Held>;
  using state = state_t<Held>;
  struct unused {
    explicit unused(std::size_t /*size*/) {}
    static void clear() {}
  };

 public:
  static constexpr bool costly_heuristic = true;
  static constexpr bool consistent_heuristic = HasConsistentHeuristic<Held>;

  cached_view(Held given, std::size_t size)
      : problem_view<Held>(std::forward<Held>(given)), fixed_(size), to_goal_(size) {}

  auto heuristic(const state& s) const requires HasFixedHeuristic<Held> {
    return fixed_.look_up(this->base(), s);
  }
  auto heuristic(const state& s, const state& goal) const requires HasGoalHeuristic<Held> {
    return to_goal_.look_up(this->base(), s, goal);
  }

  void clear_cache() {
    fixed_.clear();
    to_goal_.clear();
  }

 private:
  std::conditional_t<HasFixedHeuristic<Held>, estimate_cache<problem, state>, unused> fixed_;
  std::conditional_t<HasGoalHeuristic<Held>, estimate_cache<problem, state, state>, unused>
      to_goal_;
};

}  // namespace detail

/// The problem, with up to `entries` values of its heuristic remembered. Threads may share it. It
/// borrows an lvalue problem and owns a temporary one; call `clear_cache()` if that changes.
template <Searchable P>
auto with_cached_heuristic(P&& problem, std::int64_t entries = 1 << 16) {
  static_assert(HasHeuristic<P>, "the problem has no heuristic to cache: see with_heuristic");
  if (entries < 1 || entries > 1 << 30) detail::fail("a cache holds 1 to 2^30 entries");
  return detail::cached_view<detail::held_t<P>>{std::forward<P>(problem),
                                                static_cast<std::size_t>(entries)};
}

}  // namespace statespace
