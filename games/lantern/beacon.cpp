#include "lantern/beacon.hpp"

#include "lantern/adventure.hpp"
#include "lantern/look.hpp"
#include "lantern/usable.hpp"

#include <algorithm>

namespace lantern {

Beacon::Beacon(Adventure& game, const MapObject& spot) : game_{game}, number_{spot.properties.integer("number")} {
    set_position(spot.position);
    show_standing(*this, "beacon");
    flame_ = add_animated(*this, "flame");
    flame_->set_position({0, 25});
    flame_->set_z(glowing);
    light_ = add<Firelight>(1.0f, 0.55f);

    ring_ = add();
    ring_->set_z(glowing);
    for (Angle bearing; bearing < 359_deg; bearing += 7.5_deg) {
        ring_->add<Sprite>(gold, Vec2{2, 2})->set_position(unit_vector(bearing) * ring_radius);
    }
    ring_->run(act::forever(act::rotate_by(360_deg, 60s)));

    usable_ = add<Usable>(tr("Kindle"), 30.0f, [this](Node&) {
        game_.progress.chapter = Chapter::siege;
        game_.feedback().ring(position(), ring_radius);
        play_sound("sounds/screech");
    });
}

void Beacon::on_update(Seconds dt) {
    Progress& progress = game_.progress;
    const bool is_next = progress.beacons == number_;
    const bool is_besieged = is_next && progress.chapter == Chapter::siege;
    const float fire = is_next ? progress.charge : progress.beacons > number_ ? 1 : 0;
    flame_->set_hidden(fire == 0);
    flame_->set_scale(0.3f + 0.7f * fire);
    light_->set_radius(fire == 0 ? 1 : 70 + 120 * fire);
    ring_->set_active(is_besieged);
    usable_->set_active(is_next && progress.chapter == Chapter::search);

    if (!is_besieged || !is_tended()) return;
    progress.charge += static_cast<float>(dt / (70s + 25s * number_));
    if (progress.charge >= 1) blaze();
}

bool Beacon::is_tended() const {
    return std::ranges::any_of(game_.party(), [this](const Ref<Hero>& hero) {
        return hero->is_standing() && distance(hero->position(), position()) < ring_radius;
    });
}

void Beacon::blaze() {
    game_.progress.chapter = Chapter::search;
    game_.progress.charge = 0;
    ++game_.progress.beacons;
    play_sound("sounds/beacon", {.priority = 1, .ducks_music_to = 0.3f});
    game_.feedback().ring(position(), 420, 1400ms);
    game_.feedback().shake(5, 900ms);
    game_.horde().burn_outwards_from(position());
    game_.story().play_beacon(position());
}

}  // namespace lantern
