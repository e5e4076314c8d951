#pragma once

#include <puck/core/color.hpp>
#include <puck/gfx/blend.hpp>
#include <puck/gfx/shader.hpp>
#include <puck/gfx/texture.hpp>
#include <puck/scene/clips.hpp>
#include <puck/scene/lighting.hpp>
#include <puck/scene/node.hpp>

#include <string_view>

namespace puck {

/// A rectangle of texture or plain colour. Neighbours in draw order share a draw call unless their blend mode or
/// filter differs, or a texture is too large for the shared pages.
class Sprite : public Node {
public:
    /// Draws nothing until it has a texture or a size.
    Sprite();
    /// From the image of that name among the assets. Throws FileError if there is none.
    explicit Sprite(std::string_view name);
    explicit Sprite(const Texture& texture);
    Sprite(Color color, Vec2 size);

    Texture texture() const;
    /// No texture gives plain colour. The size follows the texture's until set_size() is called.
    void set_texture(const Texture& texture);
    void set_texture(std::string_view name);

    /// In points, before the node's scale.
    Vec2 size() const { return size_; }
    void set_size(Vec2 size);
    /// The point of the picture that lies at the node's position, from (0, 0) at its bottom left to (1, 1). It starts
    /// at the centre, and does not move the children.
    ///
    /// A sheet's frame that has a pivot brings that as the anchor. If another is set while such a frame shows, it keeps
    /// its distance from the pivot in later frames.
    Vec2 anchor() const { return anchor_; }
    void set_anchor(Vec2 anchor);

    /// Multiplies the texture, or is the colour of a sprite without one. Not inherited.
    Color tint() const { return tint_; }
    void set_tint(Color tint);
    /// Covers the picture with a colour, as far as that colour's alpha says, and keeps its outline:
    /// `set_flash(colors::white)` is the classic hit flash. It starts clear, and is kept to 8 bits a channel.
    Color flash() const;
    void set_flash(Color flash);

    /// Mirrors the picture within its box, or about its pivot if it is a frame that has one. Unlike a negative scale,
    /// it leaves children and colliders alone.
    void set_flipped_x(bool flipped);
    bool is_flipped_x() const { return flipped_x_; }
    void set_flipped_y(bool flipped);
    bool is_flipped_y() const { return flipped_y_; }

    BlendMode blend_mode() const;
    void set_blend_mode(BlendMode mode);
    /// Starts as the scene's default_filter().
    Filter filter() const;
    void set_filter(Filter filter);

    /// Tint, alpha, light and flash apply to what the shader gives. Neighbours share a draw call only if they have
    /// copies of one Shader. An empty one takes it off.
    Shader shader() const;
    void set_shader(const Shader& shader);
    /// A sprite starts with no `lit_by`, and ignores lights until this is called.
    Lighting lighting() const;
    void set_lighting(const Lighting& lighting = {});

    // Clips. They go at the node's pace and move on after its actions, which they are not among.

    /// If the new ones have the name of the clip that shows, that one shows from the same time, or on its last frame if
    /// it has run out. Throws Error if a clip's `next` is not among them.
    void set_clips(const Clips& clips);
    Clips clips() const;
    /// Shows a clip's first frame and plays it, unless it is playing already. One that runs out stays on its last
    /// frame for as long as this is called in every tick. Throws Error if there is no such clip.
    void play(std::string_view clip);
    /// From its first frame in any case.
    void restart(std::string_view clip);
    /// Stays on the frame.
    void stop_clip();
    bool is_playing() const;
    /// The clip that is playing or played last, and the index of its frame. At first they are "" and 0.
    std::string clip() const;
    int clip_frame() const;
    /// Zero or more, on top of the node's speed.
    void set_clip_speed(float speed);
    float clip_speed() const;
    /// Calls `callback`, in place of any before, each time that a frame comes up, even if it is too short to be seen.
    /// It is never called from inside play(). Throws Error if there is no such frame.
    void on_frame(std::string_view clip, int frame, std::function<void()> callback);
    /// The same for when a clip that does not loop has run out. Its `next` has then begun.
    void on_clip_end(std::string_view clip, std::function<void()> callback);

private:
    void update_quad();

    bool flipped_x_ = false;
    bool flipped_y_ = false;
    bool has_own_size_ = false;
    Vec2 size_;
    Vec2 anchor_{0.5, 0.5};
    Color tint_ = colors::white;
};

}  // namespace puck
