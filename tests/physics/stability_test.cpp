// What the solver alone gets wrong: loaded chains, heavy bodies on light ones, and the seams of floors.

#include "physics/lab.hpp"

#include <algorithm>
#include <cmath>

namespace puck::testing {
namespace {

float widest_gap(Lab& lab, const std::vector<Joint>& joints, int ticks) {
    return greatest_in(lab, ticks, [&] {
        float widest = 0;
        for (const Joint& joint : joints) {
            widest = std::max(widest, gap_of(joint));
        }
        return widest;
    });
}

/// Pinned end to end along the x axis from the origin, where a hook holds the first.
struct Chain {
    Chain(const Lab& lab, int links, Vec2 size) : last{lab.hook()} {
        for (int index = 0; index < links; ++index) {
            append(lab, size);
        }
    }

    void append(const Lab& lab, Vec2 size) {
        const Ref<Node> next = lab.body({end + size.x / 2, 0}, {.shape = Shape::box(size)});
        joints.push_back(lab.physics.add_pin_joint(*last, *next, {end, 0}));
        last = next;
        end += size.x;
    }

    Ref<Node> last;
    float end = 0;
    std::vector<Joint> joints;
};

TEST(Linkages, AChainSwingsAnyWeightAtAnySpeed) {
    for (const auto& [density, speed] :
         {std::pair{1.0f, 1.0f}, {1.0f, 3.0f}, {1.0f, 0.5f}, {40.0f, 1.0f}, {1e4f, 1.0f}}) {
        Lab lab;
        lab.physics.set_speed(speed);
        Chain chain{lab, 15, {16, 4}};
        chain.append(lab, {40, 40});
        chain.last->body().set_density(density);
        EXPECT_LT(widest_gap(lab, chain.joints, 150), 2) << density << " " << speed;
    }
}

TEST(Linkages, AChainComesTogetherAfterItsHookJumps) {
    for (const float way : {150.0f, 300.0f, 400.0f, -500.0f, 1000.0f}) {
        Lab lab;
        Chain chain{lab, 15, {16, 4}};
        chain.append(lab, {40, 40});
        lab.ticks(100);
        chain.joints.front().node_a()->teleport({way, 0});
        lab.ticks(120);
        EXPECT_LT(widest_gap(lab, chain.joints, 60), 2) << way;
    }
}

TEST(Linkages, ABridgeHoldsAHeavyCrateThatFallsOnIt) {
    Lab lab;
    Chain bridge{lab, 20, {20, 5}};
    bridge.joints.push_back(lab.physics.add_pin_joint(*bridge.last, *lab.hook({400, 0}), {400, 0}));
    const auto crate = lab.body({200, 150}, {.shape = Shape::box({60, 60}), .density = 2});
    EXPECT_LT(widest_gap(lab, bridge.joints, 150), 2);
    EXPECT_GT(crate->position().y, -30);
}

TEST(Linkages, ACartKeepsItsWheelsWhenItLands) {
    Lab lab;
    lab.floor();
    const auto cart = lab.body({0, 130}, {.shape = Shape::box({100, 20})});
    const std::vector<Joint> axles{lab.physics.add_pin_joint(*cart, *lab.ball({-40, 115}), {-40, 115}),
                                   lab.physics.add_pin_joint(*cart, *lab.ball({40, 115}), {40, 115})};
    EXPECT_LT(widest_gap(lab, axles, 90), 2.5);
}

TEST(Linkages, ABeamOfWeldedBlocksIsStiff) {
    Lab lab;
    Ref<Node> last = lab.hook();
    for (int index = 0; index < 8; ++index) {
        const auto next = lab.body({index * 20 + 10, 0}, {.shape = Shape::box({20, 10})});
        lab.physics.add_fixed_joint(*last, *next, {index * 20, 0});
        last = next;
    }
    EXPECT_LT(greatest_in(lab, 90, [&] { return -last->position().y; }), 4);
}

TEST(Linkages, SlowMotionShakesNoWeldLoose) {
    Lab lab;
    Ref<Node> last = lab.hook();
    std::vector<Joint> welds;
    for (int index = 0; index <= 15; ++index) {
        const Vec2 size = index < 15 ? Vec2{16, 4} : Vec2{40, 40};
        const auto next = lab.body(Vec2{index * 16, 0} + Vec2{size.x / 2, 0}, {.shape = Shape::box(size)});
        welds.push_back(lab.physics.add_fixed_joint(*last, *next, {index * 16, 0}));
        last = next;
    }
    for (int round = 0; round < 6; ++round) {
        EXPECT_LT(widest_gap(lab, welds, 50), 1) << round;
        lab.app.director().slow_motion(0.1f, 300ms);
    }
}

TEST(Linkages, AChainOnAHookStaysWholeThroughAHardDrag) {
    enum class Link { weld, pin, rope };
    for (const Link link : {Link::weld, Link::pin, Link::rope}) {
        for (const float density : {1.0f, 10.0f}) {
            SCOPED_TRACE(static_cast<float>(link) * 100 + density);
            Lab lab;
            Ref<Node> last = lab.hook();
            std::vector<Joint> joints;
            for (int index = 0; index <= 15; ++index) {
                const Vec2 size = index < 15 ? Vec2{16, 4} : Vec2{40, 40};
                const Vec2 start{index * 16, 0};
                const auto next = lab.body(start + Vec2{size.x / 2, 0}, {.shape = Shape::box(size)});
                if (link == Link::weld) joints.push_back(lab.physics.add_fixed_joint(*last, *next, start));
                if (link == Link::pin) joints.push_back(lab.physics.add_pin_joint(*last, *next, start));
                if (link == Link::rope) joints.push_back(lab.physics.add_rope_joint(*last, *next, start, start, 4));
                last = next;
            }
            last->body().set_density(density);
            const float length = link == Link::rope ? 4 : 0;
            const DragJoint drag = lab.physics.add_drag_joint(*last, last->position());
            for (const Vec2 target : {Vec2{600, 300}, Vec2{-500, 200}, Vec2{100, -600}, Vec2{0, 600}}) {
                drag.set_target(target);
                EXPECT_LT(widest_gap(lab, joints, 30), length + 4);
            }
            drag.remove();
            EXPECT_LT(widest_gap(lab, joints, 120), length + 4);
        }
    }
}

TEST(Linkages, ARopeOfBeadsKeepsItsLength) {
    Lab lab;
    Ref<Node> last = lab.hook();
    for (int index = 1; index <= 20; ++index) {
        const auto next = lab.body({index * 10, 0}, {.shape = Shape::circle(index < 20 ? 2 : 20), .collides_with = {}});
        lab.physics.add_rope_joint(*last, *next, last->position(), next->position());
        last = next;
    }
    EXPECT_LT(greatest_in(lab, 150, [&] { return length(last->position()); }), 206);
}

TEST(Linkages, ARagdollThatIsThrownAtTheFloorHoldsTogetherAndComesToRest) {
    Lab lab;
    lab.floor();
    const auto torso = lab.body({0, 200}, {.shape = Shape::box({30, 60}), .density = 5});
    std::vector<Joint> joints;
    for (const Vec2 socket : {Vec2{15, 25}, Vec2{-15, 25}, Vec2{15, -25}, Vec2{-15, -25}}) {
        Ref<Node> last = torso;
        for (int part = 0; part < 3; ++part) {
            const Vec2 start = Vec2{socket.x * (1 + part * 1.2), 200 + socket.y};
            const auto next = lab.body(start + Vec2{socket.x * 0.6, 0}, {.shape = Shape::box({18, 6})});
            const PinJoint pin = lab.physics.add_pin_joint(*last, *next, start);
            pin.set_limits(-80_deg, 80_deg);
            joints.push_back(pin);
            last = next;
        }
    }
    torso->set_velocity({200, -1200});
    EXPECT_LT(widest_gap(lab, joints, 420), 3);
    EXPECT_LT(length(torso->velocity()), 2);
}

TEST(MassRatios, LightCratesHoldAHeavyOneThatLandsOnThem) {
    for (const auto& [mass, layers] : {std::pair{100.0f, 1}, {100.0f, 3}, {1e4f, 1}}) {
        Lab lab;
        lab.floor();
        std::vector<Ref<Node>> crates;
        crates.reserve(layers);
        for (int layer = 0; layer < layers; ++layer) {
            crates.push_back(lab.body({0, 15 + 30 * layer}, {.shape = Shape::box({30, 30}), .mass = 1}));
        }
        const Vec2 top{3, 30 + 30 * layers};
        const auto heavy = lab.body(top + Vec2{0, 200}, {.shape = Shape::box({60, 60}), .mass = mass});
        EXPECT_LT(greatest_in(lab, 200, [&] { return top.y - heavy->position().y; }), 8) << mass << " " << layers;
        EXPECT_NEAR(heavy->position().y, top.y, 2);
        EXPECT_TRUE(is_within(crates.front()->position(), {0, 15}, 3));
        EXPECT_TRUE(heavy->body().is_resting());
    }
}

TEST(MassRatios, ContactsReportTheTrueWeight) {
    Lab lab;
    lab.floor(green);
    const auto light = lab.body({0, 15}, {.shape = Shape::box({30, 30}), .mass = 1});
    lab.body({0, 60}, {.shape = Shape::box({60, 60}), .category = red, .mass = 100});
    float impulse = 0;
    float from_above = 0;
    light->on_contact_stay(red, [&](Node&, const Contact& contact) { from_above = contact.impulse; });
    light->on_contact_stay(green, [&](Node&, const Contact& contact) { impulse = contact.impulse; });
    lab.ticks(25);
    EXPECT_NEAR(impulse, 101 * 1470 / 60.0, 25);
    EXPECT_NEAR(from_above, 100 * 1470 / 60.0, 25);
}

TEST(MassRatios, AStackHoldsASomewhatHeavierCrateThatLandsOnIt) {
    for (const float mass : {2.0f, 3.0f, 4.0f}) {
        for (const float drop : {100.0f, 200.0f, 208.0f}) {
            Lab lab;
            lab.floor();
            for (int layer = 0; layer < 3; ++layer) {
                lab.body({0, 15 + 30 * layer}, {.shape = Shape::box({30, 30}), .mass = 1});
            }
            const auto heavy = lab.body({3, 105 + drop}, {.shape = Shape::box({30, 30}), .mass = mass});
            EXPECT_LT(greatest_in(lab, 150, [&] { return 105 - heavy->position().y; }), 5) << mass << " " << drop;
        }
    }
}

TEST(MassRatios, ContactsWithinALoadedStackReportTheTrueWeight) {
    for (const int columns : {1, 2}) {
        Lab lab;
        lab.floor(green);
        for (int column = 0; column < columns; ++column) {
            const int x = 50 * column - 25 * (columns - 1);
            lab.body({x, 15}, {.shape = Shape::box({30, 30}), .category = blue, .mass = 1});
            lab.body({x, 45}, {.shape = Shape::box({30, 30}), .category = red, .mass = 1});
        }
        lab.body({0, 75}, {.shape = Shape::box({90, 30}), .mass = 100});
        float between = 0;
        float on_floor = 0;
        lab.scene->on_contact_stay(red, blue, [&](Node&, Node&, const Contact& contact) { between = contact.impulse; });
        lab.scene->on_contact_stay(blue, green,
                                   [&](Node&, Node&, const Contact& contact) { on_floor = contact.impulse; });
        lab.ticks(25);
        EXPECT_NEAR(between, (100.0 / columns + 1) * 1470 / 60, 20) << columns;
        EXPECT_NEAR(on_floor, (100.0 / columns + 2) * 1470 / 60, 20) << columns;
    }
}

TEST(MassRatios, ALightBodyThatCanGiveWayKeepsItsOwnMass) {
    Lab lab;
    lab.floor()->body().set_friction(0);
    const auto light = lab.body({100, 15}, ideal(Shape::box({30, 30})));
    const auto heavy = lab.body({0, 15}, ideal(Shape::box({30, 30})));
    heavy->body().set_density(99);
    heavy->set_velocity({300, 0});
    lab.ticks(30);
    EXPECT_NEAR(heavy->velocity().x, 297, 0.5);
    EXPECT_NEAR(light->velocity().x, 297, 1);
}

TEST(MassRatios, AHeavyCartKeepsItsLightWheelsAndItsSpeed) {
    Lab lab;
    lab.floor();
    const auto cart = lab.body({0, 130}, {.shape = Shape::box({100, 20}), .linear_damping = 0, .mass = 300});
    std::vector<Joint> axles;
    for (const Vec2 axle : {Vec2{-40, 115}, Vec2{40, 115}}) {
        axles.push_back(lab.physics.add_pin_joint(
            *cart, *lab.body(axle, {.shape = Shape::circle(10), .linear_damping = 0, .mass = 1}), axle));
    }
    cart->set_velocity({100, 0});
    EXPECT_LT(widest_gap(lab, axles, 90), 2.5);
    EXPECT_NEAR(cart->velocity().x, 99, 1.5);
}

TEST(MassRatios, AHeavyCarRestsOnItsSpringsAndNotOnTheGround) {
    Lab lab;
    lab.floor();
    const auto car = lab.body({0, 40}, {.shape = Shape::box({100, 20}), .mass = 300});
    for (const float x : {-40.0f, 40.0f}) {
        lab.physics.add_wheel_joint(*car, *lab.body({x, 10}, {.shape = Shape::circle(10), .mass = 1}));
    }
    lab.ticks(120);
    EXPECT_NEAR(car->position().y, 32, 2.5);
}

enum class Flooring { tiles, boxes, chain };

/// Its top is at y = 16, from x = 0 to 1,920.
void lay_floor(const Lab& lab, Flooring flooring) {
    if (flooring == Flooring::tiles) {
        const auto map = lab.scene->add<TileMap>(TileGrid{.columns = 120, .rows = 4, .cell_size = {16, 16}});
        const MapTile tile = map->add_tileset(Texture{Image{16, 16, {255, 255, 255, 255}}});
        map->add<TileLayer>("ground")->fill({0, 3}, {119, 3}, tile);
        map->set_collision({TileRule{}});
        return;
    }
    std::vector<Vec2> joints;
    for (int x = 0; x < 1920; x += 64) {
        if (flooring == Flooring::boxes) lab.wall({x + 32, 8}, {64, 16});
        joints.emplace_back(x, 16);
    }
    if (flooring == Flooring::chain) lab.body({}, {.shape = Shape::chain(joints)});
}

TEST(FlushFloors, LeaveTheSpeedOfABoxThatIsPressedOnThem) {
    for (const Flooring flooring : {Flooring::tiles, Flooring::boxes, Flooring::chain}) {
        for (const auto& [size, speed] :
             {std::pair{Vec2{40, 10}, 150.0f}, {Vec2{14, 14}, 600.0f}, {Vec2{12, 30}, 600.0f}}) {
            Lab lab;
            lay_floor(lab, flooring);
            const auto box =
                lab.body({70, 16.5f + size.y / 2}, {.shape = Shape::box(size), .friction = 0, .linear_damping = 0});
            box->set_velocity({speed, 0});
            const auto press_and_measure = [&] {
                box->set_velocity({box->velocity().x, -60});
                return std::abs(box->velocity().x - speed);
            };
            EXPECT_LT(greatest_in(lab, 150, press_and_measure), 0.05) << static_cast<int>(flooring) << " " << size.x;
        }
    }
}

TEST(FlushFloors, GiveNoBounceAtEachJoint) {
    for (const Flooring flooring : {Flooring::tiles, Flooring::boxes, Flooring::chain}) {
        for (const Shape& shape : {Shape::box({14, 14}), Shape::circle(7)}) {
            Lab lab{{0, 0}};
            lay_floor(lab, flooring);
            const auto body = lab.body({70, 23}, {.shape = shape, .friction = 0, .allows_rotation = false});
            const auto press_and_measure = [&] {
                const float rise = body->velocity().y;
                body->set_velocity({200, -40});
                return rise;
            };
            greatest_in(lab, 15, press_and_measure);
            EXPECT_LT(greatest_in(lab, 120, press_and_measure), 0.5) << static_cast<int>(flooring);
        }
    }
}

TEST(Linkages, ComeOutOfTilesWholeUnlessTheyHangOnSomething) {
    Lab lab{{0, 0}};
    lay_floor(lab, Flooring::tiles);
    const auto cart = lab.body({100, 30}, {.shape = Shape::box({40, 10})});
    const auto wheel = lab.ball({100, 8}, 5);
    const Joint axle = lab.physics.add_pin_joint(*cart, *wheel, {100, 8});
    const auto vane = lab.ball({300, 8}, 5);
    lab.physics.add_pin_joint(*lab.hook({300, 8}), *vane, {300, 8});
    lab.ticks(20);
    EXPECT_GT(wheel->position().y, 20);
    EXPECT_LT(gap_of(axle), 0.5);
    EXPECT_TRUE(is_within(vane->position(), {300, 8}, 0.5f));
}

}  // namespace
}  // namespace puck::testing
