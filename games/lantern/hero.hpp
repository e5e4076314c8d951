#pragma once

#include "lantern/fire.hpp"
#include "lantern/progress.hpp"
#include "lantern/walker.hpp"

namespace lantern {

/// Wren, or for the second player her brother Ash, who is parked while she goes alone.
class Hero : public Walker {
public:
    Hero(Adventure& game, int player, const Figure& figure);

    void on_update(Seconds dt) override;

    int player() const { return player_; }
    int health() const;
    bool is_standing() const { return health_ > 0; }
    Figure figure() const { return {name(), position(), health()}; }
    Ref<Lantern> lantern() const { return lantern_; }

    /// Also brings a fallen hero back.
    void heal(int hearts);
    // These use up an item, if there is one and it is of use.
    void drink();
    void throw_firepot();

private:
    bool was_pressed(const char* control) const;
    bool is_down(const char* control) const;
    void walk(Seconds dt);
    void use_hands();
    void hurt();
    void fall();

    Adventure& game_;
    int player_;
    int health_;
    Ref<Lantern> lantern_;
    Ref<Label> prompt_;
    Ref<Sprite> pointer_;
    Vec2 dash_;
};

}  // namespace lantern
