#include <puck/app/app.hpp>

#include "app/state.hpp"
#include "assets/access.hpp"
#include "assets/library.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "core/scoped_value.hpp"
#include "director/state_hash.hpp"
#include "formats/document/unicode.hpp"
#include "platform/language.hpp"
#include "platform/save_storage.hpp"
#include "platform/system.hpp"
#include "saves/store_access.hpp"

#include <random>

namespace puck {
namespace {

AppOptions completed(AppOptions options, const saves::ReplayHeader* replay, bool is_resumed) {
    input::require_view_size(options.size, "App: the size");
    if (options.save_folder.empty()) options.save_folder = options.title;
    if (options.window_size == Vec2{}) options.window_size = options.size;
    if (options.language.empty() && !options.headless) options.language = platform::preferred_languages();
    if (replay != nullptr) {
        options.seed = replay->seed;
        options.tick_rate = replay->tick_rate;
        options.full_screen = replay->full_screen;
        options.can_quit = replay->can_quit;
        options.touch_first = replay->touch_first;
        options.language = replay->language;
    }
    if (replay != nullptr && !is_resumed) {
        options.window_size = replay->view_size;
        options.autoplay = false;
        options.watch = false;
        options.pause_on_lost_focus = false;
    }
    input::require_view_size(options.window_size, "App: the window size");
    require_within(options.tick_rate, 1, 1000, "App: the tick rate");
    require_positive(options.frame_cap, "App: the frame cap");
    require_positive(options.pixel_ratio, "App: the pixel ratio");
    require_within(options.pixel_ratio, 0.01, 100, "App: the pixel ratio");
    if (options.autoplay && !options.bot) fail("App: autoplay is on, but there is no bot");
    if (!options.seed) options.seed = options.headless ? 0 : std::random_device{}();
    return options;
}

std::unique_ptr<Store> open_store(const AppOptions& options, const saves::ReplayHeader* replay) {
    platform::claim_saves(options.save_folder);
    if (!options.headless && replay == nullptr) {
        auto store = detail::StoreAccess::open(platform::user_data_folder(options.save_folder) + "/save.json");
        if (options.autoplay) detail::StoreAccess::forget_file(*store);
        return store;
    }
    auto store = std::make_unique<Store>();
    if (replay != nullptr) detail::StoreAccess::restore(*store, replay->save, options.replay);
    return store;
}

}  // namespace

App::State::State(AppOptions given, const detail::Launch& launch)
    : replays{given, launch}, options{completed(std::move(given), replays.played_header(), launch.is_resumed)},
      assets{options.assets}, store{open_store(options, replays.played_header())},
      display{options, launch.window_position}, mixer{options.headless ? audio::Output::none : audio::Output::device},
      is_resumed{launch.is_resumed} {
    first_save = detail::StoreAccess::snapshot(*store);
    watch_tuning();
    const saves::ReplayHeader* played = replays.played_header();
    first_window_size = played != nullptr ? played->view_size : display.size();
    first_tuning = played != nullptr ? played->tuning : tuning_file.text;
    input::require_view_size(first_window_size, "App: the window size");
    begin_simulation();
    told.size = display.size();
    if (!options.pad_mappings.empty()) {
        // Read when headless too, so that a test notices a missing file.
        const std::string lines = formats::decode_text(assets.read(options.pad_mappings), options.pad_mappings);
        if (display.window() != nullptr) display.window()->add_pad_mappings(lines, options.pad_mappings);
    }
}

void App::State::begin_simulation() {
    const auto renderer = [this]() -> gfx::Renderer& { return display.renderer(); };
    game.emplace(options, detail::Resources{&assets, &mixer, store.get(), &glyphs, &spectator, renderer},
                 first_window_size, assets::Tuning{tuning_file.path, first_tuning});
    if (is_resumed) game->tuning.spare_text = tuning_file.text;
    told = {.size = first_window_size, .full_screen = options.full_screen};
    advance_remainder = frame_remainder = 0;
}

void App::State::restart() {
    if (!admits("App::restart")) return;
    detail::StoreAccess::flush(*store);
    detail::StoreAccess::forget_file(*store);
    replays.leave_real_saves();
    shut_down();
    replays.restart();
    detail::StoreAccess::restore(*store, first_save, "the first save");
    assets::Preloader& preloader = detail::AssetsAccess::library(assets).preloader;
    preloader.deliver(preloader.pending());
    mixer.reset();
    begin_simulation();
}

bool App::State::admits(const char* call) const {
    if (game->services.is_in_destructor) {
        log_message(LogLevel::error, format_text("{}: it cannot be called from a destructor, so it did nothing", call));
        return false;
    }
    if (game->services.game_calls > 0) fail("{}: it cannot be called from inside the game's own code", call);
    return true;
}

void App::State::run_guarded(const char* call, const std::function<void()>& body) {
    if (!admits(call)) return;
    const auto end_if_orphaned = [this] {
        const std::unique_ptr<State> self = std::move(orphaned);
        if (self) shut_down();
        return self != nullptr;
    };
    try {
        const ScopedValue in_game{game->services.game_calls, 1};
        body();
    } catch (...) {
        end_if_orphaned();
        throw;
    }
    if (end_if_orphaned()) fail("{}: the App was destroyed from inside the game's own code", call);
}

bool App::State::has_ticks_left() const {
    const bool is_out_of_ticks = options.max_ticks && game->services.ticks >= *options.max_ticks;
    return !is_closed && !game->services.quit && !is_out_of_ticks && !replays.is_at_end() && !orphaned;
}

bool App::State::is_running() const {
    return has_ticks_left() || (is_inspected() && !is_closed && !orphaned && options.max_ticks != game->services.ticks);
}

void App::State::tick(App& app) {
    if (game->stack.top() == nullptr) fail("App::tick: there is no scene; call start<T>() first");
    if (options.autoplay && !replays.is_playing()) options.bot(app);

    for (const input::Event& change : replays.read_edits()) {
        const saves::Session::Scope in_game = replays.enter_game();
        game->edit(change);
    }
    queue_load_progress();
    const std::span<const input::Event> events = replays.begin_tick(game->input);
    const saves::Session::Scope in_game = replays.enter_game();
    game->tick(events, meter.begin_tick());
    blend = 1;
    if (options.headless && replays.played_header() != nullptr) display.resize(game->services.window_size);
    if (inspector) inspector->on_tick();
    replays.end_tick(game->stack, /*is_last=*/!has_ticks_left());
}

void App::State::edit(const input::Event& change) {
    input::require_valid(change, "An edit");
    if (game->stack.top() != nullptr) replays.note_edit(change);
    const saves::Session::Scope in_game = replays.enter_game();
    game->edit(change);
}

void App::State::draw() {
    const Seconds start = platform::monotonic_time();
    const Vec2 output = display.pixel_size();
    gfx::Renderer& renderer = display.renderer();
    renderer.begin_frame(static_cast<int>(output.x), static_cast<int>(output.y));
    const bool was_inspected = is_inspected();
    was_inspected ? inspector->draw(renderer) : draw_game(renderer, output);
    renderer.end_frame();
    glyphs.stamps.end_frame();
    if (!was_inspected) meter.add_frame(platform::monotonic_time() - start, renderer.stats());
}

void App::State::draw_game(gfx::Renderer& renderer, Vec2 output) {
    const float pixel_ratio = display.pixel_size().x / display.size().x;
    game->stack.draw(renderer, output, blend);
    renderer.set_source(0);
    if (options.show_colliders && game->stack.top() != nullptr && !game->stack.is_in_transition()) {
        overlay.draw_colliders(renderer, *game->stack.top(), blend, pixel_ratio);
    }
    if (options.show_stats) overlay.draw_stats(renderer, glyphs, stats(), pixel_ratio);
}

void App::State::show() {
    if (platform::Window* window = display.window()) window->swap();
}

void App::State::render() {
    try {
        draw();
    } catch (const gfx::ContextLost&) {
        return;  // a later frame finds it back
    }
    show();
}

AppStats App::State::stats() const {
    AppStats figures = meter.stats();
    if (game->stack.top() != nullptr) figures.nodes = static_cast<int>(game->stack.top()->node_count()) - 1;
    return figures;
}

App::App(AppOptions options) : App{std::move(options), {}} {}

App::App(AppOptions options, const detail::Launch& launch)
    : state_{std::make_unique<State>(std::move(options), launch)} {}

bool App::State::shut_down() {
    const saves::Session::Scope in_game = replays.enter_game();
    try {
        const ScopedValue stopping{game->services.game_calls, 1};
        game->stack.clear();
    } catch (const std::exception& error) {
        log_message(LogLevel::error, format_text("while the scenes were stopping: {}", error.what()));
    } catch (...) {
        log_message(LogLevel::error,
                    "while the scenes were stopping, something that is not a std::exception was thrown");
    }
    return detail::StoreAccess::flush(*store);
}

App::~App() {
    State& state = *state_;
    if (state.game->services.game_calls == 0) {
        state.shut_down();
    } else {
        detail::StoreAccess::flush(*state.store);  // under exit(), the game's code never returns
        state.orphaned = std::move(state_);
    }
}

void App::start_scene(const detail::SceneFactory& factory) {
    State& state = *state_;
    state.enter("App::start", [&] {
        const detail::Services& services = state.game->services;
        // Only now, so that the recording has what a test or a launcher put in the store first.
        if (state.replays.awaits_header()) {
            state.replays.start_recording({.title = state.options.title,
                                           .seed = seed(),
                                           .tick_rate = state.options.tick_rate,
                                           .view_size = services.window_size,
                                           .save = detail::StoreAccess::snapshot(*state.store),
                                           .full_screen = services.window.full_screen,
                                           .can_quit = services.can_quit,
                                           .touch_first = state.game->input.prefers_touch(),
                                           .language = state.options.language,
                                           .tuning = state.game->tuning.text()});
        }
        const saves::Session::Scope in_game = state.replays.enter_game();
        state.game->stack.start(factory);
    });
}

void App::tick() {
    State& state = *state_;
    state.enter("App::tick", [&] {
        state.tend_files();
        state.take_window_events();
        state.tick(*this);
    });
}

void App::advance(Seconds time) {
    constexpr double thirty_days = 30 * 24 * 3600;
    require_not_negative(time, "App::advance: the time");
    require_within(time.count(), 0, thirty_days, "App::advance: the time in seconds");
    if (!state_->admits("App::advance")) return;
    double& remainder = state_->advance_remainder;
    const double tolerance = detail::time_tolerance * state_->options.tick_rate;
    remainder += time.count() * state_->options.tick_rate;
    const auto ticks_due = static_cast<std::int64_t>(remainder + tolerance);
    remainder -= static_cast<double>(ticks_due);
    for (std::int64_t count = 0; count < ticks_due; ++count) {
        tick();
    }
}

void App::render() {
    State& state = *state_;
    state.enter("App::render", [&] { state.render(); });
}

Image App::screenshot() {
    State& state = *state_;
    Image picture;
    state.enter("App::screenshot", [&] {
        if (state.options.show_stats) state.draw();  // the overlay tells of the frame before
        state.draw();
        picture = state.display.renderer().read_pixels();
        state.show();
    });
    return picture;
}

bool App::is_running() const {
    return state_->is_running();
}

Director& App::director() {
    return state_->game->stack.director();
}

InputDriver& App::input() {
    return state_->game->input;
}

Assets& App::assets() {
    return state_->assets;
}

Audio& App::audio() {
    return state_->mixer.audio();
}

Store& App::store() {
    return *state_->store;
}

Languages& App::languages() {
    return state_->game->languages;
}

AppWindow& App::window() {
    return state_->game->services.window.face;
}

std::uint64_t App::seed() const {
    return *state_->options.seed;
}

std::int64_t App::ticks() const {
    return state_->game->services.ticks;
}

std::uint64_t App::state_hash() const {
    return detail::state_hash(state_->game->stack);
}

std::string App::dump() const {
    detail::Services& services = state_->game->services;
    const ScopedValue in_game{services.game_calls, services.game_calls + 1};  // for on_inspect
    return detail::state_json(state_->game->stack);
}

AppStats App::stats() const {
    return state_->stats();
}

void App::resize(Vec2 window_size) {
    input::require_view_size(window_size, "App::resize: the size");
    state_->display.resize(window_size);
}

bool App::shows_stats() const {
    return state_->options.show_stats;
}

void App::set_shows_stats(bool shows) {
    state_->options.show_stats = shows;
}

bool App::shows_colliders() const {
    return state_->options.show_colliders;
}

void App::set_shows_colliders(bool shows) {
    state_->options.show_colliders = shows;
}

void App::capture_sound() {
    state_->mixer.set_capture(true);
}

std::vector<float> App::take_sound() {
    return state_->mixer.take_samples();
}

}  // namespace puck
