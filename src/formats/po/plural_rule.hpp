#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace puck::formats {

/// The value for `n` of a Plural-Forms expression, which is in C's syntax: "n%10==1 && n%100!=11 ? 0 : 1". Nothing if
/// it is no such expression, whatever `n` is. A division by zero gives zero.
std::optional<std::uint64_t> evaluate_plural_rule(std::string_view rule, std::uint64_t n);

}  // namespace puck::formats
