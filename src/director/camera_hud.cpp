// The part of the HUD that lies on one camera's view.

#include <puck/scene/camera.hpp>

#include "core/format.hpp"
#include "drawing/canvas.hpp"
#include "nodes/camera_view.hpp"
#include "tree/schedule.hpp"

namespace puck {
namespace {

/// Keeps its node on the view, and cuts the children off at its edges.
class ViewFramePart final : public detail::Part {
public:
    ViewFramePart(Node& frame, Node& camera) : frame_{&frame}, camera_{camera} {}

    void step(Seconds /*dt*/) override {
        detail::Stage& stage = detail::stage_of(*frame_);
        bool is_shown = false;
        stage.screen.for_each_view([&](const Node* camera) { is_shown = is_shown || camera == camera_.get(); });
        if (frame_->is_hidden() == is_shown) frame_->set_hidden(!is_shown);
        const Rect area = stage.screen.area_of(camera_.get());
        if (std::exchange(area_, area) == area) return;
        frame_->teleport(area.min);
        stage.nodes.redraw(detail::slot_of(*frame_));
    }

    std::optional<Rect> clip_box() const override { return Rect{{}, area_.size()}; }

    void draw(detail::Canvas& canvas) override {
        gfx::Renderer& renderer = canvas.renderer;
        const std::optional<PixelRect> outer = renderer.scissor();
        const Rect whole{{}, {renderer.viewport().width, renderer.viewport().height}};
        const Rect own = canvas.to_pixels().bounds_of({{}, area_.size()});
        renderer.set_scissor(detail::pixels_within({clamped(own.min, whole), clamped(own.max, whole)}, whole.size()));
        canvas.draw_children();
        renderer.set_scissor(outer);
    }

private:
    Node* frame_;
    Ref<Node> camera_;
    Rect area_{};
};

}  // namespace

Node& Camera::hud() {
    if (is_removed()) fail("Camera::hud: the camera has been removed");
    detail::Stage& stage = detail::stage_of(*this);
    detail::Port& port = detail::port_for(*this);
    if (port.hud) return *port.hud;
    if (!port.frame) {
        port.frame = scene().hud().add();
        port.frame->set_z(-1);  // under what lies over all views
        const detail::Slot slot = detail::slot_of(*port.frame);
        stage.make_implicit(slot, detail::Implicit::view_frame, detail::slot_of(*this));
        auto& part = stage.attach<ViewFramePart>(slot, *port.frame, *this);
        stage.set_painter(slot, part, detail::Grouping::clip);
        stage.late_updaters.add(slot, &part, detail::late_priority::camera);
        port.frame_part = &part;
        part.step({});
    }
    port.hud = port.frame->add();
    stage.make_implicit(detail::slot_of(*port.hud), detail::Implicit::view_hud, detail::slot_of(*this));
    return *port.hud;
}

}  // namespace puck
