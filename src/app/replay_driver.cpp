#include "app/replay_driver.hpp"

#include "core/format.hpp"
#include "director/state_hash.hpp"
#include "input/access.hpp"
#include "input/encoding.hpp"
#include "platform/files.hpp"
#include "text/font_library.hpp"

#include <puck/app/app.hpp>

#include <algorithm>
#include <utility>

namespace puck::app {
namespace {

/// What is known to differ between a recording's game and this one, as clauses for an error.
std::string known_differences(const saves::ReplayHeader& recorded, const std::string& title) {
    std::string clauses;
    if (recorded.title != title) {
        clauses += format_text(R"(; it was recorded by "{}", and this is "{}")", recorded.title, title);
    }
    if (recorded.engine != PUCK_ENGINE_VERSION) {
        clauses += format_text("; it was recorded with Puck {}, and this is {}", recorded.engine, PUCK_ENGINE_VERSION);
    }
    if (text::FontLibrary::shared().has_used_installed_fonts() && recorded.fonts != text::describe_default_fonts()) {
        clauses += format_text("; text may have another size, as the default fonts were {} and here are {}",
                               recorded.fonts, text::describe_default_fonts());
    }
    return clauses;
}

std::optional<saves::Replay> read_played(const AppOptions& options) {
    if (options.replay.empty()) return std::nullopt;
    if (platform::is_same_file(options.replay, options.record)) {
        fail("{}: it cannot be recorded over while it is replayed; record to another file", options.replay);
    }
    saves::Replay played = saves::read_replay(options.replay);
    if (!played.finished) {
        warn("{}: the recording was cut short, so it ends after tick {}", options.replay, played.ticks.size());
    }
    return played;
}

}  // namespace

template <class Write>
void ReplayDriver::record(const Write& write) {
    try {
        write();
    } catch (const saves::RecordingStopped& error) {
        writer_.reset();
        warn("{}. The recording ends at tick {}, and the game goes on.", error.what(), next_tick_);
    }
}

ReplayDriver::ReplayDriver(const AppOptions& options)
    : played_path_{options.replay}, title_{options.title}, hashes_every_tick_{options.hash_every_tick},
      played_{read_played(options)} {
    open_session(played_ || options.autoplay);
    if (!options.record.empty()) {
        session_->set_recorder([this](const saves::ReplaySlot& slot) { early_slots_.push_back(slot); });
    }
}

ReplayDriver::~ReplayDriver() {
    finish_recording();
}

void ReplayDriver::open_session(bool is_sandboxed) {
    using Slots = std::span<const saves::ReplaySlot>;
    session_.emplace(is_sandboxed, played_ ? Slots{played_->slots} : Slots{}, played_path_);
}

void ReplayDriver::restart() {
    finish_recording();
    writer_.reset();
    open_session(/*is_sandboxed=*/true);
    next_tick_ = 0;
    last_equal_tick_ = 0;
}

void ReplayDriver::finish_recording() {
    try {
        if (writer_) writer_->finish();
    } catch (const Error& error) {
        log_message(LogLevel::error, error.what());
    }
}

void ReplayDriver::start_recording(const std::string& path, saves::ReplayHeader header) {
    header.hash_version = detail::state_hash_version;
    header.engine = PUCK_ENGINE_VERSION;
    header.fonts = text::describe_default_fonts();
    const auto add_slot = [this](const saves::ReplaySlot& slot) {
        if (writer_) record([&] { writer_->add_slot(slot); });
    };
    session_->set_recorder(add_slot);
    record([&] { writer_.emplace(path, header); });
    std::ranges::for_each(std::exchange(early_slots_, {}), add_slot);
}

std::span<const input::Event> ReplayDriver::begin_tick(Input& input) {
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
        record([this] { writer_->begin_tick(bytes_); });
    }
    return events;
}

void ReplayDriver::end_tick(const detail::SceneStack& stack, bool is_last) {
    if (writer_) record([&] { writer_->end_tick(hash_to_record(stack, is_last)); });
    if (played_ && is_checking_ && next_tick_ <= played_->ticks.size()) check_tick(*played_, stack);
}

std::uint64_t ReplayDriver::hash_to_record(const detail::SceneStack& stack, bool is_last) {
    if (next_tick_ < next_hashed_tick_ && !is_last && !hashes_every_tick_) return detail::state_outline(stack);
    const detail::PacedHash hash = detail::paced_state_hash(stack);
    next_hashed_tick_ = next_tick_ + hash.ticks;
    return hash.value;
}

void ReplayDriver::check_tick(const saves::Replay& played, const detail::SceneStack& stack) {
    const std::optional<std::uint64_t> recorded = played.ticks[next_tick_ - 1].hash;
    if (!recorded || recorded == detail::state_outline(stack)) return;
    const std::optional<std::uint64_t> hash = detail::state_hash_by(played.header.hash_version, stack);
    if (hash == recorded) {
        last_equal_tick_ = next_tick_;
        return;
    }
    if (!hash) {
        is_checking_ = false;
        warn("{}: Puck {} hashed a game's state in another way, so the input is played but no tick is checked",
             played_path_, played.header.engine);
        return;
    }

    std::string message =
        format_text("{}: tick {} differs from the recording: its state hash is {:016x}, but was {:016x}{}",
                    played_path_, next_tick_, *hash, *recorded, known_differences(played.header, title_));
    if (played.header.engine != PUCK_ENGINE_VERSION || played.header.hash_version != detail::state_hash_version) {
        is_checking_ = false;
        warn("{}; the rest is played unchecked", message);
        return;
    }
    message += format_text(". To see what differs, replay it with `--ticks {} --dump FILE` both here and where it was "
                           "recorded, and give the two files to `puck diff`",
                           next_tick_);
    if (last_equal_tick_ + 1 < next_tick_) {
        message += format_text(". It may have differed since tick {}: to learn the very tick, replay it where it was "
                               "recorded with `--record NEW --hash-every-tick`, and replay NEW here",
                               last_equal_tick_ + 1);
    }
    throw ReplayError{message, static_cast<std::int64_t>(next_tick_)};
}

}  // namespace puck::app
