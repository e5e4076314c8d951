#pragma once

#include "gfx/primitives.hpp"
#include "gfx/target_pool.hpp"
#include "platform/gl_context.hpp"

#include <puck/core/error.hpp>
#include <puck/core/transform.hpp>
#include <puck/formats/image.hpp>
#include <puck/gfx/texture.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace puck::gfx {

struct Shading;

/// The GL context has been taken away, and the frame is dropped.
class ContextLost : public Error {
public:
    ContextLost() : Error{"Nothing can be drawn until the system gives the graphics context back"} {}
};

struct RendererOptions {
    /// The side of a shared page in pixels: a power of two. A picture over half as long gets a page to itself.
    int page_size = 2048;
    /// Lowers the driver's limit on a texture's side. A larger picture is drawn from a reduced copy.
    int max_texture_size = Image::max_side;
};

struct RenderStats {
    /// Since begin_frame(), and complete after end_frame().
    int draw_calls = 0;
    int quads = 0;
    int triangles = 0;
    int uploads = 0;
    /// Now on the graphics card.
    int pages = 0;
    int targets = 0;
};

/// Some of the reserved quads, and how to draw them.
struct QuadRun {
    Material material{};
    std::size_t first = 0;
    std::size_t count = 0;
    /// As for Renderer::set_source.
    std::uint64_t source = 0;
};

struct DrawCall {
    /// What ended the one before: "page", "filter", "blend" or "shading" if the material did, the name of the
    /// Renderer's call, or "split" for a change between quads and triangles or a full buffer.
    std::string_view reason{};
    /// Of the first thing in it.
    std::uint64_t source = 0;
    Material material{};
    std::size_t quads = 0;
    std::size_t triangles = 0;
};

/// A picture on the graphics card.
struct PlacedTexture {
    std::shared_ptr<const detail::TextureData> texture{};
    Placement placement{};
    /// In pixels.
    int width = 0;
    int height = 0;
    std::size_t bytes = 0;
    bool has_own_page = false;
};

struct TextureMemory {
    std::vector<PlacedTexture> textures{};
    /// With the room that is still free on them.
    std::size_t page_bytes = 0;
    std::size_t target_bytes = 0;
};

/// Draws quads and triangles in the order given, in as few draw calls as that order allows. Colour is premultiplied
/// from upload to read-back. One thread uses it at a time; a steady frame allocates nothing. Placing, drawing and
/// pass state throw Error outside a frame.
///
/// While the context is lost, begin_frame() throws ContextLost, and so may any call of a frame that is under way. The
/// first frame after its return starts with nothing on the graphics card, and uploads or builds what it needs.
class Renderer {
public:
    /// `context` must outlive the renderer and serve no other. Memory on the graphics card is freed with the context.
    explicit Renderer(platform::GlContext& context, RendererOptions options = {});
    ~Renderer();

    /// Starts drawing on the window or, without one, on a framebuffer of this many pixels. Nothing is cleared. The
    /// viewport is all of it and the view is the identity. A frame that an exception left open is dropped.
    void begin_frame(int width, int height);
    /// Hands what is left to GL. A window's owner then swaps its buffers.
    void end_frame();
    /// Waits until GL has drawn everything, for measuring.
    void finish();

    /// The density that place() chooses variants for; 1 at first. It lasts from frame to frame.
    void set_pixels_per_point(float pixels_per_point);
    float pixels_per_point() const;
    /// Uploads the texture if need be; otherwise one hash lookup. The result holds until the frame ends, even if the
    /// texture does not. No texture gives plain colour. A texture has mipmaps only where it was placed for them.
    Placement place(const Texture& texture, Filter filter = Filter::linear);
    /// For a Material. Like place(), it may be called while quads are reserved.
    ShadingId add_shading(const Shading& shading);

    /// The part of the current target to draw in, from its top left.
    void set_viewport(PixelRect viewport);
    PixelRect viewport() const;
    /// Maps what is drawn to the viewport's pixels, with the origin at its bottom left and y up.
    void set_view(const Transform& view);
    Transform view() const;
    /// Maps what is drawn, on any target, to the space of the lights. In a new frame they are the same.
    void set_light_space(const Transform& to_lights);
    /// Limits drawing and clear() to a part of the current target, from its top left.
    void set_scissor(std::optional<PixelRect> scissor);
    std::optional<PixelRect> scissor() const;
    /// Fills the scissor, or else the whole target, with a colour that is not premultiplied.
    void clear(Color color);

    /// Room for `count` quads, to be filled in place by any threads. It may be the graphics card's memory: write every
    /// field and read none. Until commit_quads(), place() is the only other call allowed.
    std::span<Quad> reserve_quads(std::size_t count);
    /// Draws the first `count` reserved quads.
    void commit_quads(const Material& material, std::size_t count);
    /// Draws runs of the reserved quads. They may leave gaps, but in a reservation of thousands each gap or change of
    /// material is a draw call.
    void commit_quads(std::span<const QuadRun> runs);

    /// Copies and draws quads that are kept elsewhere.
    void draw_quads(const Material& material, std::span<const Quad> quads);
    void draw_quad(const Material& material, const Quad& quad) { draw_quads(material, {&quad, 1}); }
    /// Three indices make a triangle, of either winding. They share a batch with short runs of quads.
    void draw_triangles(const Material& material, std::span<const Vertex> vertices,
                        std::span<const std::uint32_t> indices);

    /// The longest side of a frame or target, in pixels.
    int max_target_size() const;
    /// A transparent target from the pool.
    RenderTarget acquire_target(int width, int height);
    /// Draws into `target`, with a full viewport, the identity view and no scissor, until pop_target() restores all
    /// four. Pushes nest.
    void push_target(const RenderTarget& target);
    void pop_target();
    /// A target with what has been drawn so far in a part of the current one, from its top left.
    RenderTarget copy_pixels(PixelRect area);

    /// The current target's pixels, with straight alpha. After end_frame() they are the frame's, until a swap.
    Image read_pixels();

    /// Rises with each draw call whose blend mode needs what lies behind it, such as `multiply`.
    std::uint32_t backdrop_draws() const;
    RenderStats stats() const;
    TextureMemory memory() const;
    /// Appends each draw call to `log` until the next frame begins, or this is given null.
    void log_draw_calls(std::vector<DrawCall>* log);
    /// For that log: the caller's number for what is drawn from now on.
    void set_source(std::uint64_t source);

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace puck::gfx
