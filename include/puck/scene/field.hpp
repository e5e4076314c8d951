#pragma once

#include <puck/physics/field_options.hpp>
#include <puck/scene/node.hpp>

namespace puck {

namespace detail {
class FieldPart;
}

/// Acts on the dynamic bodies and the particles of its scene, from wherever its node is. It draws nothing.
///
///     add<FieldNode>(FieldOptions{.type = FieldType::radial_gravity, .strength = 900})->set_position(sun);
class FieldNode : public Node {
public:
    /// Throws Error for a value out of range, and for a custom field without a function.
    explicit FieldNode(const FieldOptions& options);

    FieldOptions options() const;
    void set_options(const FieldOptions& options);
    float strength() const;
    void set_strength(float strength);
    /// An inactive field does nothing either. A paused one acts on, but its noise stands still.
    bool is_enabled() const;
    void set_enabled(bool enabled);

private:
    detail::FieldPart* part_;
};

}  // namespace puck
