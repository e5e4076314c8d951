#include "app/command_line.hpp"

#include "app/inspector.hpp"
#include "core/format.hpp"

#include <charconv>

namespace puck::app {
namespace {

// CLI11's own conversion reads "010" as octal and lets "-1" wrap round.
template <class Integer>
Flag::SetCount count_in(std::optional<Integer>& target) {
    return [&target](const std::string& text) {
        Integer value = 0;
        const char* const end = text.data() + text.size();
        const std::from_chars_result result = std::from_chars(text.data(), end, value);
        if (text.starts_with('-') || result.ec != std::errc{} || result.ptr != end) {
            fail("\"{}\" is not a whole number of zero or more", text);
        }
        target = value;
    };
}

}  // namespace

const InspectorModule* inspector_module = nullptr;

std::vector<Flag> flags_for(AppOptions& options, CommandLine& line) {
    std::vector<Flag> flags{
        {"headless", &options.headless, "Run with no window or sound, as fast as possible"},
        {"ticks", count_in(options.max_ticks), "Stop after N ticks"},
        {"seed", count_in(options.seed), "Seed the random numbers"},
        {"record", &options.record, "Save the input of this run"},
        {"replay", &options.replay, "Play a recording to its end, and check that each tick is the same"},
        {"hash-every-tick", &options.hash_every_tick, "Record the whole state's hash in every tick, whatever it costs"},
        {"screenshot", &line.screenshot, "Save the last frame as a PNG"},
        {"dump", &line.dump, "Save the last state as JSON"},
        {"stats", &options.show_stats, "Show the frame rate, nodes, draw calls and time per phase"},
        {"show-colliders", &options.show_colliders, "Outline the colliders"},
        {"watch", &options.watch, "Reload assets when their files change"},
        {"language", &options.language, "Take this for the system's language, such as de or zh-CN", "CODE"},
        {"autoplay", &options.autoplay, "Let a bot play"},
    };
    if (!options.bot) flags.pop_back();
    if (inspector_module == nullptr) return flags;
    flags.push_back({"inspect", &line.inspect, "Start with the inspector open"});
    flags.push_back({"seek", count_in(line.seek), "Open the replay in the inspector, after N ticks"});
    flags.push_back({"resume", &line.resume, "Play a recording unchecked and at once, and go on from its end"});
    flags.push_back({"place", &line.place, "Open the window where this file says, and keep its place there"});
    return flags;
}

}  // namespace puck::app
