// Finding nodes by path and by tag.

#include <puck/scene/node.hpp>

#include "tree/name_pattern.hpp"
#include "tree/stage.hpp"

#include <algorithm>

namespace puck {
namespace detail {
namespace {

// Takes one step, and the slash after it, off the front of a path.
std::string_view take_step(std::string_view& path) {
    std::size_t size = 0;
    while (size < path.size() && path[size] != '/') {
        size += path[size] == '\\' ? 2 : 1;
    }
    const std::string_view step = path.substr(0, size);
    path.remove_prefix(std::min(size + 1, path.size()));
    return step;
}

// The children of `top` that fit, or with `is_deep` its descendants; with `suffices`, only the first that passes it.
template <class Fits>
std::vector<Node*> search_below(const Stage& stage, Slot top, bool is_deep, ClassTest suffices, const Fits& fits) {
    const NodeTable& nodes = stage.nodes;
    std::vector<Node*> found;
    for (Slot slot = nodes.record[top].first_child; slot != no_slot;
         slot = is_deep ? nodes.next_within(slot, top) : nodes.record[slot].next_sibling) {
        if (!fits(slot) || stage.is_unused(slot)) continue;
        if (suffices == nullptr) {
            found.push_back(&stage.node(slot));
        } else if (suffices(stage.node(slot))) {
            return {&stage.node(slot)};
        }
    }
    return found;
}

// The nodes that one step leads to. The empty step, between two slashes, is a node with all its descendants.
std::vector<Slot> follow_step(const NodeTable& nodes, const std::vector<Slot>& starts, std::string_view step) {
    std::vector<Slot> reached;
    for (const Slot start : starts) {
        if (step.empty()) {
            nodes.for_subtree(start, [&](Slot slot) { reached.push_back(slot); });
        } else if (step == ".") {
            reached.push_back(start);
        } else if (step == "..") {
            if (start != root_slot) reached.push_back(nodes.parent_of(start));
        } else {
            nodes.for_children(start, [&](Slot child) {
                if (name_matches(step, nodes.record[child].name())) reached.push_back(child);
            });
        }
    }
    std::sort(reached.begin(), reached.end());  // Deterministic: only repeats tie.
    reached.erase(std::unique(reached.begin(), reached.end()), reached.end());
    return reached;
}

}  // namespace
}  // namespace detail

std::vector<Node*> Node::matching(std::string_view path, detail::ClassTest suffices) const {
    for (std::string_view rest = path; rest.find('[') != std::string_view::npos;) {
        detail::check_name_pattern(detail::take_step(rest));
    }
    if (is_removed() || path.empty()) return {};
    const detail::NodeTable& nodes = stage_->nodes;
    std::vector<detail::Slot> slots{path.starts_with('/') ? detail::root_slot : slot_};
    const bool stays_below = !path.starts_with('/') && path.find("..") == std::string_view::npos;
    if (path.starts_with('/')) path.remove_prefix(1);
    while (!path.empty()) {
        // A last name below one node, which is how most paths end, is met in tree order.
        const bool is_deep = path.starts_with('/');
        std::string_view rest = path.substr(is_deep ? 1 : 0);
        const std::string_view name = detail::take_step(rest);
        if (slots.size() == 1 && rest.empty() && !name.empty() && name != "." && name != "..") {
            return detail::search_below(*stage_, slots.front(), is_deep, suffices, [&](detail::Slot slot) {
                return detail::name_matches(name, nodes.record[slot].name());
            });
        }
        slots = detail::follow_step(nodes, slots, detail::take_step(path));
    }

    std::erase_if(slots, [this](detail::Slot slot) { return stage_->is_unused(slot); });
    if (slots.empty()) return {};
    if (slots.size() == 1) return {&stage_->node(slots.front())};
    std::vector<Node*> in_tree_order;
    nodes.for_subtree(stays_below ? slot_ : detail::root_slot, [&](detail::Slot slot) {
        if (std::binary_search(slots.begin(), slots.end(), slot)) in_tree_order.push_back(&stage_->node(slot));
    });
    return in_tree_order;
}

std::vector<Node*> Node::tagged(int tag, detail::ClassTest suffices) const {
    return detail::search_below(*stage_, slot_, true, suffices,
                                [&](detail::Slot slot) { return stage_->nodes.record[slot].tag == tag; });
}

}  // namespace puck
