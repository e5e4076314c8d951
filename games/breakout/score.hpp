// What the player has won, and has left to lose.
#pragma once

#include <algorithm>

namespace breakout {

constexpr int first_lives = 3;
constexpr int most_lives = 5;
constexpr const char* best_score_key = "best";

/// Bricks are worth more the longer that the ball stays away from the paddle.
class Score {
public:
    /// Returns what the brick was worth.
    int add_brick() {
        const int worth = 10 * multiplier();
        points_ += worth;
        ++streak_;
        return worth;
    }

    void add_bonus(int bonus) { points_ += bonus; }
    void end_streak() { streak_ = 0; }

    int points() const { return points_; }
    int streak() const { return streak_; }
    int multiplier() const { return std::min(1 + streak_ / 2, 8); }

private:
    int points_ = 0;
    int streak_ = 0;
};

}  // namespace breakout
