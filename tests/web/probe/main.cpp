// A scene for the browser's tests. It logs what it hears, and does one thing for each of a few keys.

#include <puck/core/math.hpp>
#include <puck/puck.hpp>

#include <array>
#include <cmath>
#include <fstream>
#include <numbers>
#include <string>
#include <vector>

using namespace puck;

namespace {

void report(const std::string& line) {
    log_message(LogLevel::info, "probe: " + line);
}

std::string whole(Vec2 point) {
    return std::to_string(std::lround(point.x)) + ' ' + std::to_string(std::lround(point.y));
}

/// A second of 500 Hz at half of full scale, which loops without a seam.
Sound tone() {
    constexpr int rate = 48'000;
    std::vector<float> samples(rate);
    for (int index = 0; index < rate; ++index) {
        samples[index] = 0.5f * math::sin(2 * std::numbers::pi_v<float> * static_cast<float>(index % 96) / 96);
    }
    return Sound::from_samples(std::move(samples), 1, rate);
}

class Probe : public Scene {
public:
    explicit Probe(const std::string& greeting) : greeting_{&greeting} {
        set_background(Color{0, 0, 1});
        Image stripes{64, 64, {255, 255, 255, 255}};
        for (int y = 0; y < 64; ++y) {
            for (int x = 0; x < 64; x += 2) {
                stripes.set_pixel(x, y, {255, 0, 0, 255});
            }
        }
        add<Sprite>(Texture{std::move(stripes)})->set_position({100, 100});
        add<Label>("Probe")->set_position({200, 100});
        field_->set_position({200, 250});
        field_->on_change([](const std::string& text) { report("field " + text); });
        report("count " + std::to_string(store().get("count", 0)));
    }

private:
    void on_start() override {
        report_window();
        on_window_change([this] { report_window(); });
    }
    void report_window() {
        report("window " + whole(window().size()) + (window().is_full_screen() ? " full" : ""));
        report("safe " + whole(safe_rect().min) + ' ' + whole(safe_rect().max));
    }
    void on_focus_change(bool focused) override { report(focused ? "focused" : "unfocused"); }
    void on_wheel(const WheelEvent& event) override { report("wheel " + whole(event.amount)); }
    void on_pointer_down(const Pointer& pointer) override { report_pointer("down", pointer); }
    void on_pointer_up(const Pointer& pointer) override { report_pointer("up", pointer); }

    void on_update(Seconds /*dt*/) override {
        if (!input().was_pressed(PadButton::start)) return;
        report("pad " + input().pad_name(0) + ' ' + whole(input().vector(PadStick::left)));
    }

    void on_key_down(const KeyEvent& event) override {
        if (event.key == Key::c) store().set("count", store().get("count", 0) + 1);
        if (event.key == Key::e) throw Error{"<b>bold</b> & broken"};
        if (event.key == Key::f) window().set_full_screen(true);
        if (event.key == Key::g) report(*greeting_);
        if (event.key == Key::h) cover_with_shaders();
        if (event.key == Key::m) add<Sprite>("absent");
        if (event.key == Key::n) read_by_another_spelling();
        if (event.key == Key::p) report("problem " + store().problem());
        if (event.key == Key::s) play_sound(tone(), {.loop = true});
        report("key " + name_of(event.key));
    }

    void read_by_another_spelling() {
        std::ofstream{"/tmp/E\u0301te\u0301 Stra\u00DFe \u03A3\u03A3.txt"} << "found";
        report("spelling " + assets().text("/tmp/\u00E9t\u00C9 STRASSE \u03C3\u03C2"));
    }

    // Desktop GL and GL ES each refuse one of these, unless Puck steps in.
    void cover_with_shaders() {
        const std::array sources{
            "precision mediump float;\nvec4 shade(vec2 uv) { return vec4(0.0, 1.0, 0.0, 1.0); }",
            "vec4 shade(vec2 uv) { return vec4(unpackHalf2x16(packHalf2x16(vec2(1.0))), 0.0, 1.0); }"};
        float left = 0;
        for (const char* source : sources) {
            const Ref<Sprite> half = add<Sprite>(colors::white, Vec2{200, 300});
            half->set_position({left + 100, 150});
            half->set_shader(Shader{source});
            left += 200;
        }
    }

    static void report_pointer(const std::string& phase, const Pointer& pointer) {
        report(phase + ' ' + std::to_string(pointer.id) + ' ' + name_of(pointer.button) + ' ' +
               whole(pointer.position));
    }

    const std::string* greeting_;
    Ref<ui::TextField> field_ = add<ui::TextField>();
};

}  // namespace

int main(int argc, char** argv) {
    const std::string greeting = "the variables of main() are still alive";
    return run_game(argc, argv, {.title = "<i>Probe</i>", .size = {400, 300}},
                    [&greeting](App& app) { app.start<Probe>(greeting); });
}
