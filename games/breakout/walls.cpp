#include "breakout/walls.hpp"

#include "breakout/look.hpp"

namespace breakout {

void add_walls(Scene& scene) {
    constexpr float below_screen = -60;
    constexpr float thickness = 100;
    const Rect left{{arena::left - thickness, below_screen}, {arena::left, screen_size.y}};
    const Rect right{{arena::right, below_screen}, {arena::right + thickness, screen_size.y}};
    const Rect top{{arena::left, arena::top}, {arena::right, arena::top + thickness}};
    for (const Rect& box : {left, right, top}) {
        auto wall = scene.add<Sprite>(palette::night, box.size());
        wall->set_position(box.center());
        wall->set_hitbox({.category = category::walls});
    }

    const Path edge = Path{}
                          .move_to({arena::left, below_screen})
                          .line_to({arena::left, arena::top})
                          .line_to({arena::right, arena::top})
                          .line_to({arena::right, below_screen});
    scene.add<ShapeNode>(edge, ShapeStyle{.stroke = palette::violet.with_alpha(0.18f), .line_width = 8});
    scene.add<ShapeNode>(edge, ShapeStyle{.stroke = palette::violet, .line_width = 2});
}

}  // namespace breakout
