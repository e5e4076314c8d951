#pragma once

// What the tests of hitboxes share.

#include "support/game.hpp"

#include <string>
#include <vector>

namespace puck::testing {

inline constexpr Category heroes{0};
inline constexpr Category enemies{1};
inline constexpr Category bullets{2};

using Words = std::vector<std::string>;

struct HitboxGame : TestGame {
    using TestGame::TestGame;

    /// A named sprite, 10 points square.
    Ref<Sprite> thing(const std::string& name, Vec2 position, const HitboxOptions& hitbox) const {
        const Ref<Sprite> sprite = box(position);
        sprite->set_name(name);
        sprite->set_hitbox(hitbox);
        return sprite;
    }

    /// A handler that notes its calls as "<what> <first> <second>".
    auto noting(const std::string& what) {
        return [this, what](Node& a, Node& b) { heard.push_back(what + " " + a.name() + " " + b.name()); };
    }

    void listen(Mask a, Mask b) {
        scene->on_contact(a, b, noting("begin"));
        scene->on_contact_end(a, b, noting("end"));
    }

    /// What is noted in the next ticks.
    Words hear(int count = 1) {
        ticks(count);
        return std::exchange(heard, {});
    }

    Words heard;
};

inline Words names_of(const std::vector<Ref<Node>>& nodes) {
    Words names;
    for (const Ref<Node>& node : nodes) {
        names.push_back(node->name());
    }
    return names;
}

}  // namespace puck::testing
