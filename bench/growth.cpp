#include "growth.hpp"

#include "core/jobs.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <numeric>

namespace bench {
namespace {

constexpr int few_nodes = 1000;
constexpr int many_nodes = 16'000;
// Of the cost for one node. A square shows as up to 16, and the processor's caches alone as up to 3.
constexpr double most_growth = 4;

// The processor's time for one node, with the tick and the frame after the calls, to which work may be put off.
double microseconds_each(puck::App& app, const NodeKind& kind, const Call& call, int count) {
    const puck::Ref<puck::Scene> scene = app.start();
    std::vector<puck::Ref<puck::Node>> nodes(count);
    for (int index = 0; index < count; ++index) {
        const int row = index / 100;
        nodes[index] = kind.add(*scene, puck::Vec2{index % 100, row} * 50);
    }
    app.tick();
    app.render();
    // A search from either end of a list is quick for one order.
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    puck::Rng{1}.shuffle(order);

    const std::clock_t start = std::clock();
    for (const int index : order) {
        if (nodes[index] && nodes[index ^ 1]) call.make(*nodes[index], *nodes[index ^ 1]);
    }
    app.tick();
    app.render();
    return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / count;
}

}  // namespace

bool report_growth(const std::string& part) {
    setenv("GALLIUM_NOOP", "1", 1);
    puck::detail::set_thread_count(1);
    puck::App app{{.headless = true}};
    std::printf("growth: microseconds for each of %d and of %d nodes, where that is over %g times as much\n", few_nodes,
                many_nodes, most_growth);
    int measured = 0;
    int unstated = 0;
    for (const NodeKind& kind : node_kinds()) {
        for (const Call& call : kind.calls) {
            if ((kind.name + ": " + call.text).find(part) == std::string::npos) continue;
            ++measured;
            const double few = microseconds_each(app, kind, call, few_nodes);
            double many = microseconds_each(app, kind, call, many_nodes);
            if (many > most_growth * few) many = std::min(many, microseconds_each(app, kind, call, many_nodes));
            if (many <= most_growth * few) continue;
            unstated += kind.is_stated ? 0 : 1;
            std::printf("  %-6s %8.2f %8.2f  %s: %s\n", kind.is_stated ? "stated" : "GROWS", few, many,
                        kind.name.c_str(), call.text.c_str());
            std::fflush(stdout);
        }
    }
    std::printf("  %d of %d grow without their header saying so\n\n", unstated, measured);
    return unstated == 0;
}

}  // namespace bench
