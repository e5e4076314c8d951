#pragma once

// A small game, and a headless App that keeps its history as a developer's build does.

#include "inspector/timeline.hpp"

#include <puck/puck.hpp>

namespace puck::testing {

struct Hero : Sprite {
    Hero() : Sprite{colors::red, Vec2{60, 60}} {
        set_name("hero");
        set_position({400, 300});
        set_hitbox({.category = Category{1}});
    }

    void on_update(Seconds dt) override {
        const ProfileSpan span{"walking"};
        if (input().is_down(Key::right)) set_position(position() + Vec2{tune("speed", 60.0f), 0} * dt);
    }

    void on_inspect(Inspection& show) override {
        show("health", health);
        show("is hurt", health < 3);
    }

    int health = 3;
};

/// Coins fall at random, and the hero collects them.
struct Coins : Scene {
    Coins() {
        every(100ms, [this] {
            const Ref<Sprite> coin = add<Sprite>(colors::yellow, Vec2{10, 10});
            coin->set_position({rng().uniform(350, 450), 600});
            coin->set_hitbox({.category = Category{2}});
            coin->run(act::sequence(act::move_by({0, -620}, 500ms), act::remove()));
        });
        on_contact(Category{1}, Category{2}, [this](Node&, Node& coin) {
            coin.remove();
            set_tag(tag() + hero->health);
        });
    }

    Ref<Hero> hero = add<Hero>();
};

template <class Game = Coins>
struct RewoundGame {
    /// Only passes the ticks on.
    struct Observer final : app::Inspector {
        explicit Observer(inspector::Timeline& given) : timeline{&given} {}

        bool is_shown() const override { return false; }
        void begin_frame() override {}
        Vec2 take_events(std::vector<input::Event>& /*events*/) override { return {}; }
        void draw(gfx::Renderer& /*renderer*/) override {}
        void on_tick() override { timeline->observe(); }
        void on_error(const std::exception& /*error*/) override {}
        std::string save_run(const std::string& /*path*/) override { return {}; }

        inspector::Timeline* timeline;
    };

    explicit RewoundGame(AppOptions options = {.headless = true}, bool is_resumed = false)
        : app{std::move(options), {.keeps_history = true, .is_resumed = is_resumed}} {
        detail::RunLoop::state(app).inspector = std::make_unique<Observer>(timeline);
        app.start<Game>();
    }

    Game& scene() { return *app.director().scene().template as<Game>(); }

    /// Notes the hash after each tick.
    void play(int ticks) {
        for (int done = 0; done < ticks; ++done) {
            app.tick();
            hashes[app.ticks()] = app.state_hash();
        }
    }

    void go_to(std::int64_t tick) {
        timeline.seek(tick);
        while (timeline.goal()) {
            timeline.seek_on(1ms);
        }
    }

    App app;
    inspector::Timeline timeline{app, [](App& again) { again.start<Game>(); }};
    std::map<std::int64_t, std::uint64_t> hashes;
};

/// The hash at the end of a recording.
template <class Game = Coins>
std::uint64_t replayed_hash(const std::string& path, const std::string& assets = {}) {
    App app{{.assets = assets, .headless = true, .replay = path}};
    app.start<Game>();
    app.run();
    return app.state_hash();
}

}  // namespace puck::testing
