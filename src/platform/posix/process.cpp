#include "platform/primitives.hpp"
#include "platform/system.hpp"

#include <thread>

namespace puck::platform {

void nap(Seconds duration) {
    std::this_thread::sleep_for(duration);
}

std::vector<std::string> start_program(int argc, const char* const* argv) {
    return {argv, argv + argc};
}

}  // namespace puck::platform
