#include "app/tape.hpp"

#include "core/format.hpp"
#include "input/access.hpp"
#include "input/encoding.hpp"

#include <puck/app/app.hpp>

#include <filesystem>

namespace puck::app {

Tape::Tape(const AppOptions& options) : played_path_{options.replay}, title_{options.title} {
    if (options.replay.empty()) return;
    std::error_code no_such_file;
    if (std::filesystem::equivalent(options.replay, options.record, no_such_file)) {
        fail("{}: it cannot be recorded over while it is replayed; record to another file", options.replay);
    }
    played_ = formats::read_replay(options.replay);
    if (!played_->finished) {
        warn("{}: the recording was cut short, so it ends after tick {}", played_path_, played_->ticks.size());
    }
}

Tape::~Tape() {
    try {
        if (writer_) writer_->finish();
    } catch (const Error& error) {
        log_message(LogLevel::error, error.what());
    }
}

void Tape::start_recording(const std::string& path, const formats::ReplayHeader& header) {
    writer_.emplace(path, header);
}

std::span<const input::Event> Tape::begin_tick(Input& input) {
    std::span<const input::Event> events;
    if (played_ && !is_at_end()) {
        try {
            input::decode_events(played_->ticks[next_tick_].input, events_);
            events = detail::InputAccess::begin_tick(input, events_);
        } catch (const Error& error) {
            throw FileError{played_path_, format_text("tick {}", next_tick_ + 1), error.what()};
        }
    } else {
        events = detail::InputAccess::begin_tick(input);
    }
    ++next_tick_;

    if (writer_) {
        input::encode_events(events, bytes_);
        writer_->begin_tick(bytes_);
    }
    return events;
}

void Tape::end_tick(std::uint64_t hash) {
    if (writer_) writer_->end_tick(hash);
    if (!played_ || next_tick_ > played_->ticks.size()) return;
    const std::optional<std::uint64_t> recorded = played_->ticks[next_tick_ - 1].hash;
    if (!recorded || *recorded == hash) return;
    std::string message =
        format_text("{}: tick {} differs from the recording: its state hash is {:016x}, but was {:016x}", played_path_,
                    next_tick_, hash, *recorded);
    if (played_->header.title != title_) {
        message += format_text(R"(; it was recorded by "{}", and this is "{}")", played_->header.title, title_);
    }
    throw ReplayError{message, static_cast<std::int64_t>(next_tick_)};
}

}  // namespace puck::app
