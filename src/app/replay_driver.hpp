#pragma once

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

/// Where a tick's input comes from and goes to: it plays a replay, records one, both or neither.
class ReplayDriver {
public:
    /// Reads the replay, if there is one.
    explicit ReplayDriver(const AppOptions& options);
    ~ReplayDriver();

    /// Null unless a replay is being played.
    const saves::ReplayHeader* played_header() const { return played_ ? &played_->header : nullptr; }
    bool is_at_end() const { return played_ && next_tick_ >= played_->ticks.size(); }

    /// Adds to the header what it says of the engine and the machine.
    void start_recording(const std::string& path, saves::ReplayHeader header);

    /// Ends the recording, takes the replay back to its start, and makes the slots throwaway.
    void restart();

    /// For as long as the game's own code runs, so that the save slots that it opens are recorded or replayed.
    saves::Session::Scope enter_game() { return {*session_, next_tick_ + 1}; }

    /// Starts a tick of `input`, and returns its events. Past a replay's end, live input takes over.
    std::span<const input::Event> begin_tick(Input& input);
    /// Throws ReplayError if the recording had another hash. Another release's recording gets one warning instead.
    void end_tick(const detail::SceneStack& stack, bool is_last);

private:
    /// A recording that cannot go on ends with a warning, and the game goes on.
    template <class Write>
    void record(const Write& write);
    void open_session(bool is_sandboxed);
    void finish_recording();
    std::uint64_t hash_to_record(const detail::SceneStack& stack, bool is_last);
    void check_tick(const saves::Replay& played, const detail::SceneStack& stack);

    std::string played_path_;
    std::string title_;
    bool hashes_every_tick_;
    std::optional<saves::Replay> played_;
    /// Never empty.
    std::optional<saves::Session> session_;
    /// Those that were opened before the recording started.
    std::vector<saves::ReplaySlot> early_slots_;
    std::size_t next_tick_ = 0;
    /// The next tick of which the recording keeps the whole state's hash, and the last at which the replay's was equal.
    std::size_t next_hashed_tick_ = 0;
    std::size_t last_equal_tick_ = 0;
    bool is_checking_ = true;
    std::optional<saves::ReplayWriter> writer_;
    std::vector<input::Event> events_;
    std::string bytes_;
};

}  // namespace puck::app
