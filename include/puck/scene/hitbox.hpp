#pragma once

#include <puck/collision/category.hpp>
#include <puck/geometry/contact.hpp>
#include <puck/geometry/shape.hpp>
#include <puck/scene/ref.hpp>

#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>

namespace puck {

/// A collider that detects contacts and pushes nothing.
struct Hitbox {
    /// In the node's own space. If not given, it is the node's own box, and follows a sprite's size and anchor.
    Shape shape{};
    /// What this is: usually one Category.
    Mask category = Category{0};
    /// What this reports contacts with, besides the pairs that have a handler. Either side's wish is enough.
    Mask contacts_with{};
    /// Tests the whole way that it moved in a tick, so that it cannot jump over anything. Either side's is enough.
    bool precise = false;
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

using ContactCallback = std::function<void(Node&, Node&, const Contact&)>;

template <class T>
T* node_cast(Node* node) {
    if constexpr (std::is_same_v<T, Node>) {
        return node;
    } else {
        return dynamic_cast<T*>(node);
    }
}

/// Adapts a handler that takes an `A&`, a `B&` and perhaps a Contact. Nodes of other classes are passed over.
template <class A, class B, class Handler>
ContactCallback contact_callback(Handler handler) {
    return [handler = std::move(handler)](Node& first, Node& second, const Contact& contact) mutable {
        A* a = node_cast<A>(&first);
        B* b = node_cast<B>(&second);
        if (a == nullptr || b == nullptr) return;
        if constexpr (std::is_invocable_v<Handler&, A&, B&, const Contact&>) {
            handler(*a, *b, contact);
        } else {
            handler(*a, *b);
        }
    };
}

}  // namespace detail
}  // namespace puck
