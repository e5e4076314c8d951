#pragma once

#include <puck/core/vec2.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace puck::effects {

/// Closed polygons in one array, which keeps its memory when it is cleared.
class Loops {
public:
    void clear() {
        points_.clear();
        starts_.resize(1);
    }

    void add(Vec2 point) { points_.push_back(point); }
    /// Ends the loop of the points added since the last. One with fewer than three is dropped.
    void close() {
        if (points_.size() - starts_.back() < 3) {
            points_.resize(starts_.back());
        } else {
            starts_.push_back(points_.size());
        }
    }
    void add_loop(std::span<const Vec2> loop) {
        points_.insert(points_.end(), loop.begin(), loop.end());
        close();
    }

    std::size_t size() const { return starts_.size() - 1; }
    std::span<const Vec2> operator[](std::size_t index) const {
        return std::span{points_}.subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }
    /// Those of every loop.
    std::span<const Vec2> points() const { return points_; }
    std::span<Vec2> points() { return points_; }

private:
    std::vector<Vec2> points_;
    std::vector<std::size_t> starts_{0};
};

}  // namespace puck::effects
