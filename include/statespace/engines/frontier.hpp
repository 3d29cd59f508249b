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
// and may have:
//   estimate_type            more than a cost, for h; it converts to one
//   labels_eagerly           each state is labelled when it is generated
//   sets_aside(entry)        true if it keeps a cheaper path to an expanded state for requeue()
//   sends_successors         send(state, parent, g) takes them, for their frontiers to receive()
#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "statespace/core/moves.hpp"
#include "statespace/core/result.hpp"
#include "statespace/engines/entry_batch.hpp"
#include "statespace/engines/label.hpp"
#include "statespace/engines/layers.hpp"
#include "statespace/engines/open_entry.hpp"
#include "statespace/engines/successor_buffer.hpp"
#include "statespace/engines/trace.hpp"
#include "statespace/storage/bucket_queue.hpp"

namespace statespace::detail {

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
  using estimate_type = typename estimate_of<Guide, cost>::type;
  using entry = open_entry<handle, link, cost, Guide::informed, estimate_type>;

  // Beside a state that is stored whole, an h is cheap to keep.
  static constexpr bool keeps_h =
      Guide::informed && (Guide::keeps_estimates || !InlineSet<plain_set>);

  struct note : label<cost> {
    [[no_unique_address]] if_needed<keeps_h, estimate_type, 1> h{};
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
    buffer_.clear();
    queue_.clear();
    recorder_.clear();
    set_.clear();
    stats_ = review_ = {};
    batch_.clear();
    next_review_ = examined_ = 0;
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
    for (;; batch_.drop_first()) {
      if ((batches && memory_->refused()) || (batch_.empty() && !take_batch())) [[unlikely]] {
        return nullptr;
      }
      const auto& next = batch_.first();
      if constexpr (InlineSet<set>) {
        note_ = set_.insert(next.at, next.item.handle()).value;
        if (note_ == nullptr) return nullptr;
      } else {
        note_ = &set_.value(next.item.handle());
      }
      if (awaits(*note_, next.item.g())) return &next.item;
    }
  }

  // Whether nothing precedes the peeked entry. If so it stays peeked; if not, peek again.
  STATESPACE_NOINLINE bool confirm_least() {
    if (!decltype(queue_)::approximate) return true;
    const entry item = batch_.first().item;
    if (may_defer && note_->improved_by(item.g())) reopen(*note_, item.g());
    batch_.shed_rest([&](const entry& other) { queue_.push(other); });
    flush();
    if (memory_->refused()) return false;
    note_ = &set_.value(item.handle());
    if (note_->open_at(item.g())) {
      if (queue_.confirm_least(priority(item))) return true;
      queue_.push(item);
    }
    batch_.drop_first();
    return false;
  }

  // Drops the peeked entry unexpanded.
  void discard() {
    close(batch_.first().item.g());
    batch_.drop_first();
  }

  // Expands the peeked entry.
  template <class Events>
  STATESPACE_INLINE void expand(const Events& events) {
    const handle current = batch_.first().item.handle();
    const link before = batch_.first().item.parent();
    const cost g = batch_.first().item.g();
    batch_.drop_first();
    close(g);
    const link path = recorder_.extend(before, current);
    if (memory_->refused()) [[unlikely]] {
      return;
    }
    const handle previous = skips_parent ? recorder_.last(before) : current;
    const state& parent = set_.state(previous);
    const state& s = set_.state(current);
    events.expand(s, g);
    std::uint64_t generated = 0;
    for_each_hot_move<Guide::way>(
        *problem_, s,
        [&]<class S>(S&& child, const cost& step, const auto& /*action*/) STATESPACE_INLINE {
          ++generated;
          arrival via{path, {}};
          const bool onward = !(skips_parent && child == parent);
          // An infinite floating sum is caught later, among the few that improve a label.
          if (!add_costs(g, step, via.g) && !std::floating_point<cost>) [[unlikely]] {
            overflowed_ = true;
          } else if constexpr (sends) {
            if (onward) guide_->send(std::forward<S>(child), path, via.g);
          } else {
            offer(onward, std::forward<S>(child), via);
          }
        });
    ++stats_.expanded;
    stats_.generated += generated;
  }

  // Takes in the successors that were held back. The peeked entry must be peeked again afterward.
  STATESPACE_NOINLINE void flush() {
    if constexpr (may_defer) {
      if (deferring_) {
        return buffer_.drain([this](const state& s, const arrival& via)
                                 STATESPACE_INLINE { estimate_and_push(s, s, via); });
      }
    }
    if constexpr (batches) buffer_.insert_all(set_, relaxer{this});
  }

  // Takes in a successor that another frontier's guide sent.
  template <class S>
  STATESPACE_INLINE void receive(S&& child, const link& parent, const cost& g) {
    offer(true, std::forward<S>(child), {parent, g});
  }

  // Whether `item`, which was discarded or set aside, is still the best path to its state.
  bool closed_with(const entry& item) {
    const note& known = set_.value(item.handle());
    return known.closed() && !(known.g() < item.g());
  }
  // Queues such an entry again.
  void requeue(const entry& item) {
    set_.value(item.handle()).open(item.g());
    queue_.push(item);
  }

