#pragma once

#include "skyraid/common.hpp"

#include <functional>

namespace skyraid {

/// The score, the lives, the boss's health and the pause button.
class Hud : public Node {
public:
    explicit Hud(std::function<void()> pause);

    void show_score(int score);
    void show_lives(int lives);
    /// From 0 to 1. The bar appears with the first call.
    void show_boss_health(float share);
    /// Large, for a moment.
    void announce(std::string_view text, Color color, std::string_view note = {});
    void flash(Color color);

private:
    Ref<Label> score_;
    Ref<ui::Row> lives_;
    Ref<ui::ProgressBar> boss_health_;
};

}  // namespace skyraid
