#pragma once

#include <cstddef>

/// How often this thread has called operator new.
std::size_t allocations();

/// Makes the call that brings allocations() to `number` fail. 0 means none.
void refuse_allocation(std::size_t number);
