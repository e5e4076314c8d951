#pragma once

#include "gfx/primitives.hpp"

#include <puck/gfx/texture.hpp>

#include <memory>
#include <vector>

namespace puck::gfx {

/// Textures that shaders read with coordinates of their own: each has a page to itself, whose row 0 is the bottom.
class WholePages {
public:
    /// Frees the pages of textures that have gone or changed.
    void begin_frame();
    /// No texture gives a transparent page. May change which texture is bound.
    PageId page_of(const Texture& texture);

private:
    struct Entry {
        /// Keeps `identity` from going to another texture.
        std::weak_ptr<const detail::TextureData> texture;
        const detail::TextureData* identity;
        std::uint64_t revision;
        PageId page;
    };

    std::vector<Entry> entries_;
};

}  // namespace puck::gfx
