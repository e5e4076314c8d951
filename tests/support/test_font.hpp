#pragma once

namespace puck::testing {

/// A font file to load, from Debian's fonts-dejavu-core.
inline constexpr const char* serif_font_file = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf";

}  // namespace puck::testing
