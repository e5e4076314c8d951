#include "tilemap/wang_brush.hpp"

#include <algorithm>

namespace puck::tilemap {
namespace {

/// By weight, and evenly if none has any.
Gid pick_variant(const std::vector<const WangTable::Variant*>& variants, GridCell cell) {
    const std::uint64_t bits = scrambled(golden_ratio_bits + (std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 |
                                                              static_cast<std::uint32_t>(cell.y)));
    double total = 0;
    for (const WangTable::Variant* variant : variants) {
        total += variant->weight;
    }
    double left = total * static_cast<double>(bits >> 11) * 0x1p-53;
    for (const WangTable::Variant* variant : variants) {
        left -= variant->weight;
        if (left < 0) return variant->gid;
    }
    return variants[static_cast<std::size_t>(bits % variants.size())]->gid;
}

}  // namespace

template <class Visit>
void WangBrush::for_sharers(Place place, const Visit& visit) const {
    const auto visit_beyond = [&](std::size_t side, std::size_t its_index) {
        const GridCell cell = layer_->grid().neighbor(place.cell, wang_steps[side % 8]);
        if (layer_->has(cell)) visit(Place{cell, its_index % 8});
    };
    visit_beyond(place.index, place.index + 4);
    if (place.index % 2 == 0) return;
    visit_beyond(place.index + 7, place.index + 2);
    visit_beyond(place.index + 1, place.index + 6);
}

bool WangBrush::is_painted(GridCell cell) const {
    return cells_.contains(cell) || std::ranges::count(places_, cell, &Place::cell) > 0;
}

bool WangBrush::is_painted(Place place) const {
    const auto is_same = [&](Place other) { return other.cell == place.cell && other.index == place.index; };
    return cells_.contains(place.cell) || std::ranges::any_of(places_, is_same);
}

WangBrush::Company WangBrush::company_at(Place place) const {
    Company company;
    bool is_brushed = false;
    bool meets_rival = false;
    const auto consider = [&](Place other) {
        is_brushed = is_brushed || is_painted(other);
        if (cells_.contains(other.cell)) return;
        const Gid gid = layer_->at(other.cell);
        const std::optional<WangTable::Variant> tile = table_->find(gid);
        if (settled_.contains({other.cell.x, other.cell.y})) company.color = tile ? tile->colors[other.index] : 0;
        if (is_painted(other.cell)) return;
        company.has_gap = company.has_gap || gid.bits == 0;
        company.has_stranger = company.has_stranger || (gid.bits != 0 && !tile);
        meets_rival = meets_rival || (tile && !table_->meets(color_, tile->main_color));
    };
    consider(place);
    for_sharers(place, consider);
    if (is_brushed) company.color = color_;
    // Two terrains that no tile joins lie side by side, each with its border.
    if (is_brushed && meets_rival && table_->meets(color_, 0)) company.has_gap = true;
    return company;
}

std::optional<WangTable::Wish> WangBrush::wish_for(GridCell cell) const {
    const Gid gid = layer_->at(cell);
    const std::optional<WangTable::Variant> own = table_->find(gid);
    bool must_change = is_painted(cell);
    const bool takes_terrain = own || (gid.bits == 0 && !table_->has_edges());
    if (!must_change && !takes_terrain) return std::nullopt;

    WangTable::Wish wish{.shown = must_change ? color_ : 0};
    // Where a terrain has no border, a cell that is painted in part is filled with it.
    const std::uint8_t blank = must_change && !table_->connects(color_, 0) ? color_ : std::uint8_t{0};
    for (std::size_t index = 0; index < wish.colors.size(); ++index) {
        if (!table_->uses(index)) continue;
        const std::uint8_t present = own ? own->colors[index] : blank;
        const Company company = company_at({cell, index});
        std::uint8_t wanted = company.color.value_or(present);
        // With edges, a terrain ends before a gap, and does not join a tile from elsewhere.
        const bool can_end = table_->has_edges() && table_->connects(wanted, 0);
        if (can_end && company.has_stranger && wanted != 0) wanted = present;
        if (can_end && company.has_gap) wanted = 0;
        wish.colors[index] = wanted;
        wish.is_settled[index] = company.color || (can_end && company.has_gap);
        must_change = must_change || (company.color && wanted != present);
    }
    if (own && wish.shown == 0 && table_->has_edges() && wish.colors == WangId{}) wish.shown = own->main_color;
    return must_change ? std::optional{wish} : std::nullopt;
}

void WangBrush::choose_tile(GridCell cell, const WangTable::Wish& wish) {
    const auto [known, is_new] = choices_.try_emplace(wish);
    if (is_new) known->second = table_->best_for(wish);
    const std::vector<const WangTable::Variant*>& best = known->second;
    if (std::ranges::count(best, layer_->at(cell), &WangTable::Variant::gid) > 0) return;
    layer_->set(cell, pick_variant(best, cell));
}

void WangBrush::list_neighbors(GridCell cell, int depth) {
    // Those across the edges go first, as they have the most to match.
    for (const std::size_t side : {0U, 2U, 4U, 6U, 1U, 3U, 5U, 7U}) {
        const GridCell next = layer_->grid().neighbor(cell, wang_steps[side]);
        if (!is_painted(next) && layer_->has(next)) waiting_.emplace_back(next, depth);
    }
}

void WangBrush::paint_cell(GridCell cell) {
    if (color_ == 0) {
        layer_->set(cell, {});
    } else if (const std::optional<WangTable::Wish> wish = wish_for(cell)) {
        choose_tile(cell, *wish);
    }
    list_neighbors(cell, 1);
}

void WangBrush::mend_surroundings() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
        const auto [cell, depth] = waiting_.front();
        if (settled_.contains({cell.x, cell.y})) continue;
        const std::optional<WangTable::Wish> wish = wish_for(cell);
        if (!wish) continue;
        choose_tile(cell, *wish);
        settled_.emplace(cell.x, cell.y);
        // A set that lacks tiles could pass a misfit on for ever.
        if (depth <= table_->longest_transition() + 1) list_neighbors(cell, depth + 1);
    }
}

void WangBrush::paint(CellRange cells) {
    cells_ = cells;
    for (int y = cells.min.y; y <= cells.max.y; ++y) {
        for (int x = cells.min.x; x <= cells.max.x; ++x) {
            paint_cell({x, y});
        }
    }
    mend_surroundings();
}

void WangBrush::paint_at(Vec2 point) {
    const Grid& grid = layer_->grid();
    const GridCell cell = grid.cell_at(point);
    const auto distance_to = [&](std::size_t index) {
        return distance(point, (grid.center_of(cell) + grid.center_of(grid.neighbor(cell, wang_steps[index]))) / 2);
    };
    Place nearest{cell, table_->has_edges() ? 0U : 1U};
    for (std::size_t index = 0; index < wang_steps.size(); ++index) {
        if (table_->uses(index) && distance_to(index) < distance_to(nearest.index)) nearest.index = index;
    }
    if (layer_->has(cell)) places_.push_back(nearest);
    for_sharers(nearest, [this](Place place) { places_.push_back(place); });
    for (const Place place : places_) {
        paint_cell(place.cell);
        settled_.emplace(place.cell.x, place.cell.y);
    }
    mend_surroundings();
}

}  // namespace puck::tilemap
