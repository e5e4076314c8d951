// The curve of each ease, with time going right and progress going up, and a dot that moves by it.

#include <puck/puck.hpp>

#include <string>
#include <vector>

using namespace puck;
using namespace puck::literals;

namespace {

constexpr Vec2 graph_size{64, 56};

class Eases : public Scene {
public:
    Eases() {
        set_background(Color::from_hex(0x141826));
        add_label("_in", {36, 268});
        add_label("_out", {36, 168});
        add_label("_in_out", {36, 68});

        add_family("sine", ease::sine_in, ease::sine_out, ease::sine_in_out);
        add_family("quad", ease::quad_in, ease::quad_out, ease::quad_in_out);
        add_family("cubic", ease::cubic_in, ease::cubic_out, ease::cubic_in_out);
        add_family("quart", ease::quart_in, ease::quart_out, ease::quart_in_out);
        add_family("quint", ease::quint_in, ease::quint_out, ease::quint_in_out);
        add_family("expo", ease::expo_in, ease::expo_out, ease::expo_in_out);
        add_family("circ", ease::circ_in, ease::circ_out, ease::circ_in_out);
        add_family("back", ease::back_in, ease::back_out, ease::back_in_out);
        add_family("elastic", ease::elastic_in, ease::elastic_out, ease::elastic_in_out);
        add_family("bounce", ease::bounce_in, ease::bounce_out, ease::bounce_in_out);
    }

private:
    void add_label(std::string_view text, Vec2 place) {
        add<Label>(text, LabelStyle{.font_size = 15})->set_position(place);
    }

    void add_family(std::string_view name, const Ease& in, const Ease& out, const Ease& in_out) {
        add_label(name, {left_ + graph_size.x / 2, 318});
        add_graph(in, {left_, 240});
        add_graph(out, {left_, 140});
        add_graph(in_out, {left_, 40});
        left_ += graph_size.x + 16;
    }

    void add_graph(const Ease& curve, Vec2 corner) {
        auto graph = add<DrawNode>();
        graph->set_position(corner);
        graph->draw_rect({{}, graph_size}, Color::from_hex(0x2A3150));

        std::vector<Vec2> points;
        for (int step = 0; step <= 200; ++step) {
            const float time = static_cast<float>(step) / 200;
            points.push_back({time * graph_size.x, curve(time) * graph_size.y});
        }
        graph->draw_polyline(points, Color::from_hex(0x3FC8FF), 2);

        auto dot = graph->add<ShapeNode>(Path::circle(3.5f), ShapeStyle{.fill = Color::from_hex(0xFFB81F)});
        const Action across = act::move_to_x(graph_size.x, 2s);
        const Action upwards = curve(act::move_to_y(graph_size.y, 2s));
        dot->run(act::forever(act::sequence(act::group(across, upwards), act::wait(500ms), act::teleport_to({}))));
    }

    float left_ = 80;
};

}  // namespace

int main(int argc, char** argv) {
    return run_game<Eases>(argc, argv, {.title = "Eases", .size = {880, 340}});
}
