#pragma once

#include <string>

namespace puck::platform {

/// The player's languages, the preferred first, as in "de-AT,en". Empty if the system names none.
std::string preferred_languages();

}  // namespace puck::platform
