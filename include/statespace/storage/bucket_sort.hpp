// Breaks the ties in one bucket of the open list.
#pragma once

#include <algorithm>
#include <array>

#include "statespace/core/cost.hpp"
#include "statespace/storage/chunk_list.hpp"
#include "statespace/storage/search_memory.hpp"

namespace statespace::detail {

template <class Entry>
void sort_by_insertion(Entry* begin, Entry* end) {
  for (Entry* next = begin; next != end; ++next) {
    const Entry moved = *next;
    Entry* hole = next;
    for (; hole != begin && moved.g() < hole[-1].g(); --hole) *hole = hole[-1];
    *hole = moved;
  }
}

// Puts the entries of greatest g on top: exactly if they are few, or else in 64 piles.
template <class Entry>
STATESPACE_NOINLINE void put_deepest_on_top(chunk_stack<Entry>& bucket, search_memory& memory) {
  if (bucket.single_chunk())
    return sort_by_insertion(bucket.top_chunk_begin(), bucket.top_chunk_end());
  auto low = bucket.top_chunk_begin()->g();
  auto high = low;
  bucket.for_each([&](const Entry& entry) {
    low = std::min(low, entry.g());
    high = std::max(high, entry.g());
  });
  const auto span = static_cast<double>(high - low);
  if (span < 1e-300) return;
  std::array<chunk_stack<Entry>, 64> piles{};
  const double scale = (piles.size() - 1) / span;
  bucket.drain(memory, [&](const Entry& entry) STATESPACE_INLINE {
    piles[static_cast<unsigned>(static_cast<double>(entry.g() - low) * scale)].push(entry, memory);
  });
  for (chunk_stack<Entry>& pile : piles) bucket.splice(pile);
}

}  // namespace statespace::detail
