#include "tilemap/tile_collision.hpp"

#include "contacts/contacts.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "tilemap/worlds/joined_cells.hpp"
#include "tree/stage.hpp"

#include <algorithm>

namespace puck {
namespace tilemap {
namespace {

bool meets_rule(const TileRule& rule, bool is_of_its_class, const Properties& properties) {
    if (!rule.class_name.empty() && !is_of_its_class) return false;
    if (rule.property.empty()) return true;
    if (!properties.has(rule.property)) return false;
    if (properties.type(rule.property) == PropertyType::group) return rule.value.empty();
    const std::string text = properties.text(rule.property);
    return rule.value.empty() ? !text.empty() && text != "false" && text != "0" : text == rule.value;
}

const TileRule* rule_of_tile(const std::vector<TileRule>& rules, const TileInfo& tile) {
    const auto found = std::find_if(rules.begin(), rules.end(), [&](const TileRule& rule) {
        return meets_rule(rule, tile.is_of_class(rule.class_name), tile.properties);
    });
    return found == rules.end() ? nullptr : &*found;
}

const TileRule* rule_of_shape(const std::vector<TileRule>& rules, const MapObject& shape) {
    const auto found = std::find_if(rules.begin(), rules.end(), [&](const TileRule& rule) {
        const bool has_condition = !rule.class_name.empty() || !rule.property.empty();
        return has_condition && meets_rule(rule, shape.class_name == rule.class_name, shape.properties);
    });
    return found == rules.end() ? nullptr : &*found;
}

}  // namespace

void check_tile_rules(const std::vector<TileRule>& rules) {
    for (const TileRule& rule : rules) {
        if (rule.property.empty() && !rule.value.empty()) {
            fail("TileLayer::set_collision: a rule has the value \"{}\", but names no property", rule.value);
        }
        require_within(rule.friction, 0, 100, "TileLayer::set_collision: the friction");
        require_within(rule.restitution, 0, 10, "TileLayer::set_collision: the restitution");
    }
}

TileCollision::TileCollision(detail::Stage& stage, detail::Slot slot, detail::TileLayerPart& layer)
    : nodes_{&stage.nodes}, slot_{slot}, layer_{&layer}, bodies_{*this, slot} {
    auto& contacts = stage.system<detail::Contacts>();
    contacts.terrains().add(slot, *this, contacts.space_of(slot));
}

void TileCollision::set_rules(std::vector<TileRule> rules) {
    rules_ = std::move(rules);
    categories_ = {};
    for (const TileRule& rule : rules_) {
        categories_ = categories_ | rule.category;
    }
    on_tiles_reset();
}

void TileCollision::on_tile_changed(GridCell cell, Gid before) {
    if (formers_.at(cell).bits == 0) formers_.set(cell, before.bits != 0 ? before : LayerCells::was_empty);
    ++revision_;
    nodes_->recollide(slot_);
    bodies_.forget(union_of({cell, cell}, layer_->cells_near(reach_of({cell, cell}).expanded(1))));
}

void TileCollision::on_removed() {
    bodies_.forget_all();
}

void TileCollision::on_tiles_reset() {
    ++revision_;
    nodes_->recollide(slot_);
    solids_.clear();
    forget_edits();
    bodies_.forget_all();
}

Rect TileCollision::extent() const {
    return reach_of(layer_->cells().extent());
}

Rect TileCollision::reach_of(CellRange cells) const {
    const Rect box = layer_->grid().bounds_of(cells);
    const Rect cell = layer_->grid().cell_box();
    return {box.min + layer_->reach().min - cell.min, box.max + layer_->reach().max - cell.max};
}

float TileCollision::grain() const {
    return std::max(layer_->grid().cell_size().x, layer_->grid().cell_size().y);
}

Mask TileCollision::category_at(GridCell cell) const {
    const JoinedCells::Place place = JoinedCells{*layer_, cell}.locate(cell);
    Mask category;
    if (place.layer == nullptr || place.layer->collision == nullptr) return category;
    for (const Solid& solid : place.layer->collision->solids_of(place.layer->cells().at(place.cell))) {
        category = category | solid.rule->category;
    }
    return category;
}

void TileCollision::collect(Rect area, Mask mask, std::vector<detail::TerrainTile>& tiles) const {
    layer_->cells().for_each(layer_->cells_near(area), [&](GridCell cell, Gid gid) {
        const Vec2 corner = layer_->grid().corner_of(cell);
        for (const Solid& solid : solids_of(gid)) {
            if (!solid.rule->category.has(mask) || !intersects(solid.bounds.moved(corner), area)) continue;
            const Transform placement{solid.placement.x_axis, solid.placement.y_axis, solid.placement.origin + corner};
            const auto material = static_cast<int>(solid.rule - rules_.data());
            tiles.push_back({cell, &solid.shape, placement, solid.rule->category, solid.rule->one_way, material});
        }
    });
}

bool TileCollision::is_new(const detail::TerrainTile& tile, Mask mask) const {
    const Gid former = formers_.at(tile.cell);
    if (former.tile() == 0) return former == LayerCells::was_empty;
    return std::ranges::none_of(solids_of(former), [&](const Solid& solid) {
        return solid.rule->category.has(mask) && (tile.one_way || !solid.rule->one_way);
    });
}

bool TileCollision::is_joined_to(const Terrain& other) const {
    return layer_->goes_on_in(*static_cast<const TileCollision&>(other).layer_);
}

// Where two grids are half a cell apart, the middle of one cell lies on the edge of two.
std::optional<GridCell> TileCollision::count_as_own(const Terrain& joined, GridCell cell) const {
    const detail::TileLayerPart* other = static_cast<const TileCollision&>(joined).layer_;
    for (const Vec2 lean : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{-1, -1}}) {
        const GridCell own =
            layer_->grid().cell_at(other->grid().center_of(cell) + lean * layer_->grid().cell_size() / 16);
        const JoinedCells::Place place = JoinedCells{*layer_, own}.locate(own);
        if (place.layer == other && place.cell == cell) return own;
    }
    return std::nullopt;
}

std::span<const TileCollision::Solid> TileCollision::solids_of(Gid gid) const {
    auto known = solids_.find(gid.bits);
    if (known == solids_.end()) known = solids_.emplace(gid.bits, make_solids(gid)).first;
    return known->second;
}

std::vector<TileCollision::Solid> TileCollision::make_solids(Gid gid) const {
    const TileKind* kind = gid.bits == 0 ? nullptr : layer_->map().tiles.find(gid);
    if (kind == nullptr) return {};
    const TileRule* tile_rule = rule_of_tile(rules_, kind->info);
    const Transform placement = kind->placement(gid, layer_->grid());

    std::vector<Solid> solids;
    bool has_shapes = false;
    for (const MapObject& object : kind->info.shapes) {
        const Shape shape = object.shape();
        if (shape.empty()) continue;
        has_shapes = true;
        const TileRule* own_rule = rule_of_shape(rules_, object);
        if (const TileRule* rule = own_rule != nullptr ? own_rule : tile_rule) {
            solids.push_back({shape, placement, geometry::bounds({shape, placement}), rule});
        }
    }
    if (!has_shapes && tile_rule != nullptr) solids.push_back(whole_cell(*tile_rule));
    return solids;
}

TileCollision::Solid TileCollision::whole_cell(const TileRule& rule) const {
    const Grid& grid = layer_->grid();
    const Vec2 size = grid.cell_size();
    const Shape shape = grid.is_orthogonal() ? Shape::box(size, size / 2) : Shape::polygon(grid.cell_outline());
    return {shape, {}, shape.bounds(), &rule};
}

}  // namespace tilemap

void TileLayer::set_collision(const std::vector<TileRule>& rules) {
    tilemap::check_tile_rules(rules);
    if (tiles_->collision == nullptr) {
        detail::Stage& stage = detail::stage_of(*this);
        const detail::Slot slot = detail::slot_of(*this);
        tiles_->collision = &stage.attach<tilemap::TileCollision>(slot, stage, slot, *tiles_);
    }
    tiles_->collision->set_rules(rules);
}

std::vector<TileRule> TileLayer::collision() const {
    return tiles_->collision != nullptr ? tiles_->collision->rules() : std::vector<TileRule>{};
}

Mask TileLayer::tile_category(GridCell cell) const {
    return tiles_->collision != nullptr ? tiles_->collision->category_at(cell) : Mask{};
}

void TileMap::set_collision(const std::vector<TileRule>& rules) {
    tilemap::check_tile_rules(rules);
    for (const Ref<TileLayer>& layer : detail::layers_of<TileLayer>(*this)) {
        layer->set_collision(rules);
    }
    data_->collision = rules;
}

}  // namespace puck
