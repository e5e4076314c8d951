#include "sandbox/pages.hpp"

#include <string>

namespace sandbox {

using namespace puck;
using namespace puck::literals;

Pit::Pit(const Settings& settings) : Page{Topic::pit, settings, "Tap to drop a shape. Drag anything, and throw it."} {
    add_rock(Rect::from_center({480, 300}, {500, 14}));
    const std::string title = "SANDBOX";
    const LabelStyle style{
        .font = Font{}.with_style({.weight = FontWeight::bold}), .font_size = 38, .color = palette::night};
    for (std::size_t index = 0; index < title.size(); ++index) {
        const Color color = palette::bright[index % palette::bright.size()];
        auto block = add_toy(Form::tile, color, {294 + index * 62, 350 + index * 12});
        block->set_name("letter");
        block->add<Label>(title.substr(index, 1), style);
    }

    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4 - row; ++column) {
            add_toy(Form::box, palette::bright[static_cast<std::size_t>(row)],
                    {70 + column * 42 + row * 21, 77 + row * 40});
        }
    }

    auto paddle = add_toy(Form::plank, palette::wood, {830, 220}, {2, 1});
    paddle->body().set_pinned(true);
    paddle->body().set_spin(90_deg);
    paddle->add<Sprite>("dot")->set_scale({0.5, 1});

    auto pivot = add_toy(Form::wedge, palette::chalk, {520, 78});
    auto seesaw = add_toy(Form::plank, palette::wood, {520, 106}, {3.5, 1});
    pivot->body().set_type(BodyType::fixed);
    pivot->collider().set_category(scenery);
    physics().add_pin_joint(*pivot, *seesaw, {520, 100});
    add_toy(Form::star, palette::gold, {410, 150});
    add_toy(Form::ball, palette::sky, {620, 250});
    add_toy(Form::pill, palette::violet, {780, 100});
}

}  // namespace sandbox
