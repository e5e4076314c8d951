#pragma once

#include "gfx/primitives.hpp"
#include "scene/node_table.hpp"

#include <puck/gfx/texture.hpp>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace puck::gfx {
class Renderer;
}

namespace puck::detail {

/// What sprites have in common: a sprite holds only the number of one.
struct Look {
    Texture texture{};
    BlendMode blend = BlendMode::alpha;
    Filter filter = Filter::linear;

    friend bool operator==(const Look&, const Look&) = default;
};

/// A look as this frame's renderer draws it.
struct PlacedLook {
    gfx::UvRect uv{};
    gfx::Material material{};
    /// Equal for equal materials, and quicker to compare.
    std::uint32_t material_key = 0;
    std::uint32_t frame = 0;
};

/// The looks that a scene's sprites use, counted. It keeps their textures alive.
class Looks {
public:
    Looks();

    LookId acquire(const Look& look);
    /// Harmless for no_look and painted_look.
    void release(LookId id);
    const Look& operator[](LookId id) const { return entries_[id & ~flashing_bit].look; }

    /// Forgets the looks that have had no user since the sweep before. Waiting spares an animation's frames from
    /// being made again on each round.
    void sweep();

    void begin_frame() { ++frame_; }
    /// Only the looks that are drawn reach the graphics card.
    const PlacedLook& placed(LookId id, gfx::Renderer& renderer) {
        if (placed_[id].frame != frame_) place(id, renderer);
        return placed_[id];
    }

private:
    struct Entry {
        Look look{};
        std::uint32_t users = 0;
        bool is_idle = false;
    };

    struct LookHash {
        std::size_t operator()(const Look& look) const;
    };

    [[gnu::noinline]] void place(LookId id, gfx::Renderer& renderer);

    std::vector<Entry> entries_;
    std::vector<PlacedLook> placed_;
    std::vector<LookId> free_;
    std::unordered_map<Look, LookId, LookHash> ids_;
    std::uint32_t frame_ = 1;
};

}  // namespace puck::detail
