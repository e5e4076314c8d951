#pragma once

#include "lantern/common.hpp"

namespace lantern {

class Title : public Scene {
public:
    Title();

private:
    void add_picture();
    void add_menu();
};

/// Plays one tick with a gamepad, for `--autoplay`.
void play_as_bot(App& app);

AppOptions options();

}  // namespace lantern
