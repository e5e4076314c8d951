#include "skyraid/enemies.hpp"

#include <algorithm>

namespace skyraid {
namespace {

struct EnemyModel {
    const char* picture;
    std::vector<Vec2> propellers;
    int health;
    int worth;
    float speed;
    /// The bullets in a volley, and the mean time between volleys.
    int volley;
    Seconds reload;
};

const EnemyModel& model_of(EnemyKind kind) {
    static const EnemyModel models[] = {
        {"scout", {{0, 17}}, 1, 100, 210, 0, {}},
        {"fighter", {{-12, 19}, {12, 19}}, 3, 250, 150, 1, 1.3s},
        {"bomber", {{-25, 24}, {25, 24}}, 36, 1000, 62, 5, 1.5s},
    };
    return models[static_cast<std::size_t>(kind)];
}

/// Nothing fires from so near that it could not be dodged.
constexpr float fair_range = 170;

}  // namespace

float speed_of(EnemyKind kind) {
    return model_of(kind).speed;
}

bool Target::damage(int amount) {
    if (health_ == 0) return false;
    health_ = std::max(health_ - amount, 0);
    // Under steady fire it flickers, and does not stay white.
    if (!has_action("flash"))
        run(act::sequence(act::flash(palette::cream.with_alpha(0.5f), 70ms), act::wait(50ms)), "flash");
    return health_ == 0;
}

Enemy::Enemy(EnemyKind kind, Ref<Bullets> bullets, Ref<Node> quarry) : kind_{kind}, bullets_{bullets}, quarry_{quarry} {
    dress(model_of(kind).picture, model_of(kind).propellers);
    set_hitbox({.category = category::enemies, .fit = ColliderFit::pixels});
}

int Enemy::worth() const {
    return model_of(kind_).worth;
}

void Enemy::launch(const Path& path, std::optional<Gift> gift) {
    const EnemyModel& model = model_of(kind_);
    gift_ = gift;
    set_health(model.health);
    set_active(true);
    set_collider_enabled(false);
    set_position(path.point_at(0));
    run(act::follow_path_at(path, model.speed, {.turns = true, .facing = 90_deg}), [this] { park(); });
    if (model.volley == 0) return;
    const Action reload = act::wait_between(model.reload * 0.7, model.reload * 1.3);
    run(act::forever(act::sequence(reload, act::call([this] { fire(); }))));
}

void Enemy::park() {
    stop_all_actions();
    set_active(false);
}

void Enemy::fire() {
    if (!quarry_ || !field.contains(position()) || distance(position(), quarry_->position()) < fair_range) return;
    const int count = model_of(kind_).volley;
    bullets_->fire_fan(position(), quarry_->position(), count == 1 ? 210 : 160, count, 17_deg, BulletColor::red);
}

EnemyPool::EnemyPool(Ref<Bullets> bullets, Ref<Node> quarry) : bullets_{bullets}, quarry_{quarry} {
    set_z(layer::enemies);
}

Ref<Enemy> EnemyPool::launch(EnemyKind kind, const Path& path, std::optional<Gift> gift) {
    const auto parked = std::ranges::find_if(
        enemies_, [kind](const Ref<Enemy>& enemy) { return !enemy->is_active() && enemy->kind() == kind; });
    const Ref<Enemy> enemy =
        parked != enemies_.end() ? *parked : enemies_.emplace_back(add<Enemy>(kind, bullets_, quarry_));
    enemy->launch(path, gift);
    return enemy;
}

void EnemyPool::expose_those_in_view() {
    for (const Ref<Enemy>& enemy : enemies_) {
        if (enemy->is_active()) enemy->set_collider_enabled(intersects(enemy->bounds(), field));
    }
}

}  // namespace skyraid
