#pragma once

#include <puck/core/color.hpp>
#include <puck/gfx/blend.hpp>
#include <puck/scene/node.hpp>
#include <puck/scene/physics.hpp>
#include <puck/scene/query.hpp>
#include <puck/scene/scale_mode.hpp>

#include <optional>

namespace puck {

class Camera;

struct MusicOptions {
    /// How long it takes to rise, while the music before dies away.
    Seconds fade{};
    /// A factor on the samples, zero or more.
    float volume = 1;
    /// Plays on through pauses, and in the scenes that cover or follow this one with no music of their own. Asking for
    /// it again meanwhile only moves its volume, so each of a game's menus can ask for the same tune.
    bool outlives_scene = false;
    /// As in SoundOptions: the part that repeats after an intro. At first it is the part that the file marks.
    std::optional<Seconds> loop_start{};
    std::optional<Seconds> loop_end{};
};

/// The root of a tree of nodes: a level, a menu, a result screen. Set it up in the constructor, where size() is
/// already right. The Director makes scenes, and so does App::start.
///
/// A tick calls, in order: the input hooks, on_update, timers, actions, on_actions_done, physics, contact handlers,
/// on_physics_done, constraints, on_tick_done. While the scene is paused it still gets input, but not the other hooks.
///
/// "Screen" space runs from (0, 0) to size(), whatever the window, anchor and camera.
class Scene : public Node {
public:
    /// Throws Error unless it is reached through the Director or App::start.
    Scene();
    ~Scene() override;

    /// In points: the App's size, unless set_size() or ScaleMode::resize says otherwise.
    Vec2 size() const;
    void set_size(Vec2 size);
    /// Starts as the App's.
    ScaleMode scale_mode() const;
    void set_scale_mode(ScaleMode mode);
    /// Where the world's origin is on the screen, from (0, 0) at the bottom left to (1, 1). A camera overrides it.
    Vec2 anchor() const;
    void set_anchor(Vec2 anchor);

    /// Dark grey at first, or clear for an overlay.
    Color background() const;
    void set_background(Color color);
    /// An overlay that is pushed leaves the scene below drawn, though suspended: a pause menu or a dialogue.
    void set_overlay(bool overlay);
    bool is_overlay() const;
    /// Hides the mouse's cursor while this is the running scene, so that it is back in a pause menu.
    void set_hides_cursor(bool hides);
    bool hides_cursor() const;
    /// Holds the mouse while this is the running scene, so that it is free in a pause menu.
    void set_mouse_mode(MouseMode mode);
    MouseMode mouse_mode() const;
    /// The filter that new sprites get: nearest under ScaleMode::pixel, and otherwise linear.
    Filter default_filter() const;
    void set_default_filter(Filter filter);

    /// The current camera. If there is none, it adds one that shows what is shown now.
    Camera& camera();
    /// The camera whose view is on top at a point of the screen; false outside all views. Like camera(), it adds
    /// one to a view that has none.
    Ref<Camera> camera_at(Vec2 screen_point);
    /// A node whose children are placed in screen space and drawn over everything else, whatever the camera does.
    Node& hud();
    /// Through the current camera.
    Vec2 to_screen(Vec2 world_point) const;
    Vec2 from_screen(Vec2 screen_point) const;
    /// The part of screen space that the window shows: all of it, except under ScaleMode::aspect_fill.
    Rect screen_rect() const;
    /// The part of screen_rect() that a phone's notch, corners and bars leave clear; on a desktop, all of it.
    Rect safe_rect() const;
    /// The box around the part of the world that the window shows through the current camera.
    Rect visible_rect() const;
    /// Is called, in a suspended scene too, when the window's size, full screen or vsync, or safe_rect(), is not what
    /// it was: see window(). It replaces the callback before.
    void on_window_change(std::function<void()> callback);

    /// Gravity, the speed of bodies, and joints.
    Physics physics() const;
    /// Asks about the colliders and tiles that have a category in `mask`: `query(walls).ray(from, to)`.
    Query query(Mask mask = Mask::all()) const;

    /// Streams a sound in a loop on the music bus, in place of music(). It pauses and ends with the scene.
    Voice play_music(std::string_view name, const MusicOptions& options = {});
    Voice play_music(const Sound& sound, const MusicOptions& options = {});
    void stop_music(Seconds fade = {});
    /// This scene's music. Until it plays or stops any, that is the music which outlives another scene.
    Voice music() const;

    /// It has become the running scene, for the first time. A transition to it has just begun.
    virtual void on_start();
    /// Another scene has been pushed over it.
    virtual void on_suspend();
    /// The scene over it has been popped.
    virtual void on_resume();
    /// It has been replaced or popped, or the App is ending. Its nodes are still there.
    virtual void on_stop();

    virtual void on_actions_done();
    virtual void on_physics_done();
    virtual void on_tick_done();

    /// SpriteKit's didBegin and didEnd: called for each pair where either side's `contacts_with` asks for the other.
    /// `a` is the older node.
    virtual void on_any_contact(Node& a, Node& b, const Contact& contact);
    virtual void on_any_contact_end(Node& a, Node& b, const Contact& contact);

    /// Also called for a held key's repeats, which `event.repeat` marks. Each key gets its up, at the latest when the
    /// scene is covered or ends.
    virtual void on_key_down(const KeyEvent& event);
    virtual void on_key_up(const KeyEvent& event);
    /// Text arrives after Input::start_text_input.
    virtual void on_text(const TextEvent& event);
    virtual void on_wheel(const WheelEvent& event);
    /// What another thread posted. Unlike input, it arrives during transitions too.
    virtual void on_command(const Command& command);
    virtual void on_focus_change(bool focused);
    /// The window's size has changed, and size() or screen_rect() with it.
    virtual void on_resize(Vec2 old_size);
    /// A file that is watched has changed, and what was loaded from it has been reloaded. `file` is its path below the
    /// assets folder, such as "levels/1.json" or "tuning.json". Suspended scenes hear of it too, between two ticks.
    virtual void on_reload(std::string_view file);
};

}  // namespace puck
