#include "text/painter.hpp"

#include <puck/core/math.hpp>

#include "core/hash.hpp"
#include "core/require.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace puck::text {
namespace {

/// Up to this many pixels to the em, upright glyphs are drawn pixel for pixel.
constexpr float largest_exact_size = 128;
/// Up to this, whole pixels would space the letters unevenly, so each has a bitmap for every quarter of a pixel.
constexpr float largest_shifted_size = 40;
/// Larger glyphs are magnified from this size.
constexpr float largest_raster_size = 768;
constexpr float largest_raster_outline = 96;
constexpr float smallest_visible_size = 0.5f;
/// How far ink is taken to reach from a glyph's origin and from its line's box, in ems.
constexpr float glyph_reach = 3;
constexpr float ink_overhang = 1;
/// In pixels. A larger text would take too long to put together in memory whenever it changes.
constexpr float largest_stamp_area = 256 * 256;
constexpr float largest_stamp_side = 900;

float rounded_to(float value, float step) {
    return std::floor(value / step + 0.5f) * step;
}

Vec2 whole_pixels(Vec2 point) {
    return {rounded_to(point.x, 1), rounded_to(point.y, 1)};
}

/// The next of four sizes to an octave, so that a zoom or a spin needs few bitmaps.
float coarse_size(float pixels) {
    constexpr float steps_per_octave = 4;
    const float step = std::ceil(std::log2(pixels) * steps_per_octave - 0.01f);
    return std::min(std::exp2(step / steps_per_octave), largest_raster_size);
}

bool is_upright(const Transform& map) {
    const float tolerance = map.x_axis.x * 1e-4f;
    const bool is_turned = std::abs(map.x_axis.y) > tolerance || std::abs(map.y_axis.x) > tolerance;
    // A window that is a pixel off the scene's shape must not blur its text.
    return map.x_axis.x > 0 && !is_turned && std::abs(map.x_axis.x - map.y_axis.y) <= map.x_axis.x * 0.01f;
}

/// Letters with an outline or a shadow are faded as one picture if their opacities are within one of so many steps.
constexpr int opacity_steps = 32;

float opacity_of(const PlacedGlyph& glyph, const TextPaint& paint) {
    return glyph.character < paint.visible ? std::clamp(glyph.color.value_or(paint.color).a, 0.0f, 1.0f) : 0;
}

/// How far a character is from its place at this moment.
Vec2 displacement(Motion motion, int character, const TextPaint& paint) {
    constexpr double waves_a_second = 1.25;
    constexpr double characters_to_a_wave = 10;
    constexpr double shakes_a_second = 20;
    if (!paint.time || (motion.wave == 0 && motion.shake == 0)) return {};
    const double turns = *paint.time * waves_a_second - character / characters_to_a_wave;
    const auto beat = static_cast<std::uint64_t>(*paint.time * shakes_a_second);
    const std::uint64_t noise = scrambled(scrambled(beat + 1) + static_cast<std::uint64_t>(character));
    const Vec2 jolt = Vec2{noise & 0xFF, noise >> 8 & 0xFF} / 127.5f - Vec2{1, 1};
    const auto phase = static_cast<float>((turns - std::floor(turns)) * 2 * std::numbers::pi);
    return Vec2{0, motion.wave * math::sin(phase)} + jolt * motion.shake;
}

/// Zero only for what cannot be seen, and the last step only for what is opaque.
int opacity_step_of(const PlacedGlyph& glyph, const TextPaint& paint) {
    const float opacity = opacity_of(glyph, paint);
    return opacity < 1 ? static_cast<int>(std::ceil(opacity * (opacity_steps - 1))) : opacity_steps;
}

/// `area` is where the texture's content lies. The material's page is not read.
void draw_texture(gfx::Renderer& renderer, const Texture& texture, Rect area, const Transform& to_view,
                  gfx::Material material, Pixel tint, Pixel flash = {}) {
    const gfx::Placement placement = renderer.place(texture);
    material.page = placement.page;
    renderer.draw_quad(material, {.origin = to_view.apply(area.min),
                                  .x_edge = to_view.x_axis * area.width(),
                                  .y_edge = to_view.y_axis * area.height(),
                                  .uv = placement.uv,
                                  .tint = tint,
                                  .flash = flash});
}

/// One pass over all the glyphs.
struct Layer {
    Vec2 offset{};
    float outline = 0;
    /// Replaces every colour, for a shadow or an outline.
    std::optional<Color> color{};
};

class Painter {
public:
    Painter(gfx::Renderer& renderer, GlyphCache& cache, const TextPaint& paint, const Transform& to_pixels,
            const Transform& pixels_to_view)
        : renderer_{renderer}, cache_{cache}, paint_{paint}, to_pixels_{to_pixels}, pixels_to_view_{pixels_to_view},
          viewport_{{}, {renderer.viewport().width, renderer.viewport().height}},
          density_{std::max(length(to_pixels.x_axis), length(to_pixels.y_axis))}, upright_{is_upright(to_pixels)} {}

