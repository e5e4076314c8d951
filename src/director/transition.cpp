#include <puck/scene/transition.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "director/tick.hpp"
#include "tree/screen.hpp"

namespace puck {
namespace {

class RenderedFrame final : public TransitionFrame {
public:
    RenderedFrame(gfx::Renderer& renderer, float progress, gfx::Placement outgoing, gfx::Placement incoming)
        : renderer_{&renderer}, progress_{progress}, outgoing_{outgoing}, incoming_{incoming} {}

    float progress() const override { return progress_; }
    void draw_outgoing(const TransitionPiece& piece) override { draw(outgoing_, piece); }
    void draw_incoming(const TransitionPiece& piece) override { draw(incoming_, piece); }
    void fill(Color color) override { draw({}, {.tint = color}); }

private:
    void draw(const gfx::Placement& picture, const TransitionPiece& piece) {
        require_finite(piece.tint, "TransitionFrame: the colour");
        const Rect whole{{0, 0}, {1, 1}};
        const Rect area{clamped(piece.area.min, whole), clamped(piece.area.max, whole)};
        renderer_->draw_quad({.page = picture.page}, {.origin = piece.transform.apply(area.min),
                                                      .x_edge = piece.transform.x_axis * area.width(),
                                                      .y_edge = piece.transform.y_axis * area.height(),
                                                      .uv = picture.uv.part(area.min, area.max),
                                                      .tint = gfx::premultiplied(piece.tint)});
    }

    gfx::Renderer* renderer_;
    float progress_;
    gfx::Placement outgoing_;
    gfx::Placement incoming_;
};

}  // namespace

void detail::paint_transition(gfx::Renderer& renderer, const Transition& transition, float progress,
                              const gfx::RenderTarget& outgoing, const gfx::RenderTarget& incoming, Rect area) {
    const Vec2 output{outgoing.width(), outgoing.height()};
    const auto cropped = [&](const gfx::RenderTarget& picture) {
        const gfx::Placement whole = picture.placement();
        return gfx::Placement{whole.page, whole.uv.part(area.min / output, area.max / output)};
    };
    renderer.set_scissor(pixels_within(area, output));
    renderer.set_view(Transform::from(area.min, {}, area.size()));
    RenderedFrame frame{renderer, progress, cropped(outgoing), cropped(incoming)};
    transition.paint(frame);
    renderer.set_scissor(std::nullopt);
}

Transition transition::custom(Seconds duration, std::function<void(TransitionFrame&)> painter) {
    require_not_negative(duration, "Transition: the duration");
    if (!painter) fail("transition::custom: the painter is empty");
    Transition made;
    made.duration_ = duration;
    made.painter_ = std::move(painter);
    return made;
}

void Transition::paint(TransitionFrame& frame) const {
    if (painter_) {
        painter_(frame);
    } else {
        frame.draw_incoming({});
    }
}

Transition Transition::with_outgoing_running() const {
    Transition copy = *this;
    copy.runs_outgoing_ = true;
    return copy;
}

Transition Transition::with_incoming_running() const {
    Transition copy = *this;
    copy.runs_incoming_ = true;
    return copy;
}

}  // namespace puck
