// Agents among the engine's other features.

#include "crowds/pen.hpp"
#include "support/scratch_folder.hpp"

#include <puck/scene/camera.hpp>
#include <puck/tilemap/tile_world.hpp>

namespace puck::testing {
namespace {

AgentOptions eastwards() {
    return {.steering = steer::seek({1e7, 0}), .acceleration = 1e6};
}

TEST(Agent, PauseSpeedAndParkingGovernIt) {
    Pen pen;
    const Ref<Node> group = pen.scene->add();
    const Ref<Node> node = pen.agent({}, eastwards(), group.get());
    const auto way_in_ten_ticks = [&] {
        const float start = node->position().x;
        pen.ticks(10);
        return node->position().x - start;
    };
    EXPECT_NEAR(way_in_ten_ticks(), 10, 1e-3);
    group->set_speed(0.5f);
    EXPECT_NEAR(way_in_ten_ticks(), 5, 1e-3);
    pen.scene->set_paused(true);
    EXPECT_EQ(way_in_ten_ticks(), 0);
    group->set_ignores_pause(true);
    EXPECT_NEAR(way_in_ten_ticks(), 5, 1e-3);
    group->set_active(false);
    EXPECT_EQ(way_in_ten_ticks(), 0);
}

TEST(Agent, APausedOneAndABodyAreInTheWayButAParkedOneIsNot) {
    Pen pen;
    const Ref<Node> still = pen.agent({}, {});
    const Ref<Node> other = pen.agent({8, 0}, {});
    still->set_active(false);
    pen.ticks(10);
    EXPECT_EQ(other->position(), (Vec2{8, 0}));
    still->set_active(true);
    still->set_paused(true);
    pen.ticks(40);
    EXPECT_TRUE(is_near(other->position(), {16, 0}, 0.3f));

    still->set_paused(false);
    still->set_body({.shape = Shape::circle(8), .affected_by_gravity = false});
    other->set_position({-8, 0});
    pen.ticks(40);
    EXPECT_TRUE(is_near(other->position(), {-16, 0}, 0.3f));
    EXPECT_EQ(still->position(), Vec2{});
}

TEST(Agent, ItsLengthsAreInItsParentsSpace) {
    Pen pen{{"#", "#", "#", "#"}};
    const Ref<Node> group = pen.scene->add();
    group->set_position({200, 30});
    group->set_rotation(Angle::from_degrees(180));
    group->set_scale(2);
    const Ref<Node> inside = pen.agent({}, eastwards(), group.get());
    pen.ticks(10);
    EXPECT_TRUE(is_near(inside->world_position(), {180, 30}, 0.01f));
    pen.ticks(100);
    EXPECT_TRUE(is_near(inside->world_position(), {32, 30}, 0.1f));

    const Ref<Node> outside = pen.agent({200, 30}, {.steering = steer::seek(inside), .max_speed = 200});
    const Ref<Node> on_screen = pen.agent({-50, 30}, eastwards(), &pen.scene->hud());
    pen.ticks(80);
    EXPECT_NEAR(distance(outside->position(), inside->world_position()), 24, 3);
    EXPECT_TRUE(is_near(on_screen->position(), {30, 30}, 0.01f));  // past the wall, and on top of the other
}

TEST(Agent, TheGameMayPlaceKnockAndEndIt) {
    Pen pen;
    const Ref<Node> first = pen.agent({0, 100}, eastwards());
    const Ref<Node> node = pen.agent({}, {.acceleration = 600});
    const Agent agent = agent_of(*node);
    pen.ticks(1);
    first->remove();
    node->set_position({50, 0});
    agent.knock({0, 300});
    pen.ticks(40);
    EXPECT_TRUE(is_near(node->position(), {50, 72.5}, 0.1f));
    EXPECT_EQ(agent.heading(), (Vec2{1, 0}));

    set_agent(*node, eastwards());
    agent.set_max_speed(120);
    pen.ticks(5);
    EXPECT_EQ(agent.options().max_speed, 120);
    remove_agent(*node);
    pen.ticks(5);
    EXPECT_TRUE(is_near(node->position(), {60, 72.5}, 0.1f));
    EXPECT_FALSE(agent.is_active());
    EXPECT_FALSE(agent_of(*pen.scene->add()).is_active());  // in the slot of the first
}

TEST(Agent, ItsHitboxMakesContactsAndHandlersMayRemoveIt) {
    Pen pen{{"....#", "....#", "....#", "....#"}};
    const Ref<Node> lasting = pen.agent({20, 16}, eastwards());
    const Ref<Node> doomed = pen.agent({0, 48}, eastwards());
    pen.actor({30, 48}, {4, 4}, {.category = tile_kinds::bricks});
    for (const Ref<Node>& node : pen.agents) {
        node->set_hitbox({.shape = Shape::circle(8)});
    }
    int begins = 0;
    lasting->on_contact(tile_kinds::ground, [&](Node&) { ++begins; });
    pen.scene->on_contact(tile_kinds::actors, tile_kinds::bricks, [](Node& agent, Node&) { agent.remove(); });
    pen.ticks(100);
    EXPECT_FALSE(doomed);
    EXPECT_EQ(begins, 1);
    EXPECT_EQ(pen.scene->query().touching(*lasting).size(), 1u);
}

TEST(Agent, ItMeetsTheWallsOfLevelsAsTheyAreLoaded) {
    const ScratchFolder files;
    Image{20, 20}.save_png(files.path("rock.png"));
    for (const char* name : {"r0.tmx", "r1.tmx", "r2.tmx", "r3.tmx"}) {
        files.write(name, R"(<map width="5" height="3" tilewidth="20" tileheight="20"><tileset firstgid="1"
            tilewidth="20" tileheight="20"><tile id="0" type="rock"><image source="rock.png"/></tile></tileset>
            <layer name="ground"><data encoding="csv">0,0,0,0,0, 0,0,1,0,0, 0,0,1,0,0</data></layer></map>)");
    }
    files.write("row.world", R"json({"patterns": [{"regexp": "r(\\d+)()", "multiplierX": 100, "multiplierY": 60,
                                                   "offsetY": -60}]})json");
    TestGame game{{.size = {100, 50}}};
    const auto world = game.scene->add<TileWorld>(files.path("row.world"), TileWorldOptions{.margin = 10});
    world->set_collision({{.class_name = "rock", .category = tile_kinds::ground}});
    const NavGrid nav{*world, {.costs = {{"rock", impassable}}}};
    const Ref<Sprite> straight = game.box({310, 20});
    const Ref<Sprite> clever = game.box({310, 20});
    const Ref<Sprite> goal = game.box({390, 20});
    set_agent(*straight, {.steering = steer::seek(goal), .radius = 5, .max_speed = 120, .flocks = {}});
    set_agent(*clever, {.steering = steer::seek(goal, nav), .radius = 5, .max_speed = 120});
    game.ticks(1);
    ASSERT_FALSE(world->map("r3"));
    game.scene->camera().teleport({350, 30});
    game.ticks(120);
    ASSERT_FALSE(world->map("r0"));
    EXPECT_TRUE(is_near(straight->position(), {335, 20}, 0.1f));
    EXPECT_TRUE(is_near(clever->position(), goal->position(), 0.1f));
}

