#include "tilemap/cell_store.hpp"

namespace puck::tilemap {

CellRange overlap_of(CellRange a, CellRange b) {
    return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
            {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

CellRange union_of(CellRange a, CellRange b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

CellStore::CellStore(int columns, int rows, std::vector<Gid> cells)
    : is_dense_{true}, extent_{{}, {columns - 1, rows - 1}}, dense_{std::move(cells)} {
    dense_.resize(static_cast<std::size_t>(columns) * rows);
}

void CellStore::set(GridCell cell, Gid gid) {
    if (is_dense_) {
        if (extent_.contains(cell)) dense_[dense_index(cell)] = gid;
        return;
    }
    const BlockKey key = block_key(cell);
    auto block = blocks_.find(key);
    if (block == blocks_.end()) {
        if (gid.bits == 0) return;
        block = blocks_.try_emplace(key).first;
        const GridCell first{key.second * block_side, key.first * block_side};
        extent_ = union_of(extent_, {first, first + GridCell{block_side - 1, block_side - 1}});
    }
    block->second[block_index(cell)] = gid;
}

Gid CellStore::sparse_at(GridCell cell) const {
    const auto block = blocks_.find(block_key(cell));
    return block == blocks_.end() ? Gid{} : block->second[block_index(cell)];
}

}  // namespace puck::tilemap
