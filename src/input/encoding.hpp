#pragma once

#include "input/event.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace puck::input {

/// Replaces `bytes` with one tick's events, as docs/saves.md lays them out. No events give no bytes.
/// What Input works out for itself, such as a pointer's movement, is left out.
void encode_events(std::span<const Event> events, std::string& bytes);

/// Replaces `events`. Throws Error, naming the offset in `bytes`, for damage or a newer version.
void decode_events(std::string_view bytes, std::vector<Event>& events);

}  // namespace puck::input
