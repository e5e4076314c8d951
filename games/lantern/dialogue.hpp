#pragma once

#include "lantern/script.hpp"

namespace lantern {

/// The box in which a line is typed out beside its speaker's portrait.
class Dialogue : public ui::Panel {
public:
    Dialogue();

    void on_update(Seconds dt) override;

    void show(const Line& line);
    /// Completes the line, or if it is complete closes the box.
    void advance();

private:
    Ref<Sprite> portrait_;
    Ref<Label> name_;
    Ref<Label> text_;
    Ref<Sprite> more_;
};

}  // namespace lantern
