#pragma once

#include "skyraid/enemies.hpp"

namespace skyraid {

/// It changes its attack each time that it has lost a third of its health.
class Boss : public Target {
public:
    static constexpr int full_health = 900;

    Boss(Ref<Bullets> bullets, Ref<Node> quarry);
    void on_update(Seconds dt) override;

    /// Stops fighting, and sinks towards the sea.
    void go_down(Seconds duration);

private:
    void begin_phase(int phase);
    /// Each of these three is one phase's endless attack.
    Action barrage();
    Action curtains();
    Action storm();
    void fire_turrets(int count);
    void fire_ring();
    void fire_curtain();
    void fire_braids();

    Ref<Bullets> bullets_;
    Ref<Node> quarry_;
    /// -1 while it arrives.
    int phase_ = -1;
    /// Turns a little with each volley.
    Angle aim_{};
    int volleys_ = 0;
};

}  // namespace skyraid
