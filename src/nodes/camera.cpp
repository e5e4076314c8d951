#include <puck/scene/camera.hpp>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "drawing/parallax.hpp"
#include "nodes/camera_view.hpp"
#include "tree/stage.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace puck {
namespace detail {

class CameraPart final : public Part {
public:
    /// The greatest of a few strengths, each of which falls in a straight line to zero.
    class Tremor {
    public:
        void join(float strength, double seconds) {
            // The one that has least shaking left gives way.
            Quake& least =
                *std::ranges::min_element(quakes_, {}, [](Quake quake) { return quake.strength * quake.seconds; });
            if (strength * seconds > 0 &&
                (least.strength * least.seconds < strength * seconds || strength > this->strength())) {
                least = {strength, seconds};
            }
        }
        void fade(double seconds) {
            for (Quake& quake : quakes_) {
                const double left = quake.seconds - seconds;
                quake = left > time_tolerance ? Quake{quake.strength * static_cast<float>(left / quake.seconds), left}
                                              : Quake{};
            }
        }
        float strength() const { return std::ranges::max(quakes_, {}, &Quake::strength).strength; }

    private:
        struct Quake {
            float strength = 0;
            double seconds = 0;
        };

        std::array<Quake, 8> quakes_{};
    };

    explicit CameraPart(Node& camera) : stage_{&stage_of(camera)}, slot_{slot_of(camera)}, camera_{camera} {}

    bool is_current() const { return stage_->screen.camera == camera_; }

    void follow(Ref<Node> node) {
        lens.followed = node;
        target_was_at_.reset();
    }

    /// It will now move by itself.
    void mark_used() {
        if (stage_->screen.implicit_camera != camera_) return;
        stage_->screen.implicit_camera = {};
        stage_->nodes.stale_keys.insert(slot_);
    }

    void redraw() const {
        if (is_current() || stage_->screen.is_split()) stage_->nodes.redraw(root_slot);
    }

    void step(Seconds dt) override {
        if (lens.followed || view_bounds) steer(dt);
        must_cut = must_cut && stage_->is_unused(slot_);  // until then, it is as good as new
        if (dt == Seconds{}) return;
        const Transform shake = tremble(dt.count());
        if (std::exchange(lens.shake, shake) != shake) redraw();
    }

    void confine() {
        if (is_entering_bounds) return;
        const std::optional<Vec2> local = in_parent(confined(stage_->nodes.tree_transform(slot_)), 1);
        if (local) stage_->nodes.set_position(slot_, *local);
    }

    void on_removed() override {
        follow({});
        std::vector<Port>& ports = stage_->screen.ports;
        const auto own = std::ranges::find(ports, slot_, &Port::slot);
        if (own == ports.end()) return;
        const Ref<Node> frame = own->frame;
        ports.erase(own);
        if (frame) frame->remove();
    }

    Lens lens;
    FollowOptions options;
    bool must_cut = true;
    std::optional<Rect> view_bounds;
    /// They have changed, and a smooth camera may still be outside.
    bool is_entering_bounds = false;
    Tremor sway;
    Tremor tilt;

private:
    // Frames are drawn between the start of the tick and its end, so a jump must move the start too.
    void steer(Seconds dt) {
        const NodeTable& nodes = stage_->nodes;
        Transform start = nodes.tree_transform(slot_, 0);
        Transform end = nodes.tree_transform(slot_);
        const Vec2 old_start = start.origin;
        const bool is_rigid = options.smoothing == Seconds{};
        const bool cuts = !lens.followed || is_rigid || must_cut || has_target_jumped();

        if (lens.followed && cuts) start.origin = aimed(start, 0);
        is_entering_bounds = is_entering_bounds && !cuts && confined(start) != start.origin;
        if (!is_entering_bounds) start.origin = confined(start);
        if (distance(start.origin, old_start) > jump_threshold) {
            end.origin += start.origin - old_start;
            if (const std::optional<Vec2> local = in_parent(start.origin, 0)) stage_->jump_to_start(slot_, *local);
        }

        if (lens.followed) {
            Vec2 goal = aimed(end, 1);
            if (is_entering_bounds) goal = confined({end.x_axis, end.y_axis, goal});
            const bool has_arrived = is_rigid || must_cut || distance(end.origin, goal) < jump_threshold;
            const double share = has_arrived ? 1 : -math::expm1(-dt / options.smoothing);
            end.origin = has_arrived ? goal : lerp(end.origin, goal, static_cast<float>(share));
            target_stride_ = std::min(distance(target_was_at_.value_or(target_at(0)), target_at(1)), longest_stride);
            target_was_at_ = target_at(1);
        }
        if (!is_entering_bounds) end.origin = confined(end);
        if (const std::optional<Vec2> local = in_parent(end.origin, 1)) stage_->nodes.set_position(slot_, *local);
    }

