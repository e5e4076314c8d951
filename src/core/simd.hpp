#pragma once

// Runs a hot loop with the widest instructions that the processor has. A kernel is plain C++ that the compiler
// vectorises, compiled once for each instruction set. None of them fuses or reorders floating-point operations, so
// all give the same bits.

#include "core/compiler.hpp"

namespace puck {

enum class InstructionSet { baseline, avx2 };

/// The best set that this processor has, unless limit_instruction_set() or PUCK_SIMD=baseline says less.
InstructionSet instruction_set();
/// For tests that compare the sets. Holds for the whole process.
void limit_instruction_set(InstructionSet widest);

template <class Kernel>
PUCK_WITH_AVX2 auto run_with_avx2(const Kernel& kernel) {
    return kernel();
}

template <class Kernel>
auto run_vectorized(const Kernel& kernel) {
    if constexpr (PUCK_CAN_CHOOSE_AVX2) {
        if (instruction_set() == InstructionSet::avx2) return run_with_avx2(kernel);
    }
    return kernel();
}

}  // namespace puck
