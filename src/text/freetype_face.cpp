#include "text/face.hpp"

#include "core/format.hpp"
#include "formats/image_codec.hpp"
#include "text/glyph_bitmap.hpp"
#include "text/unicode.hpp"

#include <ft2build.h>
#include <hb-ft.h>
#include <hb-ot.h>
#include <raqm.h>

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftmm.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <optional>

namespace puck::text {
namespace {

/// An emoji's PNG picture (of the CBDT or sbix table) at the nearest size that the font has, with no border. Empty if
/// it has none, or a damaged one. HarfBuzz finds it and Puck decodes it, since FreeType would need a second PNG
/// library.
GlyphBitmap color_picture(hb_face_t* face, std::uint32_t glyph, float size) {
    const std::unique_ptr<hb_font_t, decltype(&hb_font_destroy)> font{hb_font_create(face), hb_font_destroy};
    const auto pixels = static_cast<unsigned>(std::max(1.0f, std::ceil(size)));
    hb_font_set_ppem(font.get(), pixels, pixels);
    const std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)> png{hb_ot_color_glyph_reference_png(font.get(), glyph),
                                                                     hb_blob_destroy};
    unsigned length = 0;
    const char* bytes = hb_blob_get_data(png.get(), &length);
    hb_glyph_extents_t box{};
    if (length == 0 || hb_font_get_glyph_extents(font.get(), glyph, &box) == 0 || box.width <= 0) return {};

    Image image;
    try {
        image = formats::decode_image({bytes, length}, "a glyph");
    } catch (const FileError&) {
        return {};
    }
    if (image.width() > max_glyph_side || image.height() > max_glyph_side) return {};

    // The box is in the font's units, rounded from whole pixels of the picture.
    const float pixels_per_unit = static_cast<float>(image.width()) / static_cast<float>(box.width);
    const auto in_pixels = [&](float units) { return std::round(units * pixels_per_unit); };
    return {.width = image.width(),
            .height = image.height(),
            .pixels = {image.pixels().begin(), image.pixels().end()},
            .corner = {in_pixels(static_cast<float>(box.x_bearing)),
                       in_pixels(static_cast<float>(box.y_bearing)) - static_cast<float>(image.height())},
            .scale = size / std::max(1.0f, in_pixels(static_cast<float>(hb_face_get_upem(face)))),
            .has_color = true};
}

/// FreeType counts in 64ths of a pixel.
constexpr float units_per_pixel = 64;
/// Text is shaped at this one size and scaled, so that layout does not depend on the display.
constexpr float shaping_pixels = 1024;

FT_Pos to_units(float pixels) {
    return std::lround(pixels * units_per_pixel);
}

/// FreeType's objects are not thread-safe and one paragraph uses many faces, so one lock guards them all.
struct FreeTypeLibrary {
    FreeTypeLibrary() {
        if (FT_Init_FreeType(&handle) != 0) fail("Font: FreeType could not start");
    }
    ~FreeTypeLibrary() { FT_Done_FreeType(handle); }

    static std::shared_ptr<FreeTypeLibrary> shared() {
        static const auto library = std::make_shared<FreeTypeLibrary>();
        return library;
    }

    FT_Library handle = nullptr;
    std::mutex mutex;
};

struct FaceSource {
    std::shared_ptr<const std::string> bytes{};
    int index = 0;
};

/// An open face, which its thickened and slanted styles share.
struct OpenFace {
    ~OpenFace() {
        const std::scoped_lock lock{library->mutex};
        hb_font_destroy(shaper);
        hb_face_destroy(pictures);
        FT_Done_Face(handle);
    }

