#pragma once

#include <vector>

namespace puck::collision {

/// Keeps room for a good deal more than `expected` items, so that a count that wavers from step to step does not
/// allocate each time it sets a record.
template <class Item>
void keep_headroom(std::vector<Item>& items, std::size_t expected) {
    if (items.capacity() < expected + expected / 4 + 16) items.reserve(3 * expected + 64);
}

template <class Item>
void resize_with_headroom(std::vector<Item>& items, std::size_t size) {
    keep_headroom(items, size);
    items.resize(size);
}

}  // namespace puck::collision
