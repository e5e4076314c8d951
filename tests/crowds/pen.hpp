#pragma once

// A map in letters with agents on it.

#include "support/tile_yard.hpp"

#include <puck/crowds/agent.hpp>

#include <algorithm>

namespace puck::testing {

/// Its cells are 16 points a side, and its agents are stopped by the ground.
struct Pen : TileYard {
    explicit Pen(const std::vector<std::string>& rows = {"."}) : TileYard{rows} {}

    Ref<Node> agent(Vec2 position, AgentOptions options, Node* parent = nullptr) {
        const Ref<Node> node = (parent != nullptr ? *parent : *scene).add();
        node->set_position(position);
        options.solid = tile_kinds::ground;
        set_agent(*node, options);
        agents.push_back(node);
        return node;
    }

    void fill(Rect area, int count, const AgentOptions& options) {
        for (int added = 0; added < count; ++added) {
            agent(scene->rng().point_in(area), options);
        }
    }

    std::vector<Vec2> positions() const {
        std::vector<Vec2> all;
        all.reserve(agents.size());
        for (const Ref<Node>& node : agents) {
            all.push_back(node->position());
        }
        return all;
    }

    float least_distance() const {
        const std::vector<Vec2> all = positions();
        float least = 1e9f;
        for (std::size_t first = 0; first < all.size(); ++first) {
            for (std::size_t second = 0; second < first; ++second) {
                least = std::min(least, distance(all[first], all[second]));
            }
        }
        return least;
    }

    std::vector<Ref<Node>> agents;
};

}  // namespace puck::testing
