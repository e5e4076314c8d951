#include <puck/physics/field_options.hpp>

#include "core/format.hpp"

namespace puck {

/// A shape, or else the union of two regions.
struct Region::Tree {
    static constexpr int max_parts = 1000;

    Shape shape{};
    Region first{};
    Region second{};
    int parts = 1;
};

Region::Region(const Shape& shape) : tree_{std::make_shared<const Tree>(Tree{shape})} {}

bool Region::contains(Vec2 point) const {
    if (!tree_) return !inverted_;
    if (tree_->parts == 1) return tree_->shape.contains(point) != inverted_;
    return (tree_->first.contains(point) || tree_->second.contains(point)) != inverted_;
}

std::optional<Rect> Region::bounds() const {
    if (!tree_) return inverted_ ? std::optional{Rect{}} : std::nullopt;
    if (tree_->parts == 1) return inverted_ ? std::nullopt : std::optional{tree_->shape.bounds()};
    const std::optional<Rect> first = (inverted_ ? ~tree_->first : tree_->first).bounds();
    const std::optional<Rect> second = (inverted_ ? ~tree_->second : tree_->second).bounds();
    // Outside a union is what lies outside both, so either's bounds hold it.
    if (inverted_) return first ? first : second;
    return first && second ? std::optional{united(*first, *second)} : std::nullopt;
}

Region operator|(const Region& a, const Region& b) {
    const int parts = (a.tree_ ? a.tree_->parts : 1) + (b.tree_ ? b.tree_->parts : 1);
    if (parts > Region::Tree::max_parts) fail("Region: it would have more than {} parts", Region::Tree::max_parts);
    Region either;
    either.tree_ = std::make_shared<const Region::Tree>(Region::Tree{{}, a, b, parts});
    return either;
}

Region operator&(const Region& a, const Region& b) {
    return ~(~a | ~b);
}

Region operator-(const Region& a, const Region& b) {
    return a & ~b;
}

Region operator~(const Region& region) {
    Region outside = region;
    outside.inverted_ = !region.inverted_;
    return outside;
}

}  // namespace puck
