// Two thousand agents find their way round walls to the pointer. Press to scatter them.

#include <puck/puck.hpp>

#include <algorithm>

using namespace puck;

namespace {

constexpr Category walls{0};
constexpr Category critters{1};
constexpr int columns = 40;
constexpr int rows = 22;

/// A disc with an eye, which looks along the x axis.
Texture paint_critter() {
    Image image{32, 32};
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
            const Vec2 point{x - 15.5, y - 15.5};
            const float open = std::clamp(distance(point, {7, 0}) - 4, 0.0f, 1.0f);
            const Color color = lerp(Color::from_hex(0x101820), colors::white, open);
            image.set_pixel(x, y, color.with_alpha(std::clamp(16 - length(point), 0.0f, 1.0f)).to_pixel());
        }
    }
    return Texture{image};
}

class Meadow : public Scene {
public:
    Meadow() {
        set_background(Color::from_hex(0x16242c));
        build_walls();
        lure_->set_position(map_->cell_center({30, 11}));

        const NavGrid nav{*map_, {.costs = {{"wall", impassable}}, .diagonals = true}};
        const Steering chase = steer::seek(lure_, nav) + steer::wander() * 0.3;
        const Texture picture = paint_critter();
        for (int count = 0; count < 2000; ++count) {
            const bool is_large = count % 100 == 0;
            const float radius = is_large ? 12 : rng().uniform(4, 5.5);
            const float pace = rng().uniform(0, 1);
            const auto critter = add<Sprite>(picture);
            critter->set_size({2 * radius, 2 * radius});
            critter->set_tint(Color::from_hsv(is_large ? 0.04f : 0.5f - 0.3f * pace, 0.6f, 0.95f));
            critter->set_position(rng().point_in(map_->area().expanded(-40)));
            critter->set_hitbox({.shape = Shape::circle(radius), .category = critters});
            set_agent(*critter, {.steering = chase,
                                 .radius = radius,
                                 .max_speed = 60 + 50 * pace,
                                 .weight = radius * radius,
                                 .solid = walls,
                                 .turns = true});
        }
    }

    void on_pointer_move(const Pointer& pointer) override { lure_->set_position(pointer.position); }

    void on_pointer_down(const Pointer& pointer) override {
        for (const Ref<Node>& critter : query(critters).in(Shape::circle(140, pointer.position))) {
            agent_of(*critter).knock(normalized(critter->position() - pointer.position) * 450);
        }
    }

private:
    void build_walls() {
        const auto layer = map_->add<TileLayer>();
        const MapTile wall =
            map_->add_tile({.texture = Texture{Image{32, 32, {70, 88, 104, 255}}}, .class_name = "wall"});
        layer->fill({0, 0}, {columns - 1, rows - 1}, wall);
        layer->fill({1, 1}, {columns - 2, rows - 2}, {});
        layer->fill({10, 1}, {10, 14}, wall);
        layer->fill({20, 6}, {20, 20}, wall);
        layer->fill({20, 13}, {20, 14}, {});
        layer->fill({26, 6}, {33, 6}, wall);
        layer->fill({26, 16}, {33, 16}, wall);
        layer->set_collision({{.class_name = "wall", .category = walls}});
    }

    Ref<TileMap> map_ = add<TileMap>(TileGrid{columns, rows, {32, 32}});
    Ref<Node> lure_ = add();
};

}  // namespace

int main(int argc, char** argv) {
    return run_game<Meadow>(argc, argv, {.title = "Crowd", .size = {columns * 32, rows * 32}});
}
