#include "crowds/spacing.hpp"

#include "core/simd.hpp"
#include "crowds/goal.hpp"

#include <array>
#include <bit>

namespace puck::detail {
namespace {

// The part of Disc::softness that lies outside the two circles.
constexpr float outer_part = 0.7f;
// So that a heap of agents on one spot costs no more than this for each row of the grid.
constexpr std::uint32_t longest_run = 256;

// These compare the bits as whole numbers, which is right unless both are negative. Compilers make one instruction of
// each, where a comparison of floats has them work out all that follows both ways.
float greater_of(float a, float b) {
    return std::bit_cast<float>(std::max(std::bit_cast<std::int32_t>(a), std::bit_cast<std::int32_t>(b)));
}

float lesser_of(float a, float b) {
    return std::bit_cast<float>(std::min(std::bit_cast<std::int32_t>(a), std::bit_cast<std::int32_t>(b)));
}

}  // namespace

/// A few discs that lie side by side, and so have much the same neighbours. Each has a lane, and its loops over the
/// lanes have no branches, so they become single instructions.
class Spacing::Cluster {
public:
    /// Takes as many from the front as lie together.
    explicit Cluster(std::span<const Disc> discs) : area_{discs.front().middle, discs.front().middle} {
        const Disc& first = discs.front();
        const Rect row{first.middle - Vec2{8, 4} * first.radius, first.middle + Vec2{128, 4} * first.radius};
        for (; size_ < std::min(lanes, discs.size()) && row.contains(discs[size_].middle); ++size_) {
            const Disc& disc = discs[size_];
            area_ = united(area_, Rect{disc.middle, disc.middle}.expanded(disc.radius + outer_part * disc.softness));
        }
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const Disc& disc = discs[std::min(lane, size_ - 1)];
            x_[lane] = disc.middle.x;
            y_[lane] = disc.middle.y;
            step_x_[lane] = disc.step.x;
            step_y_[lane] = disc.step.y;
            pace_x_[lane] = disc.pace.x;
            pace_y_[lane] = disc.pace.y;
            way_[lane] = disc.way;
            radius_[lane] = disc.radius;
            firmness_[lane] = 1 / disc.softness;
            weight_[lane] = disc.weight;
            give_[lane] = disc.give;
            flocks_[lane] = disc.flocks;
        }
    }

    std::size_t size() const { return size_; }
    /// Whatever can affect them meets it.
    Rect area() const { return area_; }

    void meet(Disc other) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const float offset_x = other.middle.x - x_[lane];
            const float offset_y = other.middle.y - y_[lane];
            const float apart = std::sqrt(offset_x * offset_x + offset_y * offset_y);
            const float weights = other.weight + weight_[lane];
            const float inverse = 1 / ((apart + 1e-20f) * weights);
            const float normal_x = offset_x * (inverse * weights);
            const float normal_y = offset_y * (inverse * weights);
            // 1 between equals, and up to 2 beside a heavier one. Zero for the disc itself.
            const float share = ((other.flocks & flocks_[lane]) != 0 ? 2 * other.weight : 0) * (inverse * apart);
            const float overlap = radius_[lane] + other.radius - apart;

            const float push = greater_of(overlap, 0) * share;
            push_x_[lane] -= normal_x * push;
            push_y_[lane] -= normal_y * push;
            squeeze_[lane] += push;
            springs_[lane] += lesser_of(push * 1e6f, share);

