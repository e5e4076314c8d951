#pragma once

#include "lantern/firelight.hpp"

namespace lantern {

/// Once kindled, it catches slowly while a hero stays in its ring, and the horde comes to put it out.
class Beacon : public Sprite {
public:
    static constexpr float ring_radius = 104;

    Beacon(Adventure& game, const MapObject& spot);

    void on_update(Seconds dt) override;

    bool is_tended() const;

private:
    void blaze();

    Adventure& game_;
    int number_;
    Ref<Sprite> flame_;
    Ref<Firelight> light_;
    Ref<Node> ring_;
    Ref<Node> usable_;
};

}  // namespace lantern
