#include "effects/mesher.hpp"

namespace puck::effects {
namespace {

/// One step of Sutherland and Hodgman's method: keeps what has `sign * point.*across` at or below `sign * limit`.
void clip_at(float Vec2::* across, float Vec2::* along, float limit, double sign, Polyline& line) {
    const auto beyond = [&](Vec2 point) { return sign * (double{point.*across} - limit); };
    std::vector<Vec2> kept;
    for (std::size_t index = 0; index < line.points.size(); ++index) {
        const Vec2 to = line.points[index];
        const Vec2 from = index > 0 ? line.points[index - 1] : (line.closed ? line.points.back() : to);
        if ((beyond(from) > 0) != (beyond(to) > 0)) {
            const double part = beyond(from) / (beyond(from) - beyond(to));
            Vec2& crossing = kept.emplace_back();
            crossing.*across = limit;
            crossing.*along = static_cast<float>(from.*along + (double{to.*along} - from.*along) * part);
        }
        if (beyond(to) <= 0) kept.push_back(to);
    }
    line.points = std::move(kept);
}

}  // namespace

void clip_to(Rect box, Polyline& line) {
    clip_at(&Vec2::x, &Vec2::y, box.min.x, -1, line);
    clip_at(&Vec2::x, &Vec2::y, box.max.x, 1, line);
    clip_at(&Vec2::y, &Vec2::x, box.min.y, -1, line);
    clip_at(&Vec2::y, &Vec2::x, box.max.y, 1, line);
}

}  // namespace puck::effects
