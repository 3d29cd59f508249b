// Replaces the global operator new with one that counts its calls and can fail.
#include "core/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t allocation_count = 0;
thread_local std::size_t refused_allocation = 0;
}  // namespace

std::size_t allocations() { return allocation_count; }
void refuse_allocation(std::size_t number) { refused_allocation = number; }

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  if (++allocation_count == refused_allocation) return nullptr;
  return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
