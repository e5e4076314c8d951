// A horde that closes in on one point among walls, written three ways: as the manual suggests, with a grid of the
// game's own, and with the engine's agents.

#include "workloads.hpp"

#include <puck/puck.hpp>

#include <algorithm>
#include <cmath>

namespace bench {
namespace horde {
namespace {

using puck::Vec2;

constexpr puck::Category chasers{0};
constexpr puck::Category walls{1};
constexpr int usual_count = 3000;
constexpr float tile_side = 32;
constexpr float radius = 7;
constexpr float chase_speed = 60;
/// In points a second for each point of overlap: the most at which the crowd does not shake.
constexpr float stiffness = 12;
/// Then all go back to where they started, so that every turn of the benchmark has the same work.
constexpr int ticks_in_a_round = 300;

/// The map, and the game's own copy of its walls.
struct Field {
    explicit Field(int count) : side{static_cast<int>(std::lround(64 * std::sqrt(1.0 * count / usual_count)))} {}

    bool is_wall(float x, float y) const {
        return is_solid[static_cast<int>(y / tile_side) * side + static_cast<int>(x / tile_side)] != 0;
    }
    bool is_blocked(Vec2 at) const {
        return is_wall(at.x - radius, at.y - radius) || is_wall(at.x + radius, at.y - radius) ||
               is_wall(at.x - radius, at.y + radius) || is_wall(at.x + radius, at.y + radius);
    }
    Vec2 goal() const { return Vec2{side, side} * tile_side / 2; }

    int side;
    std::vector<std::uint8_t> is_solid = std::vector<std::uint8_t>(static_cast<std::size_t>(side) * side);
};

Vec2 push_from(Vec2 offset) {
    const float apart = std::sqrt(length_squared(offset));
    return apart > 0 && apart < 2 * radius ? offset * ((2 * radius - apart) * stiffness / apart) : Vec2{};
}

struct Chaser : puck::Sprite {
    Chaser() : Sprite{puck::colors::white, Vec2{2 * radius, 2 * radius}} {}
};

struct AskingChaser : Chaser {
    explicit AskingChaser(const Field& field) : goal{field.goal()} {
        set_hitbox({.shape = puck::Shape::circle(radius), .category = chasers});
    }

    void on_update(puck::Seconds dt) override {
        const Vec2 here = position();
        Vec2 motion = normalized(goal - here) * chase_speed;
        for (const puck::Ref<Node>& other : scene().query(chasers).touching(*this)) {
            motion += push_from(here - other->position());
        }
        move_and_slide(*this, motion, dt, {.solid = walls});
    }

    Vec2 goal;
};

/// Lists of the chasers in each cell, made anew in each tick.
struct FlatGrid {
    explicit FlatGrid(const Field& field)
        : side{static_cast<int>(static_cast<float>(field.side) * tile_side / cell) + 1} {}

    int cell_of(Vec2 at) const { return static_cast<int>(at.y / cell) * side + static_cast<int>(at.x / cell); }

    void fill(const std::vector<puck::Ref<Chaser>>& nodes) {
        first.assign(static_cast<std::size_t>(side) * side, -1);
        next.resize(nodes.size());
        places.resize(nodes.size());
        for (int index = 0; index < std::ssize(nodes); ++index) {
            places[index] = nodes[index]->position();
            next[index] = std::exchange(first[cell_of(places[index])], index);
        }
    }

    static constexpr float cell = 2 * radius;
    int side;
    std::vector<int> first;
    std::vector<int> next;
    std::vector<Vec2> places;
};

struct GridChaser : Chaser {
    GridChaser(const Field& own_field, const FlatGrid& own_grid) : field{&own_field}, grid{&own_grid} {}

    void on_update(puck::Seconds dt) override {
        Vec2 here = position();
        Vec2 motion = normalized(field->goal() - here) * chase_speed;
        const int middle = grid->cell_of(here);
        for (const int row : {middle - grid->side, middle, middle + grid->side}) {
            for (int cell = row - 1; cell <= row + 1; ++cell) {
                for (int other = grid->first[cell]; other >= 0; other = grid->next[other]) {
                    const Vec2 offset = here - grid->places[other];
                    if (length_squared(offset) < 4 * radius * radius) motion += push_from(offset);
                }
            }
        }
        const Vec2 step = motion * dt;
        if (!field->is_blocked({here.x + step.x, here.y})) here.x += step.x;
        if (!field->is_blocked({here.x, here.y + step.y})) here.y += step.y;
        set_position(here);
    }

