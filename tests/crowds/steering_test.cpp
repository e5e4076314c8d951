#include "crowds/pen.hpp"

namespace puck::testing {
namespace {

std::vector<std::string> steering_maze() {
    return {"##########",  //
            "#...#....#",  //
            "#...#.##.#",  //
            "#...#..#.#",  //
            "#......#.#",  //
            "##########"};
}

NavGrid grid_round_ground(const Pen& pen) {
    return NavGrid{*pen.map, {.costs = {{"ground", impassable}}, .diagonals = true}};
}

TEST(Steering, SeekGoesAtFullSpeedAndStopsWithoutGoingTooFar) {
    for (const float acceleration : {100.0f, 600.0f, 1e9f}) {
        Pen pen;
        const Ref<Node> node = pen.agent({}, {.steering = steer::seek({200, 0}), .acceleration = acceleration});
        pen.ticks(60);
        EXPECT_TRUE(is_near(agent_of(*node).velocity(), {60, 0}, 0.01f));
        EXPECT_FALSE(agent_of(*node).has_arrived());
        for (int tick = 0; tick < 500; ++tick) {
            pen.ticks(1);
            ASSERT_LE(node->position().x, 200.01f) << acceleration;
        }
        EXPECT_TRUE(is_near(node->position(), {200, 0}, 0.1f));
        EXPECT_TRUE(agent_of(*node).has_arrived());
    }
}

TEST(Steering, TheNearestNodeThatCountsIsSought) {
    Pen pen;
    const Ref<Sprite> left = pen.box({-50, 0});
    const Ref<Node> right = pen.scene->add();
    right->set_position({80, 0});
    const Agent agent = agent_of(*pen.agent({}, {.steering = steer::seek({left, right}), .acceleration = 1e6}));
    pen.ticks(1);
    EXPECT_TRUE(is_near(agent.heading(), {-1, 0}));
    left->set_active(false);
    pen.ticks(1);
    EXPECT_TRUE(is_near(agent.heading(), {1, 0}));
    right->remove();
    pen.ticks(1);
    EXPECT_EQ(agent.velocity(), Vec2{});
    EXPECT_TRUE(is_near(agent.heading(), {1, 0}));
}

TEST(Steering, ArriveSlowsDownAndKeepsItsDistance) {
    Pen pen;
    const Ref<Node> node = pen.agent({}, {.steering = steer::arrive({0, 130}, 30, 40)});
    while (node->position().y < 80) {
        pen.ticks(1);
    }
    EXPECT_NEAR(agent_of(*node).velocity().y, 30, 1.5);
    pen.ticks(300);
    EXPECT_TRUE(is_near(node->position(), {0, 100}, 0.1f));
}

TEST(Steering, FleeEndsAtItsDistanceAndWishesAreWeighed) {
    Pen pen;
    const Ref<Node> timid = pen.agent({10, 0}, {.steering = steer::flee({0, 0}, 80)});
    const Ref<Node> torn = pen.agent({-200, 0}, {.steering = steer::seek({0, 0}) + steer::flee({0, 0}, 80) * 2});
    pen.ticks(400);
    EXPECT_TRUE(is_near(timid->position(), {80, 0}, 0.1f));
    EXPECT_TRUE(is_near(torn->position(), {-70, 0}, 0.1f));  // where half of the fear is left
}

TEST(Steering, WanderersTurnGentlyAndEachGoesItsOwnWay) {
    Pen pen;
    const AgentOptions options{.steering = steer::wander(Angle::from_degrees(120)), .flocks = {}, .turns = true};
    pen.fill({}, 12, options);
    pen.ticks(20);
    const Ref<Node> one = pen.agents[0];
    float turned = 0;
    for (int tick = 0; tick < 200; ++tick) {
        const Angle before = one->rotation();
        pen.ticks(1);
        const float turn = std::abs(wrapped(one->rotation() - before).degrees());
        ASSERT_LE(turn, 2.01f);
        ASSERT_TRUE(is_near(agent_of(*one).velocity(), unit_vector(one->rotation()) * 60, 0.1f));
        turned += turn;
    }
    EXPECT_GT(turned, 20);
    EXPECT_GT(pen.least_distance(), 1);
}

TEST(Steering, APathIsFollowedToItsEndOrRoundAndRound) {
    Pen pen;
    const Steering route = steer::follow(Path::polyline({{0, 0}, {100, 0}, {100, 100}}));
    const Ref<Node> walker = pen.agent({90, 90}, {.steering = route, .radius = 4, .max_speed = 120});
    const Ref<Node> guard = pen.agent({550, 0}, {.steering = steer::follow(Path::circle(50, {500, 0})), .radius = 4});
    float from_corner = 1e9f;
    float turned = 0;
    for (int tick = 0; tick < 640; ++tick) {
        const Vec2 before = guard->position() - Vec2{500, 0};
        agent_of(*walker).set_steering(route);  // which keeps its place
        pen.ticks(1);
        const Vec2 after = guard->position() - Vec2{500, 0};
        ASSERT_NEAR(length(after), 50, 4);
        turned += wrapped(angle_of(after) - angle_of(before)).degrees();
        from_corner = std::min(from_corner, distance(walker->position(), {100, 0}));
    }
    EXPECT_GT(turned, 700);
    EXPECT_LT(from_corner, 8);
    EXPECT_TRUE(is_near(walker->position(), {100, 100}, 0.1f));
    EXPECT_TRUE(agent_of(*walker).has_arrived());
}

TEST(Steering, APathOfNoLengthIsArrivedAt) {
    Pen pen;
    const Ref<Node> walker = pen.agent({0, 0}, {.steering = steer::follow(Path::polyline({{40, 0}, {40, 0}}))});
    pen.ticks(120);
    EXPECT_TRUE(is_near(walker->position(), {40, 0}, 0.1f));
    EXPECT_TRUE(agent_of(*walker).has_arrived());
}

TEST(Steering, AFlowFieldIsFollowedAsItChangesAndAfterItHasGone) {
    Pen pen{steering_maze()};
    pen.map->set_position({1000, -300});
    const Ref<Node> node = pen.agent(pen.map->to_world(pen.map->cell_center({1, 1})), {.radius = 6, .max_speed = 120});
    {
        FlowField flow{grid_round_ground(pen), {{8, 4}}};
        agent_of(*node).set_steering(steer::follow(flow));
        pen.ticks(200);
        EXPECT_TRUE(is_near(node->position(), pen.map->to_world(pen.map->cell_center({8, 4})), 0.1f));
        flow.set_goal({1, 4});
    }
    pen.ticks(200);
    EXPECT_TRUE(is_near(node->position(), pen.map->to_world(pen.map->cell_center({1, 4})), 0.1f));
    EXPECT_TRUE(agent_of(*node).has_arrived());
    pen.map->remove();
    pen.ticks(30);
    EXPECT_EQ(agent_of(*node).velocity(), Vec2{});
}

TEST(Steering, OverAGridItSeeksWhatIsCheapestToReach) {
    Pen pen{steering_maze()};
    const Ref<Sprite> behind_wall = pen.box(pen.map->cell_center({5, 1}));
    const Ref<Sprite> in_room = pen.box(pen.map->cell_center({1, 4}) + Vec2{1, 1});
    const Steering chase = steer::seek({behind_wall, in_room}, grid_round_ground(pen));
    const Ref<Node> node = pen.agent(pen.map->cell_center({3, 1}), {.steering = chase, .radius = 6, .max_speed = 120});
    pen.ticks(100);
    EXPECT_TRUE(is_near(node->position(), in_room->position(), 0.1f));
    in_room->remove();
    behind_wall->set_position(pen.map->cell_center({8, 4}));
    pen.ticks(200);
    EXPECT_TRUE(is_near(node->position(), behind_wall->position(), 0.1f));
}

TEST(Steering, BadValuesAreRefused) {
    Pen pen;
    Node& node = *pen.scene->add();
    EXPECT_TRUE(throws([&] { set_agent(node, {.radius = 0}); }, "set_agent: the radius"));
    EXPECT_TRUE(throws([&] { set_agent(node, {.weight = impassable}); }, "set_agent: the weight"));
    EXPECT_TRUE(throws([&] { set_agent(*pen.scene); }, "a scene cannot move"));
    EXPECT_TRUE(throws([&] { agent_of(node).knock({}); }, "Agent::knock: the node has been removed, or is no agent"));
    EXPECT_TRUE(throws([] { steer::seek({impassable, 0}); }, "steer::seek: the point"));
    EXPECT_TRUE(throws([] { steer::flee({0, 0}, -1); }, "steer::flee: the distance"));
    EXPECT_TRUE(throws([] { return steer::wander() * -1; }, "Steering: the weight"));
}

TEST(Steering, ASumThatIsDoubledWithoutEndIsRefused) {
    const auto grow = [] {
        Steering sum = steer::wander();
        for (int round = 0; round < 40; ++round) {
            sum = sum + sum;
        }
    };
    EXPECT_TRUE(throws(grow, "Steering: it would be a sum of more than"));
}

}  // namespace
}  // namespace puck::testing
