// The open list: least priority first and, among equals, greatest g.
//
// A few entries sit in a binary heap. Many move to a wheel of buckets indexed by the priority's
// bits, so time per entry is constant and memory does not depend on the size of costs. The heap
// still takes priorities below the wheel's cursor, and all of a user's own cost type.
//
// Floating priorities share a bucket, unsorted, when they are within a small share of each other.
// Buckets narrow when that causes repeated work, and before an engine concludes anything.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "statespace/core/cost.hpp"
#include "statespace/storage/binary_heap.hpp"
#include "statespace/storage/block.hpp"
#include "statespace/storage/bucket_sort.hpp"
#include "statespace/storage/bucket_wheel.hpp"
#include "statespace/storage/search_memory.hpp"

namespace statespace::detail {

// `Entry` has `g()`, and `Priority` maps an entry to its priority. With `BreakTies` false, entries
// of one priority are alike.
template <Plain Entry, class Priority, bool BreakTies>
class bucket_queue {
 public:
  using cost = std::invoke_result_t<Priority, const Entry&>;
  static constexpr bool approximate = std::floating_point<cost> && Ordinal<cost>;

  bucket_queue(Priority priority, search_memory& memory)
      : priority_(priority), heap_(memory), wheel_(memory), memory_(&memory) {}

  void clear() {
    heap_.clear();
    wheel_.clear();
    pushes_ = pops_ = pops_at_review_ = highest_popped_ = disorder_ = 0;
    shift_ = first_shift;
  }

  std::uint64_t size() const { return pushes_ - pops_; }

  STATESPACE_INLINE void push(const Entry& entry) {
    ++pushes_;
    if constexpr (Ordinal<cost>) {
      const cost priority = priority_(entry);
      const std::uint64_t position = key(priority, shift_);
      // A step that is worse and yet stays in its bucket can lead a dive astray.
      if constexpr (approximate)
        disorder_ += int{position == wheel_.cursor()} &
                     int{ordinal(priority) > highest_popped_ + rounding_noise<cost>};
      if (wheel_.push(position, entry)) [[likely]] {
        return;
      }
    }
    push_to_heap(entry);
  }

  // Pops the least entry, and others of its bucket up to `most` in all, and passes each to `take`,
  // which must not use the queue. False if there is none, or memory is refused.
  template <class Take>
  STATESPACE_INLINE bool pop(std::size_t most, const Take& take) {
    if constexpr (Ordinal<cost>) {
      if (heap_.empty() && wheel_.started()) [[likely]] {
        if (wheel_.front().top_chunk_empty() && !refill_front()) [[unlikely]] {
          return false;
        }
        const auto note_and_take = [&](const Entry& entry) STATESPACE_INLINE {
          if constexpr (approximate)
            highest_popped_ = std::max(highest_popped_, ordinal(priority_(entry)));
          take(entry);
        };
        std::size_t count = wheel_.front().pop_from_top_chunk(most, note_and_take);
        while (count != most && wheel_.front_ready()) {
          count += wheel_.front().pop_from_top_chunk(most - count, note_and_take);
        }
        pops_ += count;
        return true;
      }
    }
    if (heap_.empty()) return false;
    take(pop_from_heap());
    return true;
  }

  // No entry was below this when one of `priority` was last popped.
  cost floor(const cost& priority) const {
    if constexpr (approximate) {
      if (wheel_.started() && shift_ != exact_shift) {
        const std::uint64_t edge = key(priority, shift_) << shift_;
        return from_ordinal<cost>(edge - std::min(edge, std::uint64_t{1} << (shift_ - 1)));
      }
    }
    return priority;
  }

  // Whether no entry is clearly below `priority`, the last one popped. If one is, the order is
  // exact from now on.
  bool confirm_least(const cost& priority) {
    bool least = true;
    if constexpr (approximate) {
      const auto check = [&](const Entry& entry) {
        least &= !clearly_less(priority_(entry), priority);
      };
      if (!heap_.empty()) check(heap_[0]);
      if (!wheel_.started()) return least;
      wheel_.front().for_each(check);
      if (!least && shift_ != exact_shift) rebuild(exact_shift);
    }
    return least;
  }

