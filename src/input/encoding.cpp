#include "input/encoding.hpp"

#include "core/format.hpp"

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace puck::input {
namespace {

constexpr int encoding_version = 1;

// A whole number goes seven bits a byte, lowest first; the top bit says that more follow.
constexpr std::uint32_t more_follow = 0x80;

template <class Number>
using BitsOf = std::conditional_t<sizeof(Number) == 8, std::uint64_t, std::uint32_t>;

template <class Variant, std::size_t Index = 0>
Variant blank(std::size_t kind) {
    if constexpr (Index == std::variant_size_v<Variant>) {
        fail("{} is no kind of {}", kind, std::same_as<Variant, Event> ? "event" : "value");
    } else {
        return kind == Index ? Variant{std::in_place_index<Index>} : blank<Variant, Index + 1>(kind);
    }
}

class EventWriter {
public:
    explicit EventWriter(std::string& bytes) : bytes_{bytes} {}

    template <class Whole>
    void number(Whole value) {
        auto rest = static_cast<std::uint32_t>(value);
        for (; rest >= more_follow; rest >>= 7) {
            bytes_ += static_cast<char>(rest | more_follow);
        }
        bytes_ += static_cast<char>(rest);
    }

    void flags(std::same_as<bool> auto... values) {
        int bits = 0;
        int place = 0;
        ((bits |= int{values} << place++), ...);
        number(bits);
    }

    template <class Whole>
    void flag_and_number(bool flag, Whole value) {
        number(static_cast<int>(value) << 1 | int{flag});
    }

    /// Its bytes, lowest first.
    template <class Number>
    void fixed(Number value) {
        for (std::size_t shift = 0; shift < 8 * sizeof value; shift += 8) {
            bytes_ += static_cast<char>(std::bit_cast<BitsOf<Number>>(value) >> shift);
        }
    }

    template <class Variant>
    void kind_of(const Variant& value) {
        number(value.index());
    }

    void text(const std::string& value) {
        number(value.size());
        bytes_ += value;
    }

private:
    std::string& bytes_;
};

class EventReader {
public:
    explicit EventReader(std::string_view bytes) : bytes_{bytes} {}

    bool at_end() const { return offset_ == bytes_.size(); }
    std::size_t offset() const { return offset_; }

    template <class Whole>
    void number(Whole& value) {
        std::uint64_t sum = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            const std::uint32_t part = byte();
            sum |= std::uint64_t{part & ~more_follow} << shift;
            if (part >= more_follow) continue;
            if (sum > std::numeric_limits<std::int32_t>::max()) break;
            value = static_cast<Whole>(sum);
            return;
        }
        fail("a number is too large");
    }

    void flags(std::same_as<bool> auto&... values) {
        int bits = 0;
        number(bits);
        ((values = (bits & 1) != 0, bits >>= 1), ...);
        if (bits != 0) fail("an unknown flag is set");
    }

    template <class Whole>
    void flag_and_number(bool& flag, Whole& value) {
        int bits = 0;
        number(bits);
        flag = (bits & 1) != 0;
        value = static_cast<Whole>(bits >> 1);
    }

    template <class Number>
    void fixed(Number& value) {
        BitsOf<Number> bits = 0;
        for (std::size_t shift = 0; shift < 8 * sizeof value; shift += 8) {
            bits |= BitsOf<Number>{byte()} << shift;
        }
        value = std::bit_cast<Number>(bits);
    }

    template <class Variant>
    void kind_of(Variant& value) {
        std::size_t kind = 0;
        number(kind);
        value = blank<Variant>(kind);
    }

    void text(std::string& value) {
        std::size_t size = 0;
        number(size);
        value = take(size);
    }

private:
    std::uint32_t byte() { return static_cast<unsigned char>(take(1)[0]); }

    std::string_view take(std::size_t size) {
        if (size > bytes_.size() - offset_) fail("an event is cut short");
        offset_ += size;
        return bytes_.substr(offset_ - size, size);
    }

    std::string_view bytes_;
    std::size_t offset_ = 0;
};

template <class Coder, class Value>
void code_fact(Coder& coder, Value& value) {
    using Plain = std::remove_const_t<Value>;
    if constexpr (std::same_as<Plain, bool>) {
        coder.flags(value);
    } else if constexpr (std::same_as<Plain, std::string>) {
        coder.text(value);
    } else if constexpr (std::same_as<Plain, Vec2>) {
        coder.fixed(value.x);
        coder.fixed(value.y);
    } else if constexpr (std::same_as<Plain, Color>) {
        for (auto* channel : {&value.r, &value.g, &value.b, &value.a}) {
            coder.fixed(*channel);
        }
    } else {
        coder.fixed(value);
    }
}

/// The layout of every kind of event, for both writing and reading.
template <class Coder, class Kind>
void code_fields(Coder& coder, Kind& event) {
    const auto vector = [&coder](auto& value) { code_fact(coder, value); };
    using Plain = std::remove_const_t<Kind>;
    if constexpr (std::same_as<Plain, PointerChange>) {
        coder.number(event.phase);
        coder.number(event.pointer.id);
        coder.number(event.pointer.button);
        vector(event.pointer.position);
    } else if constexpr (std::same_as<Plain, KeyChange>) {
        auto& held = event.event.modifiers;
        coder.flags(event.down, event.event.repeat, held.shift, held.ctrl, held.alt, held.super);
        coder.number(event.event.key);
        coder.number(event.event.symbol);
    } else if constexpr (std::same_as<Plain, TextEvent> || std::same_as<Plain, TuningChange>) {
        coder.text(event.text);
    } else if constexpr (std::same_as<Plain, CompositionEvent>) {
        coder.text(event.text);
        coder.number(event.cursor);
        coder.number(event.selection);
    } else if constexpr (std::same_as<Plain, WheelEvent>) {
        vector(event.amount);
        vector(event.position);
    } else if constexpr (std::same_as<Plain, PadButtonChange>) {
        coder.number(event.pad);
        coder.number(event.button);
        coder.flags(event.down);
    } else if constexpr (std::same_as<Plain, PadAxisChange>) {
        coder.number(event.pad);
        coder.number(event.axis);
        coder.fixed(event.value);
    } else if constexpr (std::same_as<Plain, PadConnection>) {
        coder.number(event.pad);
        coder.flag_and_number(event.connected, event.family);
        coder.text(event.name);
    } else if constexpr (std::same_as<Plain, FocusChange>) {
        coder.flags(event.focused);
    } else if constexpr (std::same_as<Plain, ViewResize>) {
        vector(event.size);
    } else if constexpr (std::same_as<Plain, LoadProgress>) {
        coder.number(event.count);
    } else if constexpr (std::same_as<Plain, FullScreenChange>) {
        coder.flags(event.full_screen);
    } else if constexpr (std::same_as<Plain, VsyncChange>) {
        coder.flags(event.vsync);
    } else if constexpr (std::same_as<Plain, SafeInsets>) {
        vector(event.left_and_bottom);
        vector(event.right_and_top);
    } else if constexpr (std::same_as<Plain, MouseMotion>) {
        vector(event.movement);
    } else if constexpr (std::same_as<Plain, Stall>) {
        coder.fixed(event.lost_seconds);
        coder.fixed(event.seconds_in_ticks);
    } else if constexpr (std::same_as<Plain, KeySymbol>) {
        coder.number(event.key);
        coder.number(event.symbol);
    } else if constexpr (std::same_as<Plain, NodeEdit>) {
        coder.fixed(event.node);
        coder.text(event.field);
        coder.kind_of(event.value);
        std::visit([&coder](auto& value) { code_fact(coder, value); }, event.value);
    } else if constexpr (std::same_as<Plain, AssetReload>) {
        coder.text(event.file);
    } else {
        static_assert(std::same_as<Plain, Command>);
        coder.text(event.name);
        coder.text(event.payload);
    }
}

Event read_event(EventReader& reader) {
    Event event;
    reader.kind_of(event);
    std::visit([&reader](auto& fields) { code_fields(reader, fields); }, event);
    require_valid(event, "an event is invalid");
    return event;
}

}  // namespace

void encode_events(std::span<const Event> events, std::string& bytes) {
    bytes.clear();
    if (events.empty()) return;
    EventWriter writer{bytes};
    writer.number(encoding_version);
    for (const Event& event : events) {
        writer.kind_of(event);
        std::visit([&writer](const auto& fields) { code_fields(writer, fields); }, event);
    }
}

void decode_events(std::string_view bytes, std::vector<Event>& events) {
    events.clear();
    if (bytes.empty()) return;
    EventReader reader{bytes};
    std::size_t start = 0;
    try {
        int version = 0;
        reader.number(version);
        if (version != encoding_version) fail("its version is {}, but this game reads {}", version, encoding_version);
        while (!reader.at_end()) {
            start = reader.offset();
            events.push_back(read_event(reader));
        }
    } catch (const Error& error) {
        events.clear();
        fail("byte {} of the tick's input: {}", start, error.what());
    }
}

}  // namespace puck::input
