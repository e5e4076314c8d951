#pragma once

#include "drawing/surfaces.hpp"
#include "gfx/primitives.hpp"
#include "tree/stage.hpp"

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
    /// Null for most.
    std::shared_ptr<const Surface> surface{};

    friend bool operator==(const Look& a, const Look& b) {
        const bool same_surface = a.surface == b.surface || (a.surface && b.surface && *a.surface == *b.surface);
        return a.texture == b.texture && a.blend == b.blend && a.filter == b.filter && same_surface;
    }
};

/// What the inner loop of drawing needs of a look.
struct alignas(16) PlacedLook {
    static constexpr std::uint32_t unplaced = 0xFFFFFFFF;

    gfx::UvRect uv{};
    /// Equal for equal materials, and quicker to compare; `unplaced` until this view's Looks::place().
    std::uint32_t material_key = unplaced;
};

/// The looks that a scene's sprites use, counted. It keeps their textures alive.
class Looks final : TreeListener {
public:
    explicit Looks(Stage& stage);

    void set(Slot slot, const Look& look);
    const Look& operator[](LookId id) const { return entries_[id & ~flashing_bit].look; }

    /// Once a tick. Forgets the looks that have had no user for some seconds, which spares an animation's frames from
    /// being made again on each round; or at once, if their pictures are large.
    void sweep(std::int64_t tick);

    /// `view` is the part of the world that is drawn.
    void begin_view(Rect view);
    /// Fills in the look's PlacedLook, once a view. So only the looks that are drawn reach the graphics card.
    void place(LookId id, gfx::Renderer& renderer);
    /// Once it is placed.
    const gfx::Material& material(LookId id) const { return entries_[id].material; }
    /// By LookId.
    const PlacedLook* placed() const { return placed_.data(); }

    Surfaces surfaces;

private:
    struct Entry {
        Look look{};
        gfx::Material material{};
        std::uint32_t users = 0;
        bool is_idle = false;
        std::int64_t pixels = 0;
    };

    LookId acquire(const Look& look);
    void note_origins(const Look& look);
    /// Harmless for no_look and painted_look.
    void release(LookId id);
    void on_releasing(std::span<const Slot> slots) override;

    struct LookHash {
        std::size_t operator()(const Look& look) const;
    };

    NodeTable* nodes_;
    /// Of the looks that have no user.
    std::int64_t unused_pixels_ = 0;
    /// Of the textures that looks have come to hold since the last sweep, and that are newer than any before. A small
    /// look may hold a large one, but a sheet that is in use must not hurry the sweep in each tick.
    std::int64_t new_pixels_ = 0;
    std::uint64_t newest_origin_ = 0;
    std::vector<Entry> entries_;
    std::vector<PlacedLook> placed_;
    std::vector<LookId> free_;
    std::unordered_map<Look, LookId, LookHash> ids_;  // Deterministic: only drawing sees a look's id.
};

}  // namespace puck::detail
