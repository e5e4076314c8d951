#pragma once

// Finds the calls whose cost for one node grows with the number of nodes.

#include <puck/puck.hpp>

#include <functional>
#include <string>
#include <vector>

namespace bench {

/// Something that a game may do with each of its nodes. `other` is the node that was made beside it.
struct Call {
    std::string text;
    std::function<void(puck::Node& node, puck::Node& other)> make;
};

struct NodeKind {
    std::string name;
    /// Adds one to the scene.
    std::function<puck::Ref<puck::Node>(puck::Scene& scene, puck::Vec2 place)> add;
    std::vector<Call> calls;
    /// The headers say that these calls cost a step for each node, or the like.
    bool is_stated = false;
};

std::vector<NodeKind> node_kinds();

/// Prints the calls that grow, of those whose kind or text contains `part`. False if one does that is not stated to.
bool report_growth(const std::string& part);

}  // namespace bench
