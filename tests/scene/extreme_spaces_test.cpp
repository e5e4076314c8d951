// Spaces whose numbers pass what a float holds.

#include "core/require.hpp"
#include "support/game.hpp"

#include <puck/scene/camera.hpp>

#include <gtest/gtest.h>

#include <limits>

namespace puck::testing {
namespace {

TEST(ExtremeSpaces, GiveFiniteAnswers) {
    for (const float scale : {1e15f, 1e30f, 3e38f, 1e-15f}) {
        TestGame game;
        const auto outer = game.box({3e38f, 5});
        const auto inner = outer->add<Sprite>(colors::red, Vec2{1e20f, 10});
        outer->set_scale(scale);
        outer->set_rotation(Angle::from_degrees(30));
        inner->set_scale(scale);
        inner->set_position({-1e20f, 1e20f});
        game.scene->camera().set_scale(scale);
        const Transform transform = inner->world_transform();
        for (const Vec2 point : {Vec2{}, Vec2{3e38f, -3e38f}}) {
            for (const Vec2 answer :
                 {transform.x_axis, transform.y_axis, inner->world_position(), inner->to_world(point),
                  outer->from_world(point), inner->convert_to(*outer, point), inner->bounds().max,
                  inner->world_bounds().min, outer->accumulated_bounds().max, game.scene->to_screen(point),
                  game.scene->from_screen(point)}) {
                EXPECT_TRUE(is_finite(answer)) << scale;
            }
        }
    }
}

TEST(ExtremeSpaces, GiveTheTrueAnswerWhereAFloatHoldsIt) {
    TestGame game;
    const auto outer = game.box({7, 5});
    const auto inner = outer->add();
    outer->set_scale(1e30f);
    inner->set_scale(1e30f);
    EXPECT_EQ(inner->to_world({}), (Vec2{7, 5}));
    EXPECT_EQ(inner->to_world({-2, 0}), (Vec2{-std::numeric_limits<float>::max(), 5}));
    EXPECT_FLOAT_EQ(outer->from_world({2e30f, 5}).x, 2);
    outer->set_scale(1e-30f);
    EXPECT_FLOAT_EQ(outer->from_world({8, 5}).x, 1e30f);
    outer->set_scale(0);
    EXPECT_THROW(outer->from_world({}), Error);
    EXPECT_THROW(outer->to_world({std::numeric_limits<float>::quiet_NaN(), 0}), Error);
}

// So a node whose destructor, or that of a member, is noexcept(false) does not compile.
static_assert(std::is_nothrow_destructible_v<Node> && std::has_virtual_destructor_v<Node>);

}  // namespace
}  // namespace puck::testing
