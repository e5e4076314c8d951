#pragma once

#include "tilemap/layer_part.hpp"
#include "tilemap/object_look.hpp"

#include <map>
#include <unordered_map>

namespace puck::detail {

class ObjectLayerPart final : public LayerContent {
public:
    /// An object's node, from before a reload.
    struct Former {
        Ref<Node> node;
        Ref<Node> layer;
        tilemap::ObjectLook look;
    };
    /// Those of a whole map, by their keys and kinds.
    using Formers = std::multimap<std::pair<std::string, tilemap::ObjectLook::Kind>, Former>;

    explicit ObjectLayerPart(LayerPart& layer) : layer_{&layer} {}

    const std::vector<MapObject>& objects() const { return objects_; }
    Ref<Node> node_of(int id) const;
    /// Before a reload. The objects whose nodes the game has removed go into `removed`.
    void give_up_objects(Formers& formers, std::set<std::string>& removed);
    /// Their tiles must have been resolved. An object takes its node out of `formers`, and one of
    /// MapData::removed_objects gets none. `drift` is how far the reload has moved the map's tiles.
    void set_objects(const std::vector<formats::tiled::Object>& objects, Formers& formers, Vec2 drift);

    void step(Seconds dt) override;
    void on_restyled() override;

private:
    struct Shown {
        std::string key{};
        Ref<Node> node{};
        /// What it was last given.
        tilemap::ObjectLook look{};
    };

    tilemap::ObjectStyle style() const;

    LayerPart* layer_;
    std::vector<MapObject> objects_;
    std::vector<Shown> shown_;
    /// From give_up_objects() until set_objects().
    std::vector<Ref<Node>> old_order_;
    /// Indices into `shown_`.
    std::vector<std::size_t> animated_;
    std::unordered_map<int, std::size_t> by_id_;  // Deterministic: it is never walked.
    Seconds time_{};
};

}  // namespace puck::detail
