#pragma once

// Replay files, as docs/saves.md lays them out.

#include "platform/files.hpp"

#include <puck/core/error.hpp>
#include <puck/core/vec2.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puck::saves {

/// Every later Puck must open every earlier version, and tests/data/replay keeps a file of each.
inline constexpr std::uint32_t replay_version = 2;

struct ReplayHeader {
    std::string title{};
    std::uint64_t seed = 0;
    /// Ticks a second.
    int tick_rate = 60;
    /// In points.
    Vec2 view_size{};
    /// The store as the game started.
    std::string save{};
    bool full_screen = false;
    /// As in AppOptions.
    bool can_quit = true;
    bool touch_first = false;
    std::string language{};
    /// The tuning file as the game started.
    std::string tuning{};
    /// The recipe of the ticks' hashes. Those of another recipe cannot be compared.
    std::uint32_t hash_version = 0;
    /// Puck's version and the machine's default fonts, only to explain a tick that differs.
    std::string engine{};
    std::string fonts{};

    friend bool operator==(const ReplayHeader&, const ReplayHeader&) = default;
};

struct ReplayTick {
    std::string input{};
    /// The state after the tick. Only the last tick can lack it: the game died in it.
    std::optional<std::uint64_t> hash{};

    friend bool operator==(const ReplayTick&, const ReplayTick&) = default;
};

/// What the game found in a Store{path} of its own.
struct ReplaySlot {
    /// 0 before the first scene starts, and then 1 more than the number of ticks that have begun.
    std::uint64_t step = 0;
    /// The file's, without its folder.
    std::string name{};
    /// Empty if it is that of the last slot of this name.
    std::string save{};

    friend bool operator==(const ReplaySlot&, const ReplaySlot&) = default;
};

struct Replay {
    ReplayHeader header{};
    std::vector<ReplayTick> ticks{};
    std::vector<ReplaySlot> slots{};
    /// False when the recording was cut short, by a crash or a kill.
    bool finished = false;
};

/// Reads as many ticks as a file that was cut short holds. Throws FileError with the byte offset for any other damage.
Replay parse_replay(std::string_view bytes, const std::string& file);
Replay read_replay(const std::string& path);

/// A recording cannot go on, as on a full disk. What was written can still be played.
class RecordingStopped : public FileError {
public:
    using FileError::FileError;
};

/// Records a game. Each call hands its bytes to the system, so they outlive the process, and allocates nothing once
/// its buffer has grown. When writing fails they throw RecordingStopped.
class ReplayWriter {
public:
    ReplayWriter(std::string path, const ReplayHeader& header);

    /// Before the tick runs.
    void begin_tick(std::string_view input);
    /// After it has.
    void end_tick(std::uint64_t hash);
    /// Within a tick or between two.
    void add_slot(const ReplaySlot& slot);
    /// Marks a recording that ended in good order, and closes it. Inside a tick, as when one threw, it only closes.
    void finish();

private:
    void add_sized_block(std::string_view bytes);
    void add_number(std::uint64_t number, std::size_t size);
    void add_checksum(std::size_t block_size);
    void add_bytes_of(std::uint64_t number, std::size_t size);
    void write_out();

    std::string path_;
    /// Opened once the header is known to be good.
    std::optional<platform::OutputFile> file_;
    std::string buffer_;
    std::uint32_t checksum_ = 0;
    bool in_tick_ = false;
};

}  // namespace puck::saves
