// A whole game, built against the installed package exactly as it is written here.
// clang-format off
#include <puck/puck.hpp>
using namespace puck;
using namespace puck::literals;  // 90_deg, 1.5_rad, and std::chrono's 2s, 250ms

constexpr Category monsters{0}, stars{1};  // bit numbers, 0 to 31

struct Result : Scene {
    explicit Result(bool won) { add<Label>(won ? "You win!" : "You lose")->set_position(size() / 2); }
};

struct Game : Scene {
    Ref<Sprite> ninja = add<Sprite>("ninja");
    int kills = 0;

    Game() {
        set_background(colors::white);
        play_music("theme");  // pauses and ends with this scene
        ninja->set_position({30, size().y / 2});
        every(1s, [this] { spawn({size().x + 20, rng().uniform(20, size().y - 20)}); });
        on_contact(stars, monsters, [this](Node& star, Node& monster) {
            star.remove();
            monster.remove();
            if (++kills == 30) finish(true);
        });
    }

    void spawn(Vec2 at) {
        auto monster = add<Sprite>("monster");
        monster->set_position(at);
        monster->set_hitbox({.shape = Shape::box(monster->size()), .category = monsters});
        monster->run(act::move_to_x(-20, rng().uniform(2s, 4s)), [this] { finish(false); });
    }

    void on_pointer_down(const Pointer& pointer) override {
        auto star = add<Sprite>("star");
        star->set_position(ninja->position());
        star->set_hitbox({.shape = Shape::circle(8), .category = stars, .precise = true});
        Vec2 flight = normalized(pointer.position - ninja->position()) * 1000;
        star->run(act::sequence(act::group(act::play_sound("pew"), act::move_by(flight, 2s)), act::remove()));
    }

    void finish(bool won) { director().present_with<Result>(transition::reveal(Direction::up, 1s), won); }
};

int main(int argc, char** argv) { return run_game<Game>(argc, argv, {.title = "Ninja", .size = {568, 320}}); }
