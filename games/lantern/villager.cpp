#include "lantern/villager.hpp"

#include "lantern/adventure.hpp"
#include "lantern/usable.hpp"

namespace lantern {

Villager::Villager(Adventure& game, const MapObject& spot)
    : Walker{spot.name, spot.position}, game_{game}, home_{spot.position},
      range_{static_cast<float>(spot.properties.integer("range"))} {
    add<Usable>(tr("Talk"), 32.0f, [this](Node& hero) {
        stop_action("stroll");
        face(hero.position() - position());
        game_.story().talk_to(name());
    });
    run(act::forever(act::sequence(act::wait_between(2s, 5s), act::call([this] { stroll(); }))));
}

void Villager::move_home_to(Vec2 home) {
    stop_action("stroll");
    home_ = home;
    teleport(home);
    set_alpha(1);
}

void Villager::stroll() {
    if (has_action("stroll") || game_.story().is_playing()) return;
    const Path way = game_.valley().obstacles().find_path(position(), home_ + rng().direction() * range_);
    if (!way.empty()) run(act::follow_path_at(way, 20 + range_ / 2), "stroll");
}

}  // namespace lantern
