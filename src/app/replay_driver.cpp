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

saves::Replay read_played(const AppOptions& options, bool is_resumed) {
    if (options.replay.empty()) return {};
    if (platform::is_same_file(options.replay, options.record)) {
        fail("{}: it cannot be recorded over while it is replayed; record to another file", options.replay);
    }
    saves::Replay played = saves::read_replay(options.replay);
    if (!played.finished && !is_resumed) {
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

ReplayDriver::ReplayDriver(const AppOptions& options, const detail::Launch& launch)
    : played_path_{options.replay}, record_path_{options.record}, title_{options.title},
      hashes_every_tick_{options.hash_every_tick}, keeps_history_{launch.keeps_history},
      is_checking_{!launch.is_resumed}, tape_{read_played(options, launch.is_resumed)},
      ends_with_tape_{!played_path_.empty() && !launch.is_resumed},
      session_{!played_path_.empty() || options.autoplay} {
    session_.play(tape_.slots, 0, played_path_);
    if (awaits_header()) session_.set_recorder([this](const saves::ReplaySlot& slot) { record_slot(slot); });
}

ReplayDriver::~ReplayDriver() {
    if (const std::optional<std::string> bytes = take_last_edits(); bytes && writer_) {
        record([&] { writer_->begin_tick(*bytes); });
    }
    finish_recording();
}

void ReplayDriver::record_slot(const saves::ReplaySlot& slot) {
    if (is_rerun_) return;
    if (keeps_history_ || awaits_header()) slots_.push_back(slot);
    if (writer_) record([&] { writer_->add_slot(slot); });
}

std::optional<std::string> ReplayDriver::take_last_edits() {
    if (!keeps_history_ || edits_.empty() || is_playing()) return std::nullopt;
    input::encode_events(std::exchange(edits_, {}), bytes_);
    return bytes_;
}

void ReplayDriver::leave_real_saves() {
    session_.restart();
    is_rerun_ = true;  // so that no slot is recorded while the scenes end
}

void ReplayDriver::restart() {
    if (std::optional<std::string> bytes = take_last_edits()) tape_.ticks.push_back({std::move(*bytes)});
    session_.restart();
    if (keeps_history_) {
        session_.play(slots_, 0, "the run so far");
    } else {
        finish_recording();
        writer_.reset();
        ticks_run_ = 0;
    }
    session_.play(tape_.slots, keeps_history_ ? ticks_run_ + 2 : 0, played_path_);
    is_rerun_ = keeps_history_;
    next_tick_ = last_equal_tick_ = 0;
    first_difference_.reset();
    edits_.clear();
}

void ReplayDriver::take_over() {
    const bool cuts_recording = next_tick_ < ticks_run_;
    ticks_run_ = next_hashed_tick_ = next_tick_;
    tape_.ticks.resize(next_tick_);
    tape_.slots.clear();
    std::erase_if(slots_, [this](const saves::ReplaySlot& slot) { return slot.step > next_tick_ + 1; });
    session_.stop_playing();
    ends_with_tape_ = is_rerun_ = false;
    if (!writer_ || !cuts_recording) return;
    writer_.reset();
    record([this] { write_history(writer_.emplace(record_path_, header_.value())); });
}

void ReplayDriver::finish_recording() {
    try {
        if (writer_) writer_->finish();
    } catch (const Error& error) {
        log_message(LogLevel::error, error.what());
    }
}

void ReplayDriver::start_recording(saves::ReplayHeader header) {
    header.hash_version = detail::state_hash_version;
    header.engine = PUCK_ENGINE_VERSION;
    header.fonts = text::describe_default_fonts();
    header_ = header;
    if (!record_path_.empty()) record([&] { write_history(writer_.emplace(record_path_, header)); });
}

// A slot carries its step, so it may come anywhere.
void ReplayDriver::write_history(saves::ReplayWriter& writer) const {
    for (const saves::ReplaySlot& slot : slots_) {
        writer.add_slot(slot);
    }
    for (const saves::ReplayTick& tick : std::span{tape_.ticks}.first(keeps_history_ ? ticks_run_ : 0)) {
        writer.begin_tick(tick.input);
        if (tick.hash) writer.end_tick(*tick.hash);
    }
}

void ReplayDriver::save(const std::string& path) const {
    if (!header_) throw FileError{path, "", "cannot be written, as no scene has started"};
    saves::ReplayWriter writer{path, *header_};
    write_history(writer);
    writer.finish();
}

FileError ReplayDriver::damaged_tick(const Error& error) const {
    return {played_path_, format_text("tick {}", next_tick_ + 1), error.what()};
}

std::span<const input::Event> ReplayDriver::read_edits() {
    if (!is_playing()) return {};
    try {
        input::decode_events(tape_.ticks[next_tick_].input, events_);
    } catch (const Error& error) {
        throw damaged_tick(error);
    }
    const auto first_input = std::ranges::find_if_not(events_, input::is_edit);
    edits_.assign(std::make_move_iterator(events_.begin()), std::make_move_iterator(first_input));
    events_.erase(events_.begin(), first_input);
    return edits_;
}

std::span<const input::Event> ReplayDriver::begin_tick(Input& input) {
    const bool was_playing = is_playing();
    std::span<const input::Event> events;
    if (was_playing) {
        try {
            events = detail::InputAccess::begin_tick(input, events_);
        } catch (const Error& error) {
            throw damaged_tick(error);
        }
    } else {
        events = detail::InputAccess::begin_tick(input);
    }
    taped_hash_ = was_playing ? tape_.ticks[next_tick_].hash : std::nullopt;
    is_rerun_ = ++next_tick_ <= ticks_run_;
    ticks_run_ = std::max(ticks_run_, next_tick_);

    if (!is_rerun_ && (writer_ || keeps_history_)) {
        if (!edits_.empty()) edits_.insert(edits_.end(), events.begin(), events.end());
        input::encode_events(edits_.empty() ? events : edits_, bytes_);
        if (writer_) record([this] { writer_->begin_tick(bytes_); });
        if (keeps_history_) {
            tape_.ticks.resize(std::max(tape_.ticks.size(), next_tick_));
            tape_.ticks[next_tick_ - 1] = {bytes_};
        }
    }
    edits_.clear();
    return events;
}

void ReplayDriver::end_tick(const detail::SceneStack& stack, bool is_last) {
    const bool may_differ = taped_hash_ && taped_hash_ != detail::state_outline(stack);
    if (is_rerun_) {
        if (may_differ && !first_difference_ && taped_hash_ != detail::state_hash(stack))
            first_difference_ = next_tick_;
        return;
    }
    if (writer_ || keeps_history_) {
        const std::uint64_t hash = hash_to_record(stack, is_last);
        if (keeps_history_) tape_.ticks[next_tick_ - 1].hash = hash;
        if (writer_) record([&] { writer_->end_tick(hash); });
    }
    if (may_differ && is_checking_) check_tick(*taped_hash_, stack);
}

std::uint64_t ReplayDriver::hash_to_record(const detail::SceneStack& stack, bool is_last) {
    if (next_tick_ < next_hashed_tick_ && !is_last && !hashes_every_tick_) return detail::state_outline(stack);
    const detail::PacedHash hash = detail::paced_state_hash(stack);
    next_hashed_tick_ = next_tick_ + hash.ticks;
    return hash.value;
}

void ReplayDriver::check_tick(std::uint64_t recorded, const detail::SceneStack& stack) {
    const std::optional<std::uint64_t> hash = detail::state_hash_by(tape_.header.hash_version, stack);
    if (hash == recorded) {
        last_equal_tick_ = next_tick_;
        return;
    }
    if (!hash) {
        is_checking_ = false;
        warn("{}: Puck {} hashed a game's state in another way, so the input is played but no tick is checked",
             played_path_, tape_.header.engine);
        return;
    }

    std::string message =
        format_text("{}: tick {} differs from the recording: its state hash is {:016x}, but was {:016x}{}",
                    played_path_, next_tick_, *hash, recorded, known_differences(tape_.header, title_));
    if (tape_.header.engine != PUCK_ENGINE_VERSION || tape_.header.hash_version != detail::state_hash_version) {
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
