#pragma once

#include "lantern/common.hpp"

#include <functional>

namespace lantern {

/// Lets a hero who stands near its parent talk to it, open it or light it.
class Usable : public Node {
public:
    Usable(Phrase what, float radius, std::function<void(Node& hero)> on_use)
        : verb{std::move(what)}, use{std::move(on_use)} {
        set_hitbox({.shape = Shape::circle(radius), .category = usables});
    }

    Phrase verb;
    std::function<void(Node& hero)> use;
};

}  // namespace lantern
