// Random calls from inside random callbacks.

#include "support/game.hpp"

#include <puck/puck.hpp>

#include <vector>

namespace puck::testing {
namespace {

constexpr Category meddlers{0};
constexpr Vec2 meddling_size{64, 64};

void meddle(Node& self);

struct Meddler : Sprite {
    Meddler() : Sprite{Color{0.5, 0.5, 0.5}, Vec2{12, 12}} {
        set_tint(Color{rng().uniform(0.0, 1.0), rng().uniform(0.0, 1.0), 1.0});
        set_position({rng().uniform(0.0f, 40.0f), rng().uniform(0.0f, 40.0f)});
        set_hitbox({.category = meddlers});
        meddle(*this);
    }
    ~Meddler() override { meddle(*this); }

    void on_update(Seconds) override { meddle(*this); }
    void on_pointer_down(const Pointer&) override { meddle(*this); }
    void on_pointer_cancel(const Pointer&) override { meddle(*this); }
};

struct MeddledScene : Scene {
    MeddledScene() {
        set_overlay(rng().bits() % 2 == 0);
        set_ignores_pause(true);
        on_contact(meddlers, meddlers, [](Node& a, Node&) { meddle(a); });
        on_contact_end(meddlers, meddlers, [](Node&, Node& b) { meddle(b); });
        every(50ms, [this] {
            if (find_all<Node>().size() < 30) add<Meddler>();
        });
    }

    void on_start() override { meddle(*this); }
    void on_suspend() override { meddle(*this); }
    void on_resume() override { meddle(*this); }
    void on_stop() override { meddle(*this); }
    void on_physics_done() override { meddle(*this); }
    void on_pointer_up(const Pointer&) override {
        set_paused(false);
        set_active(true);
    }
};

void change_scene(Director& director, std::uint64_t choice) {
    const Transition fade = choice % 2 == 0 ? transition::fade(50ms).with_outgoing_running() : Transition{};
    if (choice % 3 == 0) director.present_with<MeddledScene>(fade);
    if (choice % 3 == 1) director.push_with<MeddledScene>(fade);
    if (choice % 3 == 2) director.pop_to_root_with(fade);
}

void meddle(Node& self) {
    Rng& rng = self.rng();
    if (rng.bits() % 3 != 0) return;
    const std::vector<Ref<Node>> all = self.scene().find_all<Node>();
    const auto pick = [&]() -> Node& {
        const std::uint64_t index = rng.bits() % (all.size() + 4);
        return index < all.size() ? *all[index] : self;
    };
    Node& node = pick();
    Node& other = pick();
    const bool is_scene = &node == &self.scene();
    const bool seldom = rng.bits() % 4 == 0;
    const Vec2 point{rng.uniform(0.0f, 30.0f), rng.uniform(0.0f, 30.0f)};
    const auto again = [&node] { meddle(node); };

    const std::vector<std::function<void()>> calls{
        [&] { all.size() < 40 ? void(node.add<Meddler>()) : void(); },
        [&] { seldom && !is_scene ? node.remove() : void(); },
        [&] { node.contains(other) ? void() : node.set_parent(other); },
        [&] { node.set_active(!seldom); },
        [&] { node.set_paused(seldom); },
        [&] { node.set_hidden(seldom); },
        [&] { node.set_y_sorted(seldom); },
        [&] { node.set_speed(point.x / 15 + 0.2f); },
        [&] { node.set_z(seldom ? point.x : 0); },
        [&] { node.set_position(point); },
        [&] { node.teleport(point); },
        [&] { node.set_velocity(point - Vec2{15, 15}); },
        [&] { node.after(Seconds{point.x / 200}, again); },
        [&] { node.run(act::sequence(act::move_to(point, 0.1s), act::call(again)), "move", again); },
        [&] { node.run(act::group(act::blink(2, 0.1s), act::rotate_by(1_rad, 0.2s))); },
        [&] { node.stop_all_actions(); },
        [&] { is_scene ? void() : node.set_body({.shape = Shape::circle(5), .category = meddlers}); },
        [&] { is_scene ? void() : node.set_hitbox({.category = meddlers, .precise = true}); },
        [&] { node.set_tag(static_cast<int>(self.scene().nodes_at(point).size())); },
        [&] { rng.bits() % 30 == 0 ? change_scene(self.director(), rng.bits()) : void(); },
    };
    calls[rng.bits() % calls.size()]();
}

void play_one_tick(App& app) {
    if (app.ticks() % 5 == 0) app.input().tap({app.ticks() % 64, app.ticks() * 7 % 64});
    app.tick();
}

}  // namespace

TEST(Meddling, GivesOneGameAndOnePictureHoweverOftenItIsDrawn) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        App drawn{{.size = meddling_size, .headless = true, .seed = seed}};
        App unseen{{.size = meddling_size, .headless = true, .seed = seed}};
        drawn.start<MeddledScene>();
        unseen.start<MeddledScene>();
        for (int tick = 1; tick <= 240; ++tick) {
            play_one_tick(drawn);
            play_one_tick(unseen);
            drawn.render();
            ASSERT_EQ(drawn.state_hash(), unseen.state_hash()) << "seed " << seed << ", tick " << tick;
            if (tick % 80 != 0) continue;
            ASSERT_TRUE(drawn.screenshot() == unseen.screenshot()) << "seed " << seed << ", tick " << tick;
        }
    }
}

}  // namespace puck::testing
