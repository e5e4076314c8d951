#include "inspector/timeline.hpp"

#include "assets/access.hpp"
#include "assets/library.hpp"
#include "core/format.hpp"
#include "core/scoped_value.hpp"
#include "platform/span_listener.hpp"
#include "platform/system.hpp"

#include <algorithm>

namespace puck::inspector {

Timeline::Timeline(App& app, std::function<void(App&)> start)
    : app_{&app}, state_{&detail::RunLoop::state(app)}, start_{std::move(start)},
      is_live_{state_->replays.played_header() == nullptr}, has_real_saves_{is_live_ && !state_->options.autoplay} {}

void Timeline::seek(std::int64_t tick) {
    goal_ = std::clamp<std::int64_t>(tick, 0, length());
    must_restart_ = *goal_ < this->tick();
}

void Timeline::restart() {
    is_live_ = has_real_saves_ = false;
    fingerprints_.restart();
    state_->restart();
    start_(*app_);
}

void Timeline::seek_on(Seconds time) {
    if (!goal_) return;
    const Seconds deadline = platform::monotonic_time() + time;
    const ScopedValue<platform::SpanListener*> untimed{platform::span_listener(), nullptr};
    state_->has_stood_still = true;
    state_->mixer.set_suspended(true);
    detail::AssetsAccess::library(state_->assets).releases_with_scenes = false;
    if (std::exchange(must_restart_, false)) restart();
    const auto has_arrived = [this] { return tick() >= goal_ || !state_->replays.is_playing(); };
    state_->enter("The timeline", [&] {
        while (!has_arrived() && platform::monotonic_time() < deadline) {
            state_->tick(*app_);
        }
    });
    state_->drop_window_requests();
    if (has_arrived()) goal_.reset();
}

void Timeline::step() {
    if (!state_->replays.is_playing()) take_over();
    if (state_->has_ticks_left()) state_->enter("The timeline", [this] { state_->tick(*app_); });
}

void Timeline::take_over() {
    if (std::exchange(is_live_, true)) return;
    was_live_ = true;
    AppState& state = *state_;
    state.replays.take_over();
    state.game->tuning.spare_text.reset();
    fingerprints_.take_over();
    detail::AssetsAccess::library(state.assets).releases_with_scenes = true;

    const detail::Services& services = state.game->services;
    state.told = {services.window_size, services.window.full_screen, services.window.vsync,
                  services.window.safe_insets};
    for (input::Event& event : devices.changes_from(detail::InputAccess::devices(state.game->input))) {
        detail::InputAccess::queue(state.game->input, std::move(event));
    }
    state.enter("The timeline", [&state] { state.follow_tuning_file(); });
}

void Timeline::edit(const input::Event& change) {
    take_over();
    state_->enter("The inspector", [&] { state_->edit(change); });
}

void Timeline::observe() {
    fingerprints_.observe(state_->game->stack, state_->replays.is_rerun());
}

std::string Timeline::divergence() const {
    const std::optional<Fingerprints::Difference>& found = fingerprints_.difference();
    const std::optional<std::size_t> hashed = state_->replays.first_difference();
    if (!found && !hashed) return {};
    std::string message = "This game does not replay. ";
    if (hashed && (!found || std::cmp_less(*hashed, found->tick))) {
        message += format_text("At tick {}, its state differs from the first run. ", *hashed);
    }
    if (found) {
        message += format_text("At tick {}, {} differs from the first run", found->tick, found->node);
        message += found->same_at + 1 < found->tick ? format_text("; at tick {} no node did. ", found->same_at) : ". ";
    }
    return message + "Look for state in a static, the clock, or a file that has changed since.";
}

}  // namespace puck::inspector
