#include "lantern/views.hpp"

#include "lantern/adventure.hpp"

namespace lantern {
namespace {

/// A pixel of the chart is a cell of the maps.
constexpr float chart_scale = 16;
constexpr Vec2 minimap_size{60, 42};

}  // namespace

Views::Views(Adventure& game) : game_{game} {
    const Rect valley = game.valley().area();
    second_ = scene().add<Camera>(Rect{{0.5, 0}, {1, 1}});
    minimap_ = scene().add<Camera>(Rect{{0, 0}, {0.1, 0.1}});
    for (Camera* camera : {&scene().camera(), &*second_, &*minimap_}) {
        camera->set_view_bounds(valley);
        camera->set_snaps_to_pixels(true);
    }
    minimap_->set_zoom(1 / chart_scale);
    minimap_->set_mask(on_map);
    minimap_->follow(game.hero(0));

    const auto chart = add<Sprite>("chart");
    chart->set_position(valley.center());
    chart->set_scale(chart_scale);
    chart->set_view_mask(on_map);
    chart->set_z(-1);

    const ui::Skin frame{assets().texture("ui/frame"), ui::Insets::all(8)};
    minimap_frame_ = scene().hud().add<ui::Panel>(minimap_size + Vec2{4, 4}, frame);
    divider_ = scene().hud().add<Sprite>(ink, Vec2{2, scene().size().y});
    divider_->set_anchor({0.5, 0});
    divider_->set_position({scene().size().x / 2, minimap_size.y + 2});
    divider_->set_z(-1);
}

void Views::follow_heroes() {
    split(!game_.is_solo());
    for (const Ref<Hero>& hero : game_.party()) {
        camera_of(hero->player()).follow(*hero, {.offset = {0, 10}, .smoothing = 140ms});
    }
    const Vec2 screen = scene().size();
    const Vec2 middle = game_.is_solo() ? screen - Vec2{38, 34} : Vec2{screen.x / 2, minimap_size.y / 2 + 2};
    minimap_->set_viewport(Rect::from_center(middle / screen, minimap_size / screen));
    minimap_->set_hidden(false);
    minimap_frame_->set_position(middle);
    minimap_frame_->set_hidden(false);
}

void Views::follow_only(Node& subject) {
    split(false);
    scene().camera().follow(subject, {.offset = {0, -6}, .smoothing = 350ms});
    minimap_->set_hidden(true);
    minimap_frame_->set_hidden(true);
}

void Views::split(bool is_split) {
    scene().camera().set_viewport(is_split ? std::optional{Rect{{0, 0}, {0.5, 1}}} : std::nullopt);
    second_->set_hidden(!is_split);
    divider_->set_hidden(!is_split);
}

void Views::shake(float strength, Seconds duration) {
    scene().camera().shake(strength, duration);
    second_->shake(strength, duration);
}

Ref<Sprite> add_map_mark(Node& node, const std::string& picture) {
    const auto mark = node.add<Sprite>("ui/" + picture);
    mark->set_scale(chart_scale);
    mark->set_view_mask(on_map);
    return mark;
}

}  // namespace lantern
