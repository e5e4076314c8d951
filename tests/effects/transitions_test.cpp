#include "support/game.hpp"
#include "support/golden.hpp"

#include <puck/effects/transitions.hpp>

#include <vector>

namespace puck::testing {
namespace {

constexpr int card_width = 96;
constexpr int card_height = 64;

/// A scene with a letter F, which shows any mirroring.
struct LetterCard : Scene {
    LetterCard(Color paper, Color ink) {
        set_background(paper);
        for (const Rect bar : {Rect{{24, 8}, {36, 56}}, Rect{{24, 46}, {76, 56}}, Rect{{24, 26}, {62, 36}}}) {
            add<Sprite>(ink, bar.size())->set_position(bar.center());
        }
    }
};

/// The frames of a transition of one second at these ticks, between the frames before and after it.
std::vector<Image> film_of(TestGame& game, const Transition& transition, const std::vector<int>& ticks) {
    game.app.start<LetterCard>(Color::from_hex(0xD9534F), colors::white);
    std::vector<Image> film{game.app.screenshot()};
    game.app.director().present_with<LetterCard>(transition, Color::from_hex(0x2E6FD0), colors::yellow);
    game.ticks(1);
    int done = 0;
    for (const int tick : ticks) {
        game.ticks(tick - std::exchange(done, tick));
        film.push_back(game.app.screenshot());
    }
    game.app.advance(1s);
    film.push_back(game.app.screenshot());
    return film;
}

std::vector<Transition> every_transition() {
    using namespace transition;
    return {cross_fade(1s),
            fade(1s, colors::white),
            reveal(Direction::up, 1s),
            move_in(Direction::left, 1s),
            push(Direction::down, 1s),
            wipe(Direction::right, 1s),
            flip(Direction::right, 1s),
            flip(Direction::down, 1s),
            doors_open(Orientation::horizontal, 1s),
            doors_close(Orientation::vertical, 1s),
            doorway(1s),
            zoom_in(1s),
            zoom_out(1s)};
}

int largest_change(const Image& a, const Image& b) {
    int largest = 0;
    for (std::size_t index = 0; index < a.pixels().size(); ++index) {
        largest = std::max(largest, difference(a.pixels()[index], b.pixels()[index]));
    }
    return largest;
}

}  // namespace

TEST(TransitionKinds, LookAsTheyShould) {
    TestGame game{{.size = {card_width, card_height}}};
    const std::vector<Transition> transitions = every_transition();
    const std::vector<int> ticks{12, 22, 36, 48};
    const int rows = static_cast<int>(transitions.size() + 1) / 2;
    Image sheet{2 * (4 * (card_width + 2) + 10), rows * (card_height + 4), {90, 90, 90, 255}};
    for (int index = 0; index < static_cast<int>(transitions.size()); ++index) {
        const std::vector<Image> film = film_of(game, transitions[index], ticks);
        for (int column = 0; column < 4; ++column) {
            const int left = index % 2 * sheet.width() / 2 + column * (card_width + 2);
            sheet.paste(film[column + 1], left, index / 2 * (card_height + 4));
        }
    }
    EXPECT_TRUE(matches_golden(sheet, "transitions", {.share = 0.005}));
}

TEST(TransitionKinds, BeginWithTheOldPictureAndArriveAtTheNew) {
    TestGame game{{.size = {card_width, card_height}}};
    int index = 0;
    for (const Transition& kind : every_transition()) {
        // Slowed, so that the last tick but one is all but the end.
        const Transition slow = transition::custom(20s, [kind](TransitionFrame& frame) { kind.paint(frame); });
        const std::vector<Image> film = film_of(game, slow, {0, 1199});
        EXPECT_LE(largest_change(film[0], film[1]), 3) << index;
        EXPECT_LE(largest_change(film[2], film[3]), 3) << index;
        ++index;
    }
}

}  // namespace puck::testing