    std::shared_ptr<FreeTypeLibrary> library = FreeTypeLibrary::shared();
    FaceSource source;
    FT_Face handle = nullptr;
    /// The same face, if it may have PNG pictures.
    hb_face_t* pictures = nullptr;
    /// Made when ASCII is first shaped.
    hb_font_t* shaper = nullptr;
    /// That of a variable font. Each of its weights is opened apart.
    std::optional<float> weight;
};

/// Moves a variable font as near to `wanted` as it goes, since its own default is often its thinnest. Returns the
/// weight that it has then.
std::optional<float> select_weight(FT_Library library, FT_Face face, FontWeight wanted) {
    constexpr FT_Fixed one = 0x10000;
    FT_MM_Var* variation = nullptr;
    if (FT_IS_NAMED_INSTANCE(face) || FT_Get_MM_Var(face, &variation) != 0) return std::nullopt;
    std::optional<float> weight;
    std::vector<FT_Fixed> coordinates;
    for (const FT_Var_Axis& axis : std::span{variation->axis, variation->num_axis}) {
        coordinates.push_back(axis.def);
        // Fonts from before OpenType's variations count their weights from 0 to about 3.
        if (axis.tag != FT_MAKE_TAG('w', 'g', 'h', 't') || axis.maximum < 100 * one) continue;
        coordinates.back() = std::max(axis.minimum, std::min(static_cast<FT_Fixed>(wanted) * one, axis.maximum));
        weight = static_cast<float>(coordinates.back()) / one;
    }
    FT_Done_MM_Var(library, variation);
    const auto count = static_cast<FT_UInt>(coordinates.size());
    if (!weight || FT_Set_Var_Design_Coordinates(face, count, coordinates.data()) != 0) return std::nullopt;
    return weight;
}

/// Null on failure.
std::shared_ptr<OpenFace> open_source(FaceSource source, FontWeight weight) {
    auto open = std::make_shared<OpenFace>();
    open->source = std::move(source);
    const auto& [bytes, index] = open->source;

    const std::scoped_lock lock{open->library->mutex};
    FT_Library library = open->library->handle;
    const auto* start = reinterpret_cast<const FT_Byte*>(bytes->data());
    if (FT_New_Memory_Face(library, start, static_cast<FT_Long>(bytes->size()), index, &open->handle) != 0)
        return nullptr;
    const bool has_outlines = FT_IS_SCALABLE(open->handle) && open->handle->units_per_EM > 0;
    const bool has_pictures = !FT_IS_SCALABLE(open->handle) && open->handle->num_fixed_sizes > 0;
    if (!has_outlines && !has_pictures) return nullptr;
    open->weight = select_weight(library, open->handle, weight);
    if (FT_HAS_COLOR(open->handle) && FT_HAS_FIXED_SIZES(open->handle)) {
        open->pictures = hb_ft_face_create(open->handle, nullptr);
    }
    return open;
}

using OwnedGlyph = std::unique_ptr<FT_GlyphRec, decltype(&FT_Done_Glyph)>;

/// Sets the size, or the nearest one at or above it for a face of fixed sizes, and returns it.
float select_size(FT_Face face, float pixels) {
    if (FT_IS_SCALABLE(face)) {
        FT_Set_Char_Size(face, 0, to_units(pixels), 72, 72);
        return pixels;
    }
    const std::span strikes{face->available_sizes, static_cast<std::size_t>(face->num_fixed_sizes)};
    const auto best = std::ranges::min_element(strikes, {}, [wanted = to_units(pixels)](const FT_Bitmap_Size& strike) {
        return std::pair{strike.y_ppem < wanted, std::abs(strike.y_ppem - wanted)};
    });
    FT_Select_Size(face, static_cast<FT_Int>(best - strikes.begin()));
    return std::max(1.0f, static_cast<float>(best->y_ppem) / units_per_pixel);
}

FaceMetrics read_metrics(FT_Face face) {
    const auto in_ems = [](FT_Pos ascender, FT_Pos descender, FT_Pos height, float em) {
        const float ascent = static_cast<float>(std::abs(ascender)) / em;
        const float descent = static_cast<float>(std::abs(descender)) / em;
        if (ascent + descent == 0) return FaceMetrics{.ascent = 0.8f, .descent = 0.2f};
        return FaceMetrics{ascent, descent, std::max(0.0f, static_cast<float>(height) / em - ascent - descent)};
    };
    if (FT_IS_SCALABLE(face)) return in_ems(face->ascender, face->descender, face->height, face->units_per_EM);
    const float em = select_size(face, shaping_pixels) * units_per_pixel;
    return in_ems(face->size->metrics.ascender, face->size->metrics.descender, face->size->metrics.height, em);
}

/// Pictures and plain layers are drawn, but not the gradients of COLR version 1. Such a font may have plain layers too.
bool can_draw_color(FT_Face face) {
    if (!FT_HAS_COLOR(face)) return false;
    // The table's version, and the number of glyphs with plain layers.
    std::array<FT_Byte, 4> header{};
    FT_ULong length = header.size();
    const bool has_layers = FT_Load_Sfnt_Table(face, TTAG_COLR, 0, header.data(), &length) == 0;
    return has_layers ? header[2] != 0 || header[3] != 0 : FT_HAS_FIXED_SIZES(face);
}

Pixel from_premultiplied_bgra(const unsigned char* bgra) {
    const int alpha = bgra[3];
    const auto straight = [alpha](int channel) {
        return static_cast<std::uint8_t>(alpha == 0 ? 0 : std::min(255, (channel * 255 + alpha / 2) / alpha));
    };
    return {straight(bgra[2]), straight(bgra[1]), straight(bgra[0]), bgra[3]};
}

GlyphBitmap copy_bitmap(const FT_Bitmap& source, int left, int top) {
    const bool has_color = source.pixel_mode == FT_PIXEL_MODE_BGRA;
    const bool is_mono = source.pixel_mode == FT_PIXEL_MODE_MONO;
    const bool is_known = has_color || is_mono || source.pixel_mode == FT_PIXEL_MODE_GRAY;
    if (!is_known || source.width == 0 || source.rows == 0 || source.pitch < 0) return {};

    GlyphBitmap bitmap{.width = static_cast<int>(source.width), .height = static_cast<int>(source.rows)};
    bitmap.corner = {left, top - bitmap.height};
    bitmap.has_color = has_color;
    bitmap.pixels.assign(static_cast<std::size_t>(bitmap.width) * bitmap.height, {255, 255, 255, 0});
    for (std::size_t y = 0; y < source.rows; ++y) {
        const unsigned char* from = source.buffer + y * source.pitch;
        Pixel* to = &bitmap.pixels[y * bitmap.width];
        for (std::size_t x = 0; x < source.width; ++x) {
            if (has_color) {
                to[x] = from_premultiplied_bgra(from + x * 4);
            } else if (is_mono) {
                to[x].a = (from[x / 8] & (0x80 >> (x % 8))) != 0 ? 255 : 0;
            } else {
                to[x].a = from[x];
            }
        }
    }
    return bordered(bitmap);
}

/// Brings a picture near enough to its size on the screen for the GPU's filter.
GlyphBitmap reduced(GlyphBitmap picture) {
    while (picture.width > 0 && picture.scale < 0.6f) {
        picture = halved(picture);
    }
    return picture;
}

GlyphBitmap render_outline(FT_GlyphSlot slot, float stroke) {
    FT_Glyph copy = nullptr;
    if (FT_Get_Glyph(slot, &copy) != 0) return {};
    OwnedGlyph glyph{copy, FT_Done_Glyph};
    if (stroke > 0) {
        FT_Stroker stroker = nullptr;
        if (FT_Stroker_New(slot->library, &stroker) != 0) return {};
        FT_Stroker_Set(stroker, to_units(stroke), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
        const FT_Error error = FT_Glyph_Stroke(&copy, stroker, false);
        FT_Stroker_Done(stroker);
        if (error != 0) return {};
        glyph.reset(copy);
    }

    FT_BBox box{};
    FT_Glyph_Get_CBox(copy, FT_GLYPH_BBOX_PIXELS, &box);
    if (box.xMax - box.xMin > max_glyph_side || box.yMax - box.yMin > max_glyph_side) return {};
    if (FT_Glyph_To_Bitmap(&copy, FT_RENDER_MODE_NORMAL, nullptr, false) != 0) return {};
    glyph.reset(copy);
    const auto* rendered = reinterpret_cast<FT_BitmapGlyph>(copy);
    return copy_bitmap(rendered->bitmap, rendered->left, rendered->top);
}

class FreeTypeFace final : public Face {
public:
    FreeTypeFace(std::shared_ptr<OpenFace> open, FontStyle style) : open_{std::move(open)}, face_{open_->handle} {
        const std::scoped_lock lock{mutex()};
        metrics_ = read_metrics(face_);
        has_color_ = can_draw_color(face_);
        const auto* os2 = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face_, FT_SFNT_OS2));
        const bool is_bold = (face_->style_flags & FT_STYLE_FLAG_BOLD) != 0 || (os2 && os2->usWeightClass >= 600) ||
                             FT_IS_NAMED_INSTANCE(face_);
        thicken_ = style.weight >= FontWeight::semibold && !(open_->weight ? *open_->weight >= 600 : is_bold);
        slant_ = style.italic && (face_->style_flags & FT_STYLE_FLAG_ITALIC) == 0;
    }

