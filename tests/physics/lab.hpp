#pragma once

// A scene for experiments with bodies.

#include "support/game.hpp"

#include <puck/puck.hpp>

#include <algorithm>
#include <gtest/gtest.h>

#include <vector>

namespace puck::testing {

using namespace puck::literals;

inline constexpr Category red{1}, blue{2}, green{31};

inline ::testing::AssertionResult is_within(Vec2 actual, Vec2 expected, float tolerance) {
    if (distance(actual, expected) <= tolerance) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ") is not within " << tolerance
                                         << " of (" << expected.x << ", " << expected.y << ")";
}

/// Without friction, damping or bounce.
inline BodyOptions ideal(const Shape& shape, Mask category = Category{0}, Mask collides_with = Mask::all()) {
    return {.shape = shape,
            .category = category,
            .collides_with = collides_with,
            .friction = 0,
            .restitution = 0,
            .linear_damping = 0,
            .angular_damping = 0};
}

/// The contacts of two categories, as their handlers got them.
struct ContactLog {
    ContactLog(Node& owner, Mask a, Mask b) {
        owner.on_contact(a, b, [this](Node&, Node&, const Contact& contact) { begins.push_back(contact); });
        owner.on_contact_end(a, b, [this](Node&, Node&) { ++ends; });
    }

    std::vector<Contact> begins;
    std::size_t ends = 0;
};

struct Lab : TestGame {
    static constexpr Vec2 earth{0, -1470};

    explicit Lab(Vec2 gravity = earth) : TestGame{{.size = {640, 480}}} { physics.set_gravity(gravity); }

    Ref<Node> body(Vec2 position, const BodyOptions& options, Ref<Node> parent = {}) const {
        const Ref<Node> node = parent ? parent->add() : scene->add();
        node->set_position(position);
        node->set_body(options);
        return node;
    }
    Ref<Node> ball(Vec2 position, float radius = 10) const { return body(position, ideal(Shape::circle(radius))); }
    Ref<Node> crate(Vec2 position, Mask category = Category{0}, Mask collides_with = Mask::all()) const {
        return body(position, {.shape = Shape::box({30, 30}), .category = category, .collides_with = collides_with});
    }
    Ref<Node> wall(Vec2 position, Vec2 size, Mask category = Category{0}, Ref<Node> parent = {}) const {
        return body(position, {.shape = Shape::box(size), .type = BodyType::fixed, .category = category}, parent);
    }
    /// Its top is at y = 0.
    Ref<Node> floor(Mask category = Category{0}) const { return wall({0, -20}, {4000, 40}, category); }
    /// A fixed body that nothing meets, to hang joints on.
    Ref<Node> hook(Vec2 position = {}) const { return wall(position, {2, 2}, Mask::none()); }

    Physics physics = scene->physics();
};

inline float gap_of(const Joint& joint) {
    return distance(joint.anchor_a(), joint.anchor_b());
}

/// The greatest value in some ticks.
template <class Measure>
float greatest_in(Lab& lab, int ticks, const Measure& measure) {
    float greatest = measure();
    for (int tick = 0; tick < ticks; ++tick) {
        lab.ticks(1);
        greatest = std::max(greatest, measure());
    }
    return greatest;
}

}  // namespace puck::testing
