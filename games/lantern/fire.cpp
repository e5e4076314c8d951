#include "lantern/fire.hpp"

#include "lantern/adventure.hpp"
#include "lantern/look.hpp"

namespace lantern {

Lantern::Lantern(Adventure& game) : game_{game}, light_{add<Firelight>(1.0f, 0.9f)} {
    light_->set_position({0, 6});
    orbit_->set_z(glowing);
    orbit_->run(act::forever(act::rotate_by(-360_deg, 2200ms)));
    every(1s, [this] { shoot_sparks(); });
    refit();
}

void Lantern::refit() {
    const Progress& progress = game_.progress;
    light_->set_radius(progress.chapter == Chapter::dusk ? 26 : 50 + 2 * progress.reach());

    const int flies = progress.rank("fireflies") > 0 ? progress.rank("fireflies") + 1 : 0;
    orbit_->remove_children();
    for (int fly = 0; fly < flies; ++fly) {
        add_firefly(360_deg * fly / flies);
    }

    const int flare = progress.rank("flare");
    flare_.cancel();
    if (flare == 0) return;
    flare_ = every(5s - 400ms * flare, [this, radius = static_cast<float>(52 + 12 * flare)] {
        if (aim(radius)) blast(radius, game_.progress.damage());
    });
}

std::optional<Vec2> Lantern::aim(float range) const {
    const std::optional<QueryHit> nearest = scene().query(enemies).nearest(world_position(), range);
    if (!nearest) return std::nullopt;
    return normalized(nearest->node->position() - world_position());
}

void Lantern::swing(Vec2 way) {
    constexpr float pictured_reach = 40;
    const float reach = game_.progress.reach();
    const auto arc = add_animated(*this, "swing");
    arc->set_position({0, 4});
    arc->set_rotation(angle_of(way));
    arc->set_scale(reach / pictured_reach);
    is_backhand_ = !is_backhand_;
    arc->set_flipped_y(is_backhand_);
    arc->set_z(glowing + 1);
    arc->on_clip_end("swing", [arc] { arc->remove(); });
    game_.feedback().play_varied("swing");

    if (burn(reach, game_.progress.damage(), [way](Vec2 to_foe) { return dot(way, to_foe) > -0.3f; }) == 0) return;
    game_.feedback().play_varied("hit");
    game_.feedback().shake(1, 80ms);
    if (has_action("stopped")) return;  // in a crowd, a stop at every swing would be a stutter
    director().hit_stop(40ms);
    run(act::wait(1200ms), "stopped");
}

void Lantern::blast(float radius, int damage) {
    game_.feedback().ring(world_position(), radius);
    game_.feedback().play_varied("flare");
    burn(radius, damage, [](Vec2) { return true; });
}

int Lantern::burn(float radius, int damage, const std::function<bool(Vec2 way)>& is_reached) {
    int hits = 0;
    for (const Ref<Node>& node : scene().query(enemies | spores).in(Shape::circle(radius, world_position()))) {
        if (!node) continue;  // the queen's fall takes the spores with it
        const Vec2 way = normalized(node->position() - world_position());
        if (!is_reached(way)) continue;
        ++hits;
        if (const auto enemy = node.as<Enemy>()) {
            enemy->hurt(damage, way * 170);
        } else {
            node->remove();
        }
    }
    return hits;
}

void Lantern::shoot_sparks() {
    const int rank = game_.progress.rank("sparks");
    const std::optional<Vec2> way = rank > 0 ? aim(150) : std::nullopt;
    if (!way) return;
    game_.feedback().play_varied("spark");
    for (int number = 0; number <= rank; ++number) {
        const auto spark = game_.feedback().add<Sprite>("props/spark");
        spark->set_position(world_position());
        spark->set_rotation(angle_of(*way) + 6_deg * (2 * number - rank));
        spark->set_velocity(unit_vector(spark->rotation()) * 220);
        spark->set_hitbox({.shape = Shape::circle(4), .category = shots});
        spark->after(800ms, [spark] { spark->remove(); });
        spark->on_contact<Enemy>(enemies, [this, spark, hits_left = 2 + rank](Enemy& enemy) mutable {
            enemy.hurt(game_.progress.damage() * 4 / 5, spark->velocity() / 3);
            if (--hits_left == 0) spark->remove();
        });
    }
}

void Lantern::add_firefly(Angle bearing) {
    const auto fly = orbit_->add<Sprite>("props/firefly");
    fly->set_position(unit_vector(bearing) * (game_.progress.reach() + 6));
    fly->add<Light>(LightOptions{.color = Color::from_hex(0xA5CC6B), .radius = 26});
    fly->set_hitbox({.shape = Shape::circle(6), .category = shots});
    fly->on_contact<Enemy>(enemies, [this](Enemy& enemy) {
        enemy.hurt(game_.progress.damage() * 7 / 10, normalized(enemy.position() - world_position()) * 90);
    });
}

}  // namespace lantern
