#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace puck {

namespace detail {
struct FontAccess;
struct FontData;
}  // namespace detail

/// How thick the strokes are. The numbers are OpenType's.
enum class FontWeight { thin = 100, light = 300, regular = 400, medium = 500, semibold = 600, bold = 700, black = 900 };

/// A member of a font's family. The nearest one is taken, and thickened or slanted if it is not bold or italic itself.
struct FontStyle {
    FontWeight weight = FontWeight::regular;
    bool italic = false;

    friend constexpr bool operator==(const FontStyle&, const FontStyle&) = default;
};

/// A typeface, at no particular size. Characters that it lacks come from Puck's, the game's packed and the
/// installed fonts.
///
/// A cheap handle, which Apps and threads may share. It changes only when its file is watched and reloads.
class Font {
public:
    /// The default font: DejaVu Sans, which is part of Puck.
    Font() = default;

    /// "sans-serif", "serif" or "monospace", which are DejaVu's and part of Puck, or a family that is installed or was
    /// packed with the game. Any other gives the default font and one warning.
    static Font from_family(std::string_view family, FontStyle style = {});
    /// A TrueType, OpenType or WOFF file, or a BMFont with its pages, which is read now. Throws FileError. A bitmap
    /// font has only the style that it was drawn in, and its colours are multiplied by the label's. A variable
    /// font takes the weight that is asked for.
    static Font from_file(const std::string& path, FontStyle style = {});

    /// The same family or file in another style.
    Font with_style(FontStyle style) const;

    /// The family that is really used.
    std::string family() const;
    /// For a bitmap font, the font size at which one of its pixels is a point. Zero for any other font.
    float native_size() const;
    /// The style that was asked for.
    FontStyle style() const;

    /// True for the same member of one family, or of one loading of a file.
    friend bool operator==(const Font& a, const Font& b);

private:
    friend struct detail::FontAccess;

    std::shared_ptr<const detail::FontData> data_;
};

}  // namespace puck
