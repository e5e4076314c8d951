#include "gfx/whole_pages.hpp"

#include "core/format.hpp"
#include "gfx/page.hpp"
#include "gfx/texture_data.hpp"

#include <algorithm>

namespace puck::gfx {

void WholePages::begin_frame() {
    std::erase_if(entries_, [](const Entry& entry) {
        const auto texture = entry.texture.lock();
        const bool is_stale = entry.identity != nullptr && (!texture || texture->revision() != entry.revision);
        if (is_stale) delete_page(entry.page);
        return is_stale;
    });
}

PageId WholePages::page_of(const Texture& texture) {
    const auto& data = detail::TextureAccess::data(texture);
    const auto found = std::ranges::find(entries_, data.get(), &Entry::identity);
    if (found != entries_.end()) return found->page;

    const Image upright = texture ? texture.image() : Image{1, 1};
    if (std::max(upright.width(), upright.height()) > max_page_size()) {
        fail("A texture of {} x {} pixels is too large for a shader to read", upright.width(), upright.height());
    }
    Image stored{upright.width(), upright.height()};
    for (int y = 0; y < stored.height(); ++y) {
        for (int x = 0; x < stored.width(); ++x) {
            stored.set_pixel(x, y, premultiplied(upright.pixel(x, stored.height() - 1 - y)));
        }
    }
    const PageId page = create_page(stored.width(), stored.height());
    write_to_page(page, stored, 0, 0);
    entries_.push_back({data, data.get(), data ? data->revision() : 0, page});
    return page;
}

}  // namespace puck::gfx
