#pragma once

#include "lantern/foe.hpp"

#include <array>

namespace lantern {

/// Sends foes out of the dark: a few on the road, and thousands against a beacon.
class Horde : public Node {
public:
    explicit Horde(Adventure& game);

    void on_update(Seconds dt) override;

    /// With no health, it has as much as its kind has by now.
    void spawn(const Figure& figure);
    std::vector<Ref<Foe>> foes() const;
    /// A wave of light, which no foe outlives.
    void burn_outwards_from(Vec2 center);

private:
    float foes_per_second() const;
    std::string choose_kind();
    void spawn_out_of_sight();
    void forget_stragglers();

    Adventure& game_;
    NavGrid paths_;
    std::array<Breed, 4> breeds_;
    /// Foes that are due, as a tick's share is a fraction.
    float due_ = 0;
    /// How many more there may be, as last counted.
    int room_ = 0;
};

}  // namespace lantern