    const Field* field;
    const FlatGrid* grid;
};

enum class Way { manual, own_grid, agents };

class Horde final : public Contender {
public:
    Horde(Way way, int count) : way_{way}, field_{count} {
        const puck::Ref<puck::Scene> scene = app_.start();
        puck::Rng rng{1};
        build_map(*scene, rng);
        const puck::Steering chase = puck::steer::seek(field_.goal());
        while (std::ssize(nodes_) < count) {
            const Vec2 start = rng.point_in(puck::Rect{{}, field_.goal() * 2}.expanded(-tile_side));
            if (field_.is_blocked(start)) continue;
            if (way == Way::manual) nodes_.emplace_back(scene->add<AskingChaser>(field_));
            if (way == Way::own_grid) nodes_.emplace_back(scene->add<GridChaser>(field_, grid_));
            if (way == Way::agents) {
                nodes_.push_back(scene->add<Chaser>());
                set_agent(*nodes_.back(),
                          {.steering = chase, .radius = radius, .max_speed = chase_speed, .solid = walls});
            }
            starts_.push_back(start);
        }
    }

    void step() override {
        if (ticks_++ % ticks_in_a_round == 0) {
            for (std::size_t index = 0; index < nodes_.size(); ++index) {
                nodes_[index]->teleport(starts_[index]);
            }
        }
        if (way_ == Way::own_grid) grid_.fill(nodes_);
        app_.tick();
    }

    // How far they have come on average in a whole round, and how many are outside the walls.
    std::vector<double> work() override {
        while (ticks_ % ticks_in_a_round != 0) {
            step();
        }
        double come = 0;
        double free = 0;
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            const Vec2 end = nodes_[index]->position();
            come += distance(starts_[index], field_.goal()) - distance(end, field_.goal());
            free += field_.is_wall(end.x, end.y) ? 0 : 1;
        }
        return {come / static_cast<double>(nodes_.size()), free};
    }

private:
    void build_map(puck::Scene& scene, puck::Rng& rng) {
        const int side = field_.side;
        const auto map = scene.add<puck::TileMap>(puck::TileGrid{side, side, {tile_side, tile_side}});
        const auto layer = map->add<puck::TileLayer>();
        const puck::MapTile wall = map->add_tile({});
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const bool is_edge = std::min(x, y) == 0 || std::max(x, y) == side - 1;
                if (!rng.chance(0.06) && !is_edge) continue;
                field_.is_solid[y * side + x] = 1;
                layer->set_tile({x, side - 1 - y}, wall);
            }
        }
        layer->set_collision({{.category = walls}});
    }

    Way way_;
    Field field_;
    FlatGrid grid_{field_};
    puck::App app_{{.headless = true}};
    std::vector<puck::Ref<Chaser>> nodes_;
    std::vector<Vec2> starts_;
    int ticks_ = 0;
};

// A square gets caught on walls where a circle slides off, and agents wait for those ahead.
constexpr double way_tolerance = 0.2;

}  // namespace
}  // namespace horde

Workload horde_workload() {
    using horde::Horde;
    using horde::Way;
    return {
        .name = "horde",
        .description = "a tick in which 3,000 circles of radius 7 close in on the middle of a 64x64 map of 32-point "
                       "tiles, 6% walls, each with touching and move_and_slide in its on_update",
        .steps_per_turn = 29,
        .work_names = {"come", "free"},
        .entries = {{"own grid, 3,000", maker<Horde>(Way::own_grid, 3000)},
                    {"the manual's, 3,000", maker<Horde>(Way::manual, 3000), "own grid, 3,000", horde::way_tolerance},
                    {"own grid, 30,000", maker<Horde>(Way::own_grid, 30'000)},
                    {"the manual's, 30,000", maker<Horde>(Way::manual, 30'000), "own grid, 30,000",
                     horde::way_tolerance}},
        .targets = {{"the manual's, 3,000", {"own grid, 3,000"}, 5},
                    {"the manual's, 30,000", {"the manual's, 3,000"}, 13}},
    };
}

Workload crowd_workload() {
    using horde::Horde;
    using horde::Way;
    return {
        .name = "crowd",
        .description = "a tick of the same horde as agents; 20,000 have a map as much larger",
        .steps_per_turn = 29,
        .work_names = {"come", "free"},
        .entries = {{"own grid, 3,000", maker<Horde>(Way::own_grid, 3000)},
                    {"agents, 3,000", maker<Horde>(Way::agents, 3000), "own grid, 3,000", horde::way_tolerance},
                    {"own grid, 20,000", maker<Horde>(Way::own_grid, 20'000)},
                    {"agents, 20,000", maker<Horde>(Way::agents, 20'000), "own grid, 20,000", horde::way_tolerance}},
        .targets = {{"agents, 3,000", {"own grid, 3,000"}, 1.5}, {"agents, 20,000", {"own grid, 20,000"}, 1.5}},
    };
}

}  // namespace bench
