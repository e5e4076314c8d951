#include "physics/lab.hpp"

namespace puck::testing {

TEST(PhysicsOverlay, ShowsBodiesJointsAndContactPointsAndChangesNothing) {
    const auto run = [](bool drawn) {
        Lab lab;
        lab.app.set_shows_colliders(drawn);
        lab.wall({320, 50}, {600, 100});
        lab.ball({100, 140}, 20);
        lab.physics.add_rope_joint(*lab.hook({300, 400}), *lab.ball({300, 300}), {300, 400}, {300, 300});
        for (int tick = 0; tick < 60; ++tick) {
            lab.ticks(1);
            if (drawn && tick % 20 == 0) lab.app.render();
        }
        return std::pair{lab.app.state_hash(), lab.app.screenshot()};
    };
    const auto [plain_hash, plain] = run(false);
    const auto [hash, frame] = run(true);
    EXPECT_EQ(hash, plain_hash);
    EXPECT_NE(pixel_at(frame, {119.9f, 120}), pixel_at(plain, {119.9f, 120}));
    EXPECT_EQ(pixel_at(frame, {300, 350}), (Pixel{0, 255, 255, 255}));
    EXPECT_EQ(pixel_at(frame, {100, 99.8f}), (Pixel{255, 0, 0, 255}));
}

}  // namespace puck::testing
