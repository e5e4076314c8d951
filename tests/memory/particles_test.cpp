#include "memory/counting.hpp"
#include "support/game.hpp"

#include <puck/particles/emitter.hpp>
#include <puck/particles/presets.hpp>

namespace puck::testing {
namespace {

TEST(ParticlesMemory, SteadyTicksAndFramesAllocateNothing) {
    TestGame game{{.size = {64, 64}}};
    const Ref<Emitter> fire = game.scene->add<Emitter>(presets::fire({.scale = 0.2f, .amount = 3}));
    const Ref<Emitter> hits = game.scene->add<Emitter>(EmitterOptions{.lifetime = 200ms, .size = {2, 2}});
    const auto play = [&] {
        for (int tick = 0; tick < 120; ++tick) {
            fire->set_position({tick % 64, 10});
            hits->burst(5, {20, 20});
            game.app.tick();
            if (tick % 4 == 0) game.app.render();
        }
    };
    play();
    const std::int64_t before = allocations_made();
    play();
    EXPECT_EQ(allocations_made(), before);
    EXPECT_GT(fire->particle_count(), 200);
}

}  // namespace
}  // namespace puck::testing
