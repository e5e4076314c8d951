// SpriteKit's .sks: a keyed archive of an SKEmitterNode, under the names of its private fields.

#include "core/format.hpp"
#include "formats/document/keyed_archive.hpp"
#include "formats/emitter/emitter.hpp"
#include "formats/limits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <type_traits>

namespace puck::formats::emitter {
namespace {

class SpriteKitFields {
public:
    SpriteKitFields(const KeyedArchive& archive, const Value& node) : archive_{archive}, node_{node} {}

    Value field(std::string_view key) const { return archive_.field(node_, key); }
    float number(std::string_view key, float fallback = 0) const { return field(key).real_or(fallback); }

    /// A SpriteKit range is the whole width, so half of it goes each way.
    Varied<float> varied(std::string_view key, std::string_view range_key, float fallback = 0) const {
        return {number(key, fallback), std::abs(number(range_key)) / 2};
    }

    Vec2 pair(std::string_view key) const {
        const Value value = field(key);
        if (!value) return {};
        const std::vector<float> numbers = archive_.measures(value, 2);
        return {numbers[0], numbers[1]};
    }

    /// From the four fields whose names end in R, G, B and A.
    Color channels(const std::string& stem, float fallback) const {
        return {number(stem + 'R', fallback), number(stem + 'G', fallback), number(stem + 'B', fallback),
                number(stem + 'A', fallback)};
    }

    template <class T>
    Keyframes<T> keyframes(std::string_view key) const {
        const Value sequence = field(key);
        const std::vector<Value> times = archive_.items(archive_.field(sequence, "_times"));
        const std::vector<Value> values = archive_.items(archive_.field(sequence, "_values"));
        if (times.size() != values.size()) {
            sequence.fail(format_text("{} has {} times for {} values", key, times.size(), values.size()));
        }
        if (times.size() > limits::keyframes) {
            sequence.fail(format_text("{} has more keyframes than the limit of {}", key, limits::keyframes));
        }
        Keyframes<T> result;
        std::multimap<float, T> by_time;
        for (std::size_t i = 0; i < times.size(); ++i) {
            if constexpr (std::is_same_v<T, Color>) {
                by_time.emplace(times[i].real(), archive_.color(values[i]));
            } else {
                by_time.emplace(times[i].real(), values[i].real());
            }
        }
        for (const auto& [time, value] : by_time)
            result.frames.push_back({time, value});
        constexpr std::array modes{Interpolation::linear, Interpolation::linear, Interpolation::spline,
                                   Interpolation::step};
        result.interpolation = modes[archive_.field(sequence, "_interpolationMode").integer_or(1, 0, 3)];
        result.loops = archive_.field(sequence, "_repeatMode").integer_or(1, 0, 2) == 2;
        return result;
    }

private:
    const KeyedArchive& archive_;
    Value node_;
};

void read_sprite_kit_looks(const SpriteKitFields& fields, Emitter& emitter) {
    emitter.size = fields.pair("_startSize");
    emitter.scale = {.start = fields.varied("_startScale", "_startScaleVariance", 1),
                     .speed = fields.number("_scaleSpeed"),
                     .keyframes = fields.keyframes<float>("_particleScaleSequence")};
    emitter.rotation = {.start = fields.varied("_startRotation", "_startRotationVariance"),
                        .speed = fields.number("_rotationSpeed"),
                        .keyframes = fields.keyframes<float>("_particleRotationSequence")};
    emitter.alpha = {.start = fields.varied("_startOpacity", "_startOpacityVariance", 1),
                     .speed = fields.number("_opacitySpeed"),
                     .keyframes = fields.keyframes<float>("_particleAlphaSequence")};
    emitter.color_blend = {.start = fields.varied("_startColorMix", "_startColorBlendVariance"),
                           .speed = fields.number("_colorBlendSpeed"),
                           .keyframes = fields.keyframes<float>("_particleColorBlendFactorSequence")};
    const auto [r, g, b, a] = fields.channels("_startColorVariance", 0);
    const Color spread{std::abs(r) / 2, std::abs(g) / 2, std::abs(b) / 2, std::abs(a) / 2};
    emitter.color = {.start = {fields.channels("_startColor", 1), spread},
                     .speed = fields.channels("_colorSpeed", 0),
                     .keyframes = fields.keyframes<Color>("_particleColorSequence")};
    emitter.z = {.start = fields.varied("_startZPosition", "_startZPositionVariance"),
                 .speed = fields.number("_zPositionSpeed")};
    emitter.blend = sprite_kit_blend(fields.field("_particleBlendMode"));

    // SpriteKit draws the oldest last, which a z that rises with age brings about. Added light has no order.
    if (emitter.z.speed == 0 && emitter.z.start.spread == 0 && emitter.blend != Blend::add) emitter.z.speed = 1;
}

}  // namespace

Blend sprite_kit_blend(const Value& mode) {
    // The last is multiplyAlpha, which is what Puck's multiply does.
    constexpr std::array blends{Blend::alpha,       Blend::add,    Blend::subtract, Blend::multiply,
                                Blend::multiply_x2, Blend::screen, Blend::replace,  Blend::multiply};
    return blends[mode.integer_or(0, 0, blends.size() - 1)];
}

Emitter read_sprite_kit(const Value& root, Resolver& resolver) {
    const KeyedArchive archive{root};
    const Value texture = archive.field(archive.root(), "_particleTexture");
    const Value name = archive.field(texture, "_imgName").or_else(archive.field(texture, "_subTextureName"));
    Emitter emitter = read_sprite_kit_node(archive, archive.root());
    emitter.texture = read_texture(name, root.absent("data"), resolver);
    return emitter;
}

Emitter read_sprite_kit_node(const KeyedArchive& archive, const Value& node) {
    const SpriteKitFields fields{archive, node};
    Emitter emitter{.format = "SpriteKit"};

    const Value rate = fields.field("_birthrate");
    emitter.birth_rate = rate.real();
    if (emitter.birth_rate < 0) rate.refuse("zero or more");
    emitter.total = fields.field("_numParticlesToEmit").integer_or(0, 0, std::numeric_limits<int>::max());
    emitter.lifetime = fields.varied("_lifetime", "_lifetimeVariance");
    const float steady_count = emitter.birth_rate * std::max(emitter.lifetime.mean, emitter.lifetime.spread / 2);
    if (steady_count > limits::particles && (emitter.total == 0 || emitter.total > limits::particles)) {
        rate.fail(format_text("about {} particles would live at once, more than the limit of {}", steady_count,
                              limits::particles));
    }

    const Vec2 range = fields.pair("_startPositionVariance");
    emitter.position = {fields.pair("_startPosition"), {std::abs(range.x) / 2, std::abs(range.y) / 2}};
    emitter.distance = fields.varied("_emissionDistance", "_emissionDistanceRange");
    emitter.angle = fields.varied("_emissionAngle", "_emissionAngleVariance");
    emitter.speed = fields.varied("_startSpeed", "_startSpeedVariance");
    emitter.acceleration = fields.pair("_acceleration");
    if (const Value mask = fields.field("_fieldBitMask")) emitter.field_mask = KeyedArchive::bit_mask(mask);
    read_sprite_kit_looks(fields, emitter);
    return emitter;
}

}  // namespace puck::formats::emitter
