#include "lantern/horde.hpp"

#include "lantern/adventure.hpp"

#include <algorithm>
#include <cmath>

namespace lantern {
namespace {

constexpr int most_foes = 2400;

}  // namespace

Horde::Horde(Adventure& game)
    : game_{game},
      paths_{game.valley().world(),
             {.costs = {{"wall", impassable}, {"water", impassable}}, .layers = {"walls"}, .diagonals = true}},
      breeds_{{{.name = "shade", .health = 8, .speed = 25, .radius = 4.5f, .weight = 1},
               {.name = "moth", .health = 4, .speed = 46, .radius = 4, .weight = 1},
               {.name = "puffcap", .health = 22, .speed = 20, .radius = 6, .weight = 2},
               {.name = "brute", .health = 110, .speed = 27, .radius = 11, .weight = 8}}} {
    // They go for the lanterns, so they leave a hero alone whose light is out.
    const Destination lanterns{game.hero(0).lantern(), game.hero(1).lantern()};
    for (Breed& breed : breeds_) {
        breed.clips = Clips{assets().sheet("foes/" + breed.name)};
        breed.eyes = assets().texture("foes/eyes/" + breed.name);
        breed.steering = steer::seek(lanterns, paths_, 24);
    }
    breeds_[1].steering = steer::seek(lanterns) + steer::wander(500_deg) * 0.8;
    breeds_[2].steering = steer::arrive(lanterns, 100, 20);

    for (const Figure& foe : game.progress.foes) {
        spawn(foe);
    }
    every(1s, [this] { forget_stragglers(); }, {.delay = 0s});
}

void Horde::on_update(Seconds dt) {
    due_ += foes_per_second() * static_cast<float>(dt.count());
    while (due_ >= 1) {
        --due_;
        if (room_-- > 0) spawn_out_of_sight();
    }
}

float Horde::foes_per_second() const {
    const Progress& progress = game_.progress;
    if (game_.story().is_playing() || game_.region() == "village") return 0;
    const auto beacons = static_cast<float>(progress.beacons);
    if (progress.chapter == Chapter::duel) return 6;
    if (progress.chapter != Chapter::siege) return 2.5f + 2 * beacons;

    // A siege swells in three waves, and its last is a flood.
    const float swell = 0.7f - 0.5f * cos(1080_deg * progress.charge + 40_deg);
    const float flood = progress.charge > 0.8f ? 5 - 0.7f * beacons : swell;
    return (5 + 10 * progress.charge) * (1 + 0.9f * beacons + 0.3f * beacons * beacons) * flood;
}

std::string Horde::choose_kind() {
    const float night = static_cast<float>(game_.progress.beacons) + game_.progress.charge;
    const float crowding = std::max(10.0f, foes_per_second());  // the strong ones come at a pace of their own
    if (night > 0.5f && rng().chance((0.07f + 0.07f * night) / crowding)) return "brute";
    if (night > 0.25f && rng().chance((0.2f + 0.15f * night) / crowding)) return "puffcap";
    return rng().chance(0.12) ? "moth" : "shade";
}

void Horde::spawn_out_of_sight() {
    const std::vector<Ref<Hero>> party = game_.party();
    const Vec2 center = rng().pick(party)->position();
    // On the road they lie in wait ahead, as a hero outruns them.
    const Angle spread = game_.progress.chapter == Chapter::search ? 50_deg : 180_deg;
    const Vec2 way = unit_vector(angle_of(game_.goal() - center) + rng().uniform(-spread, spread));
    const Vec2 place = center + way / std::max(std::abs(way.x) / 260, std::abs(way.y) / 170);
    const bool is_seen = distance(game_.nearest_hero(place).position(), place) < 160;
    if (!is_seen && paths_.is_open(paths_.cell_at(place))) spawn({choose_kind(), place});
}

void Horde::spawn(const Figure& figure) {
    const auto breed = std::ranges::find(breeds_, figure.kind, &Breed::name);
    if (breed == breeds_.end()) return;
    const int full_health = breed->health * (4 + 3 * game_.progress.beacons) / 4;
    game_.valley().actors().add<Foe>(game_, *breed, figure.place, figure.health > 0 ? figure.health : full_health);
}

std::vector<Ref<Foe>> Horde::foes() const {
    return game_.valley().actors().find_all<Foe>("*");
}

void Horde::forget_stragglers() {
    room_ = most_foes;
    for (const Ref<Foe>& foe : foes()) {
        if (distance(game_.nearest_hero(foe->position()).position(), foe->position()) > 440) {
            foe->remove();
        } else {
            --room_;
        }
    }
}

void Horde::burn_outwards_from(Vec2 center) {
    for (const Ref<Foe>& foe : foes()) {
        foe->remove_collider();
        foe->after(3ms * distance(center, foe->position()), [foe] { foe->die(); });
    }
    for (const Ref<Node>& spore : scene().query(spores).all()) {
        spore->remove();
    }
}

}  // namespace lantern
