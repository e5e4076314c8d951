#pragma once

#include <puck/collision/category.hpp>
#include <puck/core/cell.hpp>
#include <puck/geometry/contact.hpp>
#include <puck/geometry/shape.hpp>
#include <puck/scene/ref.hpp>

#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

namespace puck {

/// How a collider that is given no shape takes one from its sprite. It follows the sprite's texture, size, anchor and
/// flips, and each texture is traced once for all the sprites of a scene. Without a texture, each is the box.
enum class ColliderFit : std::uint8_t {
    box,
    outline,  ///< Shape::outline: a polygon round the solid pixels.
    pixels,   ///< Shape::pixels: exactly the solid pixels.
};

/// A collider that detects contacts and pushes nothing.
struct HitboxOptions {
    /// In the node's own space. If not given, it comes from what the node draws, as `fit` says.
    Shape shape{};
    /// What this is: usually one Category.
    Mask category = Category{0};
    /// What this reports contacts with, besides the pairs that have a handler. Either side's wish is enough.
    Mask contacts_with{};
    /// Tests the whole way that it moved in a tick, so that it cannot jump over anything. Either side's is enough.
    bool precise = false;
    ColliderFit fit = ColliderFit::box;
    /// To move_and_slide and move_and_bounce it is a platform: solid from above only.
    bool one_way = false;
};

/// A view of a node's hitbox or body, from Node::collider(). Each call throws Error if the node has neither by then.
/// Contacts that still hold after a change do not begin again, but for a handler that only a new category matches.
class Collider {
public:
    /// In the node's own space; for a fitted collider, as it is now.
    Shape shape() const;
    /// The empty shape goes back to following the sprite.
    void set_shape(const Shape& shape) const;
    ColliderFit fit() const;
    /// Makes it follow the sprite, in place of any shape that it was given.
    void set_fit(ColliderFit fit) const;
    Mask category() const;
    void set_category(Mask category) const;
    Mask contacts_with() const;
    void set_contacts_with(Mask mask) const;
    bool is_precise() const;
    void set_precise(bool precise) const;
    bool is_one_way() const;
    void set_one_way(bool one_way) const;

private:
    friend class Node;

    explicit Collider(Ref<Node> node) : node_{node} {}

    Ref<Node> node_;
};

/// What a handler may take in place of a Contact, to learn which tiles of a layer were hit.
struct TileContact : Contact {
    /// Each cell that the node touches and that has a category of the handler's mask; for a precise collider's begin,
    /// those that it touches at the moment of impact. An end repeats the last ones. Empty between two other nodes.
    std::vector<GridCell> cells{};
};

/// A handle to a contact handler. Dropping it does not cancel, and it is safe to keep for ever.
class ContactHandler {
public:
    ContactHandler() = default;

    bool is_active() const;
    void cancel() const;

private:
    friend class Node;

    Ref<Node> node_;
    std::uint64_t serial_ = 0;
};

namespace detail {

enum class ContactMoment { begin, stay, end };

/// False if the two are not of the handler's classes.
using ContactCallback = std::function<bool(Node&, Node&, const TileContact&)>;
using ClassTest = bool (*)(Node&);

/// The pairs that a handler is for.
struct ContactSubject {
    Mask a = Mask::all();
    Mask b = Mask::all();
    /// Null for a node's own handler.
    ClassTest a_class = nullptr;
    ClassTest b_class = nullptr;
    /// The pairs are found by their classes, and not by their masks.
    bool is_by_class = false;
    /// The first of the pair is the node that the handler belongs to, whatever `a` says.
    bool is_own = false;
};

template <class T>
T* node_cast(Node* node) {
    if constexpr (std::is_same_v<T, Node>) {
        return node;
    } else {
        return dynamic_cast<T*>(node);
    }
}

template <class T>
bool is_of_class(Node& node) {
    return node_cast<T>(&node) != nullptr;
}

template <class A, class B>
constexpr ContactSubject subject_of_masks(Mask a, Mask b) {
    return {a, b, is_of_class<A>, is_of_class<B>};
}

template <class A, class B>
inline constexpr ContactSubject subject_of_classes{
    .a_class = is_of_class<A>, .b_class = is_of_class<B>, .is_by_class = true};

/// Passes the contact on if the handler takes it.
template <class Handler, class... Nodes>
void call_with_contact(Handler& handler, const TileContact& contact, Nodes&... nodes) {
    if constexpr (std::is_invocable_v<Handler&, Nodes&..., const TileContact&>) {
        handler(nodes..., contact);
    } else {
        handler(nodes...);
    }
}

/// Adapts a handler that takes an `A&` and a `B&`.
template <class A, class B, class Handler>
ContactCallback contact_callback(Handler handler) {
    return [handler = std::move(handler)](Node& first, Node& second, const TileContact& contact) mutable {
        A* a = node_cast<A>(&first);
        B* b = node_cast<B>(&second);
        if (a == nullptr || b == nullptr) return false;
        call_with_contact(handler, contact, *a, *b);
        return true;
    };
}

/// Adapts a handler that takes only the other node.
template <class Other, class Handler>
ContactCallback own_contact_callback(Handler handler) {
    return [handler = std::move(handler)](Node& /*self*/, Node& second, const TileContact& contact) mutable {
        Other* other = node_cast<Other>(&second);
        if (other != nullptr) call_with_contact(handler, contact, *other);
        return other != nullptr;
    };
}

}  // namespace detail
}  // namespace puck
