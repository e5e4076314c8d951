#pragma once

#include <type_traits>

namespace puck {

/// Any built-in integer or floating-point type. Puck's value types take these so that `{i * 32, 0.5}` compiles.
template <class T>
concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

inline constexpr float pi = 3.14159265358979323846f;

}  // namespace puck
