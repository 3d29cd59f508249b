// Buckets for 64-bit keys that do not fall below a cursor. An entry is filed under the highest byte
// in which its key differs from the cursor, and filed again, lower, when the cursor reaches that
// bucket. Each bucket of the lowest level holds one key, and is a stack.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "statespace/core/cost.hpp"
#include "statespace/storage/chunk_list.hpp"
#include "statespace/storage/search_memory.hpp"

namespace statespace::detail {

template <Plain Entry>
class bucket_wheel {
  using bucket = chunk_stack<Entry>;

 public:
  explicit bucket_wheel(search_memory& memory) : memory_(&memory) {}

  void clear() {
    buckets_ = front_ = nullptr;
    cursor_ = ~std::uint64_t{0};
  }

  bool started() const { return buckets_ != nullptr; }
  std::uint64_t cursor() const { return cursor_; }
  // The cursor of a wheel that has not started is above every key of less than 64 bits.
  STATESPACE_INLINE bool accepts(std::uint64_t key) const {
    return key >= cursor_ && (key != ~std::uint64_t{0} || started());
  }

  // Files `entries` in an empty wheel, with the cursor at the least of their keys.
  template <class KeyOf>
  void start(bucket& entries, const KeyOf& key_of, std::size_t key_bits) {
    if (!started()) {
      const std::size_t count = (key_bits + 7) / 8 * width;
      auto* fresh = static_cast<bucket*>(memory_->allocate(count * sizeof(bucket)));
      if (fresh == nullptr) return;
      std::uninitialized_value_construct_n(fresh, count);
      buckets_ = fresh;
      occupied_ = {};
    }
    refile(entries, key_of);
  }

  STATESPACE_INLINE void push(std::uint64_t key, const Entry& entry) {
    const auto level = static_cast<unsigned>(63 - std::countl_zero((key ^ cursor_) | 1)) / 8;
    bucket& target = buckets_[level * width + (key >> 8 * level) % width];
    if (target.top_chunk_full() && !add_chunk(target)) [[unlikely]] {
      return;
    }
    target.push_into_room(entry);
  }

  // The cursor's bucket has an entry to pop. It keeps its last chunk, as more entries often come.
  STATESPACE_INLINE bool front_ready() {
    if (!front_->top_chunk_empty()) [[likely]] {
      return true;
    }
    if (front_->single_chunk()) return false;
    front_->drop_top_chunk(*memory_);
    return true;
  }
  STATESPACE_INLINE const Entry& pop() { return front_->pop_from_top_chunk(); }

  // Moves the cursor to the next key. There must be one, and the front must be empty.
  template <class KeyOf>
  STATESPACE_INLINE void advance(const KeyOf& key_of) {
    front_->drop_top_chunk(*memory_);
    vacate(cursor_ % width);
    std::size_t word = cursor_ % width / 64;
    while (occupied_[word] == 0) ++word;
    const std::size_t next = word * 64 + static_cast<unsigned>(std::countr_zero(occupied_[word]));
    if (next < width) {
      cursor_ = cursor_ - cursor_ % width + next;
      front_ = buckets_ + next;
    } else {
      bucket entries = std::exchange(buckets_[next], {});
      vacate(next);
      refile(entries, key_of);
    }
  }

  // Puts the front's entries of greatest g on top: exactly if they are few, or else by counting.
  STATESPACE_NOINLINE void sort_front() {
    if (front_->single_chunk()) return sort_by_insertion();
    double low = to_double(front_->top_chunk_begin()->g());
    double high = low;
    front_->for_each([&](const Entry& entry) {
      low = std::min(low, to_double(entry.g()));
      high = std::max(high, to_double(entry.g()));
    });
    if (high - low < 1e-300) return;
    std::array<bucket, 64> piles{};
    const double scale = (piles.size() - 1) / (high - low);
    front_->drain(*memory_, [&](const Entry& entry) {
      piles[static_cast<unsigned>((to_double(entry.g()) - low) * scale)].push(entry, *memory_);
    });
    for (bucket& pile : piles) front_->splice(pile);
  }

  bucket take_all() {
    bucket all;
    for_each_occupied([&](std::size_t index) { all.splice(buckets_[index]); });
    occupied_ = {};
    return all;
  }

  template <class Visit>
  void for_each_in_front(Visit&& visit) const {
    front_->for_each(visit);
  }
  template <class Visit>
  void for_each(Visit&& visit) const {
    for_each_occupied([&](std::size_t index) { buckets_[index].for_each(visit); });
  }

 private:
  static constexpr std::size_t width = 256;

  void vacate(std::uint64_t index) { occupied_[index / 64] &= ~(std::uint64_t{1} << index % 64); }

  STATESPACE_NOINLINE bool add_chunk(bucket& target) {
    const auto index = static_cast<std::size_t>(&target - buckets_);
    occupied_[index / 64] |= std::uint64_t{1} << index % 64;
    return target.add_chunk(*memory_);
  }

  template <class KeyOf>
  STATESPACE_NOINLINE void refile(bucket& entries, const KeyOf& key_of) {
    std::uint64_t least = ~std::uint64_t{0};
    entries.for_each([&](const Entry& entry) { least = std::min(least, key_of(entry)); });
    if (memory_->refused()) return;
    cursor_ = least;
    front_ = buckets_ + cursor_ % width;
    entries.drain(*memory_, [&](const Entry& entry) { push(key_of(entry), entry); });
  }

  void sort_by_insertion() {
    Entry* const begin = front_->top_chunk_begin();
    for (Entry* next = begin; next != front_->top_chunk_end(); ++next) {
      const Entry moved = *next;
      Entry* hole = next;
      for (; hole != begin && moved.g() < hole[-1].g(); --hole) *hole = hole[-1];
      *hole = moved;
    }
  }

  template <class Visit>
  void for_each_occupied(const Visit& visit) const {
    for (std::size_t word = 0; started() && word < occupied_.size(); ++word) {
      for (std::uint64_t bits = occupied_[word]; bits != 0; bits &= bits - 1) {
        visit(word * 64 + static_cast<unsigned>(std::countr_zero(bits)));
      }
    }
  }

  bucket* buckets_ = nullptr;
  bucket* front_ = nullptr;
  std::uint64_t cursor_ = ~std::uint64_t{0};
  search_memory* memory_;
  std::array<std::uint64_t, 8 * width / 64> occupied_{};
};

}  // namespace statespace::detail
