#pragma once

#include "platform/span_listener.hpp"

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace puck::inspector {

/// Where the time of the last 600 frames that ran a tick has gone.
class Profiler final : public platform::SpanListener {
public:
    struct Name {
        std::string text;
        bool is_phase = false;
    };
    struct Span {
        /// In names().
        std::size_t name = 0;
        Seconds start{};
        Seconds end{};
    };
    struct Frame {
        /// The last that it ran.
        std::int64_t tick = 0;
        /// The first thousand.
        std::vector<Span> spans;
        /// Of all spans, by name. It may be shorter than names().
        std::vector<Seconds> totals;

        Seconds total(std::size_t name) const { return name < totals.size() ? totals[name] : Seconds{}; }
    };

    void on_span(std::string_view name, Seconds start, Seconds end, bool is_phase) override;
    /// Drops the frame if it ran no tick, so that a pause keeps the graph.
    void end_frame(std::int64_t tick, Seconds draw_start, Seconds draw_end);

    const std::vector<Name>& names() const { return names_; }
    const std::deque<Frame>& frames() const { return frames_; }
    /// In the JSON of Chrome's trace events, which Perfetto opens.
    std::string trace() const;

private:
    std::vector<Name> names_;
    std::deque<Frame> frames_;
    Frame current_;
    bool has_ticked_ = false;
};

}  // namespace puck::inspector
