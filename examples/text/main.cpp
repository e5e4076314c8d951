// Labels: outline and shadow, spans, wrapping, other scripts, and a zoom that stays sharp.

#include <puck/puck.hpp>

#include <string>

using namespace puck;
using namespace puck::literals;

namespace {

constexpr Color deep = Color::from_hex(0x14343f);
constexpr Color cream = Color::from_hex(0xf6efdc);
constexpr Color amber = Color::from_hex(0xffb703);
constexpr Color rust = Color::from_hex(0x9c2f1c);
constexpr Color aqua = Color::from_hex(0x7bdff2);

class Lettering : public Scene {
public:
    Lettering() {
        set_background(deep);
        const auto title = add<Label>(
            "Treasure Isle",
            LabelStyle{.font = bold_, .font_size = 68, .color = amber, .outline = {5, rust}, .shadow = {{4, -6}}});
        title->set_position({400, 375});
        title->run(act::forever(
            act::sequence(ease::sine_in_out(act::scale_to(1.08f, 1.5s)), ease::sine_in_out(act::scale_to(1, 1.5s)))));

        add_announcement("<b>Anne</b>");

        const auto story =
            add<Label>("The map showed a reef, a wreck, and a cross where no island should be. Lines wrap to "
                       "a width, and break where the language allows.",
                       LabelStyle{.font_size = 19,
                                  .color = cream,
                                  .align = TextAlign::left,
                                  .vertical_align = VerticalAlign::top,
                                  .wrap_width = 340,
                                  .line_spacing = 1.2f});
        story->set_position({50, 215});

        const auto scripts = add<Label>(
            "Сокровище\n宝藏岛\nجزيرة الكنز\nΘησαυρός",
            LabelStyle{
                .font_size = 26, .color = aqua, .align = TextAlign::right, .vertical_align = VerticalAlign::top});
        scripts->set_position({750, 220});

        every(0.5s, [this] { add_score(); });
    }

private:
    /// Spans are set apart from the text, so a player's name can hold anything.
    void add_announcement(const std::string& player) {
        const std::string text = player + " found 250 doubloons";
        const std::size_t number = text.find("250", player.size());
        const auto label = add<Label>(text, LabelStyle{.font_size = 26, .color = cream});
        label->set_spans({{.begin = 0, .end = player.size(), .color = aqua},
                          {.begin = number, .end = number + 3, .color = amber, .font = bold_, .font_size = 38}});
        label->set_position({400, 280});
    }

    void add_score() {
        const auto score =
            add<Label>("+50", LabelStyle{.font = bold_, .font_size = 30, .color = cream, .outline = {3, rust}});
        score->set_position({rng().uniform(450, 530), 50});
        score->run(act::sequence(act::group(act::move_by({0, 140}, 1.6s), act::fade_out(1.6s)), act::remove()));
    }

    Font bold_ = Font{}.with_style({FontWeight::bold});
};

}  // namespace

int main(int argc, char** argv) {
    return run_game<Lettering>(argc, argv, {.title = "Text", .size = {800, 450}});
}
