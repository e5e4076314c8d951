#include "effects/effect_part.hpp"

#include "core/hash.hpp"
#include "core/require.hpp"
#include "drawing/looks.hpp"
#include "drawing/painter.hpp"
#include "effects/effect_access.hpp"
#include "effects/painted_mesh.hpp"
#include "effects/subtree.hpp"

#include <algorithm>
#include <cmath>

namespace puck::detail {
namespace {

/// In pixels: room for soft edges, and a clear rim that keeps a turned picture's own edge smooth.
constexpr float picture_margin = 2;
constexpr float cells_in_a_wave = 10;
/// Two triangles bend a cell unevenly, so a coarse warp is drawn with at least this many cells each way.
constexpr float fewest_warped_cells = 16;
constexpr float most_mesh_cells = 192;

bool is_nearly(Vec2 a, Vec2 b) {
    constexpr float rounding = 1e-4f;  // turning a node changes the last bits of its density
    return std::abs(a.x - b.x) <= a.x * rounding && std::abs(a.y - b.y) <= a.y * rounding;
}

Vec2 density_of(const Canvas& canvas) {
    return {length(canvas.to_pixels().x_axis), length(canvas.to_pixels().y_axis)};
}

}  // namespace

void EffectPart::draw(Canvas& canvas) {
    std::optional<effects::Picture> picture;
    if (takes_screen) {
        picture = effects::backdrop_picture(canvas.renderer, canvas.view.screen_to_pixels);
    } else {
        const std::optional<Rect> whole = ink(canvas.sight());
        if (!whole || !std::isnormal(canvas.to_pixels().determinant())) return;
        if (is_cached || area || is_warped() || !steps.empty()) {
            draw_in_node_space(canvas, *whole);
            return;
        }
        picture = effects::viewport_picture(canvas, *whole);
    }
    if (!picture) return;
    finish(canvas, *picture);
    show(canvas, *picture, picture->area());
}

void EffectPart::draw_in_node_space(Canvas& canvas, Rect whole) {
    const std::optional<Rect> wanted = wanted_part(canvas, whole);
    if (!wanted) return;
    // Where the view has cut it short, waves bring in what lies beyond.
    const Rect drawn = effects::overlap_of(whole, wanted->expanded(wave_reach())).value_or(*wanted);
    call_for_lights(canvas, drawn);

    Signature signature{.area = drawn, .density = density_of(canvas)};
    if (is_cached) {
        Hasher hasher;
        hasher.add_word(effects::fingerprint_below(stage(), slot(), canvas.sight()));
        hash_surfaces(hasher);
        if (const ViewFilter& filter = canvas.view.filter; !filter.shows_all()) {
            stage().nodes.for_subtree(slot(), [&](Slot below) { hasher.add_word(filter.shows(below) ? 1 : 0); });
        }
        signature.fingerprint = hasher.value();
    }
    const bool is_current = cache_ && cache_->target && signature.fingerprint == cache_signature_.fingerprint &&
                            signature.area == cache_signature_.area &&
                            is_nearly(signature.density, cache_signature_.density);
    if (!is_current) {
        cache_.reset();
        effects::Picture picture = effects::node_picture(canvas, drawn, area ? 0 : picture_margin);
        finish(canvas, picture);
        cache_ = std::move(picture);
        cache_signature_ = signature;
    }
    cache_->to_world = canvas.transform;
    show(canvas, *cache_, *wanted);
    if (!is_cached) cache_.reset();
}

std::optional<Rect> EffectPart::wanted_part(const Canvas& canvas, Rect whole) const {
    const Vec2 pixels = whole.size() * density_of(canvas);
    const bool fits = std::max(pixels.x, pixels.y) <= effects::longest_picture_side(canvas.renderer);
    // Where the whole is needed and is too large, it is drawn coarser, since a part would be bent or shaded wrongly.
    if ((needs_whole() && effects::is_bounded(whole)) || (is_cached && fits)) {
        return canvas.sees(warped(whole)) ? effects::overlap_of(whole, whole) : std::nullopt;
    }
    const std::optional<Rect> seen = canvas.visible_rect();
    return seen ? effects::overlap_of(whole, seen->expanded(reach())) : std::nullopt;
}

void EffectPart::call_for_lights(const Canvas& canvas, Rect drawn) const {
    LightSource* const lights = stage().system<Looks>().surfaces.lights.get();
    if (lights == nullptr || (!needs_whole() && reach() == 0)) return;
    // The rest of a cached picture is drawn again when its lights come near.
    if (const std::optional<Rect> seen = canvas.visible_rect(); seen && !needs_whole()) {
        drawn = effects::overlap_of(drawn, seen->expanded(reach())).value_or(drawn);
    }
    lights->widen_view(stage().system<Painter>().drawn_transform(slot()).bounds_of(drawn));
}

void EffectPart::call_for_far_lights(Sight sight) const {
    LightSource* const lights = stage().system<Looks>().surfaces.lights.get();
    const std::optional<Rect> whole = lights != nullptr && !takes_screen && needs_whole() ? ink(sight) : std::nullopt;
    if (whole && effects::is_bounded(*whole))
        lights->widen_view(stage().system<Painter>().drawn_transform(slot()).bounds_of(*whole));
}

void EffectPart::finish(Canvas& canvas, effects::Picture& picture) const {
    effects::draw_into(canvas.renderer, picture, [&] { canvas.draw_children(); });
    for (const Effect& effect : steps) {
        EffectAccess::apply(effect, canvas.renderer, stage().system<Looks>().surfaces, stage().scene().default_filter(),
                            picture);
    }
}

void EffectPart::show(Canvas& canvas, const effects::Picture& picture, Rect frame) {
    // The grid lies on the frame, and one more ring of points lies on the picture's edge.
    const Vec2 cells = mesh_cells(frame);
    const auto across = static_cast<std::uint32_t>(cells.x) + 3;
    const auto up = static_cast<std::uint32_t>(cells.y) + 3;
    const Rect edge = picture.area();
    const Pixel tint = effects::faded_pixel(colors::white, canvas.opacity);
    const double lag = lag_at(canvas.blend);
    vertices_.clear();
    indices_.clear();
    for (std::uint32_t row = 0; row < up; ++row) {
        for (std::uint32_t column = 0; column < across; ++column) {
            Vec2 point = clamped(frame.min + frame.size() * (Vec2{column, row} - Vec2{1, 1}) / cells, edge);
            if (column == 0 || column == across - 1) point.x = column == 0 ? edge.min.x : edge.max.x;
            if (row == 0 || row == up - 1) point.y = row == 0 ? edge.min.y : edge.max.y;
            if (!is_finite((point - frame.min) / frame.size())) return;
            const Vec2 place = on_grid(point, frame) + waves_at(point, lag);
            const auto at = static_cast<std::uint32_t>(vertices_.size());
            vertices_.push_back({place, picture.uv_of(point), tint});
            if (row == 0 || column == 0) continue;
            indices_.insert(indices_.end(), {at, at - 1, at - across - 1, at, at - across - 1, at - across});
        }
    }

    gfx::Renderer& renderer = canvas.renderer;
    const Transform view = renderer.view();
    renderer.set_view(view * picture.to_world);
    renderer.draw_triangles({picture.target.placement().page, blend_mode, stage().scene().default_filter(), false},
                            vertices_, indices_);
    renderer.set_view(view);
}

Vec2 EffectPart::on_grid(Vec2 point, Rect frame) const {
    const Vec2 unit = (point - frame.min) / frame.size();
    return point + (warp.apply(unit) - unit) * frame.size();
}

Vec2 EffectPart::waves_at(Vec2 point, double lag) const {
    Vec2 total;
    for (const effects::Distortion& distortion : distortions) {
        total += distortion.shift(point, lag);
    }
    return total;
}

float EffectPart::wave_reach() const {
    float total = 0;
    for (const effects::Distortion& distortion : distortions) {
        total += distortion.amplitude();
    }
    return total;
}

Vec2 EffectPart::mesh_cells(Rect frame) const {
    if (!is_warped()) return {1, 1};
    Vec2 wanted{fewest_warped_cells, fewest_warped_cells};
    for (const effects::Distortion& distortion : distortions) {
        const Vec2 for_wave = frame.size() * cells_in_a_wave / distortion.wavelength();
        wanted = clamped(for_wave, {wanted, {most_mesh_cells, most_mesh_cells}});
    }
    const Vec2 grid{warp.columns(), warp.rows()};
    return grid * Vec2{std::ceil(wanted.x / grid.x), std::ceil(wanted.y / grid.y)};
}

bool EffectPart::needs_whole() const {
    return is_warped() || std::ranges::any_of(steps, EffectAccess::needs_whole_picture);
}

double EffectPart::lag_at(float blend) const {
    return stage().services.tick_seconds() * stage().nodes.rate[slot()] * (1 - blend);
}

float EffectPart::reach() const {
    float total = 0;
    for (const Effect& effect : steps) {
        total += EffectAccess::reach(effect);
    }
    return total;
}

std::optional<Rect> EffectPart::ink(Sight sight) const {
    if (area) return area;
    const std::optional<Rect> below = effects::ink_below(stage(), slot(), sight);
    return below ? std::optional{below->expanded(reach())} : std::nullopt;
}

Rect EffectPart::warped(Rect box) const {
    Rect total = box;
    for (int row = 0; row <= warp.rows(); ++row) {
        for (int column = 0; column <= warp.columns(); ++column) {
            const Vec2 place = box.min + box.size() * warp.point(column, row);
            total = united(total, {place, place});
        }
    }
    return total.expanded(wave_reach());
}

std::optional<Rect> EffectPart::warped_ink(Sight sight) const {
    if (takes_screen) return effects::everywhere;
    const std::optional<Rect> box = ink(sight);
    return box ? std::optional{warped(*box)} : std::nullopt;
}

void EffectPart::hash_surfaces(Hasher& hasher) const {
    for (const Effect& effect : steps) {
        effects::hash_surface(stage(), slot(), EffectAccess::surface(effect), hasher);
    }
}

void EffectPart::hash_drawing(float blend, Hasher& hasher) const {
    hash_surfaces(hasher);
    for (const effects::Distortion& distortion : distortions) {
        hasher.add(static_cast<float>(distortion.time - lag_at(blend)));
    }
}

void EffectPart::forget_picture() {
    cache_.reset();
    redraw();
}

}  // namespace puck::detail
