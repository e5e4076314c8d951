#pragma once

#include "app/inspector.hpp"
#include "input/event.hpp"
#include "saves/replay.hpp"
#include "saves/session.hpp"

#include <puck/app/options.hpp>

#include <optional>
#include <span>
#include <vector>

namespace puck {
class Input;
}

namespace puck::detail {
class SceneStack;
}

namespace puck::app {

/// Where a tick's input comes from and goes to. It comes from the tape while that has more, and then from the player.
/// The tape starts as the replay, if there is one, and with Launch::keeps_history the player's input is added to it.
class ReplayDriver {
public:
    /// Reads the replay, if there is one.
    ReplayDriver(const AppOptions& options, const detail::Launch& launch);
    ~ReplayDriver();

    /// Null unless the run began with a replay.
    const saves::ReplayHeader* played_header() const { return played_path_.empty() ? nullptr : &tape_.header; }
    /// Whether the next tick's input is on the tape.
    bool is_playing() const { return next_tick_ < tape_.ticks.size(); }
    /// Of a replay that nobody has taken over.
    bool is_at_end() const { return ends_with_tape_ && !is_playing(); }
    /// Since the start, with one that has thrown or is under way.
    std::size_t ticks_begun() const { return next_tick_; }
    std::size_t tape_length() const { return tape_.ticks.size(); }
    /// Whether the last tick had been run before, by this App.
    bool is_rerun() const { return is_rerun_; }
    /// The first such tick since the restart whose hash has differed.
    std::optional<std::size_t> first_difference() const { return first_difference_; }

    /// Whether start_recording() has yet to be called, and would do something.
    bool awaits_header() const { return !header_ && (keeps_history_ || !record_path_.empty()); }
    /// Adds to the header what it says of the engine and the machine.
    void start_recording(saves::ReplayHeader header);
    /// Writes the ticks that have been run to a file. Needs the history. Throws FileError.
    void save(const std::string& path) const;

    /// From now on the game's slots are throwaway.
    void leave_real_saves();
    /// Goes back to the start of the tape. Without the history, that ends the recording.
    void restart();
    /// Drops the rest of the tape, from the recording too.
    void take_over();
    void stop_checking() { is_checking_ = false; }

    /// For as long as the game's own code runs, so that the save slots that it opens are recorded or replayed.
    saves::Session::Scope enter_game() { return {session_, next_tick_ + 1}; }

    /// Keeps an input::Edit that has been made since the last tick, to be recorded with the next.
    void note_edit(input::Event edit) { edits_.push_back(std::move(edit)); }
    /// Reads the next tick from the tape, if it is there, and returns the edits that come before it.
    std::span<const input::Event> read_edits();
    /// After read_edits(): starts a tick of `input`, and returns its events.
    std::span<const input::Event> begin_tick(Input& input);
    /// Throws ReplayError if the replay had another hash. Another release's recording gets one warning instead.
    void end_tick(const detail::SceneStack& stack, bool is_last);

private:
    /// A recording that cannot go on ends with a warning, and the game goes on.
    template <class Write>
    void record(const Write& write);
    void record_slot(const saves::ReplaySlot& slot);
    void write_history(saves::ReplayWriter& writer) const;
    /// The bytes of a tick that has only the edits made since the last one.
    std::optional<std::string> take_last_edits();
    void finish_recording();
    FileError damaged_tick(const Error& error) const;
    std::uint64_t hash_to_record(const detail::SceneStack& stack, bool is_last);
    void check_tick(std::uint64_t recorded, const detail::SceneStack& stack);

    std::string played_path_;
    std::string record_path_;
    std::string title_;
    bool hashes_every_tick_;
    bool keeps_history_;
    bool is_checking_;
    /// With the history, the hashes of the first `ticks_run_` are this App's own.
    saves::Replay tape_;
    bool ends_with_tape_;
    saves::Session session_;

    /// This run's own, and with the history or before the first scene, the slots that it has opened.
    std::optional<saves::ReplayHeader> header_;
    std::vector<saves::ReplaySlot> slots_;
    std::optional<saves::ReplayWriter> writer_;

    std::size_t next_tick_ = 0;
    /// How far along the tape the game has been, before any restart too.
    std::size_t ticks_run_ = 0;
    bool is_rerun_ = false;
    std::optional<std::size_t> first_difference_;
    /// The tape's hash for the tick under way.
    std::optional<std::uint64_t> taped_hash_;
    /// The next tick of which the recording keeps the whole state's hash, and the last at which the replay's was equal.
    std::size_t next_hashed_tick_ = 0;
    std::size_t last_equal_tick_ = 0;

    std::vector<input::Event> edits_;
    std::vector<input::Event> events_;
    std::string bytes_;
};

}  // namespace puck::app
