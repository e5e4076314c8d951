#pragma once

#include "lantern/common.hpp"

namespace lantern {

/// What the players share: embers, the task in hand, and the touch controls.
class Hud : public Node {
public:
    explicit Hud(Adventure& game);

    void on_update(Seconds dt) override;

    /// A line that shows for a few seconds.
    void tell(const Phrase& news);
    void announce(const Phrase& region);

private:
    void add_touch_controls();
    Phrase task() const;

    Adventure& game_;
    Ref<Node> status_ = add();
    Ref<ui::ProgressBar> embers_;
    Ref<ui::ProgressBar> ordeal_;
    Ref<Label> task_;
    Ref<Label> news_;
    Ref<Label> region_;
};

}  // namespace lantern
