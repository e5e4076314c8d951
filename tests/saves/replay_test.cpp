#include "saves/replay.hpp"

#include "support/expect.hpp"
#include "support/scratch_folder.hpp"

#include <zlib.h>

namespace puck::testing {
namespace {

saves::Replay sample_replay() {
    return {.header = {.title = "忍者",
                       .seed = 0xFEDCBA9876543210,
                       .tick_rate = 144,
                       .view_size = {568, 320},
                       .save = "{}",
                       .full_screen = true,
                       .hash_version = 9,
                       .engine = "1.2.3",
                       .fonts = "A 1.000"},
            .ticks = {{"", 1}, {std::string{"a\0b", 3}, 0}, {"last", ~std::uint64_t{0}}}};
}

std::string sample_replay_bytes() {
    const ScratchFolder folder;
    const saves::Replay replay = sample_replay();
    saves::ReplayWriter writer{folder.path("r"), replay.header};
    for (const saves::ReplayTick& tick : replay.ticks) {
        writer.begin_tick(tick.input);
        writer.end_tick(*tick.hash);
    }
    writer.finish();
    return folder.read("r");
}

/// A file of these blocks, built from the description in docs/saves.md.
std::string replay_of_blocks(const std::vector<std::string>& blocks) {
    std::string bytes = "PUCKPLAY";
    uLong checksum = 0;
    for (const std::string& block : blocks) {
        checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(block.data()), block.size());
        bytes += block;
        for (int shift = 0; shift < 32; shift += 8) {
            bytes += static_cast<char>(checksum >> shift);
        }
    }
    return bytes;
}

}  // namespace

TEST(ReplayFile, ReadsBackWhatWasWritten) {
    const saves::Replay replay = saves::parse_replay(sample_replay_bytes(), "r");
    EXPECT_EQ(replay.header, sample_replay().header);
    EXPECT_EQ(replay.ticks, sample_replay().ticks);
    EXPECT_TRUE(replay.finished);
}

TEST(ReplayFile, KeepsSlotsBetweenTicksAndWithinOneThatNeverEnds) {
    const ScratchFolder folder;
    const std::vector<saves::ReplaySlot> slots{{0, "a", "{}"}, {2, "b", "{ }"}, {3, "a", ""}};
    saves::ReplayWriter writer{folder.path("r"), sample_replay().header};
    writer.add_slot(slots[0]);
    writer.begin_tick("one");
    writer.add_slot(slots[1]);
    writer.end_tick(5);
    writer.begin_tick("two");
    writer.add_slot(slots[2]);
    const saves::Replay replay = saves::read_replay(folder.path("r"));
    EXPECT_EQ(replay.slots, slots);
    EXPECT_EQ(replay.ticks, (std::vector<saves::ReplayTick>{{"one", 5}, {"two"}}));
}

TEST(ReplayFile, FollowsItsDescriptionAndItsLimits) {
    using namespace std::string_literals;
    std::vector<std::string> blocks{
        "\1\0\0\0"s, "\1\0\0\0"s, "T",         "\7\0\0\0\0\0\0\0"s, "\x3C\0\0\0"s, "\0\0\x80\x3F"s, "\0\0\0\x40"s,
        "\0\0\0\0"s, "\1\0\0\0"s, "\5\0\0\0"s, "\1\0\0\0"s,         "E",           "\1\0\0\0"s,     "F",
        "\2\0\0\0"s, "in"};
    const auto parse = [&blocks] { return saves::parse_replay(replay_of_blocks(blocks), "r"); };
    const saves::ReplayHeader described{.title = "T",
                                        .seed = 7,
                                        .tick_rate = 60,
                                        .view_size = {1, 2},
                                        .full_screen = true,
                                        .hash_version = 5,
                                        .engine = "E",
                                        .fonts = "F"};
    EXPECT_EQ(parse().header, described);
    EXPECT_EQ(parse().ticks.at(0), saves::ReplayTick{"in"});

    blocks[14] = "\0\0\0\xF0"s;
    EXPECT_TRUE(throws(parse, "r: byte 123: a block of 4026531840 bytes is over the limit"));
    blocks[8] = "\x20\0\0\0"s;
    EXPECT_TRUE(throws(parse, "byte 73: an unknown flag"));
    blocks[5] = "\0\0\xC0\x7F"s;
    EXPECT_TRUE(throws(parse, "byte 49: the view size"));
    blocks[4] = "\0\0\0\0"s;
    EXPECT_TRUE(throws(parse, "byte 41: the tick rate"));
    blocks[0] = "\3\0\0\0"s;
    EXPECT_TRUE(throws(parse, "byte 8: was recorded by a newer version"));
}

TEST(ReplayFile, AnyChangedByteIsReportedNearItsPlace) {
    const std::string good = sample_replay_bytes();
    for (int index = 0; index < std::ssize(good); ++index) {
        std::string bytes = good;
        bytes[index] ^= 0x10;
        try {
            saves::parse_replay(bytes, "r");
            ADD_FAILURE() << "byte " << index << " went unnoticed";
        } catch (const FileError& error) {
            const int place = std::stoi(error.place().substr(std::string_view{"byte "}.size()));
            EXPECT_TRUE(place <= index && place > index - 12) << index << ": " << error.what();
        }
    }
    EXPECT_TRUE(throws([&] { saves::parse_replay(good + "x", "r"); }, "more after the end"));
}

TEST(ReplayFile, CutAnywhereItGivesTheTicksBefore) {
    const std::string good = sample_replay_bytes();
    const ScratchFolder folder;
    const saves::ReplayWriter header_only{folder.path("r"), sample_replay().header};
    const std::size_t header_size = folder.read("r").size();
    std::size_t most_ticks = 0;
    for (std::size_t size = 0; size < good.size(); ++size) {
        const auto parse = [&] { return saves::parse_replay(good.substr(0, size), "r"); };
        if (size < header_size) {
            EXPECT_TRUE(throws(parse, "byte "));
            continue;
        }
        const saves::Replay replay = parse();
        EXPECT_FALSE(replay.finished);
        EXPECT_GE(replay.ticks.size(), most_ticks);
        most_ticks = replay.ticks.size();
        for (std::size_t tick = 0; tick < most_ticks; ++tick) {
            EXPECT_EQ(replay.ticks[tick].input, sample_replay().ticks.at(tick).input);
        }
    }
    EXPECT_EQ(most_ticks, 3);
}

}  // namespace puck::testing
