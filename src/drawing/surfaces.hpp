#pragma once

#include "gfx/shading.hpp"

#include <puck/scene/lighting.hpp>

#include <memory>
#include <vector>

namespace puck {
class Hasher;
}

namespace puck::detail {

/// What few sprites have.
struct Surface {
    Shader shader{};
    Lighting lighting{.lit_by = Mask::none()};

    friend bool operator==(const Surface&, const Surface&) = default;
};

/// A scene's lights, which the first of them puts in place.
class LightSource {
public:
    LightSource() = default;
    virtual ~LightSource() = default;
    LightSource(const LightSource&) = delete;
    LightSource& operator=(const LightSource&) = delete;

    /// `view` is the part of the world that is drawn.
    virtual void begin_view(Rect view) = 0;
    /// Until the next view begins, this part of the world is drawn too.
    virtual void widen_view(Rect area) = 0;
    /// Null if no light is of those categories. The result holds until the next view begins.
    virtual const gfx::LightSet* lights_for(const Lighting& lighting) = 0;
};

/// What a scene's shaders and lit sprites are drawn with: its clock and its lights.
class Surfaces {
public:
    /// Once a tick, with the scene's own time.
    void advance(double seconds);
    void begin_frame(float blend);

    /// For this frame. `texture` is the sprite's.
    gfx::Shading shading_of(const Surface& surface, const Texture& texture = {});
    /// Adds all that shading_of() draws with.
    void hash(const Surface& surface, Hasher& hasher);
    /// Whether a shader of the last frame would now draw something else. Uniforms change unknown to any node.
    bool has_changed_since_drawn() const;

    std::unique_ptr<LightSource> lights;

private:
    struct UsedShader {
        Shader shader;
        std::uint64_t fingerprint;
    };

    void note_use(const Shader& shader);

    double clock_ = 0;
    double old_clock_ = 0;
    float frame_time_ = 0;
    std::vector<UsedShader> used_;
};

}  // namespace puck::detail
