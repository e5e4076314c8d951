#pragma once

#include <puck/core/color.hpp>
#include <puck/gfx/blend.hpp>
#include <puck/gfx/texture.hpp>
#include <puck/scene/node.hpp>

#include <optional>

namespace puck {

namespace detail {
class TrailPart;
}

struct TrailStyle {
    /// How long a place that was passed stays in the trail.
    Seconds duration{0.5};
    /// In the world's points, at the node and at the far end.
    float width = 8;
    float end_width = 0;
    Color color = colors::white;
    /// `color` faded to clear, if not given.
    std::optional<Color> end_color{};
    /// Stretched along the trail, with its right edge at the node.
    Texture texture{};
    BlendMode blend_mode = BlendMode::alpha;
    /// How far the node must move for the trail to get another corner.
    float min_segment = 2;
};

/// A ribbon that fades along the way that this node has come through the world. Add it to the thing that moves; a
/// negative z puts it behind. A jump, such as teleport(), leaves a gap. It pauses with the node, and parking
/// clears it.
///
///     ship->add<Trail>(TrailStyle{.duration = 0.4s, .width = 12, .color = colors::cyan})->set_z(-1);
class Trail : public Node {
public:
    explicit Trail(const TrailStyle& style = {});

    TrailStyle style() const;
    /// Throws Error, and changes nothing, for a duration that is not above zero or a negative length.
    void set_style(const TrailStyle& style);
    /// The style's `color`. An `end_color` that was given stays.
    Color color() const;
    void set_color(Color color);

    /// While it is off, the trail grows no longer and what there is fades away. It starts on.
    void set_emitting(bool emitting);
    bool is_emitting() const;
    /// Forgets the way so far.
    void clear();

private:
    detail::TrailPart* part_;
};

}  // namespace puck
