#pragma once

#include "tilemap/object_look.hpp"
#include "tree/part.hpp"

namespace puck::tilemap {

/// Draws an object whose tile is repeated between ObjectLook::borders. It costs the copies that are in view.
class Patchwork final : public detail::Part {
public:
    Rect bounds() const override { return Rect::from_corner(-look.anchor * look.size, look.size); }
    std::optional<Rect> ink_bounds() const override { return bounds(); }
    void draw(detail::Canvas& canvas) override;

    ObjectLook look;
};

}  // namespace puck::tilemap
