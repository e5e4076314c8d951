// Particle Designer's files. A .plist has <key>gravityx</key> where a .pex has <gravity x="...">.

#include "formats/emitter/emitter.hpp"
#include "formats/limits.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numbers>

namespace puck::formats::emitter {
namespace {

constexpr float designer_degree = std::numbers::pi_v<float> / 180;

class DesignerFields {
public:
    explicit DesignerFields(const Value& root) : root_{root}, is_pex_{root.kind() == ValueKind::element} {}

    bool is_pex() const { return is_pex_; }

    Value field(std::string_view key, std::string_view part = {}) {
        if (!is_pex_) return root_[keep(std::string{key} + std::string{part})];
        const Value element = root_[key];
        if (!element) return element;
        const Value value = element[part.empty() ? "value" : part];
        if (!value) value.refuse("a number");
        return part.empty() ? value.named(key) : value;
    }

    float number(std::string_view key, float fallback = 0) { return field(key).real_or(fallback); }

    Varied<float> varied(std::string_view key, std::string_view spread_key, float unit = 1) {
        return {number(key) * unit, std::abs(number(spread_key) * unit)};
    }

    Varied<float> varied(const std::string& key, float unit = 1) { return varied(key, keep(key + "Variance"), unit); }

    Vec2 pair(std::string_view key) { return {field(key, "x").real_or(0), field(key, "y").real_or(0)}; }

    Varied<Color> color(const std::string& key) {
        const auto mean = [&](const char* channel) { return field(keep(key), channel).real_or(1); };
        const auto spread = [&](const char* channel) {
            return std::abs(field(keep(key + "Variance"), channel).real_or(0));
        };
        return {{mean("Red"), mean("Green"), mean("Blue"), mean("Alpha")},
                {spread("Red"), spread("Green"), spread("Blue"), spread("Alpha")}};
    }

    /// From one value to another, where an end of -1 means no change.
    Track<float> track(const std::string& start, const std::string& end) {
        Track<float> result{.start = varied(start)};
        if (number(end, -1) != -1) result.end = varied(end);
        return result;
    }

private:
    /// A missing Value refers to the key that was asked for.
    std::string_view keep(std::string key) { return keys_.emplace_back(std::move(key)); }

    Value root_;
    bool is_pex_;
    std::deque<std::string> keys_;
};

/// The nearest mode to a pair of OpenGL factors.
Blend designer_blend(int source, int destination) {
    constexpr int zero = 0;
    constexpr int one = 1;
    constexpr int source_color = 768;
    constexpr int one_minus_source_color = 769;
    constexpr int destination_alpha = 772;  // One, on an opaque screen.
    constexpr int destination_color = 774;
    constexpr int one_minus_destination_color = 775;
    if (source == destination_color && destination == source_color) return Blend::multiply_x2;
    if (source == destination_color || destination == source_color) return Blend::multiply;
    if (source == one_minus_destination_color || destination == one_minus_source_color) return Blend::screen;
    if (destination == one || destination == destination_alpha) return Blend::add;
    return source == one && destination == zero ? Blend::replace : Blend::alpha;
}

void read_designer_births(DesignerFields& fields, Emitter& emitter) {
    emitter.max_alive = fields.field("maxParticles").integer(0, limits::particles);
    emitter.lifetime = fields.varied("particleLifespan");
    if (!fields.field("particleLifespan")) fields.field("particleLifespan").refuse("a number");
    // With no lifespan Cocos's rate is infinite: it fills every free place at once, as this does within a tick.
    constexpr float shortest_cycle = 1.0f / 60;
    const float rate = static_cast<float>(emitter.max_alive) / std::max(emitter.lifetime.mean, shortest_cycle);
    const float stated = fields.number("emissionRate");
    emitter.birth_rate = stated > 0 && emitter.max_alive > 0 ? stated : rate;
    if (const float duration = fields.number("duration", -1); duration >= 0) emitter.duration = duration;
}

void read_designer_motion(DesignerFields& fields, Emitter& emitter) {
    // Starling, whose .pex files have no such key, has y down.
    const float up = fields.number("yCoordFlipped", fields.is_pex() ? -1 : 1) < 0 ? -1 : 1;
    emitter.angle = fields.varied("angle", designer_degree * up);
    emitter.stay_behind = fields.number("positionType") == 0;

    if (fields.field("emitterType").integer_or(0, 0, 1) == 1) {
        emitter.angle.mean += std::numbers::pi_v<float>;  // Cocos puts a particle opposite its angle.
        emitter.orbit =
            Orbit{fields.track("maxRadius", "minRadius"), fields.varied("rotatePerSecond", designer_degree * up)};
        return;
    }
    // sourcePosition is only where the emitter stood on the editor's canvas.
    const Vec2 spread = fields.pair("sourcePositionVariance");
    emitter.position.spread = {std::abs(spread.x), std::abs(spread.y)};
    emitter.speed = fields.varied("speed");
    emitter.acceleration = fields.pair("gravity") * Vec2{1, up};
    emitter.radial_acceleration = fields.varied("radialAcceleration", "radialAccelVariance");
    emitter.tangential_acceleration = fields.varied("tangentialAcceleration", "tangentialAccelVariance", up);
    emitter.faces_direction = fields.field("rotationIsDir").flag_or(false);
}

}  // namespace

Emitter read_particle_designer(const Value& root, Resolver& resolver) {
    DesignerFields fields{root};
    Emitter emitter{.format = fields.is_pex() ? "Particle Designer pex" : "Particle Designer plist"};
    emitter.texture = fields.is_pex() ? read_texture(root["texture"]["name"], root["texture"]["data"], resolver)
                                      : read_texture(root["textureFileName"], root["textureImageData"], resolver);
    emitter.blend = designer_blend(fields.field("blendFuncSource").integer_or(1, 0, 0xFFFF),
                                   fields.field("blendFuncDestination").integer_or(771, 0, 0xFFFF));
    read_designer_births(fields, emitter);
    read_designer_motion(fields, emitter);

    emitter.size = {1, 1};
    emitter.scale = fields.track("startParticleSize", "finishParticleSize");
    // A particle's own turn is clockwise on the screen, in Cocos and Starling alike.
    emitter.rotation.start = fields.varied("rotationStart", -designer_degree);
    emitter.rotation.end = fields.varied("rotationEnd", -designer_degree);
    emitter.color.start = fields.color("startColor");
    emitter.color.end = fields.color("finishColor");
    return emitter;
}

}  // namespace puck::formats::emitter
