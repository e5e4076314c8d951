#include "sandbox/toy.hpp"

#include <algorithm>
#include <vector>

namespace sandbox {

using namespace puck;
using namespace puck::literals;

namespace {

constexpr std::array pictures{"ball", "box", "wedge", "star", "pill", "plank", "tile", "wheel", "car"};

Shape star_shape() {
    std::vector<Vec2> corners(10);
    for (std::size_t index = 0; index < corners.size(); ++index) {
        corners[index] = unit_vector(90_deg + 36_deg * index) * (index % 2 == 0 ? 27 : 13.5f);
    }
    return Shape::polygon(corners);
}

Shape shape_of(Form form) {
    switch (form) {
    case Form::ball:
        return Shape::circle(20);
    case Form::box:
        return Shape::box({40, 40});
    case Form::wedge:
        return Shape::polygon({{-26, -22}, {26, -22}, {0, 21}});
    case Form::star:
        return star_shape();
    case Form::pill:
        return Shape::capsule({64, 28});
    case Form::plank:
        return Shape::box({80, 14});
    case Form::tile:
        return Shape::box({54, 54});
    case Form::wheel:
        return Shape::circle(18);
    case Form::car:
        break;
    }
    return Shape::polygon({{-54, -22}, {54, -22}, {54, -1}, {30, 3}, {14, 22}, {-25, 22}, {-37, 3}, {-54, 1}});
}

}  // namespace

Toy::Toy(Form form, Color color) : Sprite{pictures[static_cast<std::size_t>(form)]} {
    set_tint(color);
    set_body({.shape = shape_of(form), .category = toys, .angular_damping = 0.3f});
}

float Toy::show_hit(float impulse) {
    constexpr float faint_speed = 70;
    constexpr float hard_speed = 900;
    const float strength = std::clamp((impulse / body().mass() - faint_speed) / hard_speed, 0.0f, 1.0f);
    if (strength > flash().a) run(act::flash(colors::white.with_alpha(strength), 250ms), "flash");
    return strength;
}

Beam::Beam(Color color, float width) : Sprite{"beam"}, width_{width} {
    set_tint(color);
    set_size({});
}

// The picture fades towards its long edges, so it looks half as wide as it is.
void Beam::span(Vec2 from, Vec2 to) {
    set_rotation(angle_of(to - from));
    set_size({distance(from, to), 2 * width_});
    teleport((from + to) / 2);  // last, so that it does not swing into place between two frames
}

}  // namespace sandbox