  // The engine did some work twice, which a finer order might have saved.
  void note_disorder() { ++disorder_; }

  // Narrows the buckets if they have caused too much disorder. Engines call it now and then,
  // holding no entry.
  void review() {
    if constexpr (approximate) {
      if (shift_ == exact_shift || !wheel_.started() || size() == 0) return;
      const std::uint64_t pops = pops_ - std::exchange(pops_at_review_, pops_);
      const std::uint64_t disorder = std::exchange(disorder_, 0);
      if (32 * disorder > pops + 64)
        rebuild(std::max(shift_ - (2 * disorder > pops ? 5 : 2), exact_shift));
    }
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const Entry& entry : heap_) visit(entry);
    if constexpr (Ordinal<cost>) wheel_.for_each(visit);
  }

 private:
  // Bits dropped from a floating priority: at first all but 12 of the fraction, at last just noise.
  static constexpr int exact_shift = [] {
    if constexpr (approximate) return std::countr_zero(rounding_noise<cost>) - 1;
    return 0;
  }();
  static constexpr int first_shift = [] {
    if constexpr (approximate) return std::numeric_limits<cost>::digits - 13;
    return 0;
  }();
  static constexpr std::size_t small_heap = approximate ? 48 : 12;

  // Rounded to nearest, so that round numbers and their noisy neighbours share a bucket.
  STATESPACE_INLINE static std::uint64_t key(const cost& priority, [[maybe_unused]] int shift) {
    if constexpr (approximate) {
      return ((ordinal(priority) >> (shift - 1)) + 1) >> 1;
    } else {
      return ordinal(priority);
    }
  }

  auto key_of_entry() const {
    return [priority = priority_, shift = shift_](const Entry& entry)
               STATESPACE_INLINE { return key(priority(entry), shift); };
  }

  auto heap_order() const {
    return [priority = priority_](const Entry& a, const Entry& b) STATESPACE_INLINE {
      const auto rank = [&](const Entry& entry) STATESPACE_INLINE {
        if constexpr (approximate) {
          return key(priority(entry), exact_shift);
        } else {
          return priority(entry);
        }
      };
      const auto first = rank(a);
      const auto second = rank(b);
      return (int{first < second} | (int{BreakTies && !(second < first)} & int{b.g() < a.g()})) !=
             0;
    };
  }

  STATESPACE_NOINLINE void push_to_heap(const Entry entry) {
    push_heap(heap_, entry, heap_order());
    if constexpr (Ordinal<cost>) {
      if (2 * heap_.size() > size() + small_heap && !memory_->refused()) rebuild(shift_);
    }
  }

  STATESPACE_NOINLINE Entry pop_from_heap() {
    ++pops_;
    return pop_heap(heap_, heap_order());
  }

  STATESPACE_NOINLINE void rebuild(int shift) {
    shift_ = shift;
    highest_popped_ = 0;

    chunk_stack<Entry> all = wheel_.take_all();
    for (std::size_t i = heap_.size(); i-- > 0;) all.push(heap_[i], *memory_);
    heap_.clear();
    wheel_.start(all, key_of_entry(), 8 * sizeof(cost) - (approximate ? exact_shift + 1 : 0));
    if (BreakTies && !memory_->refused()) put_deepest_on_top(wheel_.front(), *memory_);
  }

  STATESPACE_NOINLINE bool refill_front() {
    if (wheel_.front_ready()) return true;
    if (size() == 0) return false;
    wheel_.advance(key_of_entry());

    // Ties matter in the last bucket alone, and there only if buckets are a large part of the work.
    if (BreakTies && 4 * size() >= pops_ && !memory_->refused())
      put_deepest_on_top(wheel_.front(), *memory_);
    return !memory_->refused();
  }

  [[no_unique_address]] Priority priority_;
  plain_vector<Entry> heap_;
  bucket_wheel<Entry> wheel_;
  std::uint64_t pushes_ = 0;
  std::uint64_t pops_ = 0;
  std::uint64_t pops_at_review_ = 0;
  std::uint64_t highest_popped_ = 0;
  std::uint64_t disorder_ = 0;
  int shift_ = first_shift;
  search_memory* memory_;
};

}  // namespace statespace::detail