            // It has the opposite sign for the other one, so two never wait for each other.
            const float behind = normal_x * (pace_x_[lane] + other.pace.x) + normal_y * (pace_y_[lane] + other.pace.y);
            const float closing = greater_of(normal_x * step_x_[lane] + normal_y * step_y_[lane], 0);
            const float depth = overlap * firmness_[lane];
            const float nearness = lesser_of(greater_of(depth + outer_part, 0), 1);
            const float heed = lesser_of(share, 1);
            // Whoever is behind, neither presses on far into the other.
            const float hold =
                lesser_of(greater_of(nearness * lesser_of(greater_of(behind, 0), 1), depth), 1) * (heed * closing);
            hold_x_[lane] -= normal_x * hold;
            hold_y_[lane] -= normal_y * hold;
            lopsidedness_[lane] += (normal_y * step_x_[lane] - normal_x * step_y_[lane]) * (nearness * heed);
        }
    }

    /// After it has met all its neighbours.
    void finish(std::span<Vec2> steps) {
        const auto share_of = [](float value) { return lesser_of(greater_of(value, 0), 1); };
        const auto size_of = [](float x, float y) { return std::sqrt(x * x + y * y) + 1e-15f; };
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const float way = way_[lane] + 1e-15f;
            const float radius = radius_[lane];
            // More springs than a circle has room for would be stiff enough to shake.
            const float give = lesser_of(give_[lane] * 6 / greater_of(springs_[lane], 6),
                                         radius / 2 / size_of(push_x_[lane], push_y_[lane]));
            // A wall beside it looks like room too, but then it is soon squeezed.
            const float freedom =
                share_of(std::abs(lopsidedness_[lane]) / way - 0.2f) * share_of(2 - 2 * squeeze_[lane] / radius);
            const float held = size_of(hold_x_[lane], hold_y_[lane]) / way;
            const float holding = (1 - freedom) / greater_of(held, 1);
            const float own_x = step_x_[lane] + hold_x_[lane] * holding;
            const float own_y = step_y_[lane] + hold_y_[lane] * holding;
            // As it is held, it slows to a walk, so that a fast crowd settles as a slow one does.
            const float walk = lesser_of(way, 0.15f * radius);
            const float slowing =
                lesser_of(walk / (walk + lesser_of(held, 1) * (way - walk)), way / size_of(own_x, own_y));
            step_x_[lane] = own_x * slowing + push_x_[lane] * give;
            step_y_[lane] = own_y * slowing + push_y_[lane] * give;
        }
        for (std::size_t lane = 0; lane < size_; ++lane) {
            steps[lane] = {step_x_[lane], step_y_[lane]};
        }
    }

private:
    static constexpr std::size_t lanes = 8;
    using Lanes = std::array<float, lanes>;

    alignas(32) Lanes x_, y_;
    Lanes step_x_, step_y_;
    Lanes pace_x_, pace_y_;
    Lanes way_, radius_, firmness_, weight_, give_;
    std::array<std::uint32_t, lanes> flocks_;

    // Sums over the neighbours.
    Lanes push_x_{}, push_y_{};
    Lanes hold_x_{}, hold_y_{};
    /// How many press on it, and how deep in all.
    Lanes springs_{}, squeeze_{};
    /// Those on its left less those on its right, times the length of its step.
    Lanes lopsidedness_{};

    Rect area_;
    std::size_t size_ = 0;
};

void Spacing::build(std::span<const Walker> walkers) {
    entries_.resize(walkers.size());
    float least_radius = walkers.front().radius;
    for (std::uint32_t index = 0; index < walkers.size(); ++index) {
        const Vec2 middle = walkers[index].position + walkers[index].lean;
        entries_[index] = {Rect{middle, middle}.expanded(walkers[index].radius), {}, collision::ColliderId{index}};
        least_radius = std::min(least_radius, walkers[index].radius);
    }
    // Rows that are as low as they can be, with all neighbours in three, whatever the density.
    grid_.build(entries_, {.first_class_size = 3.9f * least_radius,
                           .has_wide_classes = false,
                           .cell_by_size = {1.3f, 1.3f},
                           .cell_by_spacing = {},
                           .cells_per_entry = 16});

    discs_.resize(walkers.size());
    for (std::size_t place = 0; place < walkers.size(); ++place) {
        const Walker& walker = walkers[walker_at(place)];
        const float way = quick_length(walker.step);
        discs_[place] = {.middle = walker.position + walker.lean,
                         .step = walker.step,
                         .pace = walker.step / greater_of(way, walker.top_step + 1e-12f),
                         .way = way,
                         .radius = walker.radius,
                         .softness = lesser_of(greater_of(2.5f * way, 0.3f * walker.radius), 2 * walker.radius),
                         .weight = walker.weight,
                         .give = walker.give,
                         .flocks = walker.flocks.bits()};
    }
}

void Spacing::find_steps(std::size_t first, std::span<Vec2> steps) const {
    run_vectorized([&] {
        for (std::size_t done = 0; done < steps.size();) {
            Cluster cluster{std::span{discs_}.subspan(first + done, steps.size() - done)};
            const Rect area = cluster.area();
            grid_.for_each_run(area, [&](std::uint32_t begin, std::uint32_t end) {
                std::array<const Disc*, longest_run> near;
                std::size_t count = 0;
                for (const Disc& disc : std::span{discs_}.subspan(begin, std::min(end - begin, longest_run))) {
                    near[count] = &disc;
                    count += meets(area, Rect{disc.middle, disc.middle}.expanded(disc.radius)) ? 1 : 0;
                }
                for (const Disc* disc : std::span{near.data(), count}) {
                    cluster.meet(*disc);
                }
            });
            cluster.finish(steps.subspan(done));
            done += cluster.size();
        }
    });
}

}  // namespace puck::detail