    /// With a `step`, it draws only the letters of that opacity step, and as if they were opaque.
    void draw_layers(const Layout& layout, std::optional<int> step = {}) {
        step_ = step;
        const auto [width, color] = paint_.outline;
        if (paint_.shadow.offset != Vec2{}) draw(layout, {paint_.shadow.offset, width, paint_.shadow.color});
        if (width > 0) draw(layout, {.outline = width, .color = color});
        draw(layout, {});
    }

    /// As draw_layers(), but into a stamp, and with what lies outside the viewport.
    const Stamp& make_stamp(const Layout& layout, int step) {
        is_stamping_ = true;
        cache_.stamps.begin();
        draw_layers(layout, step);
        return cache_.stamps.finish();
    }

    /// They have no outline or shadow, and take only the alpha of their colour.
    void draw_pictures(const Layout& layout) {
        for (const PlacedPicture& picture : layout.pictures) {
            const Vec2 size = picture.texture.size();
            if (picture.character >= paint_.visible || size.x <= 0 || size.y <= 0) continue;
            const Vec2 corner = picture.box.min + displacement(picture.motion, picture.character, paint_);
            const float scale = picture.box.height() / size.y;
            Transform place = to_pixels_ * Transform{{scale, 0}, {0, scale}, corner};
            if (upright_)
                place.origin = whole_pixels(to_pixels_.origin) + whole_pixels(to_pixels_.apply_to_vector(corner));
            // Pixel art that is enlarged a whole number of times stays sharp, as a bitmap font's does.
            const float enlargement = scale * density_ / picture.texture.scale();
            const bool is_blocky =
                upright_ && enlargement > 1.5f && std::abs(enlargement - rounded_to(enlargement, 1)) < 0.01f;
            const float alpha = std::clamp(picture.color.value_or(paint_.color).a, 0.0f, 1.0f) * paint_.alpha;
            draw_texture(renderer_, picture.texture, picture.texture.content(), pixels_to_view_ * place,
                         {.blend = paint_.blend, .filter = is_blocky ? Filter::nearest : Filter::linear},
                         gfx::premultiplied(colors::white.with_alpha(alpha)));
        }
    }

private:
    void draw(const Layout& layout, const Layer& layer) {
        for (const PlacedGlyph& glyph : layout.glyphs) {
            if (step_ ? opacity_step_of(glyph, paint_) != *step_ : opacity_of(glyph, paint_) == 0) continue;
            const float pixels = glyph.size * density_;
            const float reach = pixels * glyph_reach + layer.outline * density_;
            const Vec2 offset = layer.offset + displacement(glyph.motion, glyph.character, paint_);
            const bool in_view =
                is_stamping_ || viewport_.expanded(reach).contains(to_pixels_.apply(glyph.position + offset));
            if (in_view && pixels >= smallest_visible_size && std::isfinite(reach)) draw_glyph(glyph, layer, offset);
        }
    }

