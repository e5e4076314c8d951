#pragma once

#include <puck/particles/emitter_options.hpp>
#include <puck/scene/node.hpp>

#include <functional>
#include <string_view>
#include <vector>

namespace puck {

namespace detail {
class EmitterPart;
}

/// A living particle, in the world's space.
struct ParticleState {
    Vec2 position{};
    Vec2 velocity{};
    Seconds age{};
    Seconds lifetime{};
};

/// A source of particles: `add<Emitter>(presets::explosion())->set_position(at)`.
///
/// It starts at the end of the tick in which it is added, follows its node's pause and speed, and runs the same
/// whether or not it is drawn. Its random numbers are not those of rng(). Particles are drawn at the emitter's place in
/// draw order and with its alpha; they have no bounds and are never picked.
class Emitter : public Node {
public:
    /// Throws Error, naming the field, for options that make no sense.
    explicit Emitter(const EmitterOptions& options = {});
    /// From a Particle Designer or SpriteKit file among the assets; see load_emitter(). Under AppOptions::watch it
    /// follows the file, until set_options() is called.
    explicit Emitter(std::string_view name);

    EmitterOptions options() const;
    /// Living particles carry on, with the new looks and forces. It allocates, so steer a running emitter with its
    /// transform and set_intensity() instead.
    void set_options(const EmitterOptions& options);

    /// While this is off, nothing is born but by burst(), and the living carry on.
    void set_emitting(bool emitting);
    bool is_emitting() const;
    /// Multiplies the rate of every layer: a throttle. It starts at 1.
    void set_intensity(float intensity);
    float intensity() const;
    /// Gives birth to `count` more particles of the first layer in this tick, where the emitter is now.
    void burst(int count);
    /// The same, with the area moved to `offset` in the emitter's space: one emitter can serve every hit of a game.
    void burst(int count, Vec2 offset);

    /// Runs the effect ahead at once, with the emitter standing where it is. It costs at most 600 steps.
    void advance(Seconds time);
    /// Starts again from the beginning, with the bursts, and emitting. The living carry on.
    void restart();
    /// Ends the living particles.
    void clear();
    /// Stops emitting, and removes this node when the last particle has died.
    void finish();
    /// Whether this node is removed once it is_finished(). It is the option of that name.
    void set_removes_when_finished(bool removes);
    bool removes_when_finished() const;

    /// Whether no particle lives and none is due: the emitter is off, or past its burst, duration or total.
    bool is_finished() const;
    /// Calls `callback`, in place of any before, each time that the emitter becomes finished.
    void on_finish(std::function<void()> callback);

    /// Particles that stay behind are left in this node's space, and move with it. It starts as the scene, or as the
    /// HUD for an emitter there. Throws Error for a node of another scene, or on the other side of the HUD.
    void set_target(Node& target);
    Ref<Node> target() const;

    /// In all layers.
    int particle_count() const;
    /// A copy, layer by layer and oldest first.
    std::vector<ParticleState> particles() const;

private:
    detail::EmitterPart* part_;
};

/// The options in a ".plist", ".pex" or ".sks" file among the assets, to change before use. Throws FileError. If only
/// its texture is missing or damaged, there is a warning, and a soft dot takes its place.
EmitterOptions load_emitter(Assets& assets, std::string_view name);

}  // namespace puck
