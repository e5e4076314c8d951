#pragma once

#include "assets/loaders.hpp"

#include <puck/particles/emitter_options.hpp>

namespace puck::particles {

/// Throws Error, naming the field, unless the options and those of their layers can be run.
void check_options(const EmitterOptions& options);

/// Throws FileError if the file's numbers are past what an emitter takes.
EmitterOptions options_from_file(const assets::EmitterFile& file);

}  // namespace puck::particles
