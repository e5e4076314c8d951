#pragma once

// Arabic for a font with no tables to shape by, through Unicode's presentation forms.

#include <functional>
#include <string>
#include <string_view>

namespace puck::text {

/// Stands for the alef that has become part of the lam before it.
inline constexpr char32_t ligated_alef = 0x110000;

/// The presentation form of an Arabic letter that stands alone. Any other character is returned as it is.
char32_t isolated_form(char32_t code_point);

/// The text, as long as it was, with each Arabic letter in the form that its neighbours call for, if the font has that.
std::u32string with_joined_forms(std::u32string_view text, const std::function<bool(char32_t)>& font_has);

}  // namespace puck::text
