#pragma once

#include <puck/particles/emitter_options.hpp>

namespace puck::particles {

/// Throws Error, naming the field, unless the options and those of their layers can be run.
void check_options(const EmitterOptions& options);

}  // namespace puck::particles
