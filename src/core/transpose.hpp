#pragma once

#include <array>
#include <cstdint>
#include <cstring>

namespace puck {

/// Turns four rows of four 32-bit words into four columns, in eight shuffles. Compilers do not find this themselves
/// when a loop goes from an array of structs to an array for each field, or back.
inline void transpose(const std::array<const void*, 4>& rows, const std::array<void*, 4>& columns) {
    using Four = std::uint32_t __attribute__((vector_size(16)));
    const auto row = [&](std::size_t index) {
        Four words;
        std::memcpy(&words, rows[index], sizeof words);
        return words;
    };
    const auto set_column = [&](std::size_t index, Four words) { std::memcpy(columns[index], &words, sizeof words); };

    const Four upper_left = __builtin_shufflevector(row(0), row(1), 0, 4, 1, 5);
    const Four upper_right = __builtin_shufflevector(row(0), row(1), 2, 6, 3, 7);
    const Four lower_left = __builtin_shufflevector(row(2), row(3), 0, 4, 1, 5);
    const Four lower_right = __builtin_shufflevector(row(2), row(3), 2, 6, 3, 7);
    set_column(0, __builtin_shufflevector(upper_left, lower_left, 0, 1, 4, 5));
    set_column(1, __builtin_shufflevector(upper_left, lower_left, 2, 3, 6, 7));
    set_column(2, __builtin_shufflevector(upper_right, lower_right, 0, 1, 4, 5));
    set_column(3, __builtin_shufflevector(upper_right, lower_right, 2, 3, 6, 7));
}

}  // namespace puck