    std::string family() const override { return face_->family_name ? face_->family_name : ""; }
    FaceMetrics metrics() const override { return metrics_; }
    bool has_color() const override { return has_color_; }

    bool has_glyph(char32_t code_point) const override {
        const std::scoped_lock lock{mutex()};
        return FT_Get_Char_Index(face_, code_point) != 0;
    }

    std::shared_ptr<const Face> restyled(FontStyle style) const override {
        const bool varies = open_->weight && *open_->weight != static_cast<float>(style.weight);
        const std::shared_ptr<OpenFace> varied = varies ? open_source(open_->source, style.weight) : nullptr;
        return std::make_shared<FreeTypeFace>(varied ? varied : open_, style);
    }

    bool shapes_with(const Face& other) const override { return dynamic_cast<const FreeTypeFace*>(&other) != nullptr; }

    std::vector<ShapedGlyph> shape(std::u32string_view text, std::span<const Face* const> faces,
                                   Ligatures ligatures) const override {
        const std::vector<std::uint32_t> code_points(text.begin(), text.end());
        const std::scoped_lock lock{mutex()};
        const bool is_ascii = std::ranges::all_of(text, [](char32_t code) { return code >= U' ' && code <= U'~'; });
        const bool is_plain = is_ascii && ligatures == Ligatures::all;
        if (is_plain && std::ranges::count(faces, this) == std::ssize(text)) return shape_ascii(code_points);

        std::vector<float> units_per_em(text.size());
        const std::unique_ptr<raqm_t, decltype(&raqm_destroy)> raqm{raqm_create(), raqm_destroy};
        bool ok = raqm_set_text(raqm.get(), code_points.data(), code_points.size());
        // Without a language, HarfBuzz would take the locale's, and layout would differ between machines.
        ok = ok && raqm_set_language(raqm.get(), "und", 0, text.size());
        if (ligatures == Ligatures::required) ok = ok && raqm_add_font_feature(raqm.get(), "-liga", -1);
        for (std::size_t begin = 0, end = 0; ok && begin < text.size(); begin = end) {
            while (end < text.size() && faces[end] == faces[begin]) {
                ++end;
            }
            FT_Face face = static_cast<const FreeTypeFace*>(faces[begin])->face_;
            std::fill_n(&units_per_em[begin], end - begin, select_size(face, shaping_pixels) * units_per_pixel);
            ok = raqm_set_freetype_face_range(raqm.get(), face, begin, end - begin);
        }
        ok = ok && raqm_set_freetype_load_flags(raqm.get(), FT_LOAD_NO_HINTING) && raqm_layout(raqm.get());
        if (!ok) fail("Font: text could not be shaped in {}", family());

        std::size_t count = 0;
        const raqm_glyph_t* found = raqm_get_glyphs(raqm.get(), &count);
        std::vector<ShapedGlyph> glyphs;
        glyphs.reserve(count);
        for (const raqm_glyph_t& glyph : std::span{found, count}) {
            const float em = units_per_em[glyph.cluster];
            const auto& face = static_cast<const FreeTypeFace&>(*faces[glyph.cluster]);
            glyphs.push_back({.id = glyph.index,
                              .cluster = glyph.cluster,
                              .advance = face.advance_of(glyph.x_advance, em),
                              .offset = Vec2{glyph.x_offset, glyph.y_offset} / em});
        }
        return glyphs;
    }

