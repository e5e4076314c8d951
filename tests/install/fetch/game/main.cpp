// Text in each kind of font that an archive carries.

#include <puck/puck.hpp>

#include <string_view>

using namespace puck;

namespace {

struct Lettering : Scene {
    float y = size().y;

    Lettering() {
        add<Sprite>("player")->set_position({60, 60});
        write("The default font: Привет, γειά, مرحبا", {});
        write("Bold and italic", Font{}.with_style({.weight = FontWeight::bold, .italic = true}));
        write("Fallbacks: 忍者 한국어 😀🚀", {});
        for (const std::string_view family : {"serif", "sans-serif", "monospace"}) {
            write(family, Font::from_family(family));
        }
        write("Named in FONTS: สวัสดี", Font::from_family("Noto Sans Thai"));
    }

    void write(std::string_view text, const Font& font) {
        y -= 70;
        add<Label>(text, LabelStyle{.font = font})->set_position({size().x / 2, y});
    }
};

}  // namespace

int main(int argc, char** argv) {
    return run_game<Lettering>(argc, argv);
}
