#pragma once

#include "saves/replay.hpp"
#include "saves/save_file.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace puck::saves {

/// What takes the disk's place while a replay or a bot plays: the values of each file, by its location.
using Sandbox = std::map<std::string, SaveValues>;

/// An App, as the game's own `Store{path}` slots see it. A slot is given no App, so it finds the session here. The
/// session tells a recording what the game found in each slot, and gives the same to a replay.
class Session {
public:
    /// Marks the time in which this thread runs the game's code. `step` is as in ReplaySlot.
    class Scope {
    public:
        Scope(Session& session, std::uint64_t step);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Session* outer_;
    };

    explicit Session(bool is_sandboxed);
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// Has the game find these in its slots, from `first_step` on. Throws FileError, naming `file`, if one is damaged.
    void play(std::span<const ReplaySlot> slots, std::uint64_t first_step, const std::string& file);
    void stop_playing() { played_.clear(); }
    /// Becomes a new session with nothing to play. Its sandbox has each slot as the recorder first saw it.
    void restart();

    /// The session whose game is running on this thread or, if there is none, being set up on it. May be null.
    static Session* of_game();
    /// The sandbox of that session or, outside any game's code, of the newest. Null when saves are real.
    static std::shared_ptr<Sandbox> sandbox();

    /// No other session of the process has it.
    std::uint64_t id() const { return id_; }
    /// What the recording that is being played found in a slot at this point.
    std::optional<SaveValues> take_played(const std::string& location);
    /// Tells the recorder, if there is one, what the game finds in a slot.
    void record(const std::string& location, const SaveValues& values);
    void set_recorder(std::function<void(const ReplaySlot&)> recorder) { recorder_ = std::move(recorder); }

private:
    struct PlayedSlot {
        std::string name;
        std::shared_ptr<const SaveValues> values;
    };

    std::uint64_t id_ = 0;
    std::uint64_t step_ = 0;
    /// Stands for the thread that made the session, until its first scene starts.
    const void* setting_up_on_;
    std::shared_ptr<Sandbox> sandbox_;
    /// By step, and then in the recording's order.
    std::multimap<std::uint64_t, PlayedSlot> played_;
    std::function<void(const ReplaySlot&)> recorder_;
    /// The last save that was recorded under each name.
    std::map<std::string, std::string> recorded_;
    Sandbox first_found_;
};

}  // namespace puck::saves
