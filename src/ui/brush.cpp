#include "ui/brush.hpp"

#include "text/painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace puck::ui {
namespace {

constexpr float disabled_alpha = 0.4f;
constexpr int max_corner_steps = 24;
constexpr int max_contour_points = 4 * (max_corner_steps + 1);
constexpr int max_contours = 4;

/// How many chords keep a quarter circle within a tenth of a pixel.
int corner_steps(float radius_in_pixels) {
    if (!(radius_in_pixels > 0)) return 1;
    return static_cast<int>(std::min(std::ceil(std::sqrt(radius_in_pixels) * 1.8f), float{max_corner_steps}));
}

/// Lines of equally many points, and the triangles between each line and the next.
class Strips {
public:
    void add(Vec2 position, Pixel color) { vertices_[vertex_count_++] = {.position = position, .tint = color}; }

    void join_lines(std::uint32_t line_length) {
        for (std::uint32_t inner = 0; inner + line_length < vertex_count_; ++inner) {
            const std::uint32_t next = (inner + 1) % line_length == 0 ? inner + 1 - line_length : inner + 1;
            if (!is_closed && next < inner) continue;
            add_triangle(inner, inner + line_length, next + line_length);
            add_triangle(inner, next + line_length, next);
        }
    }

    void fill_first_line(std::uint32_t line_length) {
        for (std::uint32_t point = 2; point < line_length; ++point) {
            add_triangle(0, point - 1, point);
        }
    }

    void draw(gfx::Renderer& renderer) const {
        renderer.draw_triangles({.may_flash = false}, {vertices_.data(), vertex_count_},
                                {indices_.data(), index_count_});
    }

    bool is_closed = true;

private:
    static constexpr std::size_t max_vertices = std::size_t{max_contours} * max_contour_points;

    void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        for (const std::uint32_t corner : {a, b, c}) {
            indices_[index_count_++] = corner;
        }
    }

    std::array<gfx::Vertex, max_vertices> vertices_;
    std::array<std::uint32_t, max_vertices * 6> indices_;
    std::uint32_t vertex_count_ = 0;
    std::uint32_t index_count_ = 0;
};

/// Where a nine-slice picture's four cuts across one axis go.
std::array<float, 4> slice_cuts(float low, float high, float low_border, float high_border) {
    const float borders = low_border + high_border;
    const float shrink = borders > high - low ? (high - low) / borders : 1;
    return {low, low + low_border * shrink, high - high_border * shrink, high};
}

}  // namespace

Brush::Brush(detail::Canvas& canvas, text::GlyphCache& glyphs, TextClock& clock, Look look, Filter filter)
    : canvas_{&canvas}, glyphs_{&glyphs}, clock_{&clock}, look_{look},
      alpha_{canvas.opacity * (look == Look::disabled ? disabled_alpha : 1)}, filter_{filter},
      to_pixels_{canvas.to_pixels()}, pixel_{1 / std::sqrt(std::abs(to_pixels_.determinant()))} {}

Brush Brush::with(Look look) const {
    Brush other = *this;
    if (look_ != Look::disabled) other.look_ = look;
    return other;
}

void Brush::fill(Rect box, float radius, Shade shade) const {
    if (box.width() <= 0 || box.height() <= 0) return;
    draw_contours(snapped(box), radius, {{-pixel_ / 2, 1}, {pixel_ / 2, 0}}, shade);
}

void Brush::stroke(Rect box, float radius, float width, Shade shade) const {
    const float whole = std::max(1.0f, std::round(width / pixel_)) * pixel_;
    const float half = pixel_ / 2;
    draw_contours(snapped(box), radius, {{-whole - half, 0}, {-whole + half, 1}, {-half, 1}, {half, 0}}, shade);
}

void Brush::shadow(Rect box, float radius, float blur, Color color) const {
    draw_contours(box, radius + blur / 2, {{-blur, 1}, {-blur * 0.4f, 0.85f}, {blur * 0.4f, 0.15f}, {blur, 0}}, color);
}

