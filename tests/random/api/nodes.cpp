// The tree, timers, sprites, labels, cameras and parallax.

#include "random/bind.hpp"

namespace puck::random {
namespace {

void add_tree(Api& api) {
    api.subject("tree", 100);
    api.makers({adding<Node>("add<Node>"), adding<Sprite, Color, Vec2>("add<Sprite>")});
    api.changes({
        bound("add<Node>, with no hooks", [](Node& parent) { return parent.add(); }),
        bound("add<Sprite>, with no hooks", [](Node& parent, const Texture& art) { return parent.add<Sprite>(art); }),
        bound("Scene::hud", [](Scene& scene) { return Ref<Node>{scene.hud()}; }),
        bound("Node::set_scale", [](Node& node, Vec2 scale) { node.set_scale(scale / 16); }),
        bound("Node::set_scale", [](Node& node, float scale) { node.set_scale(scale); }),
        bound("throw", [] { throw Error{"the game's own"}; }),
        PUCK_CALL(Node::remove),
        PUCK_CALL(Node::remove_children),
        PUCK_CALL(Node::set_parent),
        PUCK_CALL(Node::set_parent),
        PUCK_CALL(Node::set_active),
        PUCK_CALL(Node::set_position),
        PUCK_CALL(Node::teleport),
        PUCK_CALL(Node::set_rotation),
        PUCK_CALL(Node::set_velocity),
        PUCK_CALL(Node::set_world_position),
        PUCK_CALL(Node::set_z),
        PUCK_CALL(Node::set_alpha),
        PUCK_CALL(Node::set_hidden),
        PUCK_CALL(Node::set_paused),
        PUCK_CALL(Node::set_speed),
        PUCK_CALL(Node::children),
    });
    api.properties({
        PUCK_CALL(Node::position),
        PUCK_CALL(Node::rotation),
        PUCK_CALL(Node::scale),
        PUCK_CALL(Node::velocity),
        PUCK_CALL(Node::z),
        PUCK_CALL(Node::alpha),
        PUCK_CALL(Node::effective_speed),
        PUCK_CALL(Node::action_count),
    });
    api.questions({
        PUCK_CALL(Node::parent),
        PUCK_CALL(Node::child_count),
        PUCK_CALL(Node::contains),
        PUCK_CALL(Node::is_removed),
        PUCK_CALL(Node::name),
        PUCK_CALL(Node::speed),
        PUCK_CALL(Node::node_at),
        PUCK_CALL(Node::nodes_at),
        PUCK_CALL(Node::world_transform),
        PUCK_CALL(Node::world_position),
        PUCK_CALL(Node::to_world),
        PUCK_CALL(Node::from_world),
        PUCK_CALL(Node::convert_to),
        PUCK_CALL(Node::local_bounds),
        PUCK_CALL(Node::bounds),
        PUCK_CALL(Node::world_bounds),
        PUCK_CALL(Node::accumulated_bounds),
        PUCK_CALL(Node::accepts_pointer),
        PUCK_CALL(Node::find<Sprite>),
        PUCK_CALL(Node::find_all<Node>),
        PUCK_CALL(Node::find_by_tag<Node>),
        PUCK_CALL(Node::find_all_by_tag<Node>),
    });
    api.pictures({
        bound("Scene::hud", [](Scene& scene) { scene.hud(); }),
        bound("Scene::camera", [](Scene& scene) { scene.camera(); }),
        bound("Camera::hud", [](Scene& scene) { scene.camera().hud(); }),
    });
}

void add_timers(Api& api) {
    api.subject("timers", 25);
    api.values({PUCK_OPTIONS(TimerOptions, o.delay, o.count, o.ignores_time_scale),
                PUCK_OPTIONS(DelayOptions, o.ignores_time_scale)});
    api.makers({PUCK_CALL(Node::every), PUCK_CALL(Node::after)});
    api.changes({
        PUCK_CALL(Timer::cancel),
        PUCK_CALL(Node::set_ignores_pause),
        PUCK_CALL(Node::set_update_priority),
        bound("Node::tune", [](Node& node, std::string_view name, float number,
                               Color color) { node.set_z(node.tune(name, number) + node.tune(name, color).r); }),
        PUCK_CALL(Node::set_name),
        PUCK_CALL(Node::set_tag),
        PUCK_CALL(Node::set_removes_offscreen),
        PUCK_CALL(Director::set_time_scale),
        PUCK_CALL(Director::slow_motion),
        PUCK_CALL(Director::hit_stop),
    });
    api.questions({PUCK_CALL(Timer::is_pending), PUCK_CALL(Timer::remaining)});
}

void add_sprites(Api& api) {
    api.subject("sprites", 15);
    api.values({PUCK_OPTIONS(Lighting, o.lit_by, o.shadowed_by, o.normal_map)});
    api.makers({adding<Sprite, Texture>("add<Sprite>")});
    api.changes({
        bound("Sprite::set_texture", [](Sprite& sprite, const Texture& art) { sprite.set_texture(art); }),
        bound("Sprite::set_texture", [](Sprite& sprite, std::string_view name) { sprite.set_texture(name); }),
        PUCK_CALL(Sprite::set_size),
        PUCK_CALL(Sprite::set_anchor),
        PUCK_CALL(Sprite::set_tint),
        PUCK_CALL(Sprite::set_flash),
        PUCK_CALL(Sprite::set_flipped_x),
        PUCK_CALL(Sprite::set_flipped_y),
        PUCK_CALL(Sprite::set_blend_mode),
        PUCK_CALL(Sprite::set_filter),
        PUCK_CALL(Sprite::set_shader),
        PUCK_CALL(Sprite::set_lighting),
        PUCK_CALL(Node::set_y_sorted),
    });
    api.properties(
        {PUCK_CALL(Sprite::size), PUCK_CALL(Sprite::anchor), PUCK_CALL(Sprite::tint), PUCK_CALL(Sprite::flash)});
    api.changes({
        bound("Sprite::set_clips, play",
              [](Sprite& sprite, const std::string& name, const Animation& frames, bool loops,
                 const std::function<void()>& callback) {
                  sprite.set_clips(sprite.clips().add(name, frames, {.loops = loops}));
                  sprite.play(name);
                  sprite.on_frame(name, frames.frame_count() - 1, callback);
                  sprite.on_clip_end(name, callback);
              }),
        bound("Clips::set_loops",
              [](Sprite& sprite, bool loops) { sprite.set_clips(sprite.clips().set_loops(sprite.clip(), loops)); }),
        bound("Clips::set_next",
              [](Sprite& sprite, const std::string& next) {
                  sprite.set_clips(sprite.clips().set_next(sprite.clip(), next));
              }),
        PUCK_CALL(Sprite::restart),
        PUCK_CALL(Sprite::stop_clip),
        PUCK_CALL(Sprite::set_clip_speed),
    });
    api.questions({PUCK_CALL(Sprite::clip), PUCK_CALL(Sprite::clip_frame), PUCK_CALL(Sprite::is_playing)});
    api.questions({PUCK_CALL(Sprite::texture), PUCK_CALL(Sprite::shader), PUCK_CALL(Sprite::lighting)});
}

void add_labels(Api& api) {
    api.subject("labels", 8);
    api.values({
        enumeration<TextAlign::right>("TextAlign"),
        enumeration<VerticalAlign::bottom>("VerticalAlign"),
        PUCK_OPTIONS(TextOutline, o.width, o.color),
        PUCK_OPTIONS(TextShadow, o.offset, o.color),
        PUCK_OPTIONS(TextSpan, o.begin, o.end, o.color, o.font, o.font_size, o.picture, o.wave, o.shake),
        PUCK_OPTIONS(LabelStyle, o.font, o.font_size, o.color, o.align, o.vertical_align, o.wrap_width, o.line_spacing,
                     o.outline, o.shadow, o.blend_mode, o.max_lines),
        bound("Phrase", [](const std::string& text) { return Phrase{text}; }),
        bound("tr", [](const std::string& id, int count) { return tr(id, "{n} " + id, count); }),
        bound("tr", [](int count) { return tr("{n} coin", "{n} coins", count); }),
        bound("markup", [](const std::string& text) { return markup("[wave][b]{a}[/b] [shake]{a}").with("a", text); }),
    });
    api.makers({adding<Label, Phrase, LabelStyle>("add<Label>")});
    api.changes({
        bound("Label::set_font", [](Label& label, const Font& font) { label.set_font(font); }),
        bound("Languages::set_current",
              [](Run& run, App& app) {
                  if (app.languages().available().empty()) app.languages().load("po");
                  app.languages().set_current(run.one_of({"pl", "pl", "en"}));
              }),
        PUCK_CALL(Label::set_text),
        PUCK_CALL(Label::set_style),
        PUCK_CALL(Label::set_font_size),
        PUCK_CALL(Label::set_color),
        PUCK_CALL(Label::set_align),
        PUCK_CALL(Label::set_vertical_align),
        PUCK_CALL(Label::set_wrap_width),
        PUCK_CALL(Label::set_line_spacing),
        PUCK_CALL(Label::set_outline),
        PUCK_CALL(Label::set_shadow),
        PUCK_CALL(Label::set_blend_mode),
        PUCK_CALL(Label::set_spans),
        PUCK_CALL(Label::set_max_lines),
        PUCK_CALL(Label::set_visible_characters),
    });
    api.properties({PUCK_CALL(Label::text), PUCK_CALL(Label::character_count), PUCK_CALL(Label::size),
                    PUCK_CALL(Label::color), PUCK_CALL(Label::line_count), PUCK_CALL(Label::visible_characters),
                    PUCK_CALL(Label::is_truncated)});
    api.questions({PUCK_CALL(Label::style), PUCK_CALL(Label::spans), PUCK_CALL(Label::characters)});
}

void add_cameras(Api& api) {
    api.subject("cameras", 20);
    api.values({
        PUCK_OPTIONS(FollowOptions, o.offset, o.dead_zone, o.smoothing, o.axes, o.cuts_on_teleport),
        PUCK_OPTIONS(RepeatingOptions, o.parallax, o.axes, o.scroll, o.tile_size),
    });
    api.makers({
        // The first camera stays current, so both runs must have the scene's own by now.
        bound("Scene::camera, add<Camera>",
              [](Run& run, Node& parent, bool is_current) {
                  parent.scene().camera();
                  const Ref<Camera> camera = add_to<Camera>(parent, run);
                  if (camera && is_current) camera->make_current();
                  return camera;
              }),
        bound("Scene::camera", [](Scene& scene) { return Ref<Camera>{scene.camera()}; }),
        adding<ParallaxLayer, float>("add<ParallaxLayer>"),
        adding<RepeatingLayer, Texture, RepeatingOptions>("add<RepeatingLayer>"),
    });
    api.changes({
        PUCK_CALL(Camera::make_current),
        PUCK_CALL(Camera::set_viewport),
        bound("Camera::set_viewport, to quarters",
              [](Run& run, Camera& camera) {
                  const float left = static_cast<float>(run.choice(4)) / 4;
                  camera.set_viewport(Rect{{left, 0}, {left + 0.25f, 1}});
              }),
        PUCK_CALL(Camera::set_mask),
        PUCK_CALL(Node::set_view_mask),
        bound("Camera::hud, add<Sprite>", [](Camera& camera, const Texture& art) { camera.hud().add<Sprite>(art); }),
        PUCK_CALL(Camera::set_zoom),
        PUCK_CALL(Camera::follow),
        PUCK_CALL(Camera::stop_following),
        PUCK_CALL(Camera::cut_to_target),
        PUCK_CALL(Camera::set_view_bounds),
        PUCK_CALL(Camera::shake),
        PUCK_CALL(Camera::stop_shaking),
        PUCK_CALL(Camera::set_snaps_to_pixels),
        PUCK_CALL(ParallaxLayer::set_parallax),
        PUCK_CALL(RepeatingLayer::set_texture),
        PUCK_CALL(RepeatingLayer::set_tile_size),
        PUCK_CALL(RepeatingLayer::set_scroll),
        PUCK_CALL(RepeatingLayer::set_tint),
        PUCK_CALL(RepeatingLayer::set_blend_mode),
        PUCK_CALL(RepeatingLayer::set_filter),
        PUCK_CALL(Node::set_removes_offscreen),
    });
    api.properties({PUCK_CALL(Camera::zoom), PUCK_CALL(Camera::is_current), PUCK_CALL(Camera::is_shaking),
                    PUCK_CALL(ParallaxLayer::parallax), PUCK_CALL(RepeatingLayer::tile_size),
                    PUCK_CALL(RepeatingLayer::scroll)});
    api.questions({
        PUCK_CALL(Camera::target),
        PUCK_CALL(Camera::view_bounds),
        PUCK_CALL(Camera::sees),
        PUCK_CALL(Camera::screen_rect),
        PUCK_CALL(Camera::visible_rect),
        PUCK_CALL(Scene::to_screen),
        PUCK_CALL(Scene::from_screen),
        PUCK_CALL(Scene::camera_at),
        PUCK_CALL(Scene::visible_rect),
    });
}

}  // namespace

void add_nodes(Api& api) {
    add_tree(api);
    add_timers(api);
    add_sprites(api);
    add_labels(api);
    add_cameras(api);
}

}  // namespace puck::random
