#pragma once

// Figures from this program's own operator new and delete.

#include <cstdint>

namespace puck::testing {

/// How many allocations this thread has made, and the bytes of them that it has not freed, with the heap's overhead.
std::int64_t allocations_made();
std::int64_t bytes_held();

}  // namespace puck::testing