void Brush::draw_contours(Rect box, float radius, std::initializer_list<Contour> contours, Shade shade) const {
    const float deepest = std::min(box.width(), box.height()) / 2;
    if (deepest <= 0) return;
    radius = std::min(radius, deepest);
    const int steps = corner_steps(radius / pixel_);
    std::array<Vec2, max_corner_steps + 1> quarter;
    for (int step = 0; step <= steps; ++step) {
        quarter[step] = unit_vector(90_deg * (static_cast<float>(step) / static_cast<float>(steps)));
    }

    Strips strips;
    for (const Contour& contour : contours) {
        const float offset = std::max(contour.offset, -deepest);
        const float reach = radius > 0 ? std::max(radius + offset, 0.0f) : 0;
        const Rect centers = box.expanded(offset - reach);
        const Vec2 corners[] = {
            centers.max, {centers.min.x, centers.max.y}, centers.min, {centers.max.x, centers.min.y}};
        Vec2 axis{1, 0};
        for (const Vec2 corner : corners) {
            for (int step = 0; step <= steps; ++step) {
                const Vec2 point = corner + (axis * quarter[step].x + perpendicular(axis) * quarter[step].y) * reach;
                const float height = std::clamp((point.y - box.min.y) / box.height(), 0.0f, 1.0f);
                strips.add(canvas_->transform.apply(point),
                           paint(lerp(shade.bottom, shade.top, height), contour.alpha));
            }
            axis = perpendicular(axis);
        }
    }
    const auto line_length = static_cast<std::uint32_t>(4 * (steps + 1));
    if (contours.begin()->alpha > 0) strips.fill_first_line(line_length);
    strips.join_lines(line_length);
    strips.draw(canvas_->renderer);
}

void Brush::arc(Rect box, float width, float share, Color color) const {
    if (share <= 0) return;
    box = snapped(box);
    const float radius = std::min(box.width(), box.height()) / 2;
    if (radius <= 0) return;
    const int steps = 4 * corner_steps(radius / pixel_);
    const float half = pixel_ / 2;
    const Contour contours[] = {{-width - half, 0}, {-width + half, 1}, {-half, 1}, {half, 0}};

    Strips strips;
    strips.is_closed = false;
    for (const Contour& contour : contours) {
        for (int step = 0; step <= steps; ++step) {
            const Angle angle = 90_deg - 360_deg * (share * static_cast<float>(step) / static_cast<float>(steps));
            const Vec2 point = box.center() + unit_vector(angle) * (radius + contour.offset);
            strips.add(canvas_->transform.apply(point), paint(color, contour.alpha));
        }
    }
    strips.join_lines(static_cast<std::uint32_t>(steps + 1));
    strips.draw(canvas_->renderer);
}

void Brush::arrow(Vec2 center, float height, Direction way, Color color) const {
    const Vec2 corners[] = {{1, 0}, {-0.5f, 0.866f}, {-0.5f, -0.866f}};
    const float radius = height / 1.732f;
    const float side = unit_vector(way).x;
    Strips strips;
    // An edge moves half as far as the corners do.
    for (const Contour contour : {Contour{-pixel_, 1}, Contour{pixel_, 0}}) {
        for (const Vec2 corner : corners) {
            const Vec2 point = corner * std::max(radius + contour.offset, 0.0f) - Vec2{radius / 4, 0};
            strips.add(canvas_->transform.apply(center + point * side), paint(color, contour.alpha));
        }
    }
    strips.fill_first_line(3);
    strips.join_lines(3);
    strips.draw(canvas_->renderer);
}

const Texture& Brush::picture_of(const Skin& skin) const {
    const SkinStates& states = skin.states;
    if (look_ == Look::disabled) return states.disabled ? states.disabled : skin.texture;
    if (look_ >= Look::pressed && states.pressed) return states.pressed;
    if (look_ >= Look::focused && states.focused) return states.focused;
    return look_ >= Look::hover && states.hover ? states.hover : skin.texture;
}

Pixel Brush::paint_for(const Skin& skin, Color tint) const {
    return gfx::premultiplied(tint.with_alpha(tint.a * (skin.states.disabled ? canvas_->opacity : alpha_)));
}

bool Brush::stamp(const Skin& skin, Vec2 center) const {
    return this->skin(skin, Rect::from_center(center, picture_of(skin).size()));
}

