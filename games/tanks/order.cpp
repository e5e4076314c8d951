#include "tanks/order.hpp"

#include <cmath>
#include <map>
#include <sstream>

namespace tanks {

Direction direction_of(Vec2 way) {
    if (std::abs(way.x) > std::abs(way.y)) return way.x > 0 ? Direction::right : Direction::left;
    return way.y > 0 ? Direction::up : Direction::down;
}

void bind_controls(Input& input, int players) {
    const std::array<Binding, most_players> keys{Binding::wasd(), Binding::arrows()};
    const std::array<Binding, most_players> triggers{Key::space, Key::enter};
    for (int player = 0; player < players; ++player) {
        std::vector<Binding> drive{keys[player], Binding::dpad(), PadStick::left};
        std::vector<Binding> fire{triggers[player], PadButton::south, PadAxis::right_trigger};
        if (players == 1) {
            drive.push_back(keys[1]);
            fire.push_back(triggers[1]);
        }
        input.bind("drive", drive, player);
        input.bind("fire", fire, player);
        input.bind("pause", {Key::escape, Key::p, PadButton::start}, player);
    }
    input.assign_pad(1, players - 1);
}

Order Controls::read(const Input& input, int player) {
    const Vec2 stick = input.vector("drive", player);
    if (std::abs(stick.x) != std::abs(stick.y)) {
        way_ = direction_of(stick);
    } else if (stick != last_stick_ && stick != Vec2{}) {
        way_ = direction_of(stick - last_stick_);
    }
    last_stick_ = stick;

    Order order{.fire = input.is_down("fire", player) || input.was_pressed("fire", player)};
    if (length(stick) > 0.3f) order.drive = way_;
    return order;
}

std::optional<PostedOrder> read_posted_order(const std::string& payload) {
    const std::map<std::string, std::optional<Direction>> ways{{"up", Direction::up},
                                                               {"down", Direction::down},
                                                               {"left", Direction::left},
                                                               {"right", Direction::right},
                                                               {"stop", std::nullopt}};
    PostedOrder posted;
    std::istringstream words{payload};
    for (std::string word; words >> word;) {
        if (ways.contains(word)) {
            posted.order.drive = ways.at(word);
        } else if (word == "fire") {
            posted.order.fire = true;
        } else if (word == "1" || word == "2") {
            posted.player = word == "1" ? 0 : 1;
        } else {
            return std::nullopt;
        }
    }
    return posted;
}

}  // namespace tanks
