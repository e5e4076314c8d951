#pragma once

// Runs a hot loop with the widest instructions that the processor has. A kernel is plain C++ that the compiler
// vectorises, compiled once for each instruction set. None of them fuses or reorders floating-point operations, so
// all give the same bits.

#include <cstddef>

namespace puck {

enum class InstructionSet { baseline, avx2 };

/// The best set that this processor has, unless limit_instruction_set() or PUCK_SIMD=baseline says less.
InstructionSet instruction_set();
/// For tests that compare the sets. Holds for the whole process.
void limit_instruction_set(InstructionSet widest);

/// Asks for memory that will be needed soon, so that several waits for it overlap. Any address is harmless.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    asm volatile("");  // or GCC finds that a function which only fetches has no effect, and drops its calls
#endif
}

/// The same for every cache line of an object.
template <class T>
void prefetch_whole(const T& object) {
    constexpr std::size_t cache_line = 64;
    const auto* bytes = reinterpret_cast<const char*>(&object);
    for (std::size_t offset = 0; offset < sizeof(T); offset += cache_line) {
        prefetch(bytes + offset);
    }
    prefetch(bytes + sizeof(T) - 1);
}

#if defined(__x86_64__) && defined(__GNUC__)

template <class Kernel>
[[gnu::target("avx2"), gnu::flatten, gnu::noinline]] auto run_with_avx2(const Kernel& kernel) {
    return kernel();
}

template <class Kernel>
auto run_vectorized(const Kernel& kernel) {
    if (instruction_set() == InstructionSet::avx2) return run_with_avx2(kernel);
    return kernel();
}

#else

template <class Kernel>
auto run_vectorized(const Kernel& kernel) {
    return kernel();
}

#endif

}  // namespace puck
