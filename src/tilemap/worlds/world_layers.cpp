#include "tilemap/worlds/world_layers.hpp"

#include "tilemap/layer_part.hpp"
#include "tree/stage.hpp"

namespace puck::tilemap {

LevelLayers::LevelLayers(const TileMap& map) {
    std::vector<std::size_t> groups;
    for (const Ref<MapLayer>& layer : detail::layers_of<MapLayer>(map)) {
        while (!groups.empty() && !entries_[groups.back()].layer->contains(*layer)) {
            groups.pop_back();
        }
        entries_.push_back({layer, layer->name(), groups.empty() ? std::nullopt : std::optional{groups.back()}});
        groups.push_back(entries_.size() - 1);
        const bool is_group = detail::MapAccess::layer(*layer).content == nullptr;
        detail::stage_of(map).nodes.record[detail::slot_of(*layer)].is_layer = !is_group;
    }
}

bool LevelLayers::join(std::vector<std::string>& order) const {
    const std::size_t before = order.size();
    auto next = order.begin();
    for (const Entry& entry : entries_) {
        const auto found = std::find(next, order.end(), entry.name);
        next = (found != order.end() ? found : order.insert(next, entry.name)) + 1;
    }
    return order.size() != before;
}

void LevelLayers::stack(const std::vector<std::string>& order) {
    std::vector<float> sums;
    auto next = order.begin();
    for (Entry& entry : entries_) {
        next = std::find(next, order.end(), entry.name);
        sums.push_back(z_of(order, next++));
        const float z = sums.back() - (entry.group ? sums[*entry.group] : 0);
        if (entry.layer) entry.layer->set_z(entry.layer->z() - std::exchange(entry.given_z, z) + z);
    }
}

void LevelLayers::sort_by_y(std::string_view name) const {
    for (const Entry& entry : entries_) {
        if (entry.layer && entry.name == name) entry.layer->set_y_sorted(true);
    }
}

}  // namespace puck::tilemap
