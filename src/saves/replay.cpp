#include "saves/replay.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "formats/bytes.hpp"

#include <zlib.h>

#include <bit>
#include <utility>

namespace puck::saves {
namespace {

constexpr std::string_view replay_magic = "PUCKPLAY";
/// In place of a tick's input size.
constexpr std::uint32_t replay_end_mark = 0xFFFFFFFF;
/// In place of a tick's input size or of its hash, from version 2 on: a slot comes first.
constexpr std::uint32_t replay_slot_mark = 0xFFFFFFFE;
constexpr std::size_t max_replay_block = std::size_t{64} << 20;
constexpr std::uint64_t max_replay_tick_rate = 1'000'000;
constexpr std::uint32_t replay_full_screen_flag = 1;
constexpr std::uint32_t replay_cannot_quit_flag = 2;
constexpr std::uint32_t replay_touch_first_flag = 4;
constexpr std::uint32_t replay_language_flag = 8;
constexpr std::uint32_t replay_tuning_flag = 16;
constexpr std::uint64_t known_replay_flags = replay_full_screen_flag | replay_cannot_quit_flag |
                                             replay_touch_first_flag | replay_language_flag | replay_tuning_flag;
constexpr std::size_t replay_checksum_size = 4;

/// Each checksum covers all the blocks so far, so a block that is lost or moved shows too.
std::uint32_t replay_checksum(std::uint32_t so_far, std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::uint64_t replay_number(std::string_view bytes) {
    return formats::number_in(bytes, formats::ByteOrder::little);
}

/// Takes a replay's blocks in turn. Each call gives nothing when the file ends within its block.
class ReplayBlocks {
public:
    ReplayBlocks(std::string_view bytes, const std::string& file) : bytes_{bytes}, file_{file} {}

    std::optional<std::string_view> block(std::size_t size) {
        if (size == 0) return std::string_view{};
        start_ = next_;
        if (size > max_replay_block) refuse_block(format_text("a block of {} bytes is over the limit", size));
        if (size + replay_checksum_size > bytes_.size() - start_) return std::nullopt;

        const std::string_view content = bytes_.substr(start_, size);
        checksum_ = replay_checksum(checksum_, content);
        if (replay_number(bytes_.substr(start_ + size, replay_checksum_size)) != checksum_) {
            refuse_block("is damaged: the checksum is wrong");
        }
        next_ += size + replay_checksum_size;
        return content;
    }

    std::optional<std::uint64_t> number(std::size_t size) {
        const std::optional<std::string_view> content = block(size);
        return content ? std::optional{replay_number(*content)} : std::nullopt;
    }

    std::optional<std::string_view> sized_block() {
        const std::optional<std::uint64_t> size = number(4);
        return size ? block(static_cast<std::uint32_t>(*size)) : std::nullopt;
    }

    std::optional<std::uint64_t> number_after_slots(std::size_t size, std::vector<ReplaySlot>& slots) {
        while (true) {
            const std::optional<std::uint64_t> found = number(size);
            if (found != replay_slot_mark) return found;
            const std::optional<std::uint64_t> step = number(8);
            const std::optional<std::string_view> name = step ? sized_block() : std::nullopt;
            const std::optional<std::string_view> save = name ? sized_block() : std::nullopt;
            if (!save) return std::nullopt;
            slots.push_back({*step, std::string{*name}, std::string{*save}});
        }
    }

    std::uint64_t header_number(std::size_t size) { return replay_number(header_block(size)); }
    float header_real() { return std::bit_cast<float>(static_cast<std::uint32_t>(header_number(4))); }
    std::string header_text() { return std::string{header_block(static_cast<std::uint32_t>(header_number(4)))}; }

    void require_end() {
        start_ = next_;
        if (next_ != bytes_.size()) refuse_block("is damaged: there is more after the end");
    }

    [[noreturn]] void refuse_block(std::string cause) const {
        throw FileError{file_, format_text("byte {}", start_), std::move(cause)};
    }

private:
    std::string_view header_block(std::size_t size) {
        const std::optional<std::string_view> content = block(size);
        if (!content) refuse_block("is damaged: the header is cut short");
        return *content;
    }

    std::string_view bytes_;
    const std::string& file_;
    std::size_t start_ = 0;
    std::size_t next_ = replay_magic.size();
    std::uint32_t checksum_ = 0;
};

std::uint32_t replay_flags(const ReplayHeader& header) {
    return (header.full_screen ? replay_full_screen_flag : 0) | (header.can_quit ? 0 : replay_cannot_quit_flag) |
           (header.touch_first ? replay_touch_first_flag : 0) | (header.language.empty() ? 0 : replay_language_flag) |
           (header.tuning.empty() ? 0 : replay_tuning_flag);
}

ReplayHeader read_replay_header(ReplayBlocks& blocks) {
    if (const std::uint64_t version = blocks.header_number(4); version == 0 || version > replay_version) {
        blocks.refuse_block(format_text("was recorded by {} version of the game (format {}; this one reads {})",
                                        version > replay_version ? "a newer" : "another", version, replay_version));
    }
    ReplayHeader header;
    header.title = blocks.header_text();
    header.seed = blocks.header_number(8);

    const std::uint64_t tick_rate = blocks.header_number(4);
    if (tick_rate == 0 || tick_rate > max_replay_tick_rate) blocks.refuse_block("the tick rate is out of range");
    header.tick_rate = static_cast<int>(tick_rate);

    for (float* side : {&header.view_size.x, &header.view_size.y}) {
        *side = blocks.header_real();
        if (!std::isfinite(*side) || *side <= 0) blocks.refuse_block("the view size is not above zero");
    }
    header.save = blocks.header_text();

    const std::uint64_t flags = blocks.header_number(4);
    if ((flags & ~known_replay_flags) != 0) blocks.refuse_block("an unknown flag is set");
    header.full_screen = (flags & replay_full_screen_flag) != 0;
    header.can_quit = (flags & replay_cannot_quit_flag) == 0;
    header.touch_first = (flags & replay_touch_first_flag) != 0;
    header.hash_version = static_cast<std::uint32_t>(blocks.header_number(4));
    header.engine = blocks.header_text();
    header.fonts = blocks.header_text();
    if ((flags & replay_language_flag) != 0) header.language = blocks.header_text();
    if ((flags & replay_tuning_flag) != 0) header.tuning = blocks.header_text();
    return header;
}

void require_replay_block(std::string_view bytes, const std::string& path, const char* what) {
    if (bytes.size() <= max_replay_block) return;
    throw RecordingStopped{path, "", format_text("{} is over the limit of {} bytes", what, max_replay_block)};
}

}  // namespace

Replay parse_replay(std::string_view bytes, const std::string& file) {
    if (!bytes.starts_with(replay_magic)) throw FileError{file, "byte 0", "is not a replay"};
    ReplayBlocks blocks{bytes, file};
    Replay replay{.header = read_replay_header(blocks)};

    while (const std::optional<std::uint64_t> size = blocks.number_after_slots(4, replay.slots)) {
        if (*size == replay_end_mark) {
            blocks.require_end();
            replay.finished = true;
            break;
        }
        const std::optional<std::string_view> input = blocks.block(static_cast<std::uint32_t>(*size));
        if (!input) break;
        replay.ticks.push_back({std::string{*input}, blocks.number_after_slots(8, replay.slots)});
        if (!replay.ticks.back().hash) break;
    }
    return replay;
}

Replay read_replay(const std::string& path) {
    return parse_replay(platform::read_file(path), path);
}

ReplayWriter::ReplayWriter(std::string path, const ReplayHeader& header) : path_{std::move(path)} {
    require_within(header.tick_rate, 1, max_replay_tick_rate, "ReplayWriter: the tick rate");
    require_positive(header.view_size, "ReplayWriter: the view size");
    require_replay_block(header.title, path_, "the title");
    require_replay_block(header.save, path_, "the save");
    require_replay_block(header.tuning, path_, "the tuning file");

    buffer_ = replay_magic;
    add_number(replay_version, 4);
    add_sized_block(header.title);
    add_number(header.seed, 8);
    add_number(header.tick_rate, 4);
    add_number(std::bit_cast<std::uint32_t>(header.view_size.x), 4);
    add_number(std::bit_cast<std::uint32_t>(header.view_size.y), 4);
    add_sized_block(header.save);
    add_number(replay_flags(header), 4);
    add_number(header.hash_version, 4);
    add_sized_block(header.engine);
    add_sized_block(header.fonts);
    if (!header.language.empty()) add_sized_block(header.language);
    if (!header.tuning.empty()) add_sized_block(header.tuning);
    file_.emplace(path_);
    write_out();
    buffer_.reserve(4096);
}

void ReplayWriter::begin_tick(std::string_view input) {
    if (in_tick_) end_tick(0);  // it threw, and the game went on
    require_replay_block(input, path_, "a tick's input");
    add_sized_block(input);
    write_out();
    in_tick_ = true;
}

void ReplayWriter::end_tick(std::uint64_t hash) {
    if (!in_tick_) fail("ReplayWriter::end_tick: no tick has begun");
    add_number(hash, 8);
    write_out();
    in_tick_ = false;
}

void ReplayWriter::add_slot(const ReplaySlot& slot) {
    require_replay_block(slot.save, path_, "a slot");
    add_number(replay_slot_mark, in_tick_ ? 8 : 4);
    add_number(slot.step, 8);
    add_sized_block(slot.name);
    add_sized_block(slot.save);
    write_out();
}

void ReplayWriter::finish() {
    if (!file_->is_open()) return;
    if (!in_tick_) {
        add_number(replay_end_mark, 4);
        write_out();
    }
    file_->close();
}

void ReplayWriter::add_sized_block(std::string_view bytes) {
    add_number(bytes.size(), 4);
    if (bytes.empty()) return;
    buffer_ += bytes;
    add_checksum(bytes.size());
}

void ReplayWriter::add_number(std::uint64_t number, std::size_t size) {
    add_bytes_of(number, size);
    add_checksum(size);
}

void ReplayWriter::add_checksum(std::size_t block_size) {
    checksum_ = replay_checksum(checksum_, std::string_view{buffer_}.substr(buffer_.size() - block_size));
    add_bytes_of(checksum_, replay_checksum_size);
}

void ReplayWriter::add_bytes_of(std::uint64_t number, std::size_t size) {
    for (std::size_t index = 0; index < size; ++index) {
        buffer_ += static_cast<char>(number >> (8 * index));
    }
}

void ReplayWriter::write_out() {
    if (!file_->is_open()) fail("ReplayWriter: the recording to {} has ended", path_);
    try {
        file_->write(buffer_);
    } catch (const FileError& error) {
        throw RecordingStopped{error.file(), error.place(), error.cause()};
    }
    buffer_.clear();
}

}  // namespace puck::saves
