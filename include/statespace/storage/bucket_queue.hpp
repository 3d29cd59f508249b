// The open list: least priority first and, among equals, greatest g.
//
// A few entries sit in a binary heap. Many move to a wheel of buckets indexed by the digits of the
// priority's bits, so time per entry is constant and memory does not depend on the size of costs.
// The heap still takes priorities below the wheel's cursor, and all of a user's own cost type.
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
#include "statespace/storage/block.hpp"
#include "statespace/storage/bucket_wheel.hpp"
#include "statespace/storage/chunk_list.hpp"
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
    size_ = pops_ = pops_at_narrowing_ = disorder_ = 0;
    shift_ = first_shift;
  }

  bool empty() const { return size_ == 0; }
  std::uint64_t size() const { return size_; }

  STATESPACE_INLINE void push(const Entry& entry, const cost& priority) {
    ++size_;
    if constexpr (Ordinal<cost>) {
      const std::uint64_t position = key(priority, shift());
      if (wheel_.accepts(position)) [[likely]] {
        wheel_.push(position, entry);
        if constexpr (approximate) {
          // A step so small that it stays in its bucket could lead a depth-first walk astray.
          const bool moved =
              ordinal(priority) - last_ + rounding_noise<cost> > 2 * rounding_noise<cost>;
          if (int{moved} & int{position == wheel_.cursor()}) [[unlikely]] {
            note_disorder();
          }
        }
        return;
      }
    }
    push_to_heap(entry);
  }

  // Brings the least entry to the front. False if there is none, or memory was refused.
  STATESPACE_INLINE bool prepare() {
    if (size_ == 0) return false;
    if constexpr (approximate) front_shift_ = heap_.empty() ? shift_ : exact_shift;
    if constexpr (Ordinal<cost>) {
      if (heap_.empty() && !memory_->refused() && !wheel_.front_ready()) next_bucket();
    }
    return !memory_->refused();
  }

  // After prepare() or more_alike().
  STATESPACE_INLINE Entry pop() {
    --size_;
    ++pops_;
    if constexpr (Ordinal<cost>) {
      if (heap_.empty()) [[likely]] {
        const Entry entry = wheel_.pop();
        if constexpr (approximate) last_ = ordinal(priority_(entry));
        return entry;
      }
    }
    return pop_from_heap();
  }

  // After prepare(): the next pop comes from the wheel, so more_alike() may follow it.
  bool front_in_bucket() const { return heap_.empty(); }
  // Another entry can be popped from the same bucket.
  STATESPACE_INLINE bool more_alike() { return wheel_.front_ready(); }

  // No entry was below this at the last prepare(), after which one of `priority` was popped.
  cost floor(const cost& priority) const {
    if constexpr (approximate) {
      if (front_shift_ != exact_shift) {
        const std::uint64_t edge = key(priority, front_shift_) << front_shift_;
        return from_ordinal<cost>(edge - std::min(edge, std::uint64_t{1} << (front_shift_ - 1)));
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
      wheel_.for_each_in_front(check);
      if (!least && shift_ != exact_shift) rebuild(exact_shift);
    }
    return least;
  }

  // The engine did some work twice, which a finer order might have saved.
  STATESPACE_NOINLINE void note_disorder() {
    if constexpr (approximate) {
      if (shift_ == exact_shift || !wheel_.started()) return;
      if (++disorder_ * 16 < pops_ - pops_at_narrowing_ + 256) return;
      disorder_ = 0;
      pops_at_narrowing_ = pops_;
      rebuild(std::max(shift_ - 2, exact_shift));
    }
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const Entry& entry : heap_) visit(entry);
    if constexpr (Ordinal<cost>) wheel_.for_each(visit);
  }

 private:
  // Bits dropped from a floating priority: at first all but 13 of the fraction, at last just noise.
  static constexpr int exact_shift = [] {
    if constexpr (approximate) return std::countr_zero(rounding_noise<cost>) - 1;
    return 0;
  }();
  static constexpr int first_shift = [] {
    if constexpr (approximate) return std::numeric_limits<cost>::digits - 14;
    return 0;
  }();
  static constexpr std::size_t small_heap = approximate ? 48 : 12;

  int shift() const { return approximate ? shift_ : 0; }

  // Rounded to nearest, so that round numbers and their noisy neighbours share a bucket.
  STATESPACE_INLINE static std::uint64_t key(const cost& priority, int shift) {
    if constexpr (approximate) {
      return ((ordinal(priority) >> (shift - 1)) + 1) >> 1;
    } else {
      return ordinal(priority);
    }
  }

  STATESPACE_INLINE bool before(const Entry& a, const Entry& b) const {
    const auto rank = [&](const Entry& entry) {
      if constexpr (approximate) {
        return key(priority_(entry), exact_shift);
      } else {
        return priority_(entry);
      }
    };
    const auto first = rank(a);
    const auto second = rank(b);
    return first < second || (BreakTies && !(second < first) && b.g() < a.g());
  }

  STATESPACE_NOINLINE void push_to_heap(const Entry entry) {
    if (!heap_.push_back(entry)) return;
    std::size_t hole = heap_.size() - 1;
    for (; hole != 0 && !before(heap_[(hole - 1) / 2], entry); hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = entry;
    if constexpr (Ordinal<cost>) {
      if (2 * heap_.size() > size_ + small_heap) rebuild(shift_);
    }
  }

  STATESPACE_NOINLINE Entry pop_from_heap() {
    const Entry least = heap_[0];
    const Entry last = heap_[heap_.size() - 1];
    heap_.pop_back();
    std::size_t hole = 0;
    for (std::size_t child = 1; child < heap_.size(); hole = child, child = 2 * child + 1) {
      if (child + 1 < heap_.size()) child += before(heap_[child + 1], heap_[child]);
      if (!before(heap_[child], last)) break;
      heap_[hole] = heap_[child];
    }
    heap_[hole] = last;
    return least;
  }

  auto key_of_entry() const {
    return [priority = priority_, shift = shift()](const Entry& entry) {
      return key(priority(entry), shift);
    };
  }

  STATESPACE_NOINLINE void rebuild(int shift) {
    shift_ = shift;
    chunk_stack<Entry> all = wheel_.take_all();
    for (std::size_t i = heap_.size(); i-- > 0;) all.push(heap_[i], *memory_);
    heap_.clear();
    wheel_.start(all, key_of_entry(), 8 * sizeof(cost) - (approximate ? exact_shift + 1 : 0));
    if (BreakTies && !memory_->refused()) wheel_.sort_front();
  }

  STATESPACE_NOINLINE void next_bucket() {
    wheel_.advance(key_of_entry());
    // Ties matter in the last bucket alone, and there only if buckets are a large part of the work.
    if (BreakTies && 4 * size_ >= pops_ && !memory_->refused()) wheel_.sort_front();
  }

  [[no_unique_address]] Priority priority_;
  plain_vector<Entry> heap_;
  bucket_wheel<Entry> wheel_;
  std::uint64_t size_ = 0;
  std::uint64_t pops_ = 0;
  std::uint64_t pops_at_narrowing_ = 0;
  std::uint64_t disorder_ = 0;
  std::uint64_t last_ = 0;
  int shift_ = first_shift;
  int front_shift_ = exact_shift;  // as it was at the last prepare()
  search_memory* memory_;
};

}  // namespace statespace::detail
