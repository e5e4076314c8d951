#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace puck {

class Node;

namespace detail {

/// Holds while a counter keeps the value that it had. The counters last as long as the process.
struct Lease {
    const std::atomic<std::uint32_t>* counter = nullptr;
    std::uint32_t generation = 0;

    bool holds() const { return counter != nullptr && counter->load(std::memory_order_relaxed) == generation; }

    friend bool operator==(const Lease&, const Lease&) = default;
};

Lease lease_of(const Node& node);
[[noreturn]] void throw_dead_ref(bool was_set);

}  // namespace detail

/// A handle to a node, which tests false once the node has been removed. It owns nothing, is trivially copyable, and
/// is safe to keep after its scene or App has gone.
template <class T>
class Ref {
public:
    Ref() = default;
    Ref(std::nullptr_t) {}
    Ref(T& node) : node_{&node}, lease_{detail::lease_of(node)} {}
    /// For the engine, which knows a node's lease without a visit to it.
    Ref(T& node, detail::Lease lease) : node_{&node}, lease_{lease} {}

    template <class Derived>
        requires std::convertible_to<Derived*, T*>
    Ref(const Ref<Derived>& other) : node_{other.get()}, lease_{other.lease_} {}

    explicit operator bool() const { return lease_.holds(); }

    /// Throws Error if the node is gone.
    T* operator->() const {
        if (!lease_.holds()) detail::throw_dead_ref(lease_.counter != nullptr);
        return node_;
    }
    /// Throws Error if the node is gone.
    T& operator*() const { return *operator->(); }
    /// Null if the node is gone. Like a `Node&`, the pointer is good until the tick ends.
    T* get() const { return lease_.holds() ? node_ : nullptr; }

    /// The same node as a `U`; false if it is not one.
    template <class U>
    Ref<U> as() const {
        U* node = dynamic_cast<U*>(get());
        return node != nullptr ? Ref<U>{*node} : Ref<U>{};
    }

    /// True for handles to one node, also after it has gone.
    template <class U>
    bool operator==(const Ref<U>& other) const {
        return lease_ == other.lease_;
    }
    bool operator==(std::nullptr_t) const { return !lease_.holds(); }

private:
    template <class U>
    friend class Ref;

    T* node_ = nullptr;
    detail::Lease lease_;
};

}  // namespace puck
