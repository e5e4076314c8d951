#pragma once

#include "lantern/common.hpp"

namespace lantern {

/// A light that wavers like a flame, and warms the air as well as the ground.
class Firelight : public Node {
public:
    explicit Firelight(float radius, float intensity = 1);

    void set_radius(float radius);
};

}  // namespace lantern
