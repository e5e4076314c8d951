#include "inspector/workbench.hpp"

#include "core/format.hpp"
#include "inspector/host.hpp"
#include "platform/files.hpp"

namespace puck::inspector {
namespace {

// Between two frames of a seek. Each shows the progress, and costs it about a display's refresh.
constexpr Seconds seek_slice = 150ms;

}  // namespace

Workbench::Workbench(App& app, const app::CommandLine& line, std::function<void(App&)> start)
    : desk_{detail::RunLoop::state(app), Timeline{app, std::move(start)}}, place_path_{line.place} {
    claim_key(desk_.state.options.inspector_key);
    const std::optional<Place> place = read_place(line.place);
    place_ = place.value_or(Place{});
    set_open(line.inspect || line.seek || place_.is_inspected);
    desk_.selection.pick(0, place_.picked);
    if (platform::Window* window = desk_.state.display.window(); place && window != nullptr) {
        window->set_full_screen(place_.is_full_screen);
    }
    const std::optional<std::int64_t> pause_at = line.resume.empty() ? line.seek : place_.paused_at;
    if (pause_at || !line.resume.empty()) desk_.timeline.seek(pause_at.value_or(desk_.timeline.length()));
    if (pause_at) pause();
}

Workbench::~Workbench() {
    if (platform::span_listener() == &desk_.profiler) platform::span_listener() = nullptr;
    try {
        tuning_.save(desk_.state);
    } catch (const Error& error) {
        log_message(LogLevel::error, error.what());
    }
}

void Workbench::set_open(bool is_open) {
    AppState& state = desk_.state;
    is_open_ = is_open;
    platform::span_listener() = is_open ? &desk_.profiler : nullptr;
    state.spectator = {};
    has_free_camera_ = is_control_held_ = false;
    state.has_reloaded = true;  // for a frame, though the game stands still
    if (!is_open) {
        is_paused_ = false;
        pace_choice_ = 0;
        text_area.reset();
        gui_.reset();  // or it would go on from a press or a popup
        return;
    }
    state.options.watch = true;
    state.spectator.on_contact = [this](const Node& a, const Node& b, bool begins) {
        contacts_.note(a, b, begins, desk_.timeline.tick());
    };
}

void Workbench::pause() {
    is_paused_ = true;
    pace = 0;
}

void Workbench::play() {
    is_paused_ = false;
    desk_.notice.clear();
    if (!desk_.state.replays.is_playing()) desk_.timeline.take_over();
}

void Workbench::work_off_requests() {
    Timeline& timeline = desk_.timeline;
    for (const std::function<void()>& request : std::exchange(desk_.requests, {})) {
        request();
    }
    if (!is_control_held_) tuning_.save(desk_.state);
    if (timeline.is_about_to_restart()) {
        contacts_.clear();
        pause();
    }
    timeline.seek_on(seek_slice);
    if (timeline.goal() || desk_.state.replays.is_playing() || timeline.is_live() || is_paused_) return;
    if (!desk_.state.replays.is_at_end()) timeline.take_over();
}

void Workbench::begin_frame() {
    try {
        work_off_requests();
    } catch (const std::exception& error) {
        on_error(error);
    }
    pace = is_paused_ || desk_.timeline.goal() ? 0 : paces.at(pace_choice_);
    const std::string divergence = desk_.timeline.goal() ? "" : desk_.timeline.divergence();
    if (!divergence.empty() && std::exchange(logged_divergence_, divergence) != divergence) warn("{}", divergence);
    keep_place();
}

void Workbench::on_tick() {
    Timeline& timeline = desk_.timeline;
    timeline.observe();
    if (timeline.is_live() || timeline.goal() || desk_.state.replays.is_playing()) return;
    // The tape has run out. Nobody has the controls until the next frame, or until the developer plays on.
    pace = 0;
    is_paused_ = is_open_;
}

void Workbench::on_error(const std::exception& error) {
    if (!is_open_) throw;
    log_message(LogLevel::error, error.what());
    desk_.notice = error.what();
    if (dynamic_cast<const ReplayError*>(&error) != nullptr) {
        desk_.state.replays.stop_checking();
    } else {
        desk_.timeline.give_up_seeking();
    }
    pause();
}

std::string Workbench::save_run(const std::string& path) {
    try {
        desk_.state.replays.save(path);
    } catch (const Error& error) {
        warn("no recording could be written: {}", error.what());
        return {};
    }
    const std::int64_t tick = std::max<std::int64_t>(desk_.timeline.tick() - desk_.state.options.tick_rate, 0);
    return format_text("--replay {:?} --seek {}", path, tick);
}

// Whenever it changes, as a crash leaves no time.
void Workbench::keep_place() {
    const platform::Window* window = desk_.state.display.window();
    if (place_path_.empty() || window == nullptr || desk_.timeline.goal()) return;
    const bool is_full_screen = window->full_screen();
    const bool keeps_frame = is_full_screen && place_.size != Vec2{};
    const Place place{.position = keeps_frame ? place_.position : window->position(),
                      .size = keeps_frame ? place_.size : window->size(),
                      .is_full_screen = is_full_screen,
                      .is_inspected = is_open_,
                      .was_live = desk_.timeline.was_live(),
                      .picked = desk_.selection.id(0),
                      .paused_at = is_paused_ ? std::optional{desk_.timeline.tick()} : std::nullopt};
    if (std::exchange(has_kept_place_, true) && place == place_) return;
    place_ = place;
    try {
        write_place(place_path_, place);
    } catch (const FileError& error) {
        warn("the window's place is not kept: {}", error.what());
        place_path_.clear();
    }
}

}  // namespace puck::inspector
