// Replaces the global operator new with one that counts bytes and can fail.
#include <malloc.h>

#include <cstdlib>
#include <new>

#include "subject.hpp"

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  if (stress::allocations.fatal != 0 && stress::allocations.strikes()) return nullptr;
  void* memory = std::malloc(size + (size == 0 ? 1 : 0));
  const auto live = stress::live_bytes += static_cast<std::int64_t>(malloc_usable_size(memory));
  if (stress::hazard::armed && live > stress::peak_bytes) stress::peak_bytes = live;
  return memory;
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  const auto size = static_cast<std::int64_t>(malloc_usable_size(memory));
  stress::live_bytes -= size;
  std::free(memory);
  if (stress::trims_heap && size > 1 << 16) malloc_trim(0);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
