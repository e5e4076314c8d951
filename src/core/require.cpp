#include "core/require.hpp"

#include "core/format.hpp"

namespace puck {

FileError::FileError(std::string file, std::string place, std::string cause)
    : Error{file + ": " + (place.empty() ? "" : place + ": ") + cause}, file_{std::move(file)},
      place_{std::move(place)}, cause_{std::move(cause)} {}

void refuse(const char* what, double value, const char* rule) {
    fail("{} is {:g}, but must be {}", what, value, rule);
}

void refuse(const char* what, Vec2 value, const char* rule) {
    fail("{} is {}, but must be {}", what, value, rule);
}

void require_positive(Seconds value, const char* what) {
    if (value.count() == 0) {
        refuse(what, 0, "above zero (1s / 30 is zero, as whole seconds are divided; write 1.0s / 30)");
    }
    require_positive(value.count(), what);
}

void require_within(double value, double low, double high, const char* what) {
    if (value >= low && value <= high) return;
    refuse(what, value, format_text("from {:g} to {:g}", low, high).c_str());
}

void require_valid(Rect value, const char* what) {
    require_finite(value.min, what);
    require_finite(value.max, what);
    if (value.min.x > value.max.x || value.min.y > value.max.y) {
        fail("{} runs from {} to {}, but its first corner must be the bottom left one", what, value.min, value.max);
    }
}

}  // namespace puck
