#pragma once

#include "tanks/driver.hpp"

namespace tanks {

/// One stage: destroy every enemy before they destroy the base, or the last of the players' tanks.
class Battle : public Scene {
public:
    enum class State { fighting, won, lost };

    static constexpr int full_base_health = 4;

    explicit Battle(const Campaign& campaign = {});

    void on_update(Seconds dt) override;
    /// A "tank" command steers a player's tank until the next one, or until that player touches the controls.
    void on_command(const Command& command) override;

    State state() const { return state_; }
    Campaign campaign() const { return campaign_; }
    Battlefield& field() const { return *field_; }
    /// False while the player has no tank.
    Ref<Tank> player(int index) const { return intelligence_.players.at(index); }
    const std::vector<Ref<Tank>>& enemies() const { return enemies_; }
    /// Those in the field, and those still to come.
    int enemies_left() const { return static_cast<int>(reserves_.size() + enemies_.size()) + arriving_; }
    Vec2 base_position() const { return base_->position(); }
    int base_health() const { return base_health_; }

    Ref<Tank> add_enemy(const TankModel& model, Vec2 position);

private:
    void watch_contacts();
    void steer_players();
    void aim_camera(Seconds dt);
    void send_enemy();
    void send_player(int index);
    /// Shows where a tank is about to appear, and calls `arrive` once nothing stands there.
    void open_gate(Vec2 position, Color color, std::function<void()> arrive);

    void hit_wall(Shell& shell, Vec2 point);
    void hit_tank(Shell& shell, Tank& tank);
    void hit_base(Shell& shell);
    void lose_player(int index);
    void lose_enemy(Tank& tank);
    void take_medal(Tank& tank, Node& medal);
    void add_score(int points, Vec2 position);
    void burst(Vec2 position, const EmitterOptions& effect, std::string_view sound);
    void finish(State outcome);

    Campaign campaign_;
    State state_ = State::fighting;
    Ref<Battlefield> field_ = add<Battlefield>(campaign_.stage);
    Intelligence intelligence_{*field_};
    Ref<Sprite> base_ = field_->units().add<Sprite>("base");
    int base_health_ = full_base_health;
    /// What the camera follows.
    Ref<Node> focus_ = add();

    std::array<Controls, most_players> controls_{};
    std::array<Order, most_players> posted_{};
    std::vector<Ref<Tank>> enemies_;
    /// The next to come is the last.
    std::vector<TankModel> reserves_;
    int arriving_ = 0;
    std::size_t sent_ = 0;
};

}  // namespace tanks