TEST(Agent, TheHashAndTheDumpShowWhatIsNotSeenYet) {
    Pen pen;
    const Agent agent = agent_of(*pen.agent({}, {}));
    const std::uint64_t before = pen.app.state_hash();
    agent.knock({123, 0});
    EXPECT_NE(pen.app.state_hash(), before);
    EXPECT_THAT(pen.app.dump(), ::testing::ContainsRegex(R"(drive\W*123)"));
}

TEST(Agent, ARunReplays) {
    struct Herd : Scene {
        Herd() {
            every(Seconds{0.05}, [this] {
                const Ref<Node> node = add();
                set_agent(*node, {.steering = steer::wander() + steer::seek({9, 9})});
                node->after(rng().uniform(Seconds{0}, Seconds{1}), [node] { node->remove(); });
            });
        }
    };
    const ScratchFolder files;
    const auto run = [](const AppOptions& options, bool draws) {
        App app{TestGame::headless(options)};
        app.start<Herd>();
        for (int tick = 0; tick < 90; ++tick) {
            app.tick();
            if (draws && tick % 30 == 0) app.render();
        }
        return app.state_hash();
    };
    const std::uint64_t recorded = run({.size = {20, 20}, .record = files.path("run")}, false);
    EXPECT_EQ(run({.size = {20, 20}, .replay = files.path("run")}, true), recorded);
}

}  // namespace
}  // namespace puck::testing
