#pragma once

#include "tilemap/layer_part.hpp"
#include "tilemap/object_look.hpp"

#include <unordered_map>

namespace puck::detail {

class ObjectLayerPart final : public LayerContent {
public:
    explicit ObjectLayerPart(LayerPart& layer) : layer_{&layer} {}

    const std::vector<MapObject>& objects() const { return objects_; }
    Ref<Node> node_of(int id) const;
    /// In place of those before. Their tiles must have been resolved. An object that was here keeps its node, and one
    /// of MapData::removed_objects gets none. The nodes that are left over are added to `lost`, to be removed.
    void replace_objects(const std::vector<formats::tiled::Object>& objects, std::vector<Ref<Node>>& lost);
    /// Adds the objects whose nodes the game has removed.
    void list_removed(std::set<std::string>& keys) const;

    void step(Seconds dt) override;
    void on_restyled() override;

private:
    struct Shown {
        /// The same in each version of the file.
        std::string key{};
        Ref<Node> node{};
        /// What it was last given.
        tilemap::ObjectLook look{};
    };

    tilemap::ObjectStyle style() const;

    LayerPart* layer_;
    std::vector<MapObject> objects_;
    std::vector<Shown> shown_;
    /// Indices into `shown_`.
    std::vector<std::size_t> animated_;
    std::unordered_map<int, std::size_t> by_id_;  // Deterministic: it is never walked.
    Seconds time_{};
};

}  // namespace puck::detail
