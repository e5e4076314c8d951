#include "scene/stage.hpp"
#include "tilemap/layer_part.hpp"

#include <cmath>

namespace puck {
namespace {

/// Where the copies of a picture start along one axis.
struct ImageRepeat {
    float first = 0;
    float step = 0;
    int count = 1;
};

ImageRepeat repeat_over(float low, float high, ImageRepeat once, float pixels_per_point) {
    // Copies narrower than a pixel are stretched, or a far view would have any number of them.
    const float step = std::max(once.step, 1 / pixels_per_point);
    const float first = once.first + std::floor((low - once.first) / step) * step;
    constexpr float most_copies = 1 << 14;
    const float count = std::ceil((high - first) / step);
    return {first, step, count > 0 ? static_cast<int>(std::min(count, most_copies)) : 0};
}

}  // namespace

class detail::ImageLayerPart final : public LayerContent {
public:
    explicit ImageLayerPart(LayerPart& owner) : layer{&owner} {}

    Rect bounds() const override {
        if (!texture) return {};
        return Rect::from_corner(layer->map().grid.top_left() - Vec2{0, texture.size().y}, texture.size());
    }

    void paint(gfx::Renderer& renderer, Rect seen, const gfx::Material& material, Pixel tint) override {
        if (!texture) return;
        const Rect box = bounds();
        ImageRepeat across{box.min.x, box.width()};
        ImageRepeat up{box.min.y, box.height()};
        if (repeats_x) across = repeat_over(seen.min.x, seen.max.x, across, length(renderer.view().x_axis));
        if (repeats_y) up = repeat_over(seen.min.y, seen.max.y, up, length(renderer.view().y_axis));
        const Vec2 step{across.step, up.step};
        const Vec2 first{across.first, up.first};
        if (!intersects(seen, Rect::from_corner(first, step * Vec2{across.count, up.count}))) return;

        const gfx::Placement placed = renderer.place(texture, material.filter);
        gfx::Material paged = material;
        paged.page = placed.page;
        const Vec2 stretch = step / texture.size();
        const Vec2 start = first + texture.content().min * stretch;
        const Vec2 size = texture.content().size() * stretch;
        for (int row = 0; row < up.count; ++row) {
            for (int column = 0; column < across.count; ++column) {
                renderer.draw_quad(paged,
                                   {start + step * Vec2{column, row}, {size.x, 0}, {0, size.y}, placed.uv, tint});
            }
        }
    }

    LayerPart* layer;
    Texture texture;
    bool repeats_x = false;
    bool repeats_y = false;
};

ImageLayer::ImageLayer(std::string name, const Texture& texture) : MapLayer{std::move(name)} {
    detail::LayerPart& layer = detail::MapAccess::layer(*this);
    image_ = &detail::stage_of(*this).attach<detail::ImageLayerPart>(detail::slot_of(*this), layer);
    image_->texture = texture;
    layer.content = image_;
}

Texture ImageLayer::texture() const {
    return image_->texture;
}

void ImageLayer::set_texture(const Texture& texture) {
    image_->texture = texture;
    image_->layer->redraw();
}

bool ImageLayer::repeats_x() const {
    return image_->repeats_x;
}

void ImageLayer::set_repeats_x(bool repeats) {
    image_->repeats_x = repeats;
    image_->layer->redraw();
}

bool ImageLayer::repeats_y() const {
    return image_->repeats_y;
}

void ImageLayer::set_repeats_y(bool repeats) {
    image_->repeats_y = repeats;
    image_->layer->redraw();
}

}  // namespace puck
