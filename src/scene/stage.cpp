#include "scene/stage.hpp"

#include "platform/system.hpp"
#include "scene/bodies.hpp"

namespace puck::detail {
namespace {

constexpr std::int64_t ticks_between_look_sweeps = 512;

/// Adds the time since its last lap to a phase. Without times to add to, it does not read the clock.
class PhaseClock {
public:
    explicit PhaseClock(PhaseTimes* times) : times_{times}, last_{times ? platform::monotonic_time() : Seconds{}} {}

    void lap(Seconds PhaseTimes::* phase) {
        if (times_ == nullptr) return;
        const Seconds now = platform::monotonic_time();
        times_->*phase += now - std::exchange(last_, now);
    }

private:
    PhaseTimes* times_;
    Seconds last_;
};

}  // namespace

void Stage::begin_tick() {
    end_freshness();
    contacts.begin_tick();
    nodes.remember_poses();
    last_tick_ = services.ticks + 1;
}

void Stage::run_tick(Seconds dt, PhaseTimes* times) {
    const auto call = [this](void (Scene::*hook)()) {
        if (nodes.rate[root_slot] != 0) (scene().*hook)();
    };
    PhaseClock clock{times};
    looks.surfaces.advance(dt.count() * nodes.rate[root_slot]);

    updaters.for_each([&](const Schedule::Entry& entry) {
        const float rate = nodes.rate[entry.slot];
        if (rate != 0) node(entry.slot).on_update(dt * rate);
    });
    timers.advance(dt.count());
    clock.lap(&PhaseTimes::update);

    actions.advance(dt.count());
    call(&Scene::on_actions_done);
    clock.lap(&PhaseTimes::actions);

    nodes.integrate(static_cast<float>(dt.count()));
    if (bodies_) bodies_->step(dt);
    step_parts(simulators, dt, false);
    clock.lap(&PhaseTimes::physics);

    contacts.step();
    actions.make_removals();
    if (bodies_) bodies_->report_breaks();
    call(&Scene::on_physics_done);
    clock.lap(&PhaseTimes::contacts);

    step_parts(late_updaters, dt, true);
    offscreen.step();
    call(&Scene::on_tick_done);
    clock.lap(&PhaseTimes::update);
}

void Stage::end_tick() {
    // A scene that stood still must forget its last motion, or it would ask for frames for ever.
    if (last_tick_ != services.ticks + 1) {
        contacts.begin_tick();
        nodes.remember_poses();
    }
    end_freshness();
    destroy_removed();
    if (services.ticks % ticks_between_look_sweeps == 0) {
        looks.sweep();
        router.tidy();
        input_filters.tidy();
    }
}

void Stage::settle() {
    step_parts(late_updaters, {}, true);
}

void Stage::step_parts(Schedule& schedule, Seconds dt, bool also_paused) {
    schedule.for_each([&](const Schedule::Entry& entry) {
        const float rate = nodes.rate[entry.slot];
        if (rate != 0 || (also_paused && !nodes.record[entry.slot].parked)) entry.part->step(dt * rate);
    });
}

void Stage::draw(gfx::Renderer& renderer, Vec2 output, float blend) {
    painter.draw(renderer, output, last_tick_ == services.ticks ? blend : 1);
}

void Stage::jump(Slot slot, std::uint16_t parts) {
    if (parts & change::position) nodes.before.position[slot] = nodes.now.position[slot];
    if (parts & change::rotation) nodes.before.rotation[slot] = nodes.now.rotation[slot];
    if (parts & change::scale) nodes.before.scale[slot] = nodes.now.scale[slot];
    nodes.touch(slot, 0);
    contacts.note_jump(slot);
    if (bodies_) bodies_->note_jump(slot);
    if (NodeExtras* extras = nodes.record[slot].extras.get()) ++extras->jumps;
}

std::uint32_t Stage::count_jumps(Slot slot) {
    std::uint32_t total = 0;
    for (; slot != no_slot; slot = nodes.parent_of(slot)) {
        total += nodes.extras(slot).jumps;
    }
    return total;
}

Bodies& Stage::bodies() {
    if (!bodies_) bodies_ = std::make_unique<Bodies>(*this, nodes);
    return *bodies_;
}

void Stage::make_fresh(Slot slot) {
    if (nodes.record[slot].fresh) return;
    nodes.record[slot].fresh = true;
    fresh_.push_back(slot);
}

void Stage::end_freshness() {
    for (const Slot slot : fresh_) {
        nodes.record[slot].fresh = false;
    }
    clear_and_trim(fresh_);
}

}  // namespace puck::detail