    void draw_glyph(const PlacedGlyph& glyph, const Layer& layer, Vec2 offset) {
        const float pixels = glyph.size * density_;
        const float outline = layer.outline * density_;
        GlyphRequest request{.id = glyph.id};
        // From the bitmap's pixels to the target's.
        Transform place;
        if (upright_ && pixels <= largest_exact_size && outline <= largest_raster_outline) {
            // Each part is snapped by itself, so that letters and shadow keep their places as the text moves.
            const Vec2 pen = to_pixels_.apply_to_vector(glyph.position);
            const float x = rounded_to(pen.x, pixels <= largest_shifted_size ? 0.25f : 1);
            request.size = rounded_to(pixels, pixels <= largest_shifted_size ? 0.5f : 1);
            request.shift = x - std::floor(x);
            request.outline = outline;
            place.origin = whole_pixels(to_pixels_.origin) + whole_pixels(to_pixels_.apply_to_vector(offset)) +
                           Vec2{std::floor(x), rounded_to(pen.y, 1)};
        } else {
            const float limit = outline > largest_raster_outline ? largest_raster_outline / outline : 1;
            request.size = coarse_size(std::max(pixels * limit, 1.0f));
            const float points_per_pixel = glyph.size / request.size;
            request.outline = std::min(layer.outline / points_per_pixel, 2 * largest_raster_outline);
            place = to_pixels_ * Transform{{points_per_pixel, 0}, {0, points_per_pixel}, glyph.position + offset};
            if (upright_) place.origin = whole_pixels(place.origin);
        }
        if (outline > 0) request.outline = std::max(rounded_to(request.outline, 0.25f), 0.25f);

        const CachedGlyph* cached = &cache_.get(*glyph.face, request);
        if (!cached->texture && request.outline > 0 && layer.offset != Vec2{}) {
            // A picture has no outline, but it still casts a shadow.
            request.outline = 0;
            cached = &cache_.get(*glyph.face, request);
        }
        if (cached->texture) submit(*cached, place, glyph, layer);
    }

    void submit(const CachedGlyph& cached, const Transform& place, const PlacedGlyph& glyph, const Layer& layer) {
        Color color = layer.color.value_or(glyph.color.value_or(paint_.color).with_alpha(1));
        if (!step_) color.a *= opacity_of(glyph, paint_);
        Pixel flash{};
        if (cached.has_color) {
            if (layer.color) flash = color.with_alpha(1).to_pixel();
            color = colors::white.with_alpha(color.a);
        }
        const Pixel tint = gfx::premultiplied(color.with_alpha(color.a * paint_.alpha));
        if (is_stamping_) return cache_.stamps.add({cached.texture, place.bounds_of(cached.area), tint, flash});
        draw_texture(renderer_, cached.texture, cached.area, pixels_to_view_ * place, {.blend = paint_.blend}, tint,
                     flash);
    }

