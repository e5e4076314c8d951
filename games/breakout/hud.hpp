#pragma once

#include "breakout/arena.hpp"

namespace breakout {

/// The score, level and lives above the arena, and the announcements within it.
class Hud : public Node {
public:
    Hud();

    void show_score(int score, int multiplier);
    void show_lives(int lives);
    void show_level(const std::string& name);
    void show_serve_hint(bool shown);
    void announce(const std::string& text);

private:
    Ref<Label> score_;
    Ref<Label> multiplier_;
    Ref<Label> level_;
    Ref<Label> hint_;
    Ref<Label> announcement_;
    std::vector<Ref<Sprite>> hearts_;
};

}  // namespace breakout
