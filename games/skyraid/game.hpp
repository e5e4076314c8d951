#pragma once

#include "skyraid/boss.hpp"
#include "skyraid/hud.hpp"
#include "skyraid/mission.hpp"
#include "skyraid/plane.hpp"

namespace skyraid {

class Pickup : public Sprite {
public:
    Pickup(Gift gift, Vec2 position);

    Gift gift() const { return gift_; }

private:
    Gift gift_;
};

/// One flight, from the first wave to the boss.
class Game : public Scene {
public:
    explicit Game(const Mission& mission = full_mission());

    void on_update(Seconds dt) override;
    void on_actions_done() override;
    void on_pointer_move(const Pointer& pointer) override;
    void on_focus_change(bool focused) override;

    int score() const { return score_; }
    /// False once it has been shot down.
    Ref<Plane> plane() const { return plane_; }
    Ref<Boss> boss() const { return boss_; }
    Bullets& bullets() const { return *bullets_; }
    EnemyPool& pool() const { return *pool_; }

private:
    void schedule(const Mission& mission);
    void watch_contacts();
    void pause();
    void call_boss();

    void strike(Target& target, int damage);
    void destroy(Enemy& enemy);
    void win();
    /// Returns whether it cost a life.
    bool hurt_plane();
    void collect(Pickup& pickup);
    void set_off_nova();

    void add_effect(const EmitterOptions& effect, Vec2 position);
    void add_score(int points, Vec2 position);
    void float_text(const std::string& text, Vec2 position, Color color);
    void shake(float strength, Seconds duration);

    Ref<Plane> plane_ = add<Plane>();
    Ref<Bullets> bullets_ = add<Bullets>();
    Ref<EnemyPool> pool_ = add<EnemyPool>(bullets_, plane_);
    Ref<Boss> boss_;
    Ref<Hud> hud_;
    Voice boom_;
    int score_ = 0;
    bool is_over_ = false;
};

}  // namespace skyraid
