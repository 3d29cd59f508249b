// The best-first engine: one direction of a search by least priority, in single steps.
//
// A Guide orders it:
//   informed                 false if h is always 0, and then it is not stored
//   keeps_estimates          h is costly, and is kept with each state
//   keeps_parents            each state's best path must be found from the state alone
//   way                      the direction
//   estimate(state, h)       false for a dead end
//   priority(g, h)           the order, given that g + h fits
//   reached(entry, state)    called for each cheaper path that is queued
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "statespace/core/moves.hpp"
#include "statespace/core/result.hpp"
#include "statespace/engines/intake.hpp"
#include "statespace/engines/label.hpp"
#include "statespace/engines/layers.hpp"
#include "statespace/engines/trace.hpp"
#include "statespace/storage/bucket_queue.hpp"

namespace statespace::detail {

// Takes the place of a member that a configuration does not need.
template <int Distinct>
struct unused {
  unused() = default;
  explicit unused(const auto& /*value*/) {}
};

template <bool Needed, class T, int Distinct = 0>
using if_needed = std::conditional_t<Needed, T, unused<Distinct>>;

template <class Handle, class Link, class C, bool Informed>
class open_entry : public node<Handle, Link> {
 public:
  open_entry(const Handle& handle, const Link& parent, const C& g, const C& h)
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

template <Problem P, class Policies, class Guide>
class frontier : immovable {
 public:
  using cost = cost_t<P>;
  using state = state_t<P>;

 private:
  // Which set a policy gives, and so its handle, does not depend on the value.
  using plain_set = typename Policies::template set<P, label<cost>>;
  using handle = typename plain_set::handle;

 public:
  using recorder = typename Policies::template recorder<handle>;
  using link = typename recorder::link;
  using entry = open_entry<handle, link, cost, Guide::informed>;

  // Beside a state that is stored whole, an h is cheap to keep.
  static constexpr bool keeps_h =
      Guide::informed && (Guide::keeps_estimates || !InlineSet<plain_set>);

  struct note : label<cost> {
    [[no_unique_address]] if_needed<keeps_h, cost, 1> h{};
    [[no_unique_address]] if_needed<Guide::keeps_parents, std::optional<node<handle, link>>, 2>
        origin{};
  };
  using set = typename Policies::template set<P, note>;
  static_assert(VisitedSet<set, P, note>, "the visited policy's set is no VisitedSet");
  static_assert(PathRecorder<recorder, handle>, "the path policy's recorder is no PathRecorder");

  frontier(const P& problem, Guide& guide, search_memory& memory)
      : problem_(&problem),
        guide_(&guide),
        memory_(&memory),
        set_(problem, memory),
        recorder_(memory),
        queue_({&guide}, memory) {}

  void clear() {
    intake_.clear();
    queue_.clear();
    recorder_.clear();
    set_.clear();
    stats_ = review_ = {};
    next_ = taken_ = 0;
    wasted_ = 0;
    deferring_ = overflowed_ = false;
  }

  void seed(const state& start) {
    const auto visited = set_.insert(start);
    if (visited.value == nullptr || !visited.value->blank()) return;
    const link path = recorder_.start(visited.handle);
    if (!memory_->refused()) relax(visited, {path, cost{}});
  }

  // The entry to expand next, or null if none is left or memory was refused.
  STATESPACE_INLINE const entry* peek() {
    for (;; ++next_) {
      if (memory_->refused() || (next_ == taken_ && !take_batch())) return nullptr;
      taken& first = batch()[next_];
      const cost g = first.item.g();
      if constexpr (batches) {
        note_ = set_.insert(first.at, first.item.handle()).value;
        if (note_ == nullptr) return nullptr;
      } else {
        note_ = &set_.value(first.item.handle());
      }
      if (note_->open_at(g) || (may_defer && note_->improved_by(g))) return &first.item;
      if constexpr (may_defer) ++wasted_;
    }
  }

