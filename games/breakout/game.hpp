#pragma once

#include "breakout/ball.hpp"
#include "breakout/brick.hpp"
#include "breakout/hud.hpp"
#include "breakout/levels.hpp"
#include "breakout/paddle.hpp"
#include "breakout/power_up.hpp"
#include "breakout/score.hpp"

namespace breakout {

/// The rules: one game, from the first serve to the last brick or life.
class Game : public Scene {
public:
    enum class Phase { serving, playing, waiting };

    explicit Game(std::vector<Level> levels = standard_levels());

    void on_update(Seconds dt) override;
    void on_pointer_down(const Pointer& pointer) override;
    void on_pointer_move(const Pointer& pointer) override;
    void on_suspend() override;
    void on_stop() override;

    Ref<Ball> add_ball(Vec2 place);

    Phase phase() const { return phase_; }
    int points() const { return score_.points(); }
    int lives() const { return lives_; }
    int level_number() const { return static_cast<int>(level_index_) + 1; }
    const Paddle& paddle() const { return *paddle_; }
    const std::vector<Ref<Ball>>& balls() const { return balls_; }

private:
    void start_level();
    void prepare_serve();
    void serve();
    Vec2 serving_place() const;

    void handle_hit(Ball& ball, Node& other, Vec2 point);
    void hit_brick(Ball& ball, Brick& brick, Vec2 point);
    void collect(PowerUp& capsule);
    void split_balls();

    void drop_fallen_balls();
    void lose_life();
    void complete_level();
    void end_rally();
    void finish(bool won);
    void save_best();

    std::vector<Level> levels_;
    std::size_t level_index_ = 0;
    Phase phase_ = Phase::waiting;
    Score score_;
    int lives_ = first_lives;
    int bricks_left_ = 0;
    int best_before_ = store().get(best_score_key, 0);

    Ref<Node> bricks_;
    Ref<Paddle> paddle_ = add<Paddle>();
    Ref<Hud> hud_ = hud().add<Hud>();
    std::vector<Ref<Ball>> balls_;
};

}  // namespace breakout
