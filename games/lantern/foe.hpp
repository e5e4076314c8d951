#pragma once

#include "lantern/progress.hpp"

namespace lantern {

/// What fire can hurt, and what hurts a hero by its touch.
class Enemy : public Sprite {
public:
    /// `knock` is the velocity that the blow gives to the lightest.
    void hurt(int damage, Vec2 knock);
    int health() const { return health_; }

protected:
    Enemy(Adventure& game, int health) : game_{game}, health_{health} {}

    virtual void stagger(Vec2 knock) = 0;
    virtual void die() = 0;

    Adventure& game_;

private:
    int health_;
};

/// What all foes of a kind share.
struct Breed {
    std::string name;
    int health;
    float speed;
    float radius;
    float weight;
    Clips clips{};
    Texture eyes{};
    Steering steering{};
};

/// One of the horde.
class Foe : public Enemy {
public:
    Foe(Adventure& game, const Breed& breed, Vec2 place, int health);

    Figure figure() const { return {breed_.name, position(), health()}; }
    void die() override;

private:
    void stagger(Vec2 knock) override;
    void drop_loot();

    const Breed& breed_;
};

/// A slow shot at the heroes, which a swing can burn.
class Spore : public Sprite {
public:
    Spore(Vec2 place, Vec2 flight);
};

}  // namespace lantern
