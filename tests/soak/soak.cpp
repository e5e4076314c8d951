#include "soak/soak.hpp"

#include "core/format.hpp"
#include "gfx/renderer.hpp"
#include "soak/gauges.hpp"
#include "soak/meddler.hpp"
#include "support/scratch_folder.hpp"
#include "tree/stage.hpp"

#include <algorithm>

namespace puck::testing {
namespace {

constexpr std::int64_t longest_short_run = 5000;
constexpr std::int64_t ticks_between_readings = 100;
// Drawing in software costs as much as dozens of ticks. So frames are small, and come in bursts, which still use what
// the renderer keeps from one frame to the next. The periods are prime, to fall on every phase of a game's timers.
constexpr float drawn_pixel_ratio = 0.25f;
constexpr std::int64_t ticks_between_bursts = 199;
constexpr std::int64_t ticks_between_bursts_in_a_transition = 13;
constexpr int frames_in_a_burst = 3;

/// Follows one App's scenes and gauges.
class Observer {
public:
    Observer(std::int64_t planned_ticks, bool draws) : planned_ticks_{planned_ticks}, draws_{draws} {}

    void look_at(App& app) {
        longest_scene = std::max(longest_scene, app.ticks() - scene_start_);
        // In a transition two scenes are alive.
        if (app.director().is_changing()) return;
        const bool is_new_scene = app.director().scene() != scene_;
        if (is_new_scene) {
            scene_changes += scene_start_ > 0 ? 1 : 0;
            scene_ = app.director().scene();
            scene_start_ = app.ticks();
        }
        if (!is_new_scene && app.ticks() < next_reading_) return;
        next_reading_ = app.ticks() + ticks_between_readings;
        trend.add(static_cast<double>(app.ticks()) / static_cast<double>(planned_ticks_),
                  Readings::of_app(app, draws_));
    }

    Trend trend;
    int scene_changes = 0;
    std::int64_t longest_scene = 0;

private:
    std::int64_t planned_ticks_;
    bool draws_;
    Ref<Scene> scene_;
    std::int64_t scene_start_ = 0;
    std::int64_t next_reading_ = 0;
};

struct Ending {
    std::int64_t ticks = 0;
    std::uint64_t hash = 0;

    friend bool operator==(const Ending&, const Ending&) = default;
};

class Soak {
public:
    explicit Soak(const SoakPlan& plan) : plan_{plan} {}

    SoakReport report_of(void (Soak::*runs)()) {
        try {
            (this->*runs)();
        } catch (const Error& error) {
            note(error.what());
        }
        if (scene_changes_ == 0) report_.faults.emplace_back("the scene never changed");
        report_.summary.insert(0, format_text("ticks {}, seeds {}, scene changes {}, frames {}", ticks_played_,
                                              run_count_, scene_changes_, frames_));
        return report_;
    }

    void long_run() {
        const std::int64_t ticks = plan_.ticks;
        Observer bare{ticks, false};
        Observer drawn{ticks, true};
        play_and_replay(ticks, false, bare, drawn);
        if (ticks_played_ < ticks) note("the bot left the game");
        if (bare.longest_scene > plan_.longest_scene_ticks) {
            note(format_text("the bot was stuck in one scene for {} ticks", bare.longest_scene));
        }
        report_.summary += format_text(", longest scene {}", bare.longest_scene);
        if (ticks < 3 * plan_.warm_up_ticks) return;
        judge("in the long run", bare.trend);
        judge("drawn and heard", drawn.trend);
    }

