#include "breakout/bot.hpp"
#include "breakout/screens.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"

#include <algorithm>
#include <cmath>

namespace breakout {
namespace {

AppOptions headless_options() {
    return {
        .size = screen_size, .assets = puck::testing::in_source("games/breakout/assets"), .headless = true, .seed = 7};
}

/// A game of one level, just served.
struct Rally {
    explicit Rally(std::vector<std::string> rows) : game{app.start<Game>(std::vector<Level>{{"Test", rows}})} {
        app.input().tap(Key::space);
        app.tick();
        ball = game->balls().front();
    }

    void shoot(Vec2 from, Vec2 heading, float pace = 400) {
        ball->teleport(from);
        ball->launch(heading, pace);
    }

    void drop_on_paddle(Power power) {
        game->add<PowerUp>(power, game->paddle().position() + Vec2{0, 30});
        app.advance(500ms);
    }

    App app{headless_options()};
    Ref<Game> game;
    Ref<Ball> ball;
};

std::vector<std::string> corner_brick() {
    return {"3............"};
}

std::vector<std::string> steel_cage() {
    return {"1............", "#############", "#...........#", "#...........#", "#############"};
}

constexpr Vec2 inside_cage{400, 422};

TEST(Breakout, MouseKeysAndPadMoveThePaddle) {
    Rally rally{corner_brick()};
    const auto paddle_x = [&] { return rally.game->paddle().position().x; };
    rally.app.input().pointer_move({-500, 300});
    rally.app.tick();
    ASSERT_EQ(paddle_x(), arena::left + Paddle::normal_width / 2) << "it follows the mouse as far as the wall";

    rally.app.input().press(Key::right);
    rally.app.advance(500ms);
    rally.app.input().release(Key::right);
    ASSERT_GT(paddle_x(), 350) << "a key moves it";

    rally.app.input().move_axis(PadAxis::left_x, -1);
    rally.app.advance(500ms);
    ASSERT_LT(paddle_x(), 200) << "a stick moves it";
}

TEST(Breakout, ThePaddleSteersTheBall) {
    float last_heading_x = -1;
    for (float offset : {-50.0f, -25.0f, 0.0f, 25.0f, 50.0f}) {
        Rally rally{corner_brick()};
        rally.shoot({arena::middle + offset, 100}, {0, -1});
        rally.app.advance(200ms);
        ASSERT_GT(rally.ball->heading().y, 0) << "the ball goes back up";
        ASSERT_GT(rally.ball->heading().x, last_heading_x + 0.1f)
            << "further right on the paddle sends it further right";
        ASSERT_GT(rally.ball->pace(), 400) << "it speeds up";
        last_heading_x = rally.ball->heading().x;
    }
}

TEST(Breakout, AToughBrickTakesThreeHits) {
    Rally rally{corner_brick()};
    const Ref<Brick> brick = rally.game->find<Brick>();
    for (int hit = 0; hit < 3; ++hit) {
        ASSERT_TRUE(brick && brick->hits_left() == 3 - hit) << "each hit takes one off";
        rally.shoot(brick->position() - Vec2{0, 40}, {0, 1});
        rally.app.advance(200ms);
    }
    ASSERT_TRUE(!brick && rally.game->points() > 0) << "the third breaks it, and scores";
}

TEST(Breakout, NoSpeedGetsABallOutOfACage) {
    for (float pace : {400.0f, 5'000.0f, 50'000.0f}) {
        Rally rally{steel_cage()};
        rally.shoot(inside_cage, {0.6f, 0.8f}, pace);
        for (int tick = 0; tick < 300; ++tick) {
            const Vec2 before = rally.ball->position();
            rally.app.tick();
            ASSERT_TRUE((Rect{{87.9, 403.9}, {712.1, 442.1}}.contains(rally.ball->position()))) << "it stays inside";
            ASSERT_NE(rally.ball->position(), before) << "it never sticks";
            ASSERT_GT(std::abs(rally.ball->heading().y), 0.29f) << "it never goes level";
        }
    }
}

TEST(Breakout, AnUprightLoopIsBroken) {
    Rally rally{steel_cage()};
    rally.shoot(inside_cage, {0, 1});
    rally.app.advance(3s);
    ASSERT_GT(std::abs(rally.ball->position().x - inside_cage.x), 5) << "it has left its line";
}

TEST(Breakout, PowerUpsWorkAndWearOff) {
    Rally rally{steel_cage()};
    rally.shoot(inside_cage, {0.6f, 0.8f});
    rally.drop_on_paddle(Power::multi_ball);
    ASSERT_EQ(rally.game->balls().size(), 3u) << "one ball becomes three";
    rally.drop_on_paddle(Power::wide_paddle);
    ASSERT_EQ(rally.game->paddle().width(), Paddle::wide_width) << "the paddle is wide";
    rally.app.advance(15s);
    ASSERT_EQ(rally.game->paddle().width(), Paddle::normal_width) << "and later narrow again";

    rally.shoot({100, 20}, {0, -1});
    rally.app.advance(1s);
    ASSERT_TRUE(rally.game->balls().size() == 2 && rally.game->lives() == first_lives) << "a spare ball costs no life";
}

TEST(Breakout, AMissedBallCostsALife) {
    Rally rally{corner_brick()};
    rally.shoot({100, 100}, {0, -1});
    rally.app.advance(2s);
    ASSERT_EQ(rally.game->lives(), first_lives - 1) << "a life is lost";
    ASSERT_EQ(rally.game->phase(), Game::Phase::serving) << "the next ball is ready";
}

TEST(Breakout, PauseStopsTheBall) {
    Rally rally{corner_brick()};
    rally.app.input().tap(Key::escape);
    rally.app.tick();
    const Vec2 place = rally.ball->position();
    rally.app.advance(1s);
    ASSERT_EQ(rally.ball->position(), place) << "it stands still";
    rally.app.input().tap(Key::escape);
    rally.app.advance(200ms);
    ASSERT_NE(rally.ball->position(), place) << "it goes on";
}

TEST(Breakout, OnlyABetterScoreIsSaved) {
    for (int best : {5, 99'999}) {
        Rally rally{{"1............"}};
        rally.app.store().set(best_score_key, best);
        rally.shoot({52, 440}, {0, 1});
        rally.app.advance(1s);
        ASSERT_EQ(rally.app.store().get(best_score_key, 0), std::max(best, 510)) << "the best is the larger of the two";
    }
}

TEST(Breakout, QuittingToTheTitleShowsTheNewBest) {
    Rally rally{{"11..........."}};
    rally.shoot({52, 440}, {0, 1});
    rally.app.advance(200ms);
    for (Key key : {Key::escape, Key::up, Key::enter}) {
        rally.app.input().tap(key);
        rally.app.advance(1s);
    }
    const auto labels = rally.app.director().scene()->find_all<Label>();
    ASSERT_TRUE(std::ranges::any_of(labels, [](auto label) { return label->text() == "BEST  10"; }))
        << "the title has it";
}

TEST(Breakout, ABrokenBrickIsHeard) {
    Rally rally{{"11..........."}};
    rally.game->audio().set_muted(AudioBus::music, true);
    rally.shoot({52, 440}, {0, 1}, 0);
    rally.app.advance(1s);  // the sound of the serve dies away
    rally.app.capture_sound();
    rally.shoot({52, 440}, {0, 1});
    rally.app.advance(300ms);
    const float peak = std::ranges::max(rally.app.take_sound());
    ASSERT_TRUE(peak > 0.05f && peak < 1) << "it is loud enough, and does not clip";
}

TEST(Breakout, AFireballBurnsThroughBricksButNotSteel) {
    Rally rally{{"#...........1", "3............", "2............"}};
    rally.ball->ignite_for(5s);
    rally.shoot({52, 380}, {0, 1});
    rally.app.advance(300ms);
    EXPECT_EQ(rally.game->find_all<Brick>().size(), 2u);
    EXPECT_LT(rally.ball->heading().y, 0);
}

TEST(Breakout, APaddleThatJumpsOnToTheBallSavesIt) {
    for (const float x : {30.0f, 200.0f}) {
        Rally rally{corner_brick()};
        rally.shoot({x, arena::paddle_y + 10}, {0, -1}, 200);
        rally.app.tick();
        rally.app.input().pointer_move({x, 0});
        rally.app.advance(100ms);
        EXPECT_GT(rally.ball->heading().y, 0) << x;
        EXPECT_GT(rally.ball->position().x, arena::left) << x;
    }
}

TEST(Breakout, TheBotPausesAndClearsALevel) {
    App app{headless_options()};
    app.start<TitleScreen>();
    Bot bot;
    bool has_paused = false;
    Ref<Game> game;
    while (app.ticks() < 7200 && !(game && game->level_number() == 2)) {
        bot(app);
        app.tick();
        has_paused |= static_cast<bool>(app.director().scene().as<PauseScreen>());
        game = app.director().scene().as<Game>();
    }
    EXPECT_TRUE(has_paused);
    ASSERT_TRUE(game);
    EXPECT_EQ(game->level_number(), 2);
    EXPECT_GT(app.store().get(best_score_key, 0), 1000);
}

TEST(Breakout, TheLastBrickWinsAndTheLastLifeLoses) {
    const auto shows = [](App& app, std::string_view text) {
        const auto labels = app.director().scene()->find_all<Label>();
        return std::ranges::any_of(labels, [&](const Ref<Label>& label) { return label->text() == text; });
    };
    Rally won{{"1............"}};
    won.shoot({52, 440}, {0, 1});
    won.app.advance(3s);
    EXPECT_TRUE(shows(won.app, "YOU WIN"));

    Rally lost{corner_brick()};
    for (int life = 0; life < first_lives; ++life) {
        lost.app.input().tap(Key::space);
        lost.app.tick();
        lost.ball = lost.game->balls().front();
        lost.shoot({100, 20}, {0, -1});
        lost.app.advance(1.2s);
    }
    EXPECT_TRUE(shows(lost.app, "GAME OVER"));
}

}  // namespace
}  // namespace breakout
