// libFuzzer's way in. It is compiled once for each target, whose name is PUCK_FUZZ_TARGET.

#include "targets.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace puck::fuzz;
    static const Target& target = *std::ranges::find(targets(), std::string_view{PUCK_FUZZ_TARGET}, &Target::name);
    static const Sandbox sandbox{target.name};
    run(target, sandbox, {reinterpret_cast<const char*>(data), size});
    return 0;
}
