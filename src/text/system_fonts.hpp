#pragma once

// The fonts that are installed, and before them those of a game's archive. They are loaded when first needed, never
// change and stay for the whole process, so Apps share them. Safe on any thread.

#include "text/face.hpp"

#include <memory>
#include <string_view>

namespace puck::text {

/// An empty `family` is the default one. Warns once of an unknown family, and throws Error if there is no font at all.
std::shared_ptr<const detail::FontData> installed_font(std::string_view family, FontStyle style);

/// Names the default font for Latin letters, for Chinese and for emoji, with versions, to tell two machines apart.
std::string describe_default_fonts();
/// Whether this process has measured or drawn with any.
bool has_used_installed_fonts();

/// The face that draws one grapheme: the font's own if it can, or else the best installed one that can.
const Face& face_for(std::u32string_view grapheme, const detail::FontData& font);

}  // namespace puck::text
