// A pile of boxes: sprites with bodies, against Box2D alone with the same sizes and materials.

#include "workloads.hpp"

#include <puck/puck.hpp>

#include <box2d/box2d.h>

namespace bench {
namespace {

constexpr int pile_columns = 80;
constexpr int pile_rows = 25;
constexpr float pile_box_side = 20;
constexpr float pile_pitch = 26;
constexpr float pile_width = (pile_columns + 1) * pile_pitch;
/// The boxes have landed by then.
constexpr int pile_settling_steps = 120;

/// The bin's floor and walls.
std::vector<puck::Rect> pile_walls() {
    return {{{-40, -40}, {pile_width + 40, 0}}, {{-40, 0}, {0, 2000}}, {{pile_width, 0}, {pile_width + 40, 2000}}};
}

/// Rows are staggered, so the pile is one island.
std::vector<puck::Vec2> pile_places() {
    puck::Rng rng{5};
    std::vector<puck::Vec2> places;
    for (int row = 0; row < pile_rows; ++row) {
        for (int column = 0; column < pile_columns; ++column) {
            const puck::Vec2 cell{column + 0.75 + row % 2 * 0.5, row + 0.5};
            places.push_back(cell * pile_pitch + puck::Vec2{rng.uniform(-2, 2), 0});
        }
    }
    return places;
}

// Both wake the pile in each step, as one asleep would measure nothing.
class PuckPile final : public Contender {
public:
    PuckPile() {
        for (const puck::Rect wall : pile_walls()) {
            scene_->add()->set_body(
                {.shape = puck::Shape::box(wall.size(), wall.center()), .type = puck::BodyType::fixed});
        }
        for (const puck::Vec2 place : pile_places()) {
            const auto box = scene_->add<puck::Sprite>(puck::colors::white, puck::Vec2{pile_box_side, pile_box_side});
            box->set_position(place);
            box->set_body();
            boxes_.emplace_back(box);
        }
        for (int done = 0; done < pile_settling_steps; ++done) {
            step();
        }
    }

    void step() override {
        boxes_.front()->body().set_resting(false);
        app_.tick();
    }

    std::vector<double> work() override {
        double height = 0;
        for (const auto& box : boxes_) {
            height += box->position().y;
        }
        return {height / static_cast<double>(boxes_.size())};
    }

private:
    puck::App app_{{.headless = true}};
    puck::Ref<puck::Scene> scene_ = app_.start();
    std::vector<puck::Ref<puck::Node>> boxes_;
};

class Box2dPile final : public Contender {
public:
    explicit Box2dPile(float points_per_unit) : unit_{points_per_unit} {
        for (const puck::Rect wall : pile_walls()) {
            add(wall, b2_staticBody);
        }
        for (const puck::Vec2 place : pile_places()) {
            boxes_.push_back(add(puck::Rect::from_center(place, {pile_box_side, pile_box_side}), b2_dynamicBody));
        }
        for (int done = 0; done < pile_settling_steps; ++done) {
            step();
        }
    }

    void step() override {
        boxes_.front()->SetAwake(true);
        world_.Step(1.0f / 60, 8, 3);
    }

    std::vector<double> work() override {
        double height = 0;
        for (const b2Body* box : boxes_) {
            height += box->GetPosition().y * unit_;
        }
        return {height / static_cast<double>(boxes_.size())};
    }

private:
    b2Body* add(puck::Rect rect, b2BodyType type) {
        b2BodyDef definition;
        definition.type = type;
        definition.position.Set(rect.center().x / unit_, rect.center().y / unit_);
        definition.linearDamping = 0.1f;
        definition.angularDamping = 0.1f;
        // Box2D adds a skin to each side.
        b2PolygonShape shape;
        shape.SetAsBox(rect.width() / 2 / unit_ - b2_polygonRadius, rect.height() / 2 / unit_ - b2_polygonRadius);
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.restitution = 0.2f;
        b2Body* body = world_.CreateBody(&definition);
        body->CreateFixture(&fixture);
        return body;
    }

    float unit_;
    b2World world_{{0, -1470 / unit_}};
    std::vector<b2Body*> boxes_;
};

}  // namespace

Workload boxes_workload() {
    return {.name = "boxes",
            .description = "a tick of a pile of 2,000 boxes, kept awake",
            .work_names = {"mean height"},
            // The size of Box2D's unit sets its tolerances. 64 points is Puck's, and 150 is SpriteKit's.
            .entries = {{"Puck", maker<PuckPile>()},
                        {"Box2D, units of 64", maker<Box2dPile>(64.0f), "Puck", 0.1},
                        {"Box2D, units of 150", maker<Box2dPile>(150.0f), "Puck", 0.1}},
            .targets = {{"Puck", {"Box2D, units of 64", "Box2D, units of 150"}, 1.15}}};
}

}  // namespace bench