    Vec2 target_at(float blend) const { return stage_->nodes.tree_transform(slot_of(*lens.followed), blend).origin; }

    // A step of its usual length looks like a jump too, when it is made after the camera or ends in a new parent.
    bool has_target_jumped() const {
        if (!options.cuts_on_teleport || !target_was_at_) return false;
        return distance(*target_was_at_, target_at(0)) > shortest_cut + 2 * target_stride_;
    }

    // The nearest place from which the target is in the dead zone.
    Vec2 aimed(const Transform& camera, float blend) const {
        const Vec2 focus = target_at(blend) + options.offset;
        const Vec2 wanted{options.axes == Axes::y ? camera.origin.x : focus.x,
                          options.axes == Axes::x ? camera.origin.y : focus.y};
        const std::optional<Transform> to_screen = camera.inverse();
        if (!to_screen || options.dead_zone == Vec2{} || (must_cut && blend == 0)) return wanted;
        const Vec2 on_screen = to_screen->apply_to_vector(wanted - camera.origin);
        const Vec2 excess = on_screen - clamped(on_screen, Rect::from_center({}, options.dead_zone));
        const Vec2 move = camera.apply_to_vector(excess);
        return camera.origin + Vec2{options.axes == Axes::y ? 0 : move.x, options.axes == Axes::x ? 0 : move.y};
    }

    Vec2 confined(const Transform& camera) const {
        if (!view_bounds) return camera.origin;
        const Transform turned{camera.x_axis, camera.y_axis, {}};
        const Vec2 reach = turned.bounds_of(Rect::from_center({}, stage_->screen.area_of(camera_.get()).size())).max;
        const Vec2 center = view_bounds->center();
        const Rect inner{view_bounds->min + reach, view_bounds->max - reach};
        const Vec2 nearest = clamped(camera.origin, inner);
        return {inner.width() < 0 ? center.x : nearest.x, inner.height() < 0 ? center.y : nearest.y};
    }

    /// The position that puts the camera at a place in the world. None if it is there, or cannot be.
    std::optional<Vec2> in_parent(Vec2 in_world, float blend) const {
        const NodeTable& nodes = stage_->nodes;
        if (nodes.tree_transform(slot_, blend).origin == in_world) return std::nullopt;
        const std::optional<Transform> to_parent = nodes.tree_transform(nodes.parent_of(slot_), blend).inverse();
        if (!to_parent || !is_finite(to_parent->apply(in_world))) return std::nullopt;
        return to_parent->apply(in_world);
    }

    /// This tick's shake.
    Transform tremble(double seconds) {
        if (sway.strength() == 0 && tilt.strength() == 0) return {};
        Rng rng{scrambled(static_cast<std::uint64_t>(stage_->services.ticks))};  // no stream that a game depends on
        const Vec2 direction = rng.direction();
        const Vec2 offset = direction * sway.strength() * rng.uniform(0.5, 1);
        const Angle angle = Angle::from_radians(tilt.strength() * rng.uniform(-1, 1));
        const Vec2 center = stage_->screen.nominal_area_of(camera_.get()).center();
        sway.fade(seconds);
        tilt.fade(seconds);
        return Transform::from(center + offset, angle) * Transform{.origin = -center};
    }

    /// In points. Less than this is rounding.
    static constexpr float jump_threshold = 0.01f;
    static constexpr float shortest_cut = 16;
    static constexpr float longest_stride = 64;

