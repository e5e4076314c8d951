#include "tilemap/layer_part.hpp"
#include "tilemap/repeat.hpp"
#include "tree/stage.hpp"

namespace puck {

class detail::ImageLayerPart final : public LayerContent {
public:
    explicit ImageLayerPart(LayerPart& owner) : layer{&owner} {}

    Rect bounds() const override {
        if (!texture) return {};
        return in_layer(place ? place->window : Rect{{}, texture.size()});
    }

    /// From the editor's coordinates.
    Rect in_layer(Rect box) const {
        return Rect{{box.min.x, -box.max.y}, {box.max.x, -box.min.y}}.moved(layer->map().grid.top_left());
    }

    void paint(const LayerFrame& frame) override {
        if (!texture) return;
        gfx::Renderer& renderer = *frame.renderer;
        Rect seen = frame.seen;
        const Rect box = place ? in_layer(Rect::from_corner(place->corner, texture.size() * place->scale)) : bounds();
        if (place) seen = {clamped(seen.min, bounds()), clamped(seen.max, bounds())};
        tilemap::Repeat across{box.min.x, box.width()};
        tilemap::Repeat up{box.min.y, box.height()};
        if (repeats_x) across = repeat_over(seen.min.x, seen.max.x, across, length(renderer.view().x_axis));
        if (repeats_y) up = repeat_over(seen.min.y, seen.max.y, up, length(renderer.view().y_axis));
        const Vec2 step{across.step, up.step};
        const Vec2 first{across.first, up.first};
        if (!intersects(seen, Rect::from_corner(first, step * Vec2{across.count, up.count}))) return;

        const gfx::Placement placed = renderer.place(texture, frame.material.filter);
        gfx::Material paged = frame.material;
        paged.page = placed.page;
        const Vec2 stretch = step / texture.size();
        const Vec2 start = first + texture.content().min * stretch;
        const Vec2 size = texture.content().size() * stretch;
        for (int row = 0; row < up.count; ++row) {
            for (int column = 0; column < across.count; ++column) {
                const gfx::Quad copy{start + step * Vec2{column, row}, {size.x, 0}, {0, size.y}, placed.uv, frame.tint};
                renderer.draw_quad(paged, place ? tilemap::cut_to(copy, bounds()) : copy);
            }
        }
    }

    LayerPart* layer;
    Texture texture;
    std::optional<formats::tiled::ImagePlace> place;
    bool repeats_x = false;
    bool repeats_y = false;
};

void detail::place_image(ImageLayer& layer, const std::optional<formats::tiled::ImagePlace>& place) {
    static_cast<ImageLayerPart*>(MapAccess::layer(layer).content)->place = place;
}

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
