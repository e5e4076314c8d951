#include "memory/counting.hpp"
#include "support/game.hpp"

#include <puck/actions/basic.hpp>
#include <puck/effects/crop_node.hpp>
#include <puck/effects/draw_node.hpp>
#include <puck/effects/effect_node.hpp>
#include <puck/effects/lights.hpp>
#include <puck/effects/shape_node.hpp>
#include <puck/effects/trail.hpp>

namespace puck::testing {
namespace {

TEST(EffectsMemory, SteadyFramesAllocateNothing) {
    TestGame game{{.size = {64, 64}}};
    const auto group = game.scene->add<EffectNode>();
    group->run(act::forever(act::wave(0.1s)));
    const auto crop = group->add<CropNode>();
    crop->add_mask<ShapeNode>(Path::circle(50), ShapeStyle{.fill = Paint::radial({}, 50, colors::red, colors::blue)});
    const auto drawing = crop->add<DrawNode>();
    const auto sprite = game.box({});
    sprite->add<Trail>(TrailStyle{.duration = 0.1s});
    sprite->add<ShadowCaster>();
    sprite->set_lighting();
    sprite->set_shader(Shader{"uniform float level; vec4 shade(vec2 uv) { return vec4(level); }"});
    game.scene->add<Light>();

    const auto play = [&] {
        for (int tick = 0; tick < 24; ++tick) {
            const Vec2 place = Vec2{32, 32} + unit_vector(30_deg * tick) * 20;
            sprite->set_position(place);
            sprite->shader().set("level", tick / 24.0);
            group->set_effect(effect::blur(static_cast<float>(1 + tick % 2)));
            drawing->clear();
            drawing->draw_line({}, place, colors::red, 3);
            drawing->draw_circle(place, 5, colors::red);
            game.app.tick();
            game.app.render();
        }
    };
    play();
    const std::int64_t before = allocations_made();
    play();
    EXPECT_EQ(allocations_made() - before, 0);
}

}  // namespace
}  // namespace puck::testing
