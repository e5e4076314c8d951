#include "soak/meddler.hpp"

#include <puck/input/input.hpp>

#include <array>

namespace puck::testing {

void Meddler::operator()(App& app) {
    if (rng_.chance(app.director().is_changing() ? 0.1 : 0.005)) resize(app);
    if (rng_.chance(0.002)) app.input().lose_focus();
    if (!app.input().has_focus() && rng_.chance(0.2)) app.input().gain_focus();
    if (rng_.chance(0.005)) app.input().tap(rng_.point_in({{}, app.director().scene()->size()}));
    if (rng_.chance(0.005)) {
        constexpr std::array keys{Key::escape, Key::p, Key::up, Key::down, Key::left, Key::right, Key::space, Key::tab};
        app.input().tap(keys.at(rng_.integer(0, int{keys.size()} - 1)));
    }
}

void Meddler::resize(App& app) {
    const std::array<Vec2, 5> sizes{{
        usual_size_,
        {1, 1},
        {1, 900},
        {900, 1},
        {rng_.integer(2, 1400), rng_.integer(2, 900)},
    }};
    app.resize(sizes.at(rng_.integer(0, static_cast<int>(sizes.size()) - 1)));
}

}  // namespace puck::testing
