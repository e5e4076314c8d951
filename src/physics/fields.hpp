#pragma once

#include "collision/grid.hpp"

#include <puck/physics/field_options.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace puck::physics {

/// A field where its node puts it. Copying allocates nothing, and a copy is safe from what its function does.
struct PlacedField {
    /// Without the function, which is kept beside it.
    FieldOptions options{};
    std::shared_ptr<const std::function<Vec2(const FieldSample&)>> function{};
    Transform to_world{};
    Transform from_world{};
    /// How many times its noise has changed, and which noise it is.
    double phase = 0;
    std::uint64_t seed = 0;
    /// Then it acts only on what is in the HUD too.
    bool is_in_hud = false;
};

struct FieldEffect {
    /// The mean over the sample's time, so that drag never reverses a velocity and magnetism never changes a speed.
    Vec2 acceleration{};
    /// From a velocity field, which overrides all else.
    std::optional<Vec2> velocity{};
};

/// The fields that act in one tick. A sample costs a step for each one that is near it or has no bounds.
class Fields {
public:
    void clear() { fields_.clear(); }
    void add(const PlacedField& field) { fields_.push_back(field); }
    /// After the last add().
    void index();
    bool empty() const { return fields_.empty(); }
    bool has_function() const;

    /// What those with a category in `mask` do together. It may run a game's function, and throws Error if that gives
    /// a value that is not finite. The sample's `dt` must be above zero.
    FieldEffect effect(Mask mask, const FieldSample& sample, bool is_in_hud) const;
    /// For particles, with a mass and a charge of 1: changes each velocity by what the fields do in `dt` at its
    /// position. Both are in the world's space.
    void apply(Mask mask, std::span<const Vec2> positions, std::span<Vec2> velocities, Seconds dt,
               bool is_in_hud) const;

private:
    std::vector<PlacedField> fields_;
    /// Their ids are indices into `fields_`.
    std::vector<collision::GridEntry> bounded_;
    collision::Grid grid_;
    std::vector<std::uint32_t> boundless_;
    mutable std::vector<std::uint32_t> acting_;
};

}  // namespace puck::physics
