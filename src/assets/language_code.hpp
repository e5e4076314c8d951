#pragma once

#include <span>
#include <string>
#include <string_view>

namespace puck::assets {

/// The one of `codes` that best serves the first language among `wanted` that any serves; null if none does. `wanted`
/// has commas between its codes, which may be spelt as in POSIX or on the web: "zh_TW.UTF-8", "zh-Hant".
const std::string* nearest_language(std::span<const std::string> codes, std::string_view wanted);

/// "pt" of "pt_BR".
std::string_view base_language(std::string_view code);

}  // namespace puck::assets
