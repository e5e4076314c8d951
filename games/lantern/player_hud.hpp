#pragma once

#include "lantern/common.hpp"

namespace lantern {

/// What one player sees in their own view: hearts, tonics, and at first their keys.
class PlayerHud : public Node {
public:
    PlayerHud(Adventure& game, int player);

    void on_update(Seconds dt) override;

private:
    void show_hearts();
    Phrase hint() const;

    Adventure& game_;
    int player_;
    Ref<ui::Row> hearts_;
    Ref<Label> level_;
    Ref<Label> tonics_;
    Ref<Label> hint_;
    int shown_health_ = -1;
};

}  // namespace lantern
