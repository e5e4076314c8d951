#include "particles/appearance.hpp"

#include "core/compiler.hpp"
#include "core/jobs.hpp"
#include "core/simd.hpp"
#include "core/trig.hpp"
#include "particles/block.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <puck/core/math.hpp>

namespace puck::particles {

struct Appearance::Frame : Showing {
    Vec2 size;
    /// The part of the picture that a sheet has not trimmed, as shares of its size and from its centre.
    Rect content;
    /// What the viewport shows of the world.
    Rect view;
    gfx::UvRect uv;
};

/// A block's quads before they are interleaved.
struct alignas(32) Appearance::Quads {
    Lanes origin_x, origin_y;
    Lanes x_edge_x, x_edge_y;
    Lanes y_edge_x, y_edge_y;
    std::array<std::uint32_t, lane_count> tint;
    std::array<std::uint32_t, lane_count> visible;
};

namespace {

std::uint32_t channel_byte(float value) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround does not vectorise
    return static_cast<std::uint32_t>(static_cast<int>(value * 255 + 0.5f));
}

/// Turns each unit vector by the direction of its particle's velocity.
void turn_to_motion(const ParticleBlock& block, Lanes& PUCK_RESTRICT cosine, Lanes& PUCK_RESTRICT sine) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const float x = block.velocity_x[lane] + 1e-9f;  // one that stands still faces right
        const float y = block.velocity_y[lane];
        const float shrink = 1 / std::sqrt(x * x + y * y);
        const float turned = (cosine[lane] * x - sine[lane] * y) * shrink;
        sine[lane] = (cosine[lane] * y + sine[lane] * x) * shrink;
        cosine[lane] = turned;
    }
}

