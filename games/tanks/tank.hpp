#pragma once

#include "tanks/order.hpp"

namespace tanks {

struct TankModel {
    /// Of its pictures, and in a map's list of enemies.
    std::string_view name{};
    bool is_enemy = true;
    /// In points a second.
    float speed = 60;
    float shell_speed = 200;
    Seconds reload = 1.4s;
    int armor = 1;
    int score = 100;
};

TankModel player_model(int player, int medals);
/// Throws Error for a name that is not "gunner", "scout" or "heavy".
TankModel enemy_model(std::string_view name);

class Shell : public Sprite {
public:
    Shell(Vec2 position, Direction direction, const TankModel& gun);

    Direction direction() const { return direction_of(velocity()); }
};

class Tank : public Sprite {
public:
    Tank(const TankModel& model, Vec2 position, Direction facing);

    /// Holds until the next one.
    void obey(const Order& order) { order_ = order; }
    void on_update(Seconds dt) override;
    void on_inspect(Inspection& show) override;

    TankModel model() const { return model_; }
    void set_model(const TankModel& model) { model_ = model; }
    Direction facing() const { return facing_; }
    /// Whether it tried to drive in the last tick, and could not.
    bool is_blocked() const { return is_blocked_; }
    bool is_loaded() const { return reloading_ <= 0s; }

    void shield(Seconds duration);
    /// Returns whether that destroys it.
    bool take_hit();

private:
    void drive(Direction way, Seconds dt);
    void fire();

    TankModel model_;
    std::array<Texture, 2> treads_;
    Order order_;
    Direction facing_;
    Seconds reloading_{};
    float odometer_ = 0;
    int hits_ = 0;
    bool is_blocked_ = false;
    Ref<Sprite> shield_;
};

}  // namespace tanks
