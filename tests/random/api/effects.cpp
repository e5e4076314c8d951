// Particles, shapes, trails, effects and lights.

#include "random/bind.hpp"

namespace puck::random {
namespace {

/// A million particles are allowed, and slow.
EmitterOptions with_few_particles(EmitterOptions options) {
    if (options.max_alive == 0 || options.max_alive > 20) options.max_alive = 20;
    for (EmitterOptions& layer : options.layers) {
        layer = with_few_particles(layer);
    }
    return options;
}

template <auto preset>
EmitterOptions small_preset(const PresetStyle& style) {
    return with_few_particles(preset(style));
}

template <class T>
void add_varied(Api& api) {
    api.values({
        bound("Varied", [](T mean, T spread) { return Varied<T>{mean, spread}; }),
        bound("Varied", [](T mean) { return Varied<T>{mean}; }),
    });
}

template <class T>
void add_over_life(Api& api) {
    add_varied<T>(api);
    api.values({
        bound("OptionalVaried", [](Varied<T> end) { return OptionalVaried<T>{end}; }),
        bound("Keyframes",
              [](float time, T first, T last) { return Keyframes<T>{{0, first}, {time, last}, {1, first}}; }),
        PUCK_OPTIONS(OverLife<T>, o.start, o.end, o.per_second, o.keyframes, o.interpolation, o.loop),
    });
}

void add_emitter_options(Api& api) {
    add_varied<Seconds>(api);
    add_over_life<float>(api);
    add_over_life<Angle>(api);
    add_over_life<Color>(api);
    const Call options = bound("EmitterOptions{.rate = 100, .burst = 2}", [](Run& run) {
        EmitterOptions o{.rate = 100, .burst = 2};
        PUCK_VARY(o.rate, o.burst, o.delay, o.duration, o.total, o.max_alive, o.lifetime, o.prewarm, o.area,
                  o.direction, o.outward, o.distance, o.speed, o.acceleration, o.radial_acceleration,
                  o.tangential_acceleration, o.drag, o.orbit, o.stay_behind, o.inherit_velocity, o.fields, o.texture,
                  o.shape, o.size, o.scale, o.rotation, o.facing, o.stretch, o.color, o.color_blend, o.alpha, o.glow,
                  o.z, o.blend_mode, o.filter, o.removes_when_finished, o.layers);
        PUCK_VARY(o.fields, o.stay_behind, o.lifetime, o.speed);
        return with_few_particles(o);
    });
    for (int copy = 0; copy < 20; ++copy) {
        api.values({options});
    }
    api.values({
        enumeration<Interpolation::step>("Interpolation"),
        enumeration<ParticleShape::ring>("ParticleShape"),
        enumeration<ParticleFacing::motion>("ParticleFacing"),
        PUCK_OPTIONS(ParticleOrbit, o.radius, o.angular_speed),
        PUCK_OPTIONS(PresetStyle, o.color, o.scale, o.amount),
        PUCK_CALL(EmissionArea::point),
        PUCK_CALL(EmissionArea::box),
        PUCK_CALL(EmissionArea::rect),
        PUCK_CALL(EmissionArea::circle),
        PUCK_CALL(EmissionArea::ring),
        PUCK_CALL(EmissionArea::line),
        PUCK_CALL(EmissionArea::path),
        PUCK_CALL(small_preset<presets::fire>),
        PUCK_CALL(small_preset<presets::smoke>),
        PUCK_CALL(small_preset<presets::exhaust>),
        PUCK_CALL(small_preset<presets::sparkle>),
        PUCK_CALL(small_preset<presets::explosion>),
        PUCK_CALL(small_preset<presets::sparks>),
        PUCK_CALL(small_preset<presets::dust>),
        PUCK_CALL(small_preset<presets::debris>),
        PUCK_CALL(small_preset<presets::confetti>),
        bound("presets::rain",
              [](Rect area, PresetStyle style) { return with_few_particles(presets::rain(area, style)); }),
        bound("presets::snow",
              [](Rect area, PresetStyle style) { return with_few_particles(presets::snow(area, style)); }),
    });
}

void add_particles(Api& api) {
    api.subject("particles", 12);
    add_emitter_options(api);
    api.makers({adding<Emitter, EmitterOptions>("add<Emitter>"), adding<Emitter, EmitterOptions>("add<Emitter>")});
    api.changes({
        bound("Emitter::burst", [](Emitter& emitter, int count, Vec2 offset) { emitter.burst(count, offset); }),
        PUCK_CALL(Emitter::set_options),
        PUCK_CALL(Emitter::set_emitting),
        PUCK_CALL(Emitter::set_intensity),
        PUCK_CALL(Emitter::advance),
        PUCK_CALL(Emitter::restart),
        PUCK_CALL(Emitter::clear),
        PUCK_CALL(Emitter::finish),
        PUCK_CALL(Emitter::set_removes_when_finished),
        PUCK_CALL(Emitter::on_finish),
        PUCK_CALL(Emitter::set_target),
    });
    api.properties(
        {PUCK_CALL(Emitter::particles), PUCK_CALL(Emitter::particle_count), PUCK_CALL(Emitter::is_finished)});
    api.questions({PUCK_CALL(Emitter::options), PUCK_CALL(Emitter::target)});
}

void add_drawings(Api& api) {
    api.subject("shapes", 10);
    api.values({
        enumeration<LineCap::square>("LineCap"),
        enumeration<LineJoin::bevel>("LineJoin"),
        enumeration<FillRule::nonzero>("FillRule"),
        bound("Paint", [](Color color) { return Paint{color}; }),
        bound("Paint::linear", [](Vec2 from, Vec2 to, Color a, Color b) { return Paint::linear(from, to, a, b); }),
        bound("Paint::radial",
              [](Vec2 at, float radius, float stop, Color color) {
                  return Paint::radial(at, radius, {{0, colors::red}, {stop, color}});
              }),
        PUCK_CALL(Paint::picture),
        PUCK_OPTIONS(ShapeStyle, o.fill, o.stroke, o.line_width, o.cap, o.join, o.miter_limit, o.fill_rule,
                     o.blend_mode, o.antialiased),
        PUCK_OPTIONS(MeshVertex, o.position, o.color, o.uv),
        PUCK_OPTIONS(TrailStyle, o.duration, o.width, o.end_width, o.color, o.end_color, o.texture, o.blend_mode,
                     o.min_segment),
    });
    api.makers({adding<ShapeNode, Path, ShapeStyle>("add<ShapeNode>"), adding<DrawNode>("add<DrawNode>"),
                adding<Trail, TrailStyle>("add<Trail>")});
    api.changes({
        PUCK_CALL(ShapeNode::set_path),
        PUCK_CALL(ShapeNode::set_style),
        PUCK_CALL(ShapeNode::set_fill),
        PUCK_CALL(ShapeNode::set_stroke),
        PUCK_CALL(ShapeNode::set_line_width),
        PUCK_CALL(DrawNode::clear),
        PUCK_CALL(DrawNode::draw_line),
        PUCK_CALL(DrawNode::draw_polyline),
        PUCK_CALL(DrawNode::draw_circle),
        PUCK_CALL(DrawNode::draw_rect),
        PUCK_CALL(DrawNode::draw_polygon),
        PUCK_CALL(DrawNode::draw_path),
        PUCK_CALL(DrawNode::draw_mesh),
        PUCK_CALL(DrawNode::set_blend_mode),
        PUCK_CALL(Trail::set_style),
        PUCK_CALL(Trail::set_color),
        PUCK_CALL(Trail::set_emitting),
        PUCK_CALL(Trail::clear),
    });
    api.properties({PUCK_CALL(ShapeNode::line_width), PUCK_CALL(Trail::color)});
}

void add_effect_nodes(Api& api) {
    api.subject("effects", 10);
    api.values({
        PUCK_CALL(effect::blur),
        PUCK_CALL(effect::glow),
        PUCK_CALL(effect::shadow),
        PUCK_CALL(effect::bloom),
        PUCK_CALL(effect::color_matrix),
        PUCK_CALL(effect::pixelate),
        PUCK_CALL(effect::shader),
        PUCK_CALL(effect::lighting),
        PUCK_CALL(ColorMatrix::saturation),
        PUCK_CALL(ColorMatrix::brightness),
        PUCK_CALL(ColorMatrix::contrast),
        PUCK_CALL(ColorMatrix::hue),
        PUCK_CALL(ColorMatrix::tint),
        PUCK_CALL(ColorMatrix::sepia),
        PUCK_CALL(ColorMatrix::invert),
        PUCK_CALL(ColorMatrix::then),
    });
    api.values({
        bound("Warp",
              [](int columns, int rows, Vec2 place) {
                  Warp warp{columns, rows};
                  warp.set_point(1, 0, place);
                  return warp;
              }),
        PUCK_OPTIONS(WaveOptions, o.amplitude, o.wavelength, o.frequency, o.direction, o.fade),
        PUCK_OPTIONS(RippleOptions, o.center, o.radius, o.amplitude, o.wavelength, o.frequency, o.fade),
        PUCK_OPTIONS(RenderOptions, o.area, o.scale, o.background),
    });
    api.makers({adding<EffectNode, Effect>("add<EffectNode>"), adding<ScreenEffect, Effect>("add<ScreenEffect>"),
                adding<CropNode>("add<CropNode>")});
    api.changes({
        PUCK_CALL(EffectNode::set_effects),
        PUCK_CALL(EffectNode::set_effect),
        PUCK_CALL(EffectNode::set_warp),
        PUCK_CALL(EffectNode::set_cached),
        PUCK_CALL(EffectNode::set_area),
        PUCK_CALL(EffectNode::set_blend_mode),
        PUCK_CALL(CropNode::set_mask),
        PUCK_CALL(CropNode::set_inverted),
        bound("add<Sprite>", [](EffectNode& node, const Texture& art) { return node.add<Sprite>(art); }),
        bound("CropNode::add_mask",
              [](CropNode& crop, Script script, const Texture& art) { crop.add_mask<Scripted<Sprite>>(script, art); }),
        bound("add a tapped sprite",
              [](EffectNode& node, Script script, const Texture& art) {
                  node.add<Scripted<Sprite>>(script, art)->set_interactive(true);
              }),
        bound("run act::wave", [](EffectNode& node, Seconds time, WaveOptions how) { node.run(act::wave(time, how)); }),
        bound("run act::ripple",
              [](EffectNode& node, Seconds time, RippleOptions how) { node.run(act::ripple(time, how)); }),
        bound("run act::warp_to",
              [](EffectNode& node, const Warp& to, Seconds time) { node.run(act::warp_to(to, time)); }),
    });
    api.questions({PUCK_CALL(EffectNode::warp), PUCK_CALL(EffectNode::area), PUCK_CALL(CropNode::mask),
                   PUCK_CALL(Warp::apply), PUCK_CALL(ColorMatrix::apply)});
    // Of a size that is quick to read back.
    api.pictures({bound("render_to_texture", [](Node& node, RenderOptions options) {
        const Vec2 size = options.area.value_or(node.accumulated_bounds()).size() * options.scale;
        if (!(size.x * size.y > 1e5f && size.x * size.y < 1e9f)) render_to_texture(node, options);
    })});
}

void add_lights(Api& api) {
    api.subject("lights", 6);
    api.values({PUCK_OPTIONS(LightOptions, o.color, o.radius, o.intensity, o.falloff, o.height, o.category,
                             o.shadow_opacity, o.shadow_softness)});
    api.makers({adding<Light, LightOptions>("add<Light>"), adding<AmbientLight, Color, Mask>("add<AmbientLight>"),
                adding<ShadowCaster, Path, Mask>("add<ShadowCaster>")});
    api.changes({
        PUCK_CALL(Light::set_options),
        PUCK_CALL(Light::set_color),
        PUCK_CALL(Light::set_radius),
        PUCK_CALL(Light::set_intensity),
        PUCK_CALL(AmbientLight::set_color),
        PUCK_CALL(AmbientLight::set_category),
        PUCK_CALL(ShadowCaster::set_outline),
        PUCK_CALL(ShadowCaster::set_blocks),
        PUCK_CALL(Sprite::set_lighting),
        PUCK_CALL(Sprite::set_lighting),
    });
    api.properties({PUCK_CALL(Light::color), PUCK_CALL(Light::radius), PUCK_CALL(Light::intensity)});
}

}  // namespace

void add_effects(Api& api) {
    add_particles(api);
    add_drawings(api);
    add_effect_nodes(api);
    add_lights(api);
}

}  // namespace puck::random
