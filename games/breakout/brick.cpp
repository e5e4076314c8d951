#include "breakout/brick.hpp"

#include "breakout/look.hpp"

namespace breakout {

Brick::Brick(int hits, Color color) : Sprite{"brick"}, hits_left_{hits} {
    set_tint(is_steel() ? palette::steel : color);
    // Larger than the picture, so that a row is one flat surface.
    set_hitbox({.shape = Shape::box(cell), .category = is_steel() ? category::walls : category::bricks});
    cracks_->set_hidden(true);
    if (!is_steel()) show_armour();
}

void Brick::take_hit(bool smashed) {
    run(act::flash(colors::white, 140ms), "flash");
    if (is_steel()) return;

    hits_left_ = smashed ? 0 : hits_left_ - 1;
    cracks_->set_hidden(false);
    if (!is_broken()) show_armour();
}

void Brick::show_armour() {
    armour_->set_texture("armour_" + std::to_string(hits_left_));
}

int lay_bricks(Node& parent, const Level& level) {
    constexpr Vec2 cell = Brick::cell;
    constexpr Vec2 top_left{arena::middle - 6 * cell.x, arena::top - 60};

    int breakable = 0;
    for (std::size_t row = 0; row < level.rows.size(); ++row) {
        for (std::size_t column = 0; column < level.rows[row].size(); ++column) {
            const char symbol = level.rows[row][column];
            if (symbol == '.') continue;

            const int hits = symbol == '#' ? Brick::steel : symbol - '0';
            auto brick = parent.add<Brick>(hits, palette::rainbow(static_cast<int>(row)));
            const Vec2 offset = Vec2{cell.x, -cell.y} * Vec2{column, row};
            brick->set_position(top_left + offset);
            brick->set_alpha(0);
            brick->run(act::sequence(act::wait(30ms * (row + column)), act::fade_in(200ms)));
            if (!brick->is_steel()) ++breakable;
        }
    }
    return breakable;
}

}  // namespace breakout
