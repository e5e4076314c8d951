#pragma once

#include "tanks/common.hpp"

namespace tanks {

/// All that a tank can be told. Players, enemy drivers and posted commands steer with nothing else.
struct Order {
    /// With none, it stands still.
    std::optional<Direction> drive{};
    bool fire = false;

    friend bool operator==(const Order&, const Order&) = default;
};

/// The nearest of the four ways.
Direction direction_of(Vec2 way);

void bind_controls(Input& input, int players);

/// Orders from a player's keys, pad or on-screen controls. Of two keys that are held, the later one steers.
class Controls {
public:
    Order read(const Input& input, int player);

private:
    Vec2 last_stick_;
    Direction way_ = Direction::up;
};

struct PostedOrder {
    int player = 0;
    Order order{};
};

/// Reads the payload of a "tank" command: any of `1`, `2`, `up`, `down`, `left`, `right`, `stop` and `fire`, as in
/// `input.command_sender().post("tank", "2 left fire")`. None if it has another word.
std::optional<PostedOrder> read_posted_order(const std::string& payload);

}  // namespace tanks
