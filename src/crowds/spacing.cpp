#include "crowds/spacing.hpp"

namespace puck::detail {

void Spacing::build(std::span<const Walker> walkers) {
    entries_.resize(walkers.size());
    for (std::uint32_t index = 0; index < walkers.size(); ++index) {
        const Vec2 middle = walkers[index].position + walkers[index].lean;
        entries_[index] = {Rect{middle, middle}.expanded(walkers[index].radius), {}, collision::ColliderId{index}};
    }
    grid_.build(entries_);

    for (std::vector<float>* column : {&x_, &y_, &pace_x_, &pace_y_, &radius_, &weight_}) {
        grow_to(*column, walkers.size() + lanes);
    }
    grow_to(flocks_, walkers.size() + lanes);
    for (std::size_t place = 0; place < walkers.size(); ++place) {
        const Walker& walker = walkers[walker_at(place)];
        x_[place] = walker.position.x + walker.lean.x;
        y_[place] = walker.position.y + walker.lean.y;
        pace_x_[place] = walker.pace.x;
        pace_y_[place] = walker.pace.y;
        radius_[place] = walker.radius;
        weight_[place] = walker.weight;
        flocks_[place] = walker.flocks.bits();
    }
}

}  // namespace puck::detail