/// 0 at `from` and 1 at `to`, with no corner at either.
float eased_between(float from, float to, float value) {
    const float t = saturated((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/// Smooth noise from -1 to 1, with about one bump in each unit.
float bumps(Vec2 point) {
    const Vec2 cell{std::floor(point.x), std::floor(point.y)};
    const auto corner = [&](float right, float up) {
        return roll(static_cast<std::uint32_t>((cell.x + right + 64) * 131 + cell.y + up + 64), Dice::scale);
    };
    const float across = eased_between(0, 1, point.x - cell.x);
    return math::lerp(math::lerp(corner(0, 0), corner(1, 0), across), math::lerp(corner(0, 1), corner(1, 1), across),
                      eased_between(0, 1, point.y - cell.y));
}

// Each gives the colour at a point from -1 to 1 on both axes.

Color soft_at(Vec2 point) {
    const float inside = saturated(1 - length_squared(point));
    return colors::white.with_alpha(inside * inside * inside);
}

Color disc_at(Vec2 point) {
    return colors::white.with_alpha(eased_between(1, 0.85f, length(point)));
}

Color puff_at(Vec2 point) {
    const float lumps = 0.65f * bumps(point * 2.2f) + 0.35f * bumps(point * 5.1f);
    const float cover = eased_between(0.82f, 0.3f, length(point) + 0.17f * lumps);
    const float shade = 0.93f + 0.07f * lumps;
    return {shade, shade, shade, cover * (0.9f - 0.1f * lumps)};
}

Color streak_at(Vec2 point) {
    const float along = eased_between(-1, 0.6f, point.x) * eased_between(1, 0.75f, point.x);
    return colors::white.with_alpha(along * eased_between(1, 0.25f, std::abs(point.y)));
}

Color star_at(Vec2 point) {
    const float rays = eased_between(1.1f, 0.75f, std::sqrt(std::abs(point.x)) + std::sqrt(std::abs(point.y)));
    return colors::white.with_alpha(std::max(rays, 0.6f * soft_at(point * 1.6f).a));
}

Color ring_at(Vec2 point) {
    const float wake = eased_between(0.62f, 0.95f, length(point));
    return colors::white.with_alpha(wake * wake * wake * eased_between(1, 0.95f, length(point)));
}

Texture painted(int side, Color (*color_at)(Vec2)) {
    Image image{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.set_pixel(x, y, color_at(Vec2{2 * x + 1 - side, side - 2 * y - 1} / side).to_pixel());
        }
    }
    return Texture{std::move(image)};
}

/// Pages have no mipmaps, so a picture is little larger than it is usually drawn.
template <int Side, Color (*ColorAt)(Vec2)>
Texture painted_once() {
    static const Texture texture = painted(Side, ColorAt);
    return texture;
}

}  // namespace

Appearance::Appearance(const EmitterOptions& options)
    : texture_{options.texture ? options.texture : shape_texture(options.shape)}, size_{options.size},
      scale_{options.scale, Dice::scale}, rotation_{options.rotation, Dice::rotation},
      color_{{{options.color, &Color::r, Dice::color},
              {options.color, &Color::g, Dice::color + 3},
              {options.color, &Color::b, Dice::color + 6},
              {options.color, &Color::a, Dice::color + 9}}},
      color_blend_{options.color_blend, Dice::color_blend}, alpha_{options.alpha, Dice::alpha},
      glow_{options.blend_mode == BlendMode::alpha ? options.glow : OverLife<float>{0}, Dice::glow},
      z_{options.z, Dice::z}, stretch_{static_cast<float>(options.stretch.count())},
      faces_motion_{options.facing == ParticleFacing::motion},
      turns_{options.stay_behind || options.facing == ParticleFacing::launch || !rotation_.is_constant() ||
             rotation_.start() != 0},
      blend_mode_{options.blend_mode}, filter_{options.texture ? options.filter : Filter::linear}, runs_(1) {
    if (size_ == Vec2{} && !options.texture) size_ = {default_shape_size, default_shape_size};
}

void Appearance::draw(gfx::Renderer& renderer, const Pool& pool, const Showing& showing) {
    const std::optional<Transform> from_pixels = renderer.view().inverse();
    if (pool.used() == 0 || !from_pixels) return;

    const Filter filter = filter_.value_or(showing.default_filter);
    const gfx::Placement placement = renderer.place(texture_, filter);
    const PixelRect viewport = renderer.viewport();
    const Vec2 whole = texture_ ? texture_.size() : Vec2{1, 1};
    const Rect content = texture_ ? texture_.content() : Rect{{}, whole};
    const Frame frame{showing, size_ == Vec2{} ? whole : size_,
                      Rect{content.min / whole, content.max / whole}.moved({-0.5, -0.5}),
                      from_pixels->bounds_of({{}, {viewport.width, viewport.height}}), placement.uv};
    const gfx::Material material{placement.page, blend_mode_, filter, false};

    gfx::Quad* out = renderer.reserve_quads(pool.used()).data();
    if (z_.is_constant()) {
        // The dead and the unseen leave a gap after each job's quads, so each is a draw call.
        runs_.resize(detail::chunk_count(pool.blocks().size(), blocks_per_job));
        detail::parallel_for(pool.blocks().size(), blocks_per_job, [&](std::size_t begin, std::size_t end) {
            const std::size_t first = begin * lane_count;
            const std::size_t count =
                run_vectorized([&] { return fill(pool.blocks().subspan(begin, end - begin), frame, out + first); });
            runs_[begin / blocks_per_job] = {material, first, count};
        });
        renderer.commit_quads(runs_);
        return;
    }
    unsorted_.resize(pool.used());
    order_.clear();
    fill(pool.blocks(), frame, unsorted_.data());
    std::sort(order_.begin(), order_.end());  // Deterministic: indices break ties.
    for (const auto& [z, index] : order_) {
        *out++ = unsorted_[index];
    }
    renderer.commit_quads(material, order_.size());
}

// Writes the quads that can be seen, and returns how many.
std::size_t Appearance::fill(std::span<const ParticleBlock> blocks, const Frame& frame, gfx::Quad* out) {
    const gfx::UvRect uv = frame.uv;
    const float back = frame.seconds_back;
    std::size_t count = 0;
    for (const ParticleBlock& block : blocks) {
        alignas(32) Lanes age;
        alignas(32) Lanes progress;
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            age[lane] = block.age[lane] - back;
            progress[lane] = saturated(age[lane] / block.lifetime[lane]);
        }
        const Moment moment{block.seed, age, progress};
        Quads quads;
        shape(block, moment, frame, quads);
        if (std::ranges::none_of(quads.visible, std::identity{})) continue;
        shade(moment, frame.opacity, quads);

        if (!z_.is_constant()) {
            Lanes z;
            z_.evaluate(moment, z);
            for (std::size_t lane = 0; lane < lane_count; ++lane) {
                if (quads.visible[lane] != 0) order_.emplace_back(z[lane], order_.size());
            }
        }
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            if (quads.visible[lane] == 0) continue;
            out[count++] = {{quads.origin_x[lane], quads.origin_y[lane]}, {quads.x_edge_x[lane], quads.x_edge_y[lane]},
                            {quads.y_edge_x[lane], quads.y_edge_y[lane]}, uv,
                            std::bit_cast<Pixel>(quads.tint[lane]),       {}};
        }
    }
    return count;
}