    gfx::Renderer& renderer_;
    GlyphCache& cache_;
    const TextPaint& paint_;
    Transform to_pixels_;
    Transform pixels_to_view_;
    Rect viewport_;
    /// Pixels to a point, along the axis that has more.
    float density_;
    bool upright_;
    std::optional<int> step_;
    bool is_stamping_ = false;
};

/// Fades the letters of one opacity step as a stamp. False if the text is too large for one.
bool draw_stamped(gfx::Renderer& renderer, GlyphCache& cache, const Layout& layout, const TextPaint& paint, int step,
                  const Transform& to_pixels, const Transform& pixels_to_view) {
    // From the layout to the stamp's pixels, and from those to the target's.
    Transform to_stamp{to_pixels.x_axis, to_pixels.y_axis, {}};
    Transform place{.origin = whole_pixels(to_pixels.origin)};
    if (!is_upright(to_pixels)) {
        const float pixels = layout.largest_font_size * std::max(length(to_pixels.x_axis), length(to_pixels.y_axis));
        const float density = coarse_size(std::max(pixels, 1.0f)) / layout.largest_font_size;
        to_stamp = {{density, 0}, {0, density}, {}};
        place = to_pixels * Transform{{1 / density, 0}, {0, 1 / density}, {}};
    }
    const Rect letters = layout.bounds.expanded(paint.outline.width + layout.largest_motion);
    const Vec2 size = to_stamp.bounds_of(united(letters, letters.moved(paint.shadow.offset))).size();
    const bool is_small =
        size.x <= largest_stamp_side && size.y <= largest_stamp_side && size.x * size.y <= largest_stamp_area;
    if (!is_small) return false;

    TextPaint opaque = paint;
    opaque.alpha = 1;
    const Stamp& stamp = Painter{renderer, cache, opaque, to_stamp, {}}.make_stamp(layout, step);
    if (stamp.texture) {
        draw_texture(renderer, stamp.texture, stamp.area, pixels_to_view * place, {.blend = paint.blend},
                     gfx::premultiplied(colors::white.with_alpha(paint.alpha)));
    }
    return true;
}

/// Draws the letters of one opacity step opaque in a target and fades that, so that the outline does not show through
/// the letters.
void draw_flattened(gfx::Renderer& renderer, GlyphCache& cache, const Layout& layout, const TextPaint& paint, int step,
                    Transform to_pixels, const Transform& pixels_to_view) {
    const Rect viewport{{}, {renderer.viewport().width, renderer.viewport().height}};
    const Rect ink = to_pixels.bounds_of(ink_bounds(layout, paint)).expanded(1);
    const Vec2 corner = whole_pixels(clamped(ink.min, viewport));
    const Vec2 extent = clamped(ink.max, viewport) - corner;
    if (!is_finite(extent) || extent.x <= 0 || extent.y <= 0) return;
    const auto side = [&](float pixels) {
        constexpr int grain = 64;  // so that labels of like sizes take turns with one target
        return std::min((static_cast<int>(pixels) / grain + 1) * grain, renderer.max_target_size());
    };
    const gfx::RenderTarget target = renderer.acquire_target(side(extent.x), side(extent.y));

    TextPaint opaque = paint;
    opaque.alpha = 1;
    opaque.blend = BlendMode::alpha;
    to_pixels.origin -= corner;
    renderer.push_target(target);
    Painter{renderer, cache, opaque, to_pixels, {}}.draw_layers(layout, step);
    renderer.pop_target();
    renderer.draw_quad({target.placement().page, paint.blend, Filter::nearest},
                       {.origin = pixels_to_view.apply(corner),
                        .x_edge = pixels_to_view.x_axis * target.width(),
                        .y_edge = pixels_to_view.y_axis * target.height(),
                        .uv = target.placement().uv,
                        .tint = gfx::premultiplied(colors::white.with_alpha(paint.alpha))});
}

}  // namespace

Rect ink_bounds(const Layout& layout, const TextPaint& paint) {
    const Rect letters =
        layout.bounds.expanded(layout.largest_font_size * ink_overhang + paint.outline.width + layout.largest_motion);
    return united(letters, letters.moved(paint.shadow.offset));
}

void draw_text(gfx::Renderer& renderer, GlyphCache& cache, const Layout& layout, const TextPaint& paint,
               const Transform& to_view) {
    const Transform to_pixels = renderer.view() * to_view;
    const std::optional<Transform> pixels_to_view = renderer.view().inverse();
    if (!pixels_to_view || to_pixels.determinant() == 0 || !is_finite(to_pixels.origin)) return;
    if (!layout.pictures.empty()) Painter{renderer, cache, paint, to_pixels, *pixels_to_view}.draw_pictures(layout);
    if (paint.outline.width == 0 && paint.shadow.offset == Vec2{}) {
        Painter{renderer, cache, paint, to_pixels, *pixels_to_view}.draw_layers(layout);
        return;
    }

    std::array<float, opacity_steps + 1> opacities{};
    for (const PlacedGlyph& glyph : layout.glyphs) {
        opacities[opacity_step_of(glyph, paint)] = opacity_of(glyph, paint);
    }
    for (int step = 1; step <= opacity_steps; ++step) {
        if (opacities[step] == 0) continue;
        TextPaint faded = paint;
        faded.alpha *= opacities[step];
        if (faded.alpha >= 1) {
            Painter{renderer, cache, faded, to_pixels, *pixels_to_view}.draw_layers(layout, step);
        } else if (!draw_stamped(renderer, cache, layout, faded, step, to_pixels, *pixels_to_view)) {
            draw_flattened(renderer, cache, layout, faded, step, to_pixels, *pixels_to_view);
        }
    }
}

}  // namespace puck::text
