#include <puck/core/error.hpp>

#include <utility>

namespace puck {

FileError::FileError(std::string file, std::string place, std::string cause)
    : Error{file + ": " + (place.empty() ? "" : place + ": ") + cause}, file_{std::move(file)},
      place_{std::move(place)}, cause_{std::move(cause)} {}

}  // namespace puck