    GlyphBitmap rasterize(const GlyphRequest& request) const override {
        const std::scoped_lock lock{mutex()};
        if (open_->pictures && request.outline == 0) {
            const GlyphBitmap picture = color_picture(open_->pictures, request.id, request.size);
            if (picture.width > 0) return reduced(bordered(picture));
        }
        const float size = select_size(face_, request.size);
        FT_Int32 flags = FT_LOAD_NO_HINTING;
        if (has_color_ && request.outline == 0) {
            flags |= FT_LOAD_COLOR | FT_LOAD_RENDER;
        } else if (FT_IS_SCALABLE(face_)) {
            flags |= FT_LOAD_NO_BITMAP;
        }
        if (FT_Load_Glyph(face_, request.id, flags) != 0) return {};
        if (face_->glyph->format == FT_GLYPH_FORMAT_OUTLINE) return rasterize_outline(request);

        // A picture has no edge to stroke.
        if (face_->glyph->format != FT_GLYPH_FORMAT_BITMAP || request.outline > 0) return {};
        GlyphBitmap bitmap = copy_bitmap(face_->glyph->bitmap, face_->glyph->bitmap_left, face_->glyph->bitmap_top);
        bitmap.scale = request.size / size;
        return reduced(std::move(bitmap));
    }

private:
    /// How much wider the strokes of an imitated bold are, in ems.
    static constexpr float thickening = 1.0f / 28;