  // Whether nothing precedes the peeked entry. If so it stays peeked; if not, peek again.
  STATESPACE_NOINLINE bool confirm_least() {
    if constexpr (!decltype(queue_)::approximate) return true;
    const entry first = batch()[next_].item;
    if (may_defer && note_->improved_by(first.g())) reopen(*note_, first.g());
    for (; taken_ > next_ + 1; --taken_) push(batch()[taken_ - 1].item);
    flush();
    if (memory_->refused()) return false;
    note_ = &set_.value(first.handle());
    if (note_->open_at(first.g())) {
      if (queue_.confirm_least(priority(first))) return true;
      push(first);
    }
    ++next_;
    return false;
  }

  // Drops the peeked entry unexpanded.
  void discard() { close(batch()[next_++].item.g()); }

  // Expands the peeked entry.
  template <class Events>
  STATESPACE_INLINE void expand(const Events& events) {
    const entry first = batch()[next_++].item;
    const handle current = first.handle();
    const cost g = first.g();
    close(g);
    const link path = recorder_.extend(first.parent(), current);
    if (memory_->refused()) [[unlikely]] {
      return;
    }
    const handle previous = skips_parents<P, set> ? recorder_.last(first.parent()) : current;
    const state& parent = set_.state(previous);
    const state& s = set_.state(current);
    events.expand(s, g);
    std::uint64_t generated = 0;
    for_each_move<Guide::way>(
        *problem_, s,
        [&]<class S>(S&& child, const cost& step, const auto& /*action*/) STATESPACE_INLINE {
          ++generated;
          if (skips_parents<P, set> && child == parent) return;
          arrival via{path, {}};
          if (!add_costs(g, step, via.g)) [[unlikely]] {
            overflowed_ = true;
          } else if constexpr (DirectSet<set>) {
            intake_.add_now(set_, std::forward<S>(child), via, relaxer{this});
          } else if constexpr (may_defer) {
            if (deferring_) {
              estimate_and_push(child, child, via);
            } else {
              intake_.add(set_, child, via, relaxer{this});
            }
          } else {
            intake_.add(set_, std::forward<S>(child), via, relaxer{this});
          }
        });
    ++stats_.expanded;
    stats_.generated += generated;
  }

  const statistics& stats() const { return stats_; }
  std::uint64_t open() const { return queue_.size() + taken_ - next_; }
  bool overflowed() const { return overflowed_; }
  cost priority(const entry& item) const { return order{guide_}(item); }
  // Nothing was below this when the peeked `item` was taken.
  cost floor(const entry& item) const { return queue_.floor(priority(item)); }
  set& visited() { return set_; }
  recorder& paths() { return recorder_; }

  // Entries that wait, stale ones too. The peeked entry must be peeked again afterward.
  template <class Visit>
  void for_each_open(Visit&& visit) {
    flush();
    for (unsigned i = next_; i != taken_; ++i) visit(batch()[i].item);
    queue_.for_each(visit);
  }

 private:
  // Entries are taken many at a time only where probing for them would miss the cache.
  static constexpr bool batches = InlineSet<set> && !DirectSet<set>;
  static constexpr unsigned batch_capacity = batches ? 32 : 1;
  // Where duplicates are few, it is faster and leaner to look for them only on removal.
  static constexpr bool may_defer = batches && !keeps_h && !Guide::keeps_parents && !HasKey<P>;

  struct arrival {
    link parent;
    cost g;
  };
  struct order {
    Guide* guide;
    STATESPACE_INLINE cost operator()(const entry& item) const {
      return guide->priority(item.g(), item.h());
    }
  };
  struct relaxer {
    frontier* self;
    STATESPACE_INLINE void operator()(const visit<handle, note>& visited,
                                      const arrival& via) const {
      self->relax(visited, via);
    }
  };
  struct taken {
    entry item;
    std::conditional_t<
        batches, decltype(locate<P>(std::declval<set&>(), std::declval<const state&>())), no_probe>
        at;
  };

  taken* batch() { return reinterpret_cast<taken*>(batch_); }

  STATESPACE_INLINE void flush() {
    if (!DirectSet<set> && !intake_.empty()) intake_.flush(set_, relaxer{this});
  }

