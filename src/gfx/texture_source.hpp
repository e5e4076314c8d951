#pragma once

// What the engine can do with a Texture and a game cannot.

#include <puck/gfx/texture.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace puck {
class Hasher;
}

namespace puck::gfx {

/// A texture with the size and image() of `base` that draws the least dense of `base` and `denser` to reach the
/// display's density, or else the densest. Each shows the same picture at its own scale(), and may be a frame of a
/// sheet with another layout. Regions and frames of the result follow it.
Texture with_variants(const Texture& base, std::vector<Texture> denser);

/// Draws a picture at a number of pixels to a point. May be called on any thread.
using Rasterizer = std::function<Image(float pixels_per_point)>;

/// A texture whose image() is `rasterize(1)`, and which is drawn afresh for a denser display: at any density, or
/// only at one of `densities`, which are in order.
Texture scalable_texture(Rasterizer rasterize, std::vector<int> densities = {});
/// A scalable texture from the bytes of an SVG file, or from what `puck pack` has drawn of it. Throws FileError.
Texture svg_texture(std::string bytes, std::string file_name);

/// Makes every copy of `texture`, and its regions and frames, show `fresh` from now on; the size may change. `fresh`
/// must not be made from `texture`, and no other thread may be using either.
void replace_texture(const Texture& texture, const Texture& fresh);
/// Differs after replace_texture() has changed what the texture shows.
std::uint64_t revision_of(const Texture& texture);

/// The pixel of image() at a fraction of Texture::content(), from its bottom left. Each part is from 0 to 1.
Pixel pixel_of(const Texture& texture, Vec2 share);

/// The same for equal textures and, while they live, different for others. For hashing, never for ordering.
const void* identity_of(const Texture& texture);
/// Adds what tells this texture, as it is now, from any other that there has been. Not for a game's state.
void hash_texture(const Texture& texture, Hasher& hasher);
/// How many handles, regions and frames keep this texture alive.
long use_count_of(const Texture& texture);

/// What owns the pixels that a texture keeps alive: itself, or the whole of which it is a part.
struct TextureOrigin {
    /// Higher for each texture that is made.
    std::uint64_t serial = 0;
    std::int64_t pixels = 0;
};
TextureOrigin origin_of(const Texture& texture);

/// The point of a sheet's frame that stays in its place when a sprite goes from frame to frame: a fraction of the
/// texture, from its bottom left. A region of a frame has none.
std::optional<Vec2> pivot_of(const Texture& texture);
/// How far a picture's box moves, as a fraction of it, when it is mirrored about its pivot and not its middle.
Vec2 mirror_shift(const Texture& texture, bool flipped_x, bool flipped_y);
/// For a frame that has just been made.
void set_pivot(const Texture& frame, std::optional<Vec2> pivot);

}  // namespace puck::gfx
