#include <puck/scene/scene.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "drawing/canvas.hpp"
#include "tree/finite_spaces.hpp"
#include "tree/stage.hpp"

#include <limits>

namespace puck {
namespace {

/// Draws the HUD's subtree in screen space.
class HudPainter final : public detail::Part {
public:
    explicit HudPainter(const detail::Screen& screen) : screen_{&screen} {}

    void draw(detail::Canvas& canvas) override {
        const Transform world_view = canvas.renderer.view();
        canvas.renderer.set_view(canvas.view.screen_to_pixels);
        canvas.renderer.set_light_space(canvas.view.screen_to_world);
        const std::optional<PixelRect> scissor = canvas.renderer.scissor();
        if (screen_->hud_covers_bars()) canvas.renderer.set_scissor(std::nullopt);
        canvas.draw_children();
        if (screen_->hud_covers_bars()) canvas.renderer.set_scissor(scissor);
        canvas.renderer.set_light_space({});
        canvas.renderer.set_view(world_view);
    }

private:
    const detail::Screen* screen_;
};

const detail::Screen& screen_of(const Scene& scene) {
    return detail::stage_of(scene).screen;
}

template <class Setting, class Value>
void change_screen(Scene& scene, Setting detail::Screen::* setting, Value value) {
    detail::stage_of(scene).screen.*setting = value;
    detail::stage_of(scene).refit_screen();
}

}  // namespace

Scene::Scene() {
    if (detail::slot_of(*this) != detail::root_slot) {
        fail("Scene: a scene cannot be added to a node; use the Director's present() or push()");
    }
}

// Nodes are left only if the derived class's destructor has added them, or its constructor has thrown.
Scene::~Scene() {
    detail::stage_of(*this).destroy_descendants();
}

Vec2 Scene::size() const {
    return screen_of(*this).size();
}

void Scene::set_size(Vec2 size) {
    input::require_view_size(size, "Scene::set_size: the size");
    change_screen(*this, &detail::Screen::own_size, size);
}

ScaleMode Scene::scale_mode() const {
    return screen_of(*this).scale_mode;
}

void Scene::set_scale_mode(ScaleMode mode) {
    change_screen(*this, &detail::Screen::scale_mode, mode);
}

Vec2 Scene::anchor() const {
    return screen_of(*this).anchor;
}

void Scene::set_anchor(Vec2 anchor) {
    require_finite(anchor, "Scene::set_anchor: the anchor");
    if (length(anchor) > 1e6f) refuse("Scene::set_anchor: the anchor", anchor, "within a million screens");
    change_screen(*this, &detail::Screen::anchor, anchor);
}

Color Scene::background() const {
    return screen_of(*this).background();
}

void Scene::set_background(Color color) {
    require_finite(color, "Scene::set_background: the colour");
    change_screen(*this, &detail::Screen::own_background, color);
}

void Scene::set_overlay(bool overlay) {
    change_screen(*this, &detail::Screen::is_overlay, overlay);
}

bool Scene::is_overlay() const {
    return screen_of(*this).is_overlay;
}

void Scene::set_hides_cursor(bool hides) {
    change_screen(*this, &detail::Screen::hides_cursor, hides);
}

bool Scene::hides_cursor() const {
    return screen_of(*this).hides_cursor;
}

void Scene::set_mouse_mode(MouseMode mode) {
    detail::stage_of(*this).screen.mouse_mode = mode;
}

MouseMode Scene::mouse_mode() const {
    return screen_of(*this).mouse_mode;
}

Filter Scene::default_filter() const {
    return screen_of(*this).filter();
}

void Scene::set_default_filter(Filter filter) {
    change_screen(*this, &detail::Screen::default_filter, filter);
}

Node& Scene::hud() {
    detail::Stage& stage = detail::stage_of(*this);
    if (!stage.screen.hud) {
        stage.screen.hud = add<Node>();
        stage.screen.hud->set_name("hud");
        stage.screen.hud->set_z(std::numeric_limits<float>::max());
        const detail::Slot slot = detail::slot_of(*stage.screen.hud);
        stage.make_implicit(slot, detail::Implicit::hud);
        stage.set_painter(slot, stage.attach<HudPainter>(slot, stage.screen), detail::Grouping::clip);
    }
    return *stage.screen.hud;
}

Vec2 Scene::to_screen(Vec2 world_point) const {
    return detail::finite_point(screen_of(*this).world_to_screen(), world_point);
}

Vec2 Scene::from_screen(Vec2 screen_point) const {
    return detail::finite_point(screen_of(*this).screen_to_world(), screen_point);
}

Rect Scene::screen_rect() const {
    return screen_of(*this).screen_rect();
}

Rect Scene::safe_rect() const {
    return screen_of(*this).safe_rect();
}

void Scene::on_window_change(std::function<void()> callback) {
    detail::stage_of(*this).screen.on_window_change = std::move(callback);
}

Rect Scene::visible_rect() const {
    const detail::Screen& screen = screen_of(*this);
    return screen.screen_to_world().bounds_of(screen.area_of(screen.camera.get()));
}

void Scene::on_start() {}
void Scene::on_suspend() {}
void Scene::on_resume() {}
void Scene::on_stop() {}
void Scene::on_actions_done() {}
void Scene::on_physics_done() {}
void Scene::on_tick_done() {}
void Scene::on_any_contact(Node&, Node&, const Contact&) {}
void Scene::on_any_contact_end(Node&, Node&, const Contact&) {}
void Scene::on_key_down(const KeyEvent&) {}
void Scene::on_key_up(const KeyEvent&) {}
void Scene::on_text(const TextEvent&) {}
void Scene::on_wheel(const WheelEvent&) {}
void Scene::on_command(const Command&) {}
void Scene::on_focus_change(bool) {}
void Scene::on_reload(std::string_view) {}
void Scene::on_resize(Vec2) {}

}  // namespace puck
