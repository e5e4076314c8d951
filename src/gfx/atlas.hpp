#pragma once

#include "gfx/renderer.hpp"
#include "gfx/shelf_packer.hpp"

#include <puck/gfx/texture.hpp>

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

namespace puck::gfx {

/// Keeps textures on the graphics card: small ones packed into shared pages, large ones on pages of their own. Room is
/// never reused within the frame that last drew from it.
class Atlas {
public:
    Atlas(int page_size, int max_texture_size) : page_size_{page_size}, max_texture_size_{max_texture_size} {}

    void begin_frame();
    Placement place(const Texture& texture, float pixels_per_point, bool has_mipmaps);

    int page_count() const { return static_cast<int>(shared_pages_.size()) + own_page_count_; }
    int uploads_this_frame() const { return uploads_; }
    /// Without the targets.
    TextureMemory memory() const;

private:
    struct Slot {
        Placement placement{};
        /// With its border, on a shared page; empty for a page of its own.
        PixelRect area{};
    };

    struct Key {
        const detail::TextureData* texture;
        std::uint64_t revision;
        float density;
        bool has_mipmaps;

        friend bool operator==(const Key&, const Key&) = default;
    };

    struct KeyHash {
        std::size_t operator()(const Key& key) const noexcept { return std::hash<const void*>{}(key.texture); }
    };

    struct Entry {
        /// Also keeps the key's address from going to another texture.
        std::weak_ptr<const detail::TextureData> texture;
        Slot slot;
        std::uint64_t last_frame;
        /// Of the picture, in pixels.
        int width;
        int height;
    };

    struct SharedPage {
        PageId id;
        /// 1, or more for mipmaps.
        int levels;
        ShelfPacker packer;
    };

    Slot upload(Image pixels, bool has_mipmaps);
    Slot upload_to_own_page(Image pixels, bool has_mipmaps);
    Slot upload_to_shared_page(const Image& pixels, bool has_mipmaps);
    /// These two leave the placement's `uv` unset.
    Slot take_shared_slot(int width, int height, int levels);
    std::optional<Slot> find_shared_slot(int width, int height, int levels);
    bool is_unwanted(const Key& key, const Entry& entry) const;
    void reclaim();
    void release(const Slot& slot);

    int page_size_;
    int max_texture_size_;
    float pixels_per_point_ = 1;
    std::unordered_map<Key, Entry, KeyHash> entries_;
    std::vector<SharedPage> shared_pages_;
    int own_page_count_ = 0;
    int uploads_ = 0;
    std::uint64_t frame_ = 0;
};

}  // namespace puck::gfx
