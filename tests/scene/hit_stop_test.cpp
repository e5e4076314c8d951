#include <puck/puck.hpp>

#include <gtest/gtest.h>

namespace puck::testing {
namespace {

class StoppedTime : public ::testing::Test {
protected:
    StoppedTime() { runner->set_velocity({60, 0}); }

    /// How far the runner goes in so many ticks.
    float way_in(int ticks) {
        const float start = runner->position().x;
        for (int tick = 0; tick < ticks; ++tick) {
            app.tick();
        }
        return runner->position().x - start;
    }

    App app{{.headless = true}};
    Ref<Node> runner = app.start()->add<Node>();
};

TEST_F(StoppedTime, TheLaterEndCountsAndSlowMotionGoesOnAfterIt) {
    app.director().hit_stop(100ms);
    app.director().hit_stop(50ms);
    EXPECT_EQ(way_in(2), 0);
    app.director().set_time_scale(0.5f);
    EXPECT_EQ(way_in(4), 0);
    EXPECT_EQ(app.director().time_scale(), 0.5f);
    EXPECT_FLOAT_EQ(way_in(2), 1);
}

TEST_F(StoppedTime, AChangeOfSceneEndsIt) {
    app.director().hit_stop(10s);
    app.director().push<Scene>();
    app.tick();
    runner = app.director().scene()->add<Node>();
    runner->set_velocity({60, 0});
    EXPECT_FLOAT_EQ(way_in(1), 1);
}

TEST_F(StoppedTime, SlowMotionLastsItsTimeAndTheSlowestCounts) {
    app.director().set_time_scale(2);
    app.director().slow_motion(0.25f, 200ms);
    app.director().slow_motion(0.5f, 300ms);
    app.director().hit_stop(100ms);
    EXPECT_EQ(way_in(6), 0);
    EXPECT_FLOAT_EQ(way_in(6), 3);
    EXPECT_FLOAT_EQ(way_in(6), 6);
    EXPECT_FLOAT_EQ(way_in(6), 12);
    EXPECT_THROW(app.director().slow_motion(2, 1s), Error);
}

TEST_F(StoppedTime, SlowMotionCannotOutliveItsScene) {
    struct Lingering : Scene {
        void on_stop() override { director().slow_motion(0.5f, 10s); }
    };
    app.start<Lingering>();
    app.director().slow_motion(0.25f, 10s);
    app.director().restart<Scene>();
    app.tick();
    runner = app.director().scene()->add<Node>();
    runner->set_velocity({60, 0});
    EXPECT_FLOAT_EQ(way_in(1), 1);
}

}  // namespace
}  // namespace puck::testing