    Stage* stage_;
    Slot slot_;
    Ref<Node> camera_;
    std::optional<Vec2> target_was_at_;
    /// How far it went in the last tick.
    float target_stride_ = 0;
};

View camera_view(const Stage& stage, const Node* camera, Rect output, float blend) {
    Lens plain{.snaps_to_pixels = stage.screen.scale_mode == ScaleMode::pixel};
    Lens& lens = camera != nullptr ? stage.find_part<CameraPart>(slot_of(*camera))->lens : plain;
    return view_through(stage, camera, lens, output, blend);
}

void confine_camera(Node& camera) {
    stage_of(camera).find_part<CameraPart>(slot_of(camera))->confine();
}

Port& port_for(Node& camera) {
    std::vector<Port>& ports = stage_of(camera).screen.ports;
    const auto own = std::ranges::find(ports, slot_of(camera), &Port::slot);
    return own != ports.end() ? *own : ports.emplace_back(Port{.camera = camera, .slot = slot_of(camera)});
}

}  // namespace detail

Ref<Camera> Scene::camera_at(Vec2 screen_point) {
    require_finite(screen_point, "Scene::camera_at: the point");
    const std::optional<Ref<Node>> view = detail::stage_of(*this).screen.view_at(screen_point);
    if (!view) return {};
    return *view ? view->as<Camera>() : Ref<Camera>{camera()};
}

Camera& Scene::camera() {
    detail::Stage& stage = detail::stage_of(*this);
    if (stage.screen.camera) return static_cast<Camera&>(*stage.screen.camera);
    if (const Ref<Camera> first = stage.screen.implicit_camera.as<Camera>();
        first && stage.is_unused(detail::slot_of(*first))) {
        first->make_current();
        return *first;
    }
    Camera& added = *add<Camera>();
    stage.make_implicit(detail::slot_of(added), detail::Implicit::camera);
    stage.screen.implicit_camera = added;
    stage.screen.camera_home = added.position();
    return added;
}

Camera::Camera(std::nullopt_t)
    : part_{&detail::stage_of(*this).attach<detail::CameraPart>(detail::slot_of(*this), *this)} {
    detail::Stage& stage = detail::stage_of(*this);
    stage.late_updaters.add(detail::slot_of(*this), part_, detail::late_priority::camera);
    part_->lens.snaps_to_pixels = stage.screen.scale_mode == ScaleMode::pixel;
    if (parent().get() == &scene()) {
        teleport(
            stage.screen.screen_to_world().apply(stage.screen.nominal_area_of(stage.screen.camera.get()).center()));
    }
}

Camera::Camera() : Camera{std::nullopt} {
    if (!detail::stage_of(*this).screen.camera) make_current();
}

Camera::Camera(Rect viewport) : Camera{std::nullopt} {
    set_viewport(viewport);
}

void Camera::set_viewport(std::optional<Rect> viewport) {
    if (viewport) {
        require_valid(*viewport, "Camera::set_viewport: the rectangle");
        if (!Rect{{}, {1, 1}}.contains(*viewport)) {
            fail("Camera::set_viewport: the rectangle is from {} to {}, but must be in fractions of the screen, from 0 "
                 "to 1",
                 viewport->min, viewport->max);
        }
    }
    if (is_removed() || viewport == this->viewport()) return;
    part_->mark_used();
    detail::Port& port = detail::port_for(*this);
    port.viewport = viewport;
    if (port.frame) port.frame_part->step({});

    detail::Stage& stage = detail::stage_of(*this);
    const auto rank = [&stage](const detail::Port& each) {
        // To a millionth, or rounding would decide between equal parts.
        const Vec2 share = each.viewport.value_or(Rect{}).size();
        return std::pair{-std::round(share.x * share.y * 1e6f), stage.nodes.record[each.slot].id};
    };
    std::ranges::sort(stage.screen.ports, {}, rank);  // Deterministic: ids break ties.
    stage.nodes.redraw(detail::root_slot);
}

std::optional<Rect> Camera::viewport() const {
    const detail::Port* port = detail::stage_of(*this).screen.port_of(this);
    return port != nullptr ? port->viewport : std::nullopt;
}

