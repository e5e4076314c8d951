#pragma once

#include <puck/core/fact.hpp>

#include <string>

namespace puck::inspector {

/// For a value that cannot be edited.
std::string text_of(const detail::Fact& fact);

/// The control for a value of that type, as wide as there is room. Returns whether it has changed the value. What is
/// typed counts once it is entered.
bool edit_fact(detail::Fact& fact);

}  // namespace puck::inspector
