#include <puck/scene/parallax.hpp>

#include <puck/assets/assets.hpp>
#include <puck/scene/inspection.hpp>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "drawing/canvas.hpp"
#include "drawing/parallax.hpp"
#include "tree/stage.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace puck {
namespace detail {

class RepeatingPart final : public Part {
public:
    RepeatingPart(const Node& layer, Axes axes) : stage_{&stage_of(layer)}, slot_{slot_of(layer)}, axes_{axes} {}

    Vec2 tile_size() const { return own_tile_size != Vec2{} ? own_tile_size : texture.size(); }
    void redraw() { stage_->nodes.redraw(slot_); }

    void step(Seconds dt) override {
        const Vec2 slide = Vec2{axes_ == Axes::y ? 0 : scroll.x, axes_ == Axes::x ? 0 : scroll.y} * dt.count();
        if (slide == Vec2{} && last_slide_ == Vec2{}) return;
        last_slide_ = slide;
        const Vec2 tile = tile_size();
        slid_ = {std::fmod(slid_.x + slide.x, tile.x), std::fmod(slid_.y + slide.y, tile.y)};
        redraw();
    }

    void draw(Canvas& canvas) override {
        const std::optional<Rect> visible = canvas.visible_rect();
        if (!visible || !is_finite(visible->size())) return;
        Vec2 tile = tile_size();
        // Copies too small to make out are drawn larger, which bounds the cost of zooming far out.
        tile *= std::max({1.0f, axes_ == Axes::y ? 0 : visible->width() / tile.x / max_copies,
                          axes_ == Axes::x ? 0 : visible->height() / tile.y / max_copies});
        const Vec2 corner = first_corner(canvas);
        const Vec2 first = (visible->min - corner) / tile;
        const Vec2 last = (visible->max - corner) / tile;
        const Span columns = axes_ == Axes::y ? Span{} : Span::between(first.x, last.x);
        const Span rows = axes_ == Axes::x ? Span{} : Span::between(first.y, last.y);

        const gfx::Placement placement = canvas.renderer.place(texture, filter);
        const gfx::Material material{placement.page, blend_mode, filter, false};
        const Pixel color = gfx::premultiplied(tint.with_alpha(tint.a * canvas.opacity));
        const Rect content{texture.content().min / texture.size(), texture.content().max / texture.size()};
        // Triangles, since neighbours must get the very same corners, which quads' origins and edges do not give.
        for (int row = 0; row < rows.count; ++row) {
            for (int column = 0; column < columns.count; ++column) {
                const Vec2 cell = Vec2{columns.first, rows.first} + Vec2{column, row};
                const auto vertex = [&](Vec2 unit) {
                    const Vec2 local = corner + (cell + (content.min + content.size() * unit)) * tile;
                    return gfx::Vertex{canvas.transform.apply(local), placement.uv.at(unit), color};
                };
                const std::array corners{vertex({0, 0}), vertex({1, 0}), vertex({1, 1}), vertex({0, 1})};
                canvas.renderer.draw_triangles(material, corners, two_triangles);
            }
        }
    }

    void hash(Hasher& hasher) const override { hasher.add(scroll); }
    void describe(Inspection& show) const override { show("scroll", scroll); }

    Texture texture;
    Vec2 own_tile_size;
    Vec2 scroll;
    Color tint = colors::white;
    BlendMode blend_mode = BlendMode::alpha;
    Filter filter = Filter::linear;

private:
    /// On one axis.
    static constexpr float max_copies = 512;
    static constexpr std::array<std::uint32_t, 6> two_triangles{0, 1, 2, 0, 2, 3};

    struct Span {
        float first = 0;
        int count = 1;

        static Span between(float low, float high) {
            const float count = std::floor(high) - std::floor(low) + 1;
            return {std::floor(low), static_cast<int>(std::min(max_copies + 2, count))};
        }
    };

    Vec2 first_corner(const Canvas& canvas) const {
        const Vec2 corner = slid_ - last_slide_ * (1 - canvas.blend);
        if (!canvas.view.snapping.is_on()) return corner;
        const Transform to_pixels = canvas.to_pixels();
        return Snapping{.step = Vec2{1 / length(to_pixels.x_axis), 1 / length(to_pixels.y_axis)}}.rounded(corner);
    }

    Stage* stage_;
    Slot slot_;
    Axes axes_;
    /// How far the picture has scrolled, less whole tiles, and how much of that in the last tick.
    Vec2 slid_;
    Vec2 last_slide_;
};

}  // namespace detail

ParallaxLayer::ParallaxLayer(Vec2 factor) {
    set_parallax(factor);
}

void ParallaxLayer::set_parallax(Vec2 factor) {
    require_finite(factor, "ParallaxLayer::set_parallax: the factor");
    factor_ = factor;
    detail::stage_of(*this).system<detail::Parallax>().set(detail::slot_of(*this), {.factor = factor});
}

RepeatingLayer::RepeatingLayer(std::string_view name, const RepeatingOptions& options)
    : RepeatingLayer{Texture{Image{1, 1}}, options} {
    set_texture(assets().texture(name));
}

RepeatingLayer::RepeatingLayer(const Texture& texture, const RepeatingOptions& options)
    : ParallaxLayer{options.parallax},
      repeating_{&detail::stage_of(*this).attach<detail::RepeatingPart>(detail::slot_of(*this), *this, options.axes)} {
    set_texture(texture);
    set_scroll(options.scroll);
    set_filter(detail::stage_of(*this).screen.filter());
    if (options.tile_size != Vec2{}) set_tile_size(options.tile_size);
    detail::Stage& stage = detail::stage_of(*this);
    stage.set_painter(detail::slot_of(*this), *repeating_);
    stage.late_updaters.add(detail::slot_of(*this), repeating_, detail::late_priority::scrolling);
}

Texture RepeatingLayer::texture() const {
    return repeating_->texture;
}

void RepeatingLayer::set_texture(const Texture& texture) {
    if (!texture) fail("RepeatingLayer::set_texture: the texture is empty");
    repeating_->texture = texture;
    repeating_->redraw();
}

Vec2 RepeatingLayer::tile_size() const {
    return repeating_->tile_size();
}

void RepeatingLayer::set_tile_size(Vec2 size) {
    require_positive(size, "RepeatingLayer::set_tile_size: the size");
    repeating_->own_tile_size = size;
    repeating_->redraw();
}

Vec2 RepeatingLayer::scroll() const {
    return repeating_->scroll;
}

void RepeatingLayer::set_scroll(Vec2 points_a_second) {
    require_finite(points_a_second, "RepeatingLayer::set_scroll: the velocity");
    repeating_->scroll = points_a_second;
}

Color RepeatingLayer::tint() const {
    return repeating_->tint;
}

void RepeatingLayer::set_tint(Color tint) {
    require_finite(tint, "RepeatingLayer::set_tint: the colour");
    repeating_->tint = tint;
    repeating_->redraw();
}

BlendMode RepeatingLayer::blend_mode() const {
    return repeating_->blend_mode;
}

void RepeatingLayer::set_blend_mode(BlendMode mode) {
    repeating_->blend_mode = mode;
    repeating_->redraw();
}

Filter RepeatingLayer::filter() const {
    return repeating_->filter;
}

void RepeatingLayer::set_filter(Filter filter) {
    repeating_->filter = filter;
    repeating_->redraw();
}

}  // namespace puck