    std::mutex& mutex() const { return open_->library->mutex; }

    /// Gives what raqm does. That reads the font's tables anew at each call, which is most of the cost of a short
    /// label, and text of one script and direction has no need of it.
    std::vector<ShapedGlyph> shape_ascii(std::span<const std::uint32_t> text) const {
        const float em = select_size(face_, shaping_pixels) * units_per_pixel;
        if (open_->shaper == nullptr) {
            open_->shaper = hb_ft_font_create(face_, nullptr);
            hb_ft_font_set_load_flags(open_->shaper, FT_LOAD_NO_HINTING);
        }
        const std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> buffer{hb_buffer_create(), hb_buffer_destroy};
        const auto length = static_cast<int>(text.size());
        hb_buffer_add_utf32(buffer.get(), text.data(), length, 0, length);
        hb_buffer_set_direction(buffer.get(), HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer.get(), std::ranges::any_of(text, is_letter) ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON);
        hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
        hb_shape(open_->shaper, buffer.get(), nullptr, 0);

        unsigned count = 0;
        const hb_glyph_info_t* found = hb_buffer_get_glyph_infos(buffer.get(), &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
        std::vector<ShapedGlyph> glyphs(count);
        for (unsigned index = 0; index < count; ++index) {
            glyphs[index] = {.id = found[index].codepoint,
                             .cluster = found[index].cluster,
                             .advance = advance_of(places[index].x_advance, em),
                             .offset = Vec2{places[index].x_offset, places[index].y_offset} / em};
        }
        return glyphs;
    }

    float advance_of(int units, float em) const {
        return static_cast<float>(units) / em + (thicken_ && units != 0 ? thickening : 0);
    }

    GlyphBitmap rasterize_outline(const GlyphRequest& request) const {
        FT_Outline* outline = &face_->glyph->outline;
        if (thicken_) FT_Outline_EmboldenXY(outline, to_units(request.size * thickening), to_units(request.size / 64));
        if (slant_) {
            constexpr FT_Matrix twelve_degrees{.xx = 0x10000, .xy = 0x366A, .yx = 0, .yy = 0x10000};
            FT_Outline_Transform(outline, &twelve_degrees);
        }
        FT_Outline_Translate(outline, to_units(request.shift), 0);
        GlyphBitmap bitmap = render_outline(face_->glyph, request.outline);
        if (request.outline > 0) fill_stroke(bitmap, render_outline(face_->glyph, 0), request.outline);
        return bitmap;
    }

    std::shared_ptr<OpenFace> open_;
    FT_Face face_;
    FaceMetrics metrics_;
    bool has_color_ = false;
    bool thicken_ = false;
    bool slant_ = false;
};

std::shared_ptr<OpenFace> open_regular(FaceSource source, const std::string& file) {
    std::shared_ptr<OpenFace> open = open_source(std::move(source), FontWeight::regular);
    if (!open) throw FileError{file, "", "not a TrueType, OpenType or WOFF font, or a damaged one"};
    return open;
}

}  // namespace

std::shared_ptr<const Face> open_face(std::shared_ptr<const std::string> bytes, int index, const std::string& file) {
    return std::make_shared<FreeTypeFace>(open_regular({std::move(bytes), index}, file), FontStyle{});
}

std::string unwrap_web_font(std::string bytes, const std::string& file) {
    const auto open = open_regular({std::make_shared<const std::string>(std::move(bytes))}, file);
    const std::scoped_lock lock{open->library->mutex};
    constexpr FT_ULong whole_file = 0;
    FT_ULong size = 0;
    FT_Load_Sfnt_Table(open->handle, whole_file, 0, nullptr, &size);
    std::string plain(size, '\0');
    FT_Load_Sfnt_Table(open->handle, whole_file, 0, reinterpret_cast<FT_Byte*>(plain.data()), &size);
    return plain;
}

}  // namespace puck::text
