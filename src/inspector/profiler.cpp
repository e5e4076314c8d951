#include "inspector/profiler.hpp"

#include "formats/json.hpp"

#include <algorithm>
#include <utility>

namespace puck::inspector {
namespace {

constexpr std::size_t most_frames = 600;
constexpr std::size_t most_spans = 1000;
// A game that makes its names up as it goes gets no more.
constexpr std::size_t most_span_names = 256;

}  // namespace

void Profiler::on_span(std::string_view name, Seconds start, Seconds end, bool is_phase) {
    const auto is_it = [&](const Name& known) { return known.is_phase == is_phase && known.text == name; };
    const auto index = static_cast<std::size_t>(std::ranges::find_if(names_, is_it) - names_.begin());
    if (index == names_.size()) {
        if (index >= most_span_names && !is_phase) return;
        names_.push_back({std::string{name}, is_phase});
    }
    has_ticked_ = has_ticked_ || is_phase;
    current_.totals.resize(names_.size());
    current_.totals[index] += end - start;
    if (is_phase || current_.spans.size() < most_spans) current_.spans.push_back({index, start, end});
}

void Profiler::end_frame(std::int64_t tick, Seconds draw_start, Seconds draw_end) {
    if (has_ticked_) {
        on_span("draw", draw_start, draw_end, /*is_phase=*/true);
        current_.tick = tick;
        if (frames_.size() == most_frames) frames_.pop_front();
        frames_.push_back(std::move(current_));
    }
    current_ = {};
    has_ticked_ = false;
}

std::string Profiler::trace() const {
    using formats::Json;
    Json events = Json::array();
    for (const Frame& frame : frames_) {
        for (const Span& span : frame.spans) {
            Json event = Json::object().field("name", names_[span.name].text).field("ph", "X");
            event.field("cat", names_[span.name].is_phase ? "puck" : "game").field("pid", 1).field("tid", 1);
            // In microseconds, which are rounded alike at both ends, so that spans still nest.
            const auto start = std::chrono::round<std::chrono::microseconds>(span.start).count();
            event.field("ts", start)
                .field("dur", std::chrono::round<std::chrono::microseconds>(span.end).count() - start);
            events.add(std::move(event).field("args", Json::object().field("tick", frame.tick)));
        }
    }
    return Json::object().field("displayTimeUnit", "ms").field("traceEvents", std::move(events)).text();
}

}  // namespace puck::inspector
