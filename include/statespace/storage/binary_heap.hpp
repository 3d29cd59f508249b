#pragma once

#include <cstddef>

#include "statespace/core/cost.hpp"
#include "statespace/storage/block.hpp"

namespace statespace::detail {

// The heap steps on metered memory. `before(a, b)` orders entries; of equals, the newest tends to
// come first.
template <Plain Entry, class Before>
STATESPACE_INLINE inline void push_heap(plain_vector<Entry>& heap, const Entry& entry,
                                        const Before& before) {
  if (!heap.push_back(entry)) return;
  std::size_t hole = heap.size() - 1;
  for (; hole != 0 && !before(heap[(hole - 1) / 2], entry); hole = (hole - 1) / 2) {
    heap[hole] = heap[(hole - 1) / 2];
  }
  heap[hole] = entry;
}

template <Plain Entry, class Before>
STATESPACE_INLINE inline Entry pop_heap(plain_vector<Entry>& heap, const Before& before) {
  const Entry least = heap[0];
  const std::size_t size = heap.size() - 1;
  const Entry last = heap[size];
  heap.pop_back();
  std::size_t hole = 0;
  for (std::size_t child = 1; child < size; hole = child, child = 2 * child + 1) {
    // The last entry still lies at `size`, so a right child can always be read.
    child += before(heap[child + 1], heap[child]);
    if (!before(heap[child], last)) break;
    heap[hole] = heap[child];
  }
  heap[hole] = last;
  return least;
}

}  // namespace statespace::detail
