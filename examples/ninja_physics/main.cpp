// The Ninja game's hits, found as in SpriteKit: bodies, bit masks, and one contact method for the whole scene.

#include <puck/puck.hpp>

#include <string>

using namespace puck;
using namespace puck::literals;

namespace {

namespace physics_category {
constexpr Mask none = Mask::from_bits(0);
constexpr Mask monster = Mask::from_bits(0b01);
constexpr Mask projectile = Mask::from_bits(0b10);
}  // namespace physics_category

class GameScene : public Scene {
public:
    GameScene() {
        add<Sprite>("backdrop")->set_position(size() / 2);
        player_ = add<Sprite>("ninja");
        player_->set_position({30, size().y / 2});
        score_ = hud().add<Label>("0", LabelStyle{.font_size = 20});
        score_->set_position({24, size().y - 20});

        physics().set_gravity({0, 0});
        run(act::forever(act::sequence(act::call([this] { add_monster(); }), act::wait(1s))));
    }

    void on_pointer_up(const Pointer& pointer) override {
        const Vec2 offset = pointer.position - player_->position();
        if (offset.x <= 0) return;

        auto projectile = add<Sprite>("star");
        projectile->set_position(player_->position());
        projectile->set_body({.shape = Shape::circle(projectile->size().x / 2),
                              .category = physics_category::projectile,    // categoryBitMask
                              .collides_with = physics_category::none,     // collisionBitMask
                              .contacts_with = physics_category::monster,  // contactTestBitMask
                              .precise = true});                           // usesPreciseCollisionDetection
        projectile->run(
            act::sequence(act::play_sound("pew"), act::move_by(normalized(offset) * 1000, 2s), act::remove()));
    }

    // SpriteKit's didBegin. The two come in order of creation, so sort them by category.
    // on_contact(projectile, monster, handler) would do the sorting, and need no `contacts_with`.
    void on_any_contact(Node& a, Node& b, const Contact& contact) override {
        const bool a_is_monster = a.collider().category().has(physics_category::monster);
        projectile_did_collide(a_is_monster ? b : a, a_is_monster ? a : b, contact.point);
    }

private:
    void add_monster() {
        auto monster = add<Sprite>("monster");
        const Vec2 half = monster->size() / 2;
        monster->set_position({size().x + half.x, rng().uniform(half.y, size().y - half.y)});
        monster->set_body({.shape = Shape::box(monster->size()),
                           .category = physics_category::monster,
                           .collides_with = physics_category::none,
                           .contacts_with = physics_category::projectile});
        monster->run(act::sequence(act::move_to_x(-half.x, rng().uniform(2s, 4s)), act::remove()));
    }

    // Removing nodes here is safe, and a projectile that touched two monsters at once takes only the first.
    void projectile_did_collide(Node& projectile, Node& monster, Vec2 point) {
        projectile.remove();
        monster.remove();
        add<Emitter>(presets::sparks())->set_position(point);
        play_sound("hit");
        score_->set_text(std::to_string(++monsters_destroyed_));
    }

    Ref<Sprite> player_;
    Ref<Label> score_;
    int monsters_destroyed_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
    return run_game<GameScene>(argc, argv,
                               {.title = "Ninja with bodies", .size = {568, 320}, .window_size = {1136, 640}});
}