bool Brush::sector(const Skin& skin, Rect box, float share, Color tint) const {
    const Texture& picture = picture_of(skin);
    if (!picture || share <= 0) return is_set(skin);
    const gfx::Placement placement = canvas_->renderer.place(picture, filter_);
    const Rect content = picture.content();
    box = snapped(box);
    // A sheet may have trimmed the picture's margins.
    const auto vertex_at = [&](Vec2 from_middle) {
        const Vec2 point = clamped((from_middle + Vec2{1, 1}) / 2 * picture.size(), content);
        return gfx::Vertex{.position = canvas_->transform.apply(box.min + point / picture.size() * box.size()),
                           .uv = placement.uv.at((point - content.min) / content.size()),
                           .tint = paint_for(skin, tint)};
    };
    const auto edge_at = [&](float turns) {
        const Vec2 way = unit_vector(90_deg - 360_deg * turns);
        return vertex_at(way / std::max(std::abs(way.x), std::abs(way.y)));
    };
    constexpr std::uint32_t indices[] = {0, 1, 2};
    for (int eighth = 0; static_cast<float>(eighth) < share * 8; ++eighth) {
        const float start = static_cast<float>(eighth) / 8;
        const gfx::Vertex corners[] = {vertex_at({}), edge_at(start), edge_at(std::min(start + 0.125f, share))};
        canvas_->renderer.draw_triangles({.page = placement.page, .filter = filter_, .may_flash = false}, corners,
                                         indices);
    }
    return true;
}

bool Brush::skin(const Skin& skin, Rect box, Color tint, float share) const {
    const Texture& picture = picture_of(skin);
    if (!picture || box.width() <= 0 || box.height() <= 0) return is_set(skin);
    const Vec2 size = picture.size();
    const Rect content = picture.content();
    const float cut = box.min.x + box.width() * share;
    const Insets& border = skin.border;
    const auto from_x = slice_cuts(0, size.x, border.left, border.right);
    const auto from_y = slice_cuts(0, size.y, border.bottom, border.top);
    const auto to_x = slice_cuts(box.min.x, box.max.x, border.left, border.right);
    const auto to_y = slice_cuts(box.min.y, box.max.y, border.bottom, border.top);
    const gfx::Placement placement = canvas_->renderer.place(picture, filter_);
    const Transform& transform = canvas_->transform;

    for (std::size_t cell = 0; cell < 9; ++cell) {
        const std::size_t x = cell % 3;
        const std::size_t y = cell / 3;
        const Rect slice{{from_x[x], from_y[y]}, {from_x[x + 1], from_y[y + 1]}};
        // A sheet may have trimmed the picture's margins.
        Rect source{clamped(slice.min, content), clamped(slice.max, content)};
        if (source.width() <= 0 || source.height() <= 0) continue;

        const Rect place{{to_x[x], to_y[y]}, {to_x[x + 1], to_y[y + 1]}};
        const Vec2 stretch = place.size() / slice.size();
        Rect target{place.min + (source.min - slice.min) * stretch, place.max + (source.max - slice.max) * stretch};
        if (share < 1 && cut < target.max.x) {
            if (cut <= target.min.x) continue;
            source.max.x -= (std::exchange(target.max.x, cut) - cut) / stretch.x;
        }
        target = snapped(target);
        const auto unit = [&](Vec2 point) { return (point - content.min) / content.size(); };
        canvas_->renderer.draw_quad({.page = placement.page, .filter = filter_, .may_flash = false},
                                    {.origin = transform.apply(target.min),
                                     .x_edge = transform.x_axis * target.width(),
                                     .y_edge = transform.y_axis * target.height(),
                                     .uv = placement.uv.part(unit(source.min), unit(source.max)),
                                     .tint = paint_for(skin, tint)});
    }
    return true;
}

void Brush::write(const text::Layout& layout, Vec2 position, Color color) const {
    if (layout.largest_motion > 0) clock_->is_shown = true;
    text::draw_text(canvas_->renderer, *glyphs_, layout, {.color = color, .alpha = alpha_, .time = clock_->seconds},
                    canvas_->transform * Transform{.origin = position});
}

Vec2 Brush::snapped(Vec2 point) const {
    if (to_pixels_.x_axis.y != 0 || to_pixels_.y_axis.x != 0) return point;
    const Vec2 exact = to_pixels_.apply(point);
    const Vec2 whole{std::floor(exact.x + 0.5f), std::floor(exact.y + 0.5f)};
    return point + (whole - exact) / Vec2{to_pixels_.x_axis.x, to_pixels_.y_axis.y};
}

Pixel Brush::paint(Color color, float alpha) const {
    return gfx::premultiplied(color.with_alpha(color.a * alpha * alpha_));
}

Color lightened(Color color, float amount) {
    return lerp(color, (amount > 0 ? colors::white : colors::black).with_alpha(color.a), std::abs(amount));
}

}  // namespace puck::ui
