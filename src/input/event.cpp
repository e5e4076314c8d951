#include "input/event.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "input/ranges.hpp"

namespace puck {

Pointer PointerList::operator[](std::size_t index) const {
    if (index >= size_) fail("PointerList: the index is {}, but {} pointers are down", index, size_);
    return items_[index];
}

}  // namespace puck

namespace puck::input {
namespace {

constexpr std::size_t max_event_bytes = std::size_t{16} << 20;
constexpr char32_t last_code_point = 0x10FFFF;

struct EventChecker {
    const char* call;

    void check_vector(Vec2 value, const char* what) const {
        if (!is_finite(value)) fail("{}: the {} is {}, but must be finite", call, what, value);
    }

    void check_size(std::size_t size) const {
        if (size > max_event_bytes) fail("{}: {} bytes are over the limit of {}", call, size, max_event_bytes);
    }

    void operator()(const PointerChange& change) const {
        if (change.phase < PointerPhase::down || change.phase > PointerPhase::cancel) fail("{}: unknown phase", call);
        if (change.pointer.id < 0) fail("{}: the pointer id is {}, but must be 0 or more", call, change.pointer.id);
        index_of(change.pointer.button, call);
        check_vector(change.pointer.position, "position");
    }

    void operator()(const KeyChange& change) const { (*this)(KeySymbol{change.event.key, change.event.symbol}); }

    void operator()(const KeySymbol& key) const {
        index_of(key.key, call);
        if (key.symbol > last_code_point) fail("{}: the key's symbol is not a Unicode character", call);
    }

    void operator()(const TextEvent& event) const { check_size(event.text.size()); }

    void operator()(const CompositionEvent& event) const {
        check_size(event.text.size());
        const auto size = static_cast<int>(event.text.size());
        if (event.cursor < 0 || event.selection < 0 || event.selection > size - event.cursor) {
            fail("{}: the selection is outside the composed text", call);
        }
    }

    void operator()(const WheelEvent& event) const {
        check_vector(event.amount, "amount");
        check_vector(event.position, "position");
    }

    void operator()(const PadButtonChange& change) const {
        pad_index(change.pad, call);
        index_of(change.button, call);
    }

    void operator()(const PadAxisChange& change) const {
        pad_index(change.pad, call);
        index_of(change.axis, call);
        const float lowest = is_trigger(change.axis) ? 0.0f : -1.0f;
        if (change.value >= lowest && change.value <= 1) return;
        fail("{}: {} is {}, but must be from {} to 1", call, name_of(change.axis), change.value, lowest);
    }

    void operator()(const PadConnection& change) const {
        pad_index(change.pad, call);
        check_size(change.name.size());
        require_known(change.family, call);
    }

    void operator()(const NodeEdit& edit) const {
        const auto check = [&]<class Value>(const Value& value) {
            if constexpr (std::same_as<Value, Vec2>) {
                check_vector(value, "value");
            } else if constexpr (std::same_as<Value, Color>) {
                check_vector({value.r + value.g, value.b + value.a}, "colour");
            } else if constexpr (std::floating_point<Value>) {
                if (!std::isfinite(value)) fail("{}: the value is {}, but must be finite", call, value);
            }
        };
        std::visit(check, edit.value);
    }

    void operator()(const TuningChange& change) const { check_size(change.text.size()); }
    void operator()(const AssetReload&) const {}
    void operator()(const FocusChange&) const {}
    void operator()(const LoadProgress&) const {}
    void operator()(const FullScreenChange&) const {}
    void operator()(const VsyncChange&) const {}
    void operator()(const MouseMotion& motion) const { check_vector(motion.movement, "movement"); }

    void operator()(const Stall& stall) const {
        if (std::isfinite(stall.lost_seconds) && stall.seconds_in_ticks >= 0 &&
            stall.seconds_in_ticks <= stall.lost_seconds)
            return;
        fail("{}: a stall of {} seconds, {} of them in ticks, cannot be", call, stall.lost_seconds,
             stall.seconds_in_ticks);
    }

    void operator()(const SafeInsets& insets) const {
        for (const Vec2 widths : {insets.left_and_bottom, insets.right_and_top}) {
            check_vector(widths, "covered width");
            if (widths.x < 0 || widths.y < 0) fail("{}: the covered widths {} must be zero or more", call, widths);
        }
    }

    void operator()(const ViewResize& resize) const {
        check_vector(resize.size, "view size");
        if (resize.size.x <= 0 || resize.size.y <= 0) fail("{}: the view size {} is empty", call, resize.size);
        require_view_size(resize.size, "the view's size");
    }

    void operator()(const Command& command) const {
        if (command.name.empty()) fail("{}: the command's name is empty", call);
        check_size(command.name.size() + command.payload.size());
    }
};

}  // namespace

void map_event(Event& event, const Transform& to_space) {
    if (auto* change = std::get_if<PointerChange>(&event)) {
        change->pointer.position = to_space.apply(change->pointer.position);
    } else if (auto* wheel = std::get_if<WheelEvent>(&event)) {
        wheel->position = to_space.apply(wheel->position);
    } else if (auto* motion = std::get_if<MouseMotion>(&event)) {
        motion->movement = to_space.apply_to_vector(motion->movement);
    }
}

void limit_distances(Event& event) {
    const auto limit = [](Vec2& value) { value = clamped(value, {{-1e9f, -1e9f}, {1e9f, 1e9f}}); };
    if (auto* change = std::get_if<PointerChange>(&event)) {
        limit(change->pointer.position);
    } else if (auto* wheel = std::get_if<WheelEvent>(&event)) {
        limit(wheel->position);
        limit(wheel->amount);
    } else if (auto* motion = std::get_if<MouseMotion>(&event)) {
        limit(motion->movement);
    } else if (auto* insets = std::get_if<SafeInsets>(&event)) {
        limit(insets->left_and_bottom);
        limit(insets->right_and_top);
    }
}

void require_view_size(Vec2 size, const char* what) {
    require_positive(size, what);
    if (!Rect{{0.001f, 0.001f}, {1e7f, 1e7f}}.contains(size)) refuse(what, size, "from 0.001 to 10,000,000 points");
}

void require_valid(const Event& event, const char* call) {
    std::visit(EventChecker{call}, event);
}

}  // namespace puck::input
