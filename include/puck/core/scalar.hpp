#pragma once

#include <type_traits>

namespace puck {

/// Any built-in integer or floating-point type. Puck's value types take these so that `{i * 32, 0.5}` compiles.
template <class T>
concept Arithmetic = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

}  // namespace puck
