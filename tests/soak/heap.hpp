#pragma once

#include <cstdint>

namespace puck::testing {

/// The live bytes from malloc, on all threads: with the C libraries' blocks, and the software renderer's textures.
std::int64_t whole_heap_bytes();
/// The part of them that came from operator new. Zero under a sanitizer, which needs its own operator.
std::int64_t cpp_heap_bytes();

}  // namespace puck::testing
