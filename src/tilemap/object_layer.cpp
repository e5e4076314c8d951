#include "tilemap/object_layer_part.hpp"
#include "tilemap/objects.hpp"
#include "tree/stage.hpp"

#include <puck/scene/sprite.hpp>

namespace puck {
namespace detail {
namespace {

// An object's pose is its layer's to add to, while set_parent would keep that in the world.
void move_to_layer(Node& node, Node& layer) {
    const Vec2 position = node.position();
    const Angle rotation = node.rotation();
    const Vec2 scale = node.scale();
    node.set_parent(layer);
    node.set_rotation(rotation);
    node.set_scale(scale);
    node.teleport(position);
}

}  // namespace

Ref<Node> ObjectLayerPart::node_of(int id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? Ref<Node>{} : shown_[found->second].node;
}

tilemap::ObjectStyle ObjectLayerPart::style() const {
    return {layer_->inherited_tint(), layer_->map().filter, layer_->blend_mode};
}

void ObjectLayerPart::give_up_objects(Formers& formers, std::set<std::string>& removed) {
    for (const Shown& shown : shown_) {
        if (shown.node) {
            formers.emplace(std::pair{shown.key, shown.look.kind()}, Former{shown.node, layer_->node(), shown.look});
            old_order_.push_back(shown.node);
        } else {
            removed.insert(shown.key);
        }
    }
    shown_.clear();
    objects_.clear();
    animated_.clear();
    by_id_.clear();
}

void ObjectLayerPart::set_objects(const std::vector<formats::tiled::Object>& objects, Formers& formers, Vec2 drift) {
    const MapData& map = layer_->map();
    const Ref<Node> layer = layer_->node();
    std::vector<Ref<Node>> order;
    for (const formats::tiled::Object& source : objects) {
        const MapObject& object = objects_.emplace_back(tilemap::convert_object(source, map.grid.from_tiled()));
        std::optional<tilemap::ObjectLook> look = tilemap::look_of(source, object, map, time_);
        if (!look) continue;
        look->style = style();
        Shown shown{.key = tilemap::key_of_object(object.id, object.iid), .look = std::move(*look)};
        const std::pair key{shown.key, shown.look.kind()};
        if (const auto found = formers.lower_bound(key); found != formers.end() && found->first == key) {
            const Former& former = found->second;
            shown.node = former.node;
            const bool has_moved = former.layer != layer && shown.node->parent() == former.layer;
            if (has_moved && !shown.node->contains(*layer)) move_to_layer(*shown.node, *layer);
            tilemap::move_object_node(*shown.node, *layer, former.look, shown.look, drift);
            tilemap::change_object_node(*shown.node, former.look, shown.look);
            formers.erase(found);
        } else if (map.removed_objects.contains(shown.key)) {
            continue;
        } else {
            shown.node = tilemap::add_object_node(layer_->node(), shown.look);
        }
        const bool is_sprite = shown.look.kind() == tilemap::ObjectLook::Kind::sprite;
        if (is_sprite && !map.tiles.find(source.gid)->info.animation.empty()) animated_.push_back(shown_.size());
        by_id_.try_emplace(object.id, shown_.size());
        order.push_back(shown.node);
        shown_.push_back(std::move(shown));
    }
    if (order != std::exchange(old_order_, {})) put_in_order(*layer, order);
}

void ObjectLayerPart::step(Seconds dt) {
    time_ += dt;
    for (const std::size_t index : animated_) {
        Shown& shown = shown_[index];
        const tilemap::TileKind* kind = layer_->map().tiles.find(shown.look.gid);
        if (!shown.node || kind == nullptr) continue;
        const Texture& texture = kind->texture_at(time_);
        if (!texture || texture == shown.look.texture) continue;
        tilemap::replace_texture(static_cast<Sprite&>(*shown.node), shown.look.texture, texture);
        shown.look.texture = texture;
    }
}

void ObjectLayerPart::on_restyled() {
    const tilemap::ObjectStyle now = style();
    for (Shown& shown : shown_) {
        if (!shown.node || shown.look.style == now) continue;
        const tilemap::ObjectLook before = shown.look;
        shown.look.style = now;
        tilemap::change_object_node(*shown.node, before, shown.look);
    }
}

}  // namespace detail

ObjectLayer::ObjectLayer(std::string name) : MapLayer{std::move(name)} {
    detail::Stage& stage = detail::stage_of(*this);
    const detail::Slot slot = detail::slot_of(*this);
    detail::LayerPart& layer = detail::MapAccess::layer(*this);
    objects_ = &stage.attach<detail::ObjectLayerPart>(slot, layer);
    layer.content = objects_;
    stage.simulators.add(slot, objects_);
    set_y_sorted(true);
}

std::vector<MapObject> ObjectLayer::objects() const {
    return objects_->objects();
}

std::vector<MapObject> ObjectLayer::objects(std::string_view class_name) const {
    return tilemap::only_class(objects(), class_name);
}

Ref<Node> ObjectLayer::node_of(const MapObject& object) const {
    return objects_->node_of(object.id);
}

}  // namespace puck