  STATESPACE_INLINE bool take_batch() {
    flush();
    next_ = taken_ = 0;
    if (!queue_.prepare()) return false;
    if constexpr (may_defer) {
      if (stats_.expanded >= review_.expanded + 16 + review_.expanded / 64) review_deferring();
    }
    // Entries of one bucket are equally good, but a long batch would blunt the dive to the goal.
    const std::uint64_t most =
        batches && stats_.stored >= batching_threshold && queue_.front_in_bucket() ? batch_capacity
                                                                                   : 1;
    do {
      take(queue_.pop());
    } while (taken_ != most && queue_.more_alike());
    return true;
  }

  STATESPACE_INLINE void take(const entry& item) {
    if constexpr (batches) {
      const taken* added = new (batch() + taken_++) taken{item, set_.locate(item.handle())};
      set_.prefetch(added->at);
      if constexpr (skips_parents<P, set> && requires { recorder_.prefetch(item.parent()); }) {
        recorder_.prefetch(item.parent());
      }
    } else {
      new (batch() + taken_++) taken{item, {}};
    }
  }

  // The queue may hold each stored state twice at most, so no input can swell it.
  void review_deferring() {
    const std::uint64_t expanded = stats_.expanded - review_.expanded;
    const std::uint64_t sample = deferring_ ? expanded : stats_.stored - review_.stored;
    deferring_ = 3 * wasted_ < sample && queue_.size() < 2 * stats_.stored &&
                 stats_.generated - review_.generated < 16 * expanded;
    review_ = stats_;
    wasted_ = 0;
  }

  STATESPACE_INLINE void reopen(note& known, const cost& g) {
    stats_.stored += known.blank();
    if (known.closed()) [[unlikely]] {
      ++stats_.reopened;
      queue_.note_disorder();
    }
    known.open(g);
  }

  STATESPACE_INLINE void close(const cost& g) {
    if constexpr (may_defer) reopen(*note_, g);
    note_->close(g);
  }

  STATESPACE_INLINE void relax(const visit<handle, note>& visited, const arrival& via) {
    note& known = *visited.value;
    if (!known.improved_by(via.g)) {
      if constexpr (may_defer) ++wasted_;
      return;
    }
    [[maybe_unused]] const bool first_visit = known.blank();
    reopen(known, via.g);
    if constexpr (Guide::keeps_parents) known.origin.emplace(visited.handle, via.parent);
    if constexpr (keeps_h) {
      // No path improves on a dead end that is closed at no cost.
      if (first_visit && !guide_->estimate(set_.state(visited.handle), known.h))
        return known.close({});
      admit({visited.handle, via.parent, via.g, known.h}, set_.state(visited.handle));
    } else {
      estimate_and_push(visited.handle, set_.state(visited.handle), via);
    }
  }

  STATESPACE_INLINE void estimate_and_push(const handle& child, const state& s,
                                           const arrival& via) {
    cost h{};
    if (guide_->estimate(s, h)) admit({child, via.parent, via.g, h}, s);
  }

  STATESPACE_INLINE void admit(const entry& item, const state& s) {
    guide_->reached(item, s);
    if (cost f{}; Guide::informed && !add_costs(item.g(), item.h(), f)) [[unlikely]] {
      overflowed_ = true;
    } else {
      push(item);
    }
  }

  STATESPACE_INLINE void push(const entry& item) { queue_.push(item, priority(item)); }

  const P* problem_;
  Guide* guide_;
  search_memory* memory_;
  set set_;
  recorder recorder_;
  bucket_queue<entry, order, Guide::informed> queue_;
  statistics stats_;
  statistics review_;
  std::uint64_t wasted_ = 0;
  note* note_ = nullptr;
  unsigned next_ = 0;
  unsigned taken_ = 0;
  bool deferring_ = false;
  bool overflowed_ = false;
  alignas(taken) std::byte batch_[batch_capacity * sizeof(taken)];
  intake<P, set, arrival> intake_;
};

}  // namespace statespace::detail
