// Metered memory that grows. Large blocks are huge pages, which grow without a copy, so the old and
// the new size are never held together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <new>

#include "statespace/core/cost.hpp"
#include "statespace/detail/platform.hpp"
#include "statespace/storage/meter.hpp"

namespace statespace::detail {

constexpr std::uint64_t round_up(std::uint64_t size, std::uint64_t unit) {
  return (size + unit - 1) / unit * unit;
}

// Memory aligned to a cache line, and how to give it back.
struct allocation {
  std::byte* data = nullptr;
  std::size_t size = 0;
  void* from_heap = nullptr;  // null for mapped pages

  // Below this, a fresh huge page costs more to zero than it saves.
  static constexpr std::size_t mapping_threshold = huge_page / 2;

  // Keeps the first `keep` bytes. False, with nothing changed, if the meter or the system refuses.
  STATESPACE_NOINLINE bool grow(std::uint64_t bytes, std::size_t keep, memory_meter& meter) {
    if (bytes > std::numeric_limits<std::size_t>::max() / 2) return meter.refuse();
    allocation larger;
    const bool map = can_map_pages && bytes >= mapping_threshold &&
                     round_up(bytes, huge_page) <= meter.available() + (mapped() ? size : 0);
    const bool in_place = map && mapped();
    larger.size = static_cast<std::size_t>(map ? round_up(bytes, huge_page) : bytes);
    const std::size_t extra = in_place ? larger.size - size : larger.size + (map ? 0 : cache_line);
    if (extra > meter.available()) return meter.refuse();
    if (map) {
      larger.data =
          static_cast<std::byte*>(map_pages(larger.size, in_place ? data : nullptr, size));
    } else {
      larger.take_from_heap();
    }
    if (larger.data == nullptr) return meter.refuse();
    meter.charge(extra);
    if (!in_place) {
      if (keep != 0) std::memcpy(larger.data, data, keep);
      release(meter);
    }
    *this = larger;
    return true;
  }

  void release(memory_meter& meter) const {
    if (data == nullptr) return;
    meter.release(size + (mapped() ? 0 : cache_line));
    if (mapped()) {
      unmap_pages(data, size);
    } else {
      ::operator delete(from_heap);
    }
  }

 private:
  bool mapped() const { return data != nullptr && from_heap == nullptr; }

  // Aligned by hand, since aligned new is several times slower and small searches would notice.
  void take_from_heap() {
    from_heap = ::operator new(size + cache_line, std::nothrow);
    if (from_heap == nullptr) return;
    data = static_cast<std::byte*>(from_heap) +
           -reinterpret_cast<std::uintptr_t>(from_heap) % cache_line;
  }
};

// Objects that others point into, or that point into themselves.
struct immovable {
  immovable() = default;
  immovable(const immovable&) = delete;
  immovable& operator=(const immovable&) = delete;
  ~immovable() = default;
};

// Room for values that are constructed one by one.
template <class T, std::size_t Size>
union uninitialized_array {
  uninitialized_array() {}
  ~uninitialized_array() {}
  T at[Size];
};

// An array of plain values, uninitialised until they are written.
template <Plain T>
class block : immovable {
  static_assert(alignof(T) <= cache_line, "states and costs may be aligned to at most 64 bytes");

 public:
  explicit block(memory_meter& meter) : meter_(&meter) {}
  ~block() { memory_.release(*meter_); }

  // Makes room for `count` values and keeps the first `keep`. False if memory is refused.
  bool reserve(std::uint64_t count, std::size_t keep = 0) {
    if (count <= capacity()) return true;
    if (count > std::numeric_limits<std::size_t>::max() / element_bytes) return meter_->refuse();
    return memory_.grow(count * element_bytes, keep * element_bytes, *meter_);
  }
  std::size_t capacity() const { return memory_.size / element_bytes; }
  T* data() const { return reinterpret_cast<T*>(memory_.data); }
  T& operator[](std::size_t i) const { return data()[i]; }

 private:
  static constexpr std::size_t element_bytes = sizeof(T);
  allocation memory_;
  memory_meter* meter_;
};

// A vector of plain values. The first few need no allocation.
template <Plain T, std::size_t InlineCapacity = 16>
class plain_vector {
 public:
  explicit plain_vector(memory_meter& meter) : items_(meter) {}

  // False, with the value dropped, if memory is refused.
  STATESPACE_INLINE bool push_back(const T& value) {
    if (size_ == capacity_ && !grow()) [[unlikely]] {
      return false;
    }
    new (data_ + size_++) T(value);
    return true;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  T& operator[](std::size_t i) const { return data_[i]; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }

 private:
  STATESPACE_NOINLINE bool grow() {
    const bool first = data_ == first_.at;
    if (!items_.reserve(std::uint64_t{size_} * (first ? 4 : 2), first ? 0 : size_)) return false;
    if (first) std::uninitialized_copy_n(first_.at, size_, items_.data());
    data_ = items_.data();
    capacity_ = items_.capacity();
    return true;
  }

  uninitialized_array<T, InlineCapacity> first_;
  T* data_ = first_.at;
  std::size_t size_ = 0;
  std::size_t capacity_ = InlineCapacity;
  block<T> items_;
};

}  // namespace statespace::detail
