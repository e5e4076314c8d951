#include "drawing/surfaces.hpp"

#include "core/hash.hpp"
#include "gfx/shader_data.hpp"
#include "gfx/texture_source.hpp"

#include <algorithm>
#include <cmath>

namespace puck::detail {
namespace {

float shader_time(double clock) {
    constexpr double first = gfx::shader_time_end - gfx::shader_time_period;
    return static_cast<float>(clock < first ? clock : first + std::fmod(clock - first, gfx::shader_time_period));
}

std::uint64_t fingerprint_of(const Shader& shader, float time) {
    Hasher hasher;
    gfx::hash_shader(shader, time, hasher);
    return hasher.value();
}

}  // namespace

void Surfaces::advance(double seconds) {
    old_clock_ = clock_;
    clock_ += seconds;
}

void Surfaces::begin_frame(float blend) {
    frame_time_ = shader_time(clock_ + (old_clock_ - clock_) * (1 - blend));
    used_.clear();
}

gfx::Shading Surfaces::shading_of(const Surface& surface, const Texture& texture) {
    note_use(surface.shader);
    gfx::Shading shading{.shader = surface.shader, .time = frame_time_};
    if (lights) shading.lights = lights->lights_for(surface.lighting);
    if (shading.lights == nullptr || !surface.lighting.normal_map) return shading;

    shading.normal_map = surface.lighting.normal_map;
    if (texture) shading.normal_area = {texture.content().min / texture.size(), texture.content().max / texture.size()};
    return shading;
}

void Surfaces::hash(const Surface& surface, Hasher& hasher) {
    const gfx::Shading shading = shading_of(surface);
    gfx::hash_shader(shading.shader, shading.time, hasher);
    gfx::hash_texture(shading.normal_map, hasher);
    if (shading.lights == nullptr) return;
    hasher.add_word(shading.lights->fingerprint);
    hasher.add_word(std::uint64_t{surface.lighting.lit_by.bits()} << 32 | surface.lighting.shadowed_by.bits());
}

bool Surfaces::has_changed_since_drawn() const {
    return std::ranges::any_of(used_, [this](const UsedShader& used) {
        return fingerprint_of(used.shader, shader_time(clock_)) != used.fingerprint;
    });
}

void Surfaces::note_use(const Shader& shader) {
    if (shader && (used_.empty() || used_.back().shader != shader)) {
        used_.push_back({shader, fingerprint_of(shader, frame_time_)});
    }
}

}  // namespace puck::detail