void Appearance::shape(const ParticleBlock& block, const Moment& moment, const Frame& frame,
                       Quads& PUCK_RESTRICT quads) const {
    alignas(32) Lanes width, height, cosine, sine;
    scale_.evaluate(moment, height);
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const float scale = (height[lane] > 0 ? height[lane] : 0) * block.unit[lane];
        width[lane] = frame.size.x * scale;
        height[lane] = frame.size.y * scale;
    }
    for (std::size_t lane = 0; lane < lane_count && stretch_ > 0; ++lane) {
        width[lane] += stretch_ * std::sqrt(length_squared({block.velocity_x[lane], block.velocity_y[lane]}));
    }

    if (turns_) {
        rotation_.evaluate(moment, sine);
        const float share_of_turn = faces_motion_ ? 0 : 1;
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            const Vec2 side = cos_sin(sine[lane] + block.turn[lane] * share_of_turn);
            cosine[lane] = side.x;
            sine[lane] = side.y;
        }
    } else {
        cosine.fill(1);
        sine.fill(0);
    }
    if (faces_motion_) turn_to_motion(block, cosine, sine);

    const Transform to_world = frame.to_world;
    const float back = frame.seconds_back;
    const Vec2 curvature = frame.acceleration * (back * back / 2);
    const Vec2 corner = frame.content.min;
    const Vec2 extent = frame.content.size();
    const Vec2 view_center = frame.view.center();
    const Vec2 view_reach = frame.view.size() / 2;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const Vec2 travel = Vec2{block.velocity_x[lane], block.velocity_y[lane]} * back - curvature * block.unit[lane];
        const Vec2 center = to_world.apply(Vec2{block.x[lane], block.y[lane]} - travel);
        const Vec2 across = to_world.apply_to_vector(Vec2{cosine[lane], sine[lane]} * width[lane]);
        const Vec2 up = to_world.apply_to_vector(Vec2{-sine[lane], cosine[lane]} * height[lane]);
        quads.origin_x[lane] = center.x + across.x * corner.x + up.x * corner.y;
        quads.origin_y[lane] = center.y + across.y * corner.x + up.y * corner.y;
        quads.x_edge_x[lane] = across.x * extent.x;
        quads.x_edge_y[lane] = across.y * extent.x;
        quads.y_edge_x[lane] = up.x * extent.y;
        quads.y_edge_y[lane] = up.y * extent.y;

        // `&` keeps the loop free of branches.
        const float reach_x = (std::abs(across.x) + std::abs(up.x)) * 0.5f + view_reach.x;
        const float reach_y = (std::abs(across.y) + std::abs(up.y)) * 0.5f + view_reach.y;
        const std::uint32_t within_x = std::abs(center.x - view_center.x) <= reach_x;
        const std::uint32_t within_y = std::abs(center.y - view_center.y) <= reach_y;
        const std::uint32_t born = moment.age[lane] >= 0;
        const std::uint32_t alive = is_alive(moment.age[lane], block.lifetime[lane]);
        quads.visible[lane] = within_x & within_y & born & alive;
    }
}

void Appearance::shade(const Moment& moment, float opacity, Quads& PUCK_RESTRICT quads) const {
    alignas(32) std::array<Lanes, 4> color;
    for (std::size_t channel = 0; channel < color.size(); ++channel) {
        color_[channel].evaluate(moment, color[channel]);
    }
    if (!color_blend_.is_constant() || color_blend_.start() != 1) {
        alignas(32) Lanes share;
        color_blend_.evaluate(moment, share);
        for (Lanes& channel : color) {
            for (std::size_t lane = 0; lane < lane_count; ++lane) {
                channel[lane] = 1 + (saturated(channel[lane]) - 1) * saturated(share[lane]);
            }
        }
    }

    alignas(32) Lanes alpha, glow;
    alpha_.evaluate(moment, alpha);
    glow_.evaluate(moment, glow);
    static_assert(std::endian::native == std::endian::little);
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const float cover = saturated(color[3][lane]) * saturated(alpha[lane]) * opacity;
        quads.tint[lane] = channel_byte(saturated(color[0][lane]) * cover) |
                           channel_byte(saturated(color[1][lane]) * cover) << 8 |
                           channel_byte(saturated(color[2][lane]) * cover) << 16 |
                           channel_byte((1 - saturated(glow[lane])) * cover) << 24;
    }
}

Texture shape_texture(ParticleShape shape) {
    switch (shape) {
    case ParticleShape::soft:
        return painted_once<64, soft_at>();
    case ParticleShape::disc:
        return painted_once<32, disc_at>();
    case ParticleShape::puff:
        return painted_once<64, puff_at>();
    case ParticleShape::streak:
        return painted_once<32, streak_at>();
    case ParticleShape::star:
        return painted_once<48, star_at>();
    case ParticleShape::ring:
        return painted_once<128, ring_at>();
    case ParticleShape::square:
        break;
    }
    return {};
}

}  // namespace puck::particles
