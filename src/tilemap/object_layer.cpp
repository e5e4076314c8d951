#include "tilemap/object_layer_part.hpp"
#include "tilemap/objects.hpp"
#include "tree/stage.hpp"

#include <puck/scene/sprite.hpp>

#include <map>

namespace puck {
namespace detail {

Ref<Node> ObjectLayerPart::node_of(int id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? Ref<Node>{} : shown_[found->second].node;
}

tilemap::ObjectStyle ObjectLayerPart::style() const {
    return {layer_->inherited_tint(), layer_->map().filter, layer_->blend_mode};
}

void ObjectLayerPart::list_removed(std::set<std::string>& keys) const {
    for (const Shown& shown : shown_) {
        if (!shown.node) keys.insert(shown.key);
    }
}

void ObjectLayerPart::replace_objects(const std::vector<formats::tiled::Object>& objects,
                                      std::vector<Ref<Node>>& lost) {
    const MapData& map = layer_->map();
    const std::vector<Shown> old = std::exchange(shown_, {});
    std::multimap<std::pair<std::string, tilemap::ObjectLook::Kind>, const Shown*> unmatched;
    std::vector<Ref<Node>> old_order;
    for (const Shown& shown : old) {
        if (!shown.node) continue;
        unmatched.emplace(std::pair{shown.key, shown.look.kind()}, &shown);
        old_order.push_back(shown.node);
    }
    objects_.clear();
    animated_.clear();
    by_id_.clear();

    std::vector<Ref<Node>> order;
    for (const formats::tiled::Object& source : objects) {
        const MapObject& object = objects_.emplace_back(tilemap::convert_object(source, map.grid.from_tiled()));
        std::optional<tilemap::ObjectLook> look = tilemap::look_of(source, object, map, time_);
        if (!look) continue;
        look->style = style();
        Shown shown{.key = object.iid.empty() ? std::to_string(object.id) : object.iid, .look = std::move(*look)};
        const std::pair key{shown.key, shown.look.kind()};
        if (const auto found = unmatched.lower_bound(key); found != unmatched.end() && found->first == key) {
            shown.node = found->second->node;
            tilemap::change_object_node(*shown.node, found->second->look, shown.look);
            unmatched.erase(found);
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
    if (order != old_order) put_in_order(layer_->node(), order);
    for (const auto& [key, shown] : unmatched) {
        lost.push_back(shown->node);
    }
}

void ObjectLayerPart::step(Seconds dt) {
    time_ += dt;
    for (const std::size_t index : animated_) {
        Shown& shown = shown_[index];
        const tilemap::TileKind* kind = layer_->map().tiles.find(shown.look.gid);
        if (!shown.node || kind == nullptr) continue;
        const Texture& texture = kind->texture_at(time_);
        if (!texture || texture == shown.look.texture) continue;
        auto& sprite = static_cast<Sprite&>(*shown.node);
        // A picture that the game has given it stays.
        if (sprite.texture() == shown.look.texture) sprite.set_texture(texture);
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
