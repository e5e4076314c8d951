#pragma once

// The values that go into a World and come out of it.

#include <puck/collision/category.hpp>
#include <puck/geometry/contact.hpp>
#include <puck/geometry/shape.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core/bit_set.hpp"

namespace puck::collision {

/// A slot in a World. It is reused after remove(), so forget it then.
enum class ColliderId : std::uint32_t { first = 0, none = 0xFFFFFFFF };

/// Colliders meet only those of their own space.
enum class Space : std::uint8_t { world, hud };

struct ColliderOptions {
    Shape shape{};
    Transform transform{};
    Mask category{};
    Mask contacts_with{};
    bool precise = false;
    bool enabled = true;
    Space space = Space::world;
    /// Handed back in events and query results.
    std::uint32_t user = 0;
    /// The owner's place in creation order, which orders events and query results.
    std::uint64_t order = 0;
};

/// The reasons for a collider's contacts that do not come from its filter.
struct Traits {
    /// A second set of categories, which only watch_classes() looks at. They count if it has a true category too.
    Mask classes{};
    /// The categories with which this one collider has begins and ends, and those with which it has stays too.
    Mask listens_to{};
    Mask stays_with{};

    friend bool operator==(const Traits&, const Traits&) = default;
};

/// What a watch asks for.
enum class Watch { begin_and_end, stay_too };

enum class Phase : std::uint8_t { begin, stay, end };

/// One of the two colliders of an event.
struct Side {
    ColliderId id = ColliderId::none;
    std::uint32_t user = 0;
    /// For an end, as the last begin or stay gave it, so that it reaches the handlers that heard of the contact.
    Mask category{};
};

struct Event {
    Phase phase = Phase::begin;
    /// `a` is the earlier in creation order, unless `b` is a proxy.
    Side a{};
    Side b{};
    /// The normal points from `a` to `b`. An end repeats the last contact that was reported, with no depth.
    Contact contact{};
    /// Names the pair until the next step.
    std::uint32_t pair = 0;
    /// The categories of `a` and `b` until now, if either has changed. There is a stay for that, wanted or not.
    std::optional<std::array<Mask, 2>> former{};
    bool is_with_proxy = false;
};

/// Which colliders a query sees: those of its space that are switched on and have a category in `mask`.
struct Filter {
    Mask mask = Mask::all();
    std::span<const ColliderId> ignored{};
    Space space = Space::world;
};

/// A collider that a cast or a search for the nearest has found.
struct QueryHit {
    ColliderId id = ColliderId::none;
    std::uint32_t user = 0;
    /// On the collider's surface, and the direction out of it.
    Vec2 point{};
    Vec2 normal{};
    /// From the start, in points, and as a part of the whole way (zero for nearest()).
    float distance = 0;
    float fraction = 0;
};

constexpr std::uint32_t index_of(ColliderId id) {
    return static_cast<std::uint32_t>(id);
}

using IdSet = BitSet<ColliderId>;

}  // namespace puck::collision