  const statistics& stats() const { return stats_; }
  std::uint64_t open() const { return queue_.size() + batch_.size(); }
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
    batch_.for_each(visit);
    queue_.for_each(visit);
  }

 private:
  // On an array, batches pay only where buckets are long and which successors improve is hard to
  // predict, as it is with varied integer costs and no heuristic.
  static constexpr bool batches =
      !DirectSet<set> || (HasCosts<P> && std::integral<cost> && !Guide::informed);
  // Where duplicates are few, it is faster and leaner to look for them only on removal.
  static constexpr bool may_defer = InlineSet<set> && !DirectSet<set> && !keeps_h &&
                                    !Guide::keeps_parents && !HasKey<P> && !requires {
    Guide::labels_eagerly;
  };

  static constexpr bool sends = requires { Guide::sends_successors; };
  // The id of a state in another frontier means nothing here.
  static constexpr bool skips_parent = skips_parents<P, set> && (!sends || InlineSet<set>);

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
    STATESPACE_INLINE static bool wants(const note& known, const arrival& via) {
      return known.improved_by(via.g);
    }
    STATESPACE_INLINE void accept(const visit<handle, note>& visited, const arrival& via) const {
      self->relax(visited, via);
    }
    void flush() const { self->flush(); }
  };

  template <class S>
  STATESPACE_INLINE void offer([[maybe_unused]] bool onward, S&& child, const arrival& via) {
    if constexpr (batches) {
      buffer_.add_if(onward, set_, std::forward<S>(child), via, relaxer{this});
    } else if (note* known = set_.at_hand(child); known == nullptr || known->improved_by(via.g)) {
      relax_now(known, child, via.parent, via.g);
    }
  }

  STATESPACE_INLINE bool take_batch() {
    if constexpr (batches) flush();
    if constexpr (may_defer || decltype(queue_)::approximate) {
      if (stats_.expanded >= next_review_) [[unlikely]] {
        review();
      }
    }
    do {
      if (memory_->refused()) return false;
      const std::size_t count = batch_.fill(
          queue_, set_, stats_.expanded,
          [](const note& known, const cost& g) STATESPACE_INLINE { return awaits(known, g); },
          [this]([[maybe_unused]] const entry& item) STATESPACE_INLINE {
            if constexpr (skips_parent && requires { recorder_.prefetch(item.parent()); }) {
              recorder_.prefetch(item.parent());
            }
          });
      if (count == 0) return false;
      if constexpr (may_defer) examined_ += count;
    } while (batch_.empty());
    return true;
  }

  STATESPACE_INLINE static bool awaits(const note& known, const cost& g) {
    return (int{known.open_at(g)} | int{may_defer && known.improved_by(g)}) != 0;
  }

  STATESPACE_NOINLINE void review() {
    next_review_ =
        stats_.expanded + (may_defer && stats_.expanded < 64 ? 8 : 128) + stats_.expanded / 64;
    queue_.review();
    if constexpr (may_defer) {
      const std::uint64_t expanded = stats_.expanded - review_.expanded;
      const std::uint64_t generated = stats_.generated - review_.generated;
      // One move of each expansion may be the step back, which is skipped.
      const bool few_duplicates =
          deferring_ ? 2 * examined_ < 3 * expanded
                     : 4 * (stats_.stored - review_.stored + expanded) > 3 * generated;
      // The queue may hold about two entries for each stored state, so no input can swell it.
      deferring_ = few_duplicates && queue_.size() < 2 * stats_.stored && generated < 16 * expanded;
      review_ = stats_;
      examined_ = 0;
    }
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
    if (visited.value->improved_by(via.g)) improve(visited, via);
  }

  STATESPACE_INLINE void improve(const visit<handle, note>& visited, const arrival& via) {
    note& known = *visited.value;
    if constexpr (requires(const entry& item) { guide_->sets_aside(item); }) {
      if (known.closed() && set_aside(visited, via)) return;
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

  // One copy for all the emits of a problem keeps their common path, a duplicate, short.
  STATESPACE_NOINLINE void relax_now(note* known, const state child, const link parent,
                                     const cost g) {
    if (known == nullptr) [[unlikely]] {
      known = set_.insert(child).value;
      if (known == nullptr || !known->improved_by(g)) return;
    }
    if constexpr (!batches) improve({child, known, false}, {parent, g});
  }

  bool set_aside(const visit<handle, note>& visited, const arrival& via) {
    estimate_type h{};
    if constexpr (keeps_h) {
      h = visited.value->h;
    } else if (!guide_->estimate(set_.state(visited.handle), h)) {
      return false;
    }
    if (!guide_->sets_aside(entry{visited.handle, via.parent, via.g, h})) return false;
    ++stats_.reopened;
    visited.value->close(via.g);
    return true;
  }

  STATESPACE_INLINE void estimate_and_push(const handle& child, const state& s,
                                           const arrival& via) {
    estimate_type h{};
    if (guide_->estimate(s, h)) admit({child, via.parent, via.g, h}, s);
  }

  STATESPACE_INLINE void admit(const entry& item, const state& s) {
    guide_->reached(item, s);
    if (cost f{}; (Guide::informed || std::floating_point<cost>)&&!add_costs<cost>(
            item.g(), item.h(), f)) [[unlikely]] {
      overflowed_ = true;
    } else {
      queue_.push(item);
    }
  }

  const P* problem_;
  Guide* guide_;
  search_memory* memory_;
  set set_;
  recorder recorder_;
  bucket_queue<entry, order, Guide::informed> queue_;
  statistics stats_;
  statistics review_;
  std::uint64_t next_review_ = 0;
  std::uint64_t examined_ = 0;
  note* note_ = nullptr;
  bool deferring_ = false;
  bool overflowed_ = false;
  entry_batch<P, set, entry, batches ? 64 : 1> batch_;
  successor_buffer<P, set, arrival, batches ? 512 : 1> buffer_;
};

}  // namespace statespace::detail
