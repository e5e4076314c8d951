#include "director/scene_stack.hpp"

#include "core/scoped_value.hpp"
#include "director/input_router.hpp"
#include "director/missed_releases.hpp"
#include "director/stack_link.hpp"
#include "drawing/looks.hpp"
#include "input/access.hpp"
#include "nodes/music.hpp"
#include "nodes/voices.hpp"

#include <puck/assets/languages.hpp>

#include <algorithm>
#include <ranges>

namespace puck::detail {

SceneStack::SceneStack(Services& services) : services_{&services} {
    services.director = &director_;
}

template <class Call>
void SceneStack::attempt(const Call& call) {
    try {
        call();
    } catch (...) {
        if (!first_error_) first_error_ = std::current_exception();
    }
}

void SceneStack::rethrow() {
    if (first_error_) std::rethrow_exception(std::exchange(first_error_, nullptr));
}

template <class Visit>
void SceneStack::for_each_stage(const Visit& visit) {
    for (const std::unique_ptr<Stage>& stage : stages_) {
        visit(*stage);
    }
    if (!running_) return;
    for (const std::unique_ptr<Stage>& stage : running_->ended) {
        visit(*stage);
    }
}

template <class Setting>
void SceneStack::change_window(Setting& setting, const Setting& value) {
    if (std::exchange(setting, value) == value) return;
    for (const std::unique_ptr<Stage>& stage : stages_) {
        stage->screen.on_window_change();
        if (stage.get() != top()) settle(*stage);
    }
}

bool SceneStack::request(Change change) {
    if (!takes_requests()) return false;
    pending_ = std::move(change);
    return true;
}

void SceneStack::start(const SceneFactory& factory) {
    clear();
    apply({.factory = factory});
    rethrow();
}

void SceneStack::clear() {
    const ScopedValue refuse_requests{is_leaving_, true};
    if (running_) end_transition();
    pending_.reset();
    while (!stages_.empty()) {
        attempt([this] { top()->system<InputRouter>().cancel_presses(); });
        attempt([this] { top()->scene().on_stop(); });
        const std::unique_ptr<Stage> stage = std::move(stages_.back());
        stages_.pop_back();
    }
    rethrow();
}

// From the top down, as a scene may hold references into those below.
void SceneStack::destroy_scenes(std::vector<std::unique_ptr<Stage>>& stages) {
    const ScopedValue refuse_requests{is_leaving_, true};
    while (!stages.empty()) {
        stages.pop_back();
    }
}

void SceneStack::set_time_scale(float scale) {
    time_scale_ = scale;
    services_->time_scale = scale * slowest_;
}

void SceneStack::slow_down(float factor, double seconds) {
    if (is_leaving_) return;  // it would slow the next scene
    auto same = std::ranges::find(slow_motions_, factor, &SlowMotion::factor);
    if (same == slow_motions_.end()) same = slow_motions_.insert(same, {factor, 0});
    same->seconds_left = std::max(same->seconds_left, seconds);
}

void SceneStack::tick(std::span<const input::Event> events, PhaseTimes* times) {
    std::erase_if(slow_motions_, [](const SlowMotion& slow) { return slow.seconds_left <= time_tolerance; });
    slowest_ = 1;
    for (SlowMotion& slow : slow_motions_) {
        slowest_ = std::min(slowest_, slow.factor);
        slow.seconds_left -= services_->tick_duration.count();
    }
    set_time_scale(time_scale_);
    const Seconds dt{services_->tick_seconds()};
    const bool top_runs = top() != nullptr && (!running_ || running_->transition.runs_incoming());
    const bool was_changing = is_changing();
    if (top_runs) begin_tick(*top());
    for (const input::Event& event : events) {
        attempt([&] { deliver(event); });  // the rest may hold the end of a press
    }
    rethrow();
    InputAccess::apply_virtual_controls(*services_->input);

    if (running_ && running_->transition.runs_outgoing()) {
        const ScopedValue refuse_requests{is_leaving_, true};
        begin_tick(*running_->outgoing);
        run_tick(*running_->outgoing, dt, times);
    }
    if (top_runs) run_tick(*top(), dt, times);
    if (!is_changing()) top()->system<InputRouter>().follow_drags();
    settle_restyled();
    for_each_stage(end_tick);

    if (running_) {
        running_->elapsed += services_->tick_duration.count();
        if (running_->elapsed >= running_->transition.duration().count() - time_tolerance) end_transition();
    }
    // What has been pressed in the tick that asks for a change is taken to be what asked.
    if (pending_ && !was_changing) InputAccess::consume_recent(*services_->input, 1);
    if (pending_ && !running_) apply(*std::exchange(pending_, std::nullopt));

    Music::choose(*services_, stages_,
                  running_ ? running_->transition.duration() - Seconds{running_->elapsed} : Seconds{});
    // Both sides of a transition are heard, though they stand still.
    for_each_stage([this](Stage& stage) {
        stage.system<Voices>().update(&stage != top() && !(running_ && &stage == running_->outgoing));
    });
    ++services_->ticks;
    rethrow();
}

// A covered scene may show behind an overlay.
void SceneStack::settle_restyled() {
    const std::string language = services_->languages->current();
    bool is_stale = std::exchange(language_, language) != language;
    for (const std::unique_ptr<Stage>& stage : stages_) {
        auto* link = stage->find_system<StackLink>();
        if (link != nullptr && std::exchange(link->is_restyled, false)) is_stale = true;
        if (is_stale && stage.get() != top()) settle(*stage);
    }
}

void SceneStack::deliver(const input::Event& event) {
    if (const auto* resized = std::get_if<input::ViewResize>(&event)) {
        resize(resized->size);
    } else if (const auto* screen = std::get_if<input::FullScreenChange>(&event)) {
        change_window(services_->window.full_screen, screen->full_screen);
    } else if (const auto* pacing = std::get_if<input::VsyncChange>(&event)) {
        change_window(services_->window.vsync, pacing->vsync);
    } else if (const auto* insets = std::get_if<input::SafeInsets>(&event)) {
        change_window(services_->window.safe_insets, *insets);
    } else if (top() == nullptr || std::holds_alternative<input::LoadProgress>(event) ||
               std::holds_alternative<input::Stall>(event)) {
        return;
    } else if (const auto* command = std::get_if<Command>(&event)) {
        top()->scene().on_command(*command);
    } else if (const auto* focus = std::get_if<input::FocusChange>(&event)) {
        top()->scene().on_focus_change(focus->focused);
    } else if (!is_changing()) {
        top()->system<InputRouter>().deliver(event);
    }
}

void SceneStack::resize(Vec2 window_size) {
    const Vec2 old_window_size = std::exchange(services_->window_size, window_size);
    if (old_window_size == window_size) return;
    for (const std::unique_ptr<Stage>& stage : stages_) {
        stage->refit_screen();
        const ScaleMode mode = stage->screen.scale_mode;
        if (mode == ScaleMode::resize) stage->scene().on_resize(old_window_size);
        if (mode == ScaleMode::aspect_fill) stage->scene().on_resize(stage->screen.size());
        stage->screen.on_window_change();
        if (stage.get() != top()) settle(*stage);
    }
}

// Null if it fails.
std::unique_ptr<Stage> SceneStack::construct(const SceneFactory& factory, std::size_t depth) {
    const ScopedValue depth_to_be{depth_to_be_, depth};
    std::unique_ptr<Stage> built;
    attempt([&] {
        auto stage = std::make_unique<Stage>(*services_);
        if (depth > 1) stage->system<StackLink>().below = stages_[depth - 2]->scene();
        factory(*stage);
        built = std::move(stage);
    });
    if (built) return built;
    const ScopedValue refuse_requests{is_leaving_, true};
    const std::optional<Change> dropped = std::exchange(pending_, std::nullopt);  // it was for a stack with it on top
    return nullptr;
}

void SceneStack::apply(Change change) {
    slow_motions_.clear();
    const std::size_t kept = stages_.size() - std::min(change.pops, stages_.size());
    std::unique_ptr<Stage> incoming = change.factory ? construct(change.factory, kept + 1) : nullptr;
    if (top() != nullptr) {
        // Also if the change fails, as the scene has missed input since it asked.
        const ScopedValue refuse_requests{is_leaving_, true};
        attempt([this] { top()->system<InputRouter>().cancel_presses(); });
    }
    if (change.factory && !incoming) return;

    RunningTransition running{.transition = std::move(change.transition), .outgoing = top()};
    for (std::size_t index = lowest_shown(); index < stages_.size(); ++index) {
        running.outgoing_picture.push_back(stages_[index].get());
    }
    running.ended.assign(std::make_move_iterator(stages_.begin() + static_cast<std::ptrdiff_t>(kept)),
                         std::make_move_iterator(stages_.end()));
    stages_.resize(kept);
    if (incoming) {
        if (kept > 0 && change.pops == 0) top()->covered_at = services_->ticks;
        stages_.push_back(std::move(incoming));
    } else {
        InputAccess::consume_recent(*services_->input, services_->ticks - top()->covered_at);
    }

    const Seconds duration = running.transition.duration();
    const bool is_animated = running.outgoing != nullptr && duration > Seconds{};
    if (running.outgoing != nullptr) running.outgoing->system<Music>().is_left = true;
    if (running.outgoing != nullptr && !(is_animated && running.transition.runs_outgoing())) {
        notify_outgoing(running);
        // Its on-screen controls have let go, and that is no release for the next scene.
        InputAccess::apply_virtual_controls(*services_->input);
    }
    if (is_animated) {
        running_ = std::move(running);
    } else {
        destroy_scenes(running.ended);
    }

    top()->system<Music>().is_left = false;
    top()->system<Voices>().uncover();
    attempt([&] { change.factory ? top()->scene().on_start() : top()->scene().on_resume(); });
    attempt([this] { settle(*top()); });
    top()->nodes.redraw(root_slot);
}

void SceneStack::notify_outgoing(const RunningTransition& running) {
    const ScopedValue refuse_requests{is_leaving_, true};
    if (running.ended.empty()) {
        running.outgoing->system<MissedReleases>().suspend();
        attempt([&] { running.outgoing->scene().on_suspend(); });
    }
    for (const std::unique_ptr<Stage>& stage : running.ended | std::views::reverse) {
        attempt([&] { stage->scene().on_stop(); });
    }
}

void SceneStack::end_transition() {
    RunningTransition running = *std::exchange(running_, std::nullopt);
    if (running.transition.runs_outgoing()) notify_outgoing(running);
    destroy_scenes(running.ended);
}

float SceneStack::transition_progress(float blend) const {
    const double elapsed = running_->elapsed - (1 - blend) * services_->tick_duration.count();
    return static_cast<float>(std::clamp(elapsed / running_->transition.duration().count(), 0.0, 1.0));
}

std::size_t SceneStack::lowest_shown() const {
    std::size_t index = stages_.empty() ? 0 : stages_.size() - 1;
    while (index > 0 && stages_[index]->screen.is_overlay) {
        --index;
    }
    return index;
}

bool SceneStack::has_changed_since_drawn() const {
    if (running_) return true;
    return std::any_of(stages_.begin() + static_cast<std::ptrdiff_t>(lowest_shown()), stages_.end(),
                       [](const std::unique_ptr<Stage>& stage) {
                           return stage->nodes.has_changed_since_drawn() ||
                                  stage->system<Looks>().surfaces.has_changed_since_drawn();
                       });
}

void SceneStack::draw_top(gfx::Renderer& renderer, Vec2 output, float blend) {
    for (std::size_t index = lowest_shown(); index < stages_.size(); ++index) {
        draw_scene(*stages_[index], renderer, output, blend);
    }
}

void SceneStack::draw(gfx::Renderer& renderer, Vec2 output, float blend) {
    renderer.clear(colors::black);
    if (!running_) {
        draw_top(renderer, output, blend);
        return;
    }

    const auto picture_of = [&](const auto& draw_scenes) {
        gfx::RenderTarget picture = renderer.acquire_target(static_cast<int>(output.x), static_cast<int>(output.y));
        renderer.push_target(picture);
        renderer.clear(colors::black);
        draw_scenes();
        renderer.pop_target();
        return picture;
    };
    const gfx::RenderTarget outgoing = picture_of([&] {
        for (Stage* stage : running_->outgoing_picture) {
            draw_scene(*stage, renderer, output, blend);
        }
    });
    const gfx::RenderTarget incoming = picture_of([&] { draw_top(renderer, output, blend); });
    const auto area_of = [&](const Stage& stage) { return stage.screen.shown_part_of(output); };
    const Rect area = united(area_of(*running_->outgoing), area_of(*top()));
    paint_transition(renderer, running_->transition, transition_progress(blend), outgoing, incoming, area);
}

}  // namespace puck::detail
