// Scenes, the director, input, sound, the store and the App itself.

#include "random/bind.hpp"

#include <map>

namespace puck::random {
namespace {

using Change = const Transition&;

void add_transitions(Api& api) {
    const Call cut = bound("Transition", [] { return Transition{}; });
    api.values({
        cut,
        cut,
        cut,
        cut,
        cut,
        cut,
        enumeration<Orientation::vertical>("Orientation"),
        PUCK_CALL(transition::cross_fade),
        PUCK_CALL(transition::fade),
        PUCK_CALL(transition::reveal),
        PUCK_CALL(transition::move_in),
        PUCK_CALL(transition::push),
        PUCK_CALL(transition::wipe),
        PUCK_CALL(transition::flip),
        PUCK_CALL(transition::doors_open),
        PUCK_CALL(transition::doors_close),
        PUCK_CALL(transition::doorway),
        PUCK_CALL(transition::zoom_in),
        PUCK_CALL(transition::zoom_out),
        bound("transition::custom",
              [](Seconds time, Rect area, const Transform& place, Color color) {
                  return transition::custom(time, [=](TransitionFrame& frame) {
                      frame.draw_outgoing({area, place, color});
                      frame.draw_incoming({});
                      frame.fill(color);
                  });
              }),
    });
    for (int copy = 0; copy < 4; ++copy) {
        api.values({PUCK_CALL(Transition::with_outgoing_running), PUCK_CALL(Transition::with_incoming_running)});
    }
}

void add_scenes(Api& api) {
    api.subject("scenes", 20);
    add_transitions(api);
    api.values({enumeration<ScaleMode::pixel>("ScaleMode"), enumeration<MouseMode::relative>("MouseMode")});
    api.changes({
        bound("present_with", [](Director& on, Change how, Script next) { on.present_with<ScriptedScene>(how, next); }),
        bound("push_with", [](Director& on, Change how, Script next) { on.push_with<ScriptedScene>(how, next); }),
        bound("push_with", [](Director& on, Change how, Script next) { on.push_with<ScriptedScene>(how, next); }),
        bound("restart_with", [](Director& on, Change how, Script next) { on.restart_with<ScriptedScene>(how, next); }),
        PUCK_CALL(Director::pop_with),
        PUCK_CALL(Director::pop_to_root_with),
        PUCK_CALL(Director::quit),
        PUCK_CALL(Scene::set_size),
        PUCK_CALL(Scene::set_scale_mode),
        PUCK_CALL(Scene::set_anchor),
        PUCK_CALL(Scene::set_background),
        PUCK_CALL(Scene::set_overlay),
        PUCK_CALL(Scene::set_hides_cursor),
        PUCK_CALL(Scene::set_mouse_mode),
        PUCK_CALL(Scene::set_default_filter),
        PUCK_CALL(Scene::on_window_change),
    });
    api.properties({PUCK_CALL(Scene::size), PUCK_CALL(Scene::anchor), PUCK_CALL(Scene::background)});
    api.questions({PUCK_CALL(Director::scene), PUCK_CALL(Director::scenes), PUCK_CALL(Director::is_changing),
                   PUCK_CALL(Scene::screen_rect), PUCK_CALL(Scene::safe_rect)});
}

void add_owner(Api& api) {
    api.subject("the App", 10);
    api.drives({
        *api.named("App::start"),
        bound("App::advance(50ms)", [](App& app) { app.advance(50ms); }),
        // When the scenes hear of it depends on what comes first, a frame or a tick.
        bound("App::resize, App::tick",
              [](App& app, Vec2 size) {
                  app.resize(size);
                  app.tick();
              }),
    });
    api.changes({
        bound("drive the App from inside",
              [](Run& run, App& app, Script script) {
                  if (!run.is_in_game()) return;
                  const int way = run.choice(3);
                  if (way == 0) app.tick();
                  if (way == 1) app.render();
                  if (way == 2) app.start<ScriptedScene>(script);
              }),
        bound("Store::set", [](Store& store, std::string_view key, float value) { store.set(key, value); }),
        bound("Store::set", [](Store& store, std::string_view key, Vec2 value) { store.set(key, value); }),
        bound("Store::set", [](Store& store, std::string_view key,
                               const std::vector<std::string>& values) { store.set(key, values); }),
        bound("draw on rng()", [](Node& node, float low, float high) { return node.rng().uniform(low, high); }),
        bound("draw on rng()", [](Node& node, int low, int high) { return node.rng().integer(low, high); }),
        bound("Store::set",
              [](Store& store, std::string_view key, const std::string& name, Vec2 place) {
                  store.set(key, std::map<std::string, std::vector<Vec2>>{{name, {place}}});
              }),
        PUCK_CALL(Store::remove),
        PUCK_CALL(Store::clear),
        PUCK_CALL(Store::save),
        PUCK_CALL(AppWindow::set_size),
        PUCK_CALL(AppWindow::set_full_screen),
        PUCK_CALL(AppWindow::set_vsync),
        PUCK_CALL(AppWindow::set_title),
        PUCK_CALL(AppWindow::set_cursor_visible),
        PUCK_CALL(AppWindow::set_cursor),
        PUCK_CALL(AppWindow::set_icon),
    });
    api.questions({
        bound("Store::get", [](Store& store, std::string_view key, int fallback) { return store.get(key, fallback); }),
        PUCK_CALL(Store::has),
        PUCK_CALL(Store::keys),
        PUCK_CALL(AppWindow::size),
        PUCK_CALL(App::state_hash),
        PUCK_CALL(App::dump),
    });
    api.pictures({PUCK_CALL(App::is_running)});  // a replay's ends with its recording
    api.pictures({PUCK_CALL(App::set_shows_colliders), PUCK_CALL(App::set_shows_colliders), PUCK_CALL(App::stats),
                  PUCK_CALL(App::screenshot), PUCK_CALL(App::reload_changed), PUCK_CALL(Assets::release_unused)});
}

void add_files(Api& api) {
    api.subject("save slots and preloading", 10);
    api.makers({bound("Assets::preload", [](Run& run, Assets& assets) {
        PreloadList list;
        if (run.flag()) list.textures = {"a", "b"};
        if (run.flag()) list.sounds = {"caf/pcm16"};
        if (run.flag()) list.music = {run.one_of({"caf/pcm16", "missing"})};
        return assets.preload(list);
    })});
    api.changes({
        bound("Store{path}, get, set and save",
              [](Run& run, float value) {
                  if (!run.is_in_game()) return 0.0f;  // a recording has only what the game's own code finds
                  Store slot{slot_path(run.choice(slot_count))};
                  const float before = slot.get("level", -1.0f);
                  slot.set("level", value);
                  if (run.flag()) slot.save();
                  return before;
              }),
        PUCK_CALL(Preload::wait),
    });
    api.questions({PUCK_CALL(Preload::progress), PUCK_CALL(Preload::is_done)});
}

void add_input_values(Api& api) {
    api.values({
        bound("Key",
              [](Run& run) {
                  return *key_named(
                      run.one_of({"enter", "enter", "space", "escape", "tab", "left", "right", "up", "down",
                                  "backspace", "home", "a", "e", "g", "left_shift", "left_ctrl"}));
              }),
        enumeration<MouseButton::forward>("MouseButton"),
        enumeration<PadButton::right>("PadButton"),
        enumeration<PadAxis::right_trigger>("PadAxis"),
        enumeration<PadStick::right>("PadStick"),
        bound("Binding", [](Key key) { return Binding{key}; }),
        bound("Binding", [](PadStick stick) { return Binding{stick}; }),
        PUCK_CALL(Binding::arrows),
        enumeration<PadFamily::nintendo>("PadFamily"),
        enumeration<InputDevice::touch>("InputDevice"),
        PUCK_OPTIONS(Rumble, o.low, o.high, o.duration),
    });
}

void add_input(Api& api) {
    api.subject("input", 25);
    add_input_values(api);
    const Call tap_node = bound(
        "tap a node", [](InputDriver& input, Node& node) { input.tap(node.scene().to_screen(node.world_position())); });
    api.changes({
        tap_node,
        tap_node,
        tap_node,
        bound("drag",
              [](InputDriver& input, Vec2 from, Vec2 to, int finger) {
                  input.pointer_down(from, finger);
                  input.pointer_move(to, finger);
              }),
        bound("tap a key", [](InputDriver& input, Key key) { input.tap(key); }),
        bound("press", [](InputDriver& input, Key key) { input.press(key); }),
        bound("release", [](InputDriver& input, Key key) { input.release(key); }),
        bound("press", [](InputDriver& input, MouseButton button) { input.press(button); }),
        bound("release", [](InputDriver& input, MouseButton button) { input.release(button); }),
        bound("tap", [](InputDriver& input, PadButton button, int pad) { input.tap(button, pad); }),
        bound("post", [](Input& input, const std::string& name) { input.command_sender().post(name); }),
        bound("set_virtual", [](Input& input, std::string_view name, Vec2 value) { input.set_virtual(name, value); }),
        bound("set_dead_zone", [](Input& input, float radius) { input.set_dead_zone(radius); }),
    });
    api.changes({
        PUCK_CALL(Node::on_tap),
        PUCK_CALL(Node::on_tap),
        PUCK_CALL(Node::set_interactive),
        PUCK_CALL(InputDriver::pointer_down),
        PUCK_CALL(InputDriver::pointer_move),
        PUCK_CALL(InputDriver::pointer_up),
        PUCK_CALL(InputDriver::pointer_cancel),
        PUCK_CALL(InputDriver::scroll),
        PUCK_CALL(InputDriver::move_mouse_by),
        PUCK_CALL(InputDriver::type),
        PUCK_CALL(InputDriver::compose),
        PUCK_CALL(InputDriver::move_axis),
        PUCK_CALL(InputDriver::move_stick),
        PUCK_CALL(InputDriver::connect_pad),
        PUCK_CALL(InputDriver::disconnect_pad),
        PUCK_CALL(InputDriver::lose_focus),
        PUCK_CALL(InputDriver::gain_focus),
        PUCK_CALL(InputDriver::cover_edges),
        PUCK_CALL(Input::rumble),
        PUCK_CALL(Input::bind),
        PUCK_CALL(Input::assign_pad),
        PUCK_CALL(InputDriver::set_key_symbol),
        bound("rebind", [](Input& input, std::string_view name, Key key) { input.rebind(name, key); }),
        bound("rebind", [](Input& input, std::string_view name, Key key) { input.rebind(name, Direction::up, key); }),
        PUCK_CALL(Input::set_bindings_text),
        PUCK_CALL(Input::start_text_input),
        PUCK_CALL(Input::stop_text_input),
    });
    api.questions({
        bound("Input::was_pressed", [](Input& input, Key key) { return input.was_pressed(key); }),
        bound("Input::was_released", [](Input& input, Key key) { return input.was_released(key); }),
        bound("Input::was_released", [](Input& input, std::string_view name) { return input.was_released(name); }),
        bound("Input::is_down", [](Input& input, MouseButton button) { return input.is_down(button); }),
        PUCK_CALL(Input::last_pressed_pad),
        bound("Input::vector",
              [](Input& input, std::string_view name, int player) { return input.vector(name, player); }),
        bound("Input::vector", [](Input& input, PadStick stick, int pad) { return input.vector(stick, pad); }),
        PUCK_CALL(Input::mouse_position),
        PUCK_CALL(Input::mouse_movement),
        PUCK_CALL(Input::wheel),
        PUCK_CALL(Input::pointers),
        PUCK_CALL(Input::prefers_touch),
        PUCK_CALL(Input::pad_name),
        PUCK_CALL(Input::pad_family),
        PUCK_CALL(Input::player_pad),
        PUCK_CALL(Input::last_device),
        PUCK_CALL(Input::binding_on),
        bound("display_name", [](Input& input, std::string_view name) { return input.display_name(name); }),
        bound("display_name", [](Input& input, const Binding& binding,
                                 PadFamily family) { return input.display_name(binding, family); }),
        PUCK_CALL(Input::pad_player),
        PUCK_CALL(Input::bindings_text),
        PUCK_CALL(Input::typed_text),
    });
}

void add_sound(Api& api) {
    api.subject("sound", 10);
    api.values({
        enumeration<AudioBus::master>("AudioBus"),
        bound("Sound",
              [](Run& run) {
                  const std::array frames{1, 100, 2000};
                  return Sound::from_samples(std::vector(frames[run.choice(3)], 0.5f), 1, 8000);
              }),
        PUCK_OPTIONS(SoundOptions, o.volume, o.pitch, o.pan, o.loop, o.bus, o.priority, o.fade_in, o.fade_out,
                     o.positional, o.start, o.outlives_node, o.ignores_pause, o.ignores_speed, o.loop_start, o.loop_end,
                     o.max_voices, o.ducks_music_to),
        PUCK_OPTIONS(Reverb, o.amount, o.decay),
        PUCK_OPTIONS(MusicOptions, o.fade, o.volume, o.outlives_scene, o.loop_start, o.loop_end),
    });
    api.makers({
        bound("play_sound",
              [](Node& node, const Sound& sound, const SoundOptions& how) { return node.play_sound(sound, how); }),
        bound("play_music",
              [](Scene& scene, const Sound& sound, MusicOptions how) { return scene.play_music(sound, how); }),
    });
    api.changes({
        PUCK_CALL(Scene::stop_music),
        PUCK_CALL(Voice::stop),
        PUCK_CALL(Voice::pause),
        PUCK_CALL(Voice::resume),
        PUCK_CALL(Voice::set_volume),
        PUCK_CALL(Voice::fade_to),
        PUCK_CALL(Voice::set_pitch),
        PUCK_CALL(Voice::set_pan),
        PUCK_CALL(Voice::seek),
        PUCK_CALL(Audio::set_volume),
        PUCK_CALL(Audio::set_muted),
        PUCK_CALL(Audio::set_voice_limit),
        PUCK_CALL(Audio::stop),
        PUCK_CALL(Audio::set_reverb),
        bound("Audio::set_low_pass, in hundreds", [](Audio& audio, AudioBus bus, float hundreds,
                                                     Seconds fade) { audio.set_low_pass(bus, 100 * hundreds, fade); }),
        bound("run one of the actions for voices",
              [](Run& run, Node& node, const Voice& voice, float by, Seconds time) {
                  const std::array makers{act::volume_to, act::volume_by, act::pitch_to,
                                          act::pitch_by,  act::pan_to,    act::pan_by};
                  node.run(act::sequence(makers[run.choice(makers.size())](voice, by, time), act::wait_for(voice)));
              }),
        bound("run act::play_sound_and_wait",
              [](Node& node, const SoundOptions& how) {
                  node.run(
                      act::sequence(act::play_sound("caf/pcm16", how), act::play_sound_and_wait("caf/pcm16", how)));
              }),
    });
    api.questions({PUCK_CALL(Voice::is_playing), PUCK_CALL(Voice::volume), PUCK_CALL(Voice::pitch),
                   PUCK_CALL(Voice::pan), PUCK_CALL(Voice::position), PUCK_CALL(Voice::has_ended),
                   PUCK_CALL(Voice::is_paused), PUCK_CALL(Audio::voice_count), PUCK_CALL(Audio::low_pass)});
    // In one run only, and not in the App that goes on to the next program.
    const Call capture = bound("App::capture_sound", [](Run& run, App& app) {
        if (!run.is_watched()) app.capture_sound();
    });
    api.changes({capture, capture, capture});
}

}  // namespace

void add_app(Api& api) {
    add_scenes(api);
    add_owner(api);
    add_files(api);
    add_input(api);
    add_sound(api);
}

}  // namespace puck::random
