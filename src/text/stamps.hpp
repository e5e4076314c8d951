#pragma once

// An outlined text fades as one picture, or its outline would show through its letters. A short one is put together in
// memory, into a stamp: a small texture that is packed with the sprites, and so shares their draw calls.

#include <puck/core/color.hpp>
#include <puck/core/rect.hpp>
#include <puck/gfx/texture.hpp>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace puck::text {

struct Stamp {
    /// None if there is nothing to draw.
    Texture texture{};
    /// In whole pixels.
    Rect area{};
};

/// The stamps of the last frame, by what they are made of. So equal texts share one, and only a change makes one anew.
class Stamps {
public:
    /// A glyph, with colours as in gfx::Quad.
    struct Piece {
        Texture texture{};
        /// In pixels.
        Rect area{};
        Pixel tint{};
        Pixel flash{};
    };

    /// Starts on a stamp, whose pieces are added from the back to the front.
    void begin() { pieces_.clear(); }
    void add(Piece piece) { pieces_.push_back(std::move(piece)); }
    /// The result holds until the next call. One that is there costs no allocation.
    const Stamp& finish();

    /// Drops those that the frame has not used.
    void end_frame();
    std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        Stamp stamp{};
        std::size_t bytes = 0;
        bool is_used = true;
    };

    std::vector<Piece> pieces_;
    std::unordered_map<std::uint64_t, Entry> entries_;
    std::size_t bytes_ = 0;
};

}  // namespace puck::text