    void short_runs() {
        seed_ = 1;  // the long run's
        const std::int64_t ticks = std::clamp<std::int64_t>(plan_.ticks / 3, 1, longest_short_run);
        Trend between_apps;
        // A meddled run can end early, at a menu's "Quit".
        while (ticks_played_ < plan_.ticks) {
            const std::int64_t first_tick = ticks_played_;
            Observer bare{ticks, false};
            Observer drawn{ticks, true};
            play_and_replay(std::min(ticks, plan_.ticks - first_tick), run_count_ % 2 != 0, bare, drawn);
            const double middle = static_cast<double>(first_tick + ticks_played_) / 2;
            between_apps.add(middle / static_cast<double>(plan_.ticks), Readings::of_process());
        }
        judge("between Apps", between_apps);
    }

private:
    void play_and_replay(std::int64_t ticks, bool meddles, Observer& bare, Observer& drawn) {
        ++seed_;
        ++run_count_;
        const Ending recorded = play(ticks, meddles);
        ticks_played_ += recorded.ticks;
        if (replay(bare) != recorded) note("the replay ended differently");
        scene_changes_ += bare.scene_changes;
        if (replay_drawn_and_heard(drawn) != recorded) note("the drawn replay ended differently");
    }

    Ending play(std::int64_t ticks, bool meddles) const {
        AppOptions options = plan_.options;
        options.headless = true;
        options.autoplay = true;
        options.seed = seed_;
        options.max_ticks = ticks;
        options.record = tape_;
        options.hash_every_tick = true;
        App app{options};
        plan_.start(app);
        Meddler meddler{seed_, options.size};
        while (app.is_running()) {
            if (meddles) meddler(app);
            app.tick();
        }
        return {app.ticks(), app.state_hash()};
    }

    /// An App that replays checks the hash of every tick.
    AppOptions replay_options() const {
        AppOptions options = plan_.options;
        options.headless = true;
        options.replay = tape_;
        options.pixel_ratio = drawn_pixel_ratio;
        return options;
    }

    /// The replays are measured rather than the bot's run, in which the process makes what it makes only once, such
    /// as the picture of its first explosion. This one is recorded again, so that recording is measured too.
    Ending replay(Observer& observer) const {
        AppOptions options = replay_options();
        options.record = folder_.path("again.replay");
        App app{options};
        plan_.start(app);
        while (app.is_running()) {
            app.tick();
            observer.look_at(app);
        }
        return {app.ticks(), app.state_hash()};
    }

    Ending replay_drawn_and_heard(Observer& observer) {
        App app{replay_options()};
        app.capture_sound();
        plan_.start(app);
        while (app.is_running()) {
            const bool is_changing = app.director().is_changing();
            if (app.ticks() % (is_changing ? ticks_between_bursts_in_a_transition : ticks_between_bursts) == 0) {
                // Of this length, frames fall between ticks, and some have no tick before them.
                for (int frame = 0; frame < frames_in_a_burst; ++frame, ++frames_) {
                    app.frame(0.7 * app.director().tick_duration());
                    // Or the driver would queue as many frames as the machine's load makes it, and keep the memory.
                    detail::stage_of(*app.director().scene()).services.renderer().finish();
                }
            } else {
                app.tick();
            }
            app.take_sound();
            observer.look_at(app);
        }
        return {app.ticks(), app.state_hash()};
    }

    void judge(const char* when, const Trend& trend) {
        report_.summary += format_text("\n  {}: the C++ heap grew by {} bytes, and the whole heap by {} to {} KiB",
                                       when, trend.growth(Gauge::cpp_heap), trend.growth(Gauge::whole_heap),
                                       trend.floor(Gauge::whole_heap) >> 10);
        for (const std::string& leak : trend.leaks()) {
            note(format_text("{}, {}", when, leak));
        }
    }

    void note(const std::string& fault) { report_.faults.push_back(format_text("seed {}: {}", seed_, fault)); }

    const SoakPlan& plan_;
    ScratchFolder folder_;
    std::string tape_ = folder_.path("soak.replay");
    SoakReport report_;
    std::uint64_t seed_ = 0;
    std::int64_t ticks_played_ = 0;
    std::int64_t frames_ = 0;
    int run_count_ = 0;
    int scene_changes_ = 0;
};

}  // namespace

SoakReport soak_one_app(const SoakPlan& plan) {
    return Soak{plan}.report_of(&Soak::long_run);
}

SoakReport soak_many_apps(const SoakPlan& plan) {
    return Soak{plan}.report_of(&Soak::short_runs);
}

}  // namespace puck::testing
