#pragma once

#include "text/face.hpp"
#include "text/stamps.hpp"

#include <puck/core/rect.hpp>
#include <puck/gfx/texture.hpp>

#include <cstddef>
#include <list>
#include <unordered_map>

namespace puck::text {

struct CachedGlyph {
    /// None for a glyph with nothing to draw.
    Texture texture{};
    /// Where the texture lies around the glyph's origin, in pixels of the requested size.
    Rect area{};
    bool has_color = false;
};

/// Rasterised glyphs, as small textures that the renderer packs with the sprites. Each App has its own.
class GlyphCache {
public:
    static constexpr std::size_t default_budget = std::size_t{24} << 20;

    /// Past `budget` bytes, the glyphs that were used longest ago go.
    explicit GlyphCache(std::size_t budget = default_budget) : budget_{budget} {}
    GlyphCache(const GlyphCache&) = delete;
    GlyphCache& operator=(const GlyphCache&) = delete;

    /// The result holds until the next call. A glyph that is there costs one hash lookup and no allocation.
    const CachedGlyph& get(const Face& face, const GlyphRequest& request);

    std::size_t size() const { return entries_.size(); }
    std::size_t bytes() const { return bytes_; }

    Stamps stamps;

private:
    struct Key {
        std::uint64_t face = 0;
        GlyphRequest request{};

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };
    struct Entry {
        Key key{};
        CachedGlyph glyph{};
        std::size_t bytes = 0;
    };

    std::size_t budget_;
    std::size_t bytes_ = 0;
    /// The most recently used first.
    std::list<Entry> entries_;
    std::unordered_map<Key, std::list<Entry>::iterator, KeyHash> places_;
};

}  // namespace puck::text
