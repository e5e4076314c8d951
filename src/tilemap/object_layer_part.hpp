#pragma once

#include "tilemap/layer_part.hpp"

#include <puck/scene/label.hpp>
#include <puck/scene/sprite.hpp>

namespace puck::detail {

class ObjectLayerPart final : public LayerContent {
public:
    explicit ObjectLayerPart(LayerPart& layer) : layer_{&layer} {}

    const std::vector<MapObject>& objects() const { return objects_; }
    Ref<Node> node_of(int id) const;
    /// In place of those before, and of their nodes. Their tiles must have been resolved.
    void replace_objects(const std::vector<formats::tiled::Object>& objects);

    void step(Seconds dt) override;
    void on_restyled() override;

private:
    /// The node that shows an object: one of the two.
    struct Shown {
        int id = 0;
        Ref<Sprite> sprite{};
        tilemap::Gid gid{};
        Ref<Label> label{};
        Color text_color{};

        Ref<Node> node() const { return sprite ? Ref<Node>{sprite} : Ref<Node>{label}; }
    };

    Ref<Sprite> add_sprite(const MapObject& object);
    Ref<Label> add_label(const MapObject& object, const formats::tiled::Text& text);

    LayerPart* layer_;
    std::vector<MapObject> objects_;
    std::vector<Shown> shown_;
    /// Indices into `shown_`.
    std::vector<std::size_t> animated_;
    Seconds time_{};
};

}  // namespace puck::detail