Rect Camera::screen_rect() const {
    return detail::stage_of(*this).screen.area_of(this);
}

Rect Camera::visible_rect() const {
    return detail::stage_of(*this).screen.screen_to_world(this).bounds_of(screen_rect());
}

Vec2 Camera::to_screen(Vec2 world_point) const {
    return detail::stage_of(*this).screen.world_to_screen(this, 1).apply(world_point);
}

Vec2 Camera::from_screen(Vec2 screen_point) const {
    return detail::stage_of(*this).screen.screen_to_world(this).apply(screen_point);
}

void Camera::set_mask(Mask mask) {
    if (is_removed()) return;
    detail::port_for(*this).mask = mask;
    part_->redraw();
}

Mask Camera::mask() const {
    const detail::Port* port = detail::stage_of(*this).screen.port_of(this);
    return port != nullptr ? port->mask : detail::default_view_mask;
}

void Camera::make_current() {
    if (is_removed()) return;
    detail::Stage& stage = detail::stage_of(*this);
    stage.screen.camera = *this;
    part_->redraw();
}

bool Camera::is_current() const {
    return !is_removed() && part_->is_current();
}

float Camera::zoom() const {
    return detail::kept_finite(1 / std::abs(scale().x));
}

void Camera::set_zoom(float zoom) {
    require_positive(zoom, "Camera::set_zoom: the zoom");
    set_scale(1 / zoom);
}

void Camera::follow(Node& target, const FollowOptions& options) {
    require_finite(options.offset, "Camera::follow: the offset");
    require_not_negative(options.dead_zone, "Camera::follow: the dead zone");
    require_not_negative(options.smoothing, "Camera::follow: the smoothing");
    if (&target.scene() != &scene()) fail("Camera::follow: the target is in another scene");
    if (contains(target)) fail("Camera::follow: the target is the camera, or lies below it");
    part_->mark_used();
    part_->options = options;
    if (part_->lens.followed.get() != &target) part_->follow(target);
}

void Camera::stop_following() {
    part_->follow({});
}

Ref<Node> Camera::target() const {
    return part_->lens.followed;
}

void Camera::cut_to_target() {
    part_->must_cut = true;
}

void Camera::set_view_bounds(std::optional<Rect> bounds) {
    if (bounds) require_valid(*bounds, "Camera::set_view_bounds: the rectangle");
    if (std::exchange(part_->view_bounds, bounds) == bounds) return;
    part_->mark_used();
    part_->is_entering_bounds = true;
}

std::optional<Rect> Camera::view_bounds() const {
    return part_->view_bounds;
}

void Camera::shake(float strength, Seconds duration, Angle tilt) {
    require_not_negative(strength, "Camera::shake: the strength");
    require_not_negative(duration, "Camera::shake: the duration");
    require_finite(tilt, "Camera::shake: the tilt");
    part_->sway.join(strength, duration.count());
    part_->tilt.join(std::abs(tilt.radians()), duration.count());
}

void Camera::stop_shaking() {
    part_->sway = {};
    part_->tilt = {};
    part_->lens.shake = {};
    part_->redraw();
}

bool Camera::is_shaking() const {
    return part_->sway.strength() > 0 || part_->tilt.strength() > 0;
}

void Camera::set_snaps_to_pixels(bool snapping) {
    part_->lens.snaps_to_pixels = snapping;
    part_->redraw();
}

bool Camera::snaps_to_pixels() const {
    return part_->lens.snaps_to_pixels;
}

bool Camera::sees(const Node& node) const {
    const std::optional<Transform> from_world = world_transform().inverse();
    if (!from_world || &node.scene() != &scene()) return false;
    const detail::Stage& stage = detail::stage_of(*this);
    const Vec2 shift = detail::parallax_shift(stage, detail::slot_of(node), world_position(), 1);
    const Rect view = Rect::from_center({}, screen_rect().size());
    return detail::ViewFilter{stage, this}.shows(detail::slot_of(node)) &&
           intersects(from_world->bounds_of(node.world_bounds().moved(shift)), view);
}

}  // namespace puck
