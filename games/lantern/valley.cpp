#include "lantern/valley.hpp"

#include "lantern/adventure.hpp"
#include "lantern/look.hpp"
#include "lantern/usable.hpp"
#include "lantern/villager.hpp"

namespace lantern {

Valley::Valley(Adventure& game) : game_{game} {
    // The valley is small enough to stay loaded.
    world_ = add<TileWorld>("maps/valley", TileWorldOptions{.margin = 4096});
    world_->set_collision({{.class_name = "wall", .category = walls},
                           {.class_name = "water", .category = walls},
                           {.class_name = "thicket", .category = thickets}});
    actors_ = world_->sorted_layer("things");
    actors_->add<ScreenEffect>(effect::lighting())->set_z(glowing / 2);
    sky_ = add<AmbientLight>(game.progress.chapter == Chapter::dusk ? dusk_sky : night_sky);
    add<Emitter>(fireflies(area(), 200));

    for (const WorldLevel& level : world_->levels()) {
        for (const MapObject& spot : world_->load(level.name)->object_layer("spots")->objects()) {
            furnish(spot);
        }
    }
    set_great_lantern_lit(game.progress.chapter == Chapter::dusk);
}

void Valley::furnish(const MapObject& spot) {
    const std::string& kind = spot.class_name;
    spots_[spot.name] = spot.position;
    if (kind == "obstacle") obstacles_.add(spot.shape());
    if (kind == "lamp") add_lamp(spot);
    if (kind == "chest") add_chest(spot);
    if (kind == "thorns") add_thorns(spot);
    if (kind == "villager") actors_->add<Villager>(game_, spot);
    if (kind == "beacon") beacons_[spot.properties.integer("number")] = actors_->add<Beacon>(game_, spot);
    if (kind == "chimney") {
        actors_->add<Emitter>(presets::smoke({.color = cream, .scale = 0.2f, .amount = 0.3f}))
            ->set_position(spot.position);
    }
    if (kind == "great lantern") {
        great_lantern_ = add_prop("great_lantern", spot.position);
        great_lantern_->add<Firelight>(170.0f, 0.55f)->set_position({0, 40});
    }
}

void Valley::add_lamp(const MapObject& spot) {
    const auto radius = static_cast<float>(spot.properties.integer("radius"));
    add<Light>(LightOptions{.color = spot.properties.color("color"), .radius = radius, .falloff = 1.6f})
        ->set_position(spot.position);
}

void Valley::add_chest(const MapObject& spot) {
    if (game_.progress.opened_chests.contains(spot.name)) {
        add_prop("chest_open", spot.position);
        return;
    }
    const auto chest = add_prop("chest", spot.position);
    chest->set_name(spot.name);
    chest->add<Firelight>(44.0f);
    chest->add<Usable>(tr("Open"), 24.0f, [this, chest, item = spot.properties.text("item")](Node&) {
        game_.progress.opened_chests.insert(chest->name());
        game_.give(item);
        show_standing(*chest, "chest_open");
        chest->remove_children();
    });
}

void Valley::add_thorns(const MapObject& spot) {
    if (game_.progress.beacons >= spot.properties.integer("beacons")) return;
    const auto thorns = add_prop("thorns", spot.position);
    thorns->add<Light>(LightOptions{.color = rose, .radius = 50, .intensity = 0.5f})->set_position({0, 12});
    thorns->set_name("thorns");
    thorns->set_tag(spot.properties.integer("beacons"));
    thorns->set_hitbox({.shape = Shape::box({16, 16}), .category = thickets});
}

Ref<Sprite> Valley::add_prop(const std::string& name, Vec2 place) {
    const auto prop = actors_->add<Sprite>();
    show_standing(*prop, name);
    prop->set_position(place);
    return prop;
}

std::string Valley::region_at(Vec2 place) const {
    return world_->level_at(place).value_or(WorldLevel{}).name;
}

Action Valley::turn_sky(Color from, Color to, Seconds duration) const {
    return act::tween(from, to, duration, [sky = sky_](Color color) { sky->set_color(color); });
}

void Valley::set_great_lantern_lit(bool is_lit) {
    show_standing(*great_lantern_, is_lit ? "great_lantern" : "great_lantern_out");
    great_lantern_->find<Firelight>()->set_hidden(!is_lit);
}

void Valley::burn_thorns() {
    for (const Ref<Node>& thorns : actors_->find_all("thorns")) {
        if (thorns->tag() > game_.progress.beacons) continue;
        game_.feedback().puff(thorns->position() + Vec2{0, 10}, 2);
        thorns->remove();
    }
}

Phrase name_of_region(const std::string& region) {
    const std::map<std::string, Phrase> names{
        {"village", tr("Emberwick")}, {"wood", tr("Whisper Wood")}, {"glade", tr("Maple Glade")},
        {"mere", tr("Moon Mere")},    {"ruins", tr("Old Abbey")},   {"hollow", tr("The Hollow")},
    };
    return names.at(region);
}

}  // namespace lantern
