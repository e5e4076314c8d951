#include "director/tick.hpp"

#include "contacts/contacts.hpp"
#include "director/missed_releases.hpp"
#include "drawing/painter.hpp"
#include "nodes/camera_view.hpp"
#include "nodes/offscreen.hpp"
#include "platform/span_listener.hpp"
#include "platform/system.hpp"
#include "runner/action_runner.hpp"
#include "tree/jolts.hpp"

#include <utility>

namespace puck::detail {
namespace {

/// Adds the time since its last lap to a phase. Without times to add to, it does not read the clock.
class PhaseClock {
public:
    explicit PhaseClock(PhaseTimes* times) : times_{times}, last_{times ? platform::monotonic_time() : Seconds{}} {}

    void lap(Seconds PhaseTimes::* phase, const char* name) {
        if (times_ == nullptr) return;
        const Seconds now = platform::monotonic_time();
        if (listener_ != nullptr) listener_->on_span(name, last_, now, /*is_phase=*/true);
        times_->*phase += now - std::exchange(last_, now);
    }

private:
    PhaseTimes* times_;
    Seconds last_;
    platform::SpanListener* listener_ = platform::span_listener();
};

void update_nodes(Stage& stage, Seconds dt) {
    auto& missed = stage.system<MissedReleases>();
    const auto update_each = [&](const auto& update) {
        stage.updaters.for_each([&](const Schedule::Entry& entry) {
            const float rate = stage.nodes.rate[entry.slot];
            // The branch, which is predicted, lets the game's sums start before the rate has been loaded.
            if (rate == 1) [[likely]] {
                update(*entry.node, dt);
            } else if (rate != 0) {
                update(*entry.node, dt * rate);
            } else {
                missed.skip(entry.slot);
            }
        });
    };
    missed.begin_tick();
    if (missed.are_any_owed()) {
        update_each([&](Node& node, Seconds own) { missed.update(node, own); });
    } else {
        update_each([](Node& node, Seconds own) { node.on_update(own); });
    }
}

void step_parts(Stage& stage, Schedule& parts, Seconds dt) {
    parts.for_each([&](const Schedule::Entry& entry) {
        const float rate = stage.nodes.rate[entry.slot];
        if (rate != 0) entry.part->step(dt * rate);
    });
}

void step_late_updaters(Stage& stage, Seconds dt) {
    stage.late_updaters.for_each([&](const Schedule::Entry& entry) {
        if (!stage.nodes.record[entry.slot].parked) entry.part->step(dt * stage.nodes.rate[entry.slot]);
    });
}

void call_hook(Stage& stage, void (Scene::*hook)()) {
    if (stage.nodes.rate[root_slot] != 0) stage.system<MissedReleases>().call_scene(hook);
}

}  // namespace

void begin_tick(Stage& stage) {
    stage.system<Contacts>().begin_tick();
    stage.begin_tick();
}

void run_tick(Stage& stage, Seconds dt, PhaseTimes* times) {
    auto& actions = stage.system<ActionRunner>();
    auto& contacts = stage.system<Contacts>();
    PhaseClock clock{times};
    stage.system<Looks>().surfaces.advance(dt.count() * stage.nodes.rate[root_slot]);

    update_nodes(stage, dt);
    stage.timers.advance(dt.count());
    clock.lap(&PhaseTimes::update, "update");

    actions.advance(dt.count());
    step_parts(stage, stage.animators, dt);
    call_hook(stage, &Scene::on_actions_done);
    clock.lap(&PhaseTimes::actions, "actions");

    stage.nodes.integrate(static_cast<float>(dt.count()));
    if (contacts.dynamics != nullptr) contacts.dynamics->step(dt);
    if (contacts.step_crowd) contacts.step_crowd(dt);
    step_parts(stage, stage.simulators, dt);
    clock.lap(&PhaseTimes::physics, "physics");

    contacts.step();
    actions.make_removals();
    if (contacts.dynamics != nullptr) contacts.dynamics->report_breaks();
    call_hook(stage, &Scene::on_physics_done);
    clock.lap(&PhaseTimes::contacts, "contacts");

    step_late_updaters(stage, dt);
    stage.system<Offscreen>().step();
    call_hook(stage, &Scene::on_tick_done);
    clock.lap(&PhaseTimes::update, "update");
}

void end_tick(Stage& stage) {
    if (!stage.runs_in_this_tick()) {
        stage.system<Contacts>().begin_tick();
        stage.system<ActionRunner>().advance(0);
    }
    stage.end_tick();
    stage.system<Looks>().sweep(stage.services.ticks);
}

void settle(Stage& stage) {
    step_late_updaters(stage, {});
}

void draw_scene(Stage& stage, gfx::Renderer& renderer, Vec2 output, float blend) {
    const float moment = stage.ran_in_last_tick() ? blend : 1;
    const ShownJolts jolted{stage, moment};
    View whole = camera_view(stage, stage.screen.camera.get(), {{}, output}, moment);
    std::vector<View>& views = stage.system<DrawnViews>().views;
    views.clear();
    if (!stage.screen.is_split()) {
        views.push_back(whole);
        stage.system<Painter>().draw(renderer, whole);
        return;
    }
    stage.screen.for_each_view([&](const Node* camera) {
        views.push_back(camera == stage.screen.camera.get() ? whole : camera_view(stage, camera, {{}, output}, moment));
    });
    whole.area = stage.screen.shown_part_of(output);
    stage.system<Painter>().draw(renderer, whole, views);
}

}  // namespace puck::detail
