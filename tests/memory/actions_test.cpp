#include "counting.hpp"
#include "support/game.hpp"

#include <puck/actions/appearance.hpp>
#include <puck/actions/basic.hpp>
#include <puck/actions/constraints.hpp>
#include <puck/actions/custom.hpp>
#include <puck/actions/ease.hpp>
#include <puck/actions/motion.hpp>
#include <puck/actions/paths.hpp>
#include <puck/scene/camera.hpp>
#include <puck/scene/parallax.hpp>

namespace puck::testing {

TEST(ActionMemory, ASteadyTickOfActionsConstraintsAndCameraAllocatesNothing) {
    TestGame game;
    const Texture first{Image{8, 8}};
    const Texture second{Image{8, 8}};
    const Action hop = ease::back_out(act::sequence(act::jump_by({9, 0}, 9, 1, 0.2s), act::scale_by(2, 0.1s)));
    const Action all = act::forever(act::sequence(
        ease::sine_in(act::move_by({5, 5}, 0.3s)), hop, hop.reversed(), act::run_on_child("arm", act::blink(2, 0.1s)),
        act::group(act::tint_to(colors::red, 0.1s), act::flash(colors::white, 0.1s), act::shake(3, 0.1s)),
        act::with_speed(act::follow_path(Path::circle(9), 0.2s, {.turns = true}), 2),
        act::animate({first, second}, 50ms, {.restore = true}), act::tween(0, 9, 0.1s, [](int) {})));
    const Ref<Sprite> target = game.box({});
    for (int index = 0; index < 50; ++index) {
        const Ref<Sprite> sprite = game.box({index, 0});
        sprite->add()->set_name("arm");
        sprite->run(all);
        constrain(*sprite, constraint::look_at(target));
    }
    target->run(act::forever(act::sequence(act::wait_between(0.1s, 0.2s), act::move_by({9, 0}, 0.1s))));
    game.scene->add<RepeatingLayer>(first, RepeatingOptions{.parallax = {0.5, 0.5}, .scroll = {9, 9}});
    game.scene->camera().follow(*target, {.smoothing = 0.2s});
    game.scene->camera().shake(4, 20s);
    game.app.advance(5s);

    const std::int64_t before = allocations_made();
    game.app.advance(5s);
    EXPECT_EQ(allocations_made() - before, 0);
}

}  // namespace puck::testing
