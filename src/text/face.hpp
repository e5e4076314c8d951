#pragma once

#include <puck/core/color.hpp>
#include <puck/core/vec2.hpp>
#include <puck/text/font.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/document/references.hpp"

namespace puck::text {

/// In ems. All three are positive or zero.
struct FaceMetrics {
    float ascent = 0;
    float descent = 0;
    float line_gap = 0;
};

enum class Ligatures : std::uint8_t {
    all,
    required,  ///< Only those that the script cannot do without.
};

struct ShapedGlyph {
    std::uint32_t id = 0;
    /// The index of the first code point that the glyph stands for.
    std::size_t cluster = 0;
    /// In ems, like `offset`.
    float advance = 0;
    Vec2 offset{};
};

/// How one glyph is to be rasterised. All in pixels.
struct GlyphRequest {
    std::uint32_t id = 0;
    float size = 0;
    /// How far the shape is grown, for an outline.
    float outline = 0;
    /// How far right of a pixel's edge the glyph's origin lies, from 0 to 1.
    float shift = 0;

    friend constexpr bool operator==(const GlyphRequest&, const GlyphRequest&) = default;
};

/// No bitmap is made of a glyph that a damaged font makes larger than this many pixels a side.
inline constexpr int max_glyph_side = 4096;

struct GlyphBitmap {
    /// Both zero for a glyph with nothing to draw.
    int width = 0;
    int height = 0;
    /// Not premultiplied, top row first; white unless `has_color`.
    std::vector<Pixel> pixels{};
    /// The bottom left corner, from the glyph's origin, in the bitmap's pixels with y up.
    Vec2 corner{};
    /// Requested pixels per pixel of the bitmap: 1, unless the face has only pictures of fixed sizes.
    float scale = 1;
    bool has_color = false;
};

/// One source of glyphs. Every member is safe on any thread.
class Face {
public:
    Face();
    virtual ~Face() = default;
    Face(const Face&) = delete;
    Face& operator=(const Face&) = delete;

    /// Never used twice in a process, unlike an address.
    std::uint64_t id() const { return id_; }

    virtual std::string family() const = 0;
    /// The files of its pictures, where these are apart from its own.
    virtual std::vector<std::string> page_files() const { return {}; }
    /// The em, in pixels, that its pictures were made at; zero if it is made of outlines.
    virtual float native_size() const { return 0; }
    virtual FaceMetrics metrics() const = 0;
    virtual bool has_glyph(char32_t code_point) const = 0;
    /// True when it has every one of the characters that needs a glyph.
    bool covers(std::u32string_view characters) const;
    /// True when it has pictures in colours of their own, and can draw them.
    virtual bool has_color() const = 0;
    /// The same glyphs, made to look as near to `style` as this kind of face can.
    virtual std::shared_ptr<const Face> restyled(FontStyle style) const = 0;

    /// True when shape() can take both faces at once.
    virtual bool shapes_with(const Face& other) const = 0;
    /// The glyphs of `text` as one line, from left to right. `faces` has the face of each code point.
    virtual std::vector<ShapedGlyph> shape(std::u32string_view text, std::span<const Face* const> faces,
                                           Ligatures ligatures) const = 0;

    virtual GlyphBitmap rasterize(const GlyphRequest& request) const = 0;

private:
    std::uint64_t id_;
};

/// A face from a BMFont file and its pages. Throws FileError.
std::shared_ptr<const Face> open_bitmap_face(const std::string& path, const formats::ReadOptions& options = {});

/// A face of a TrueType, OpenType, WOFF or emoji file's bytes; `index` is as in platform::FontFile. Throws FileError,
/// naming `file`.
std::shared_ptr<const Face> open_face(std::shared_ptr<const std::string> bytes, int index, const std::string& file);

/// The TrueType or OpenType file that a WOFF or WOFF2 file holds. Throws FileError, naming `file`.
std::string unwrap_web_font(std::string bytes, const std::string& file);

}  // namespace puck::text

namespace puck::detail {

/// One loading of a file, which all its styles share.
struct FontFile {
    /// A reload replaces it.
    std::shared_ptr<const text::Face> face{};
};

struct FontData {
    mutable std::shared_ptr<const text::Face> face{};
    FontStyle style{};
    /// The family that was asked for; none for a file.
    std::string family{};
    std::shared_ptr<FontFile> file{};
    /// The id of the file's face that `face` was made from. FontAccess::data() keeps the two up to date.
    mutable std::uint64_t made_from = 0;
};

struct FontAccess {
    /// A font of any kind of face, as if from a file.
    static Font from_face(std::shared_ptr<const text::Face> face, FontStyle style = {});
    static Font from_data(std::shared_ptr<const FontData> data);
    static const FontData& data(const Font& font);
    /// Makes every style of a font from a file show what `fresh` does.
    static void replace(const Font& font, const Font& fresh);
    /// True when no other handle shares the font, in any style.
    static bool is_unused(const Font& font);
};

}  // namespace puck::detail
