#pragma once

// Actions that change how a node looks. One that needs a Sprite throws Error when it starts on another kind of node.

#include <puck/core/color.hpp>
#include <puck/gfx/animation.hpp>
#include <puck/scene/action.hpp>

#include <string>
#include <vector>

namespace puck {

struct AnimateOptions {
    /// When the action ends or is stopped, puts back the texture from before, or the last that was set meanwhile.
    bool restore = false;
};

namespace act {

/// Each is the other's reverse.
Action hide();
Action show();
Action toggle_hidden();
/// Hides the node for the first half of each of `count` equal periods. Ended or stopped, it shows what it hid, so
/// blinks may overlap; a node that the game hides, before or meanwhile, stays so.
Action blink(int count, Seconds duration);

/// For a Sprite's or RepeatingLayer's tint, or a Label's colour. Channels stay within 0 to 1.
Action tint_to(Color tint, Seconds duration);
Action tint_by(float red, float green, float blue, Seconds duration);

/// For a Label: shows its characters one after another, from none to all. Stopping it shows them all. It leaves
/// the label alone once that has another text, or a newer typing.
Action type_out(Seconds duration);

// For a Sprite.

/// Lays a flash over the sprite's own and over older ones, and lets it die away. Stopping it takes it off.
Action flash(Color color, Seconds duration);

/// Changes size(), which unlike the scale leaves the children alone. It stops at zero.
Action resize_to(Vec2 size, Seconds duration);
Action resize_to_width(float width, Seconds duration);
Action resize_to_height(float height, Seconds duration);
Action resize_by(Vec2 change, Seconds duration);

Action flip_x(bool flipped);
Action flip_y(bool flipped);

Action set_texture(Texture texture);
Action set_texture(std::string name);
/// Shows each frame once, and stays on the last. Its reverse plays them backwards.
Action animate(Animation animation, const AnimateOptions& options = {});
Action animate(const std::vector<Texture>& textures, Seconds time_per_frame, const AnimateOptions& options = {});

}  // namespace act
}  // namespace puck
