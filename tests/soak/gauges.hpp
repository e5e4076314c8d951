#pragma once

// What a long run could use up, and whether it does.

#include <puck/app/app.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace puck::testing {

enum class Gauge { cpp_heap, whole_heap, threads, descriptors, voices, texture_pages, render_targets };

class Readings {
public:
    static constexpr std::size_t count = 7;

    static Readings of_process();
    /// With the App's own gauges. Those of the graphics card are read only if it `draws`. The glyph cache is
    /// left out of the C++ heap: it has a budget, and fills slowly while text changes size.
    static Readings of_app(App& app, bool draws);

    std::int64_t& operator[](Gauge gauge) { return values_.at(static_cast<std::size_t>(gauge)); }
    std::int64_t operator[](Gauge gauge) const { return values_.at(static_cast<std::size_t>(gauge)); }

private:
    std::array<std::int64_t, count> values_{};
};

/// Readings rise and fall with what is on the screen, but a leak lifts the lowest of them too. So this takes the first
/// third of a series as warm-up, and compares the lowest readings of the other two. Adding one allocates nothing.
class Trend {
public:
    /// `progress` runs from 0 to 1.
    void add(double progress, const Readings& readings);

    std::int64_t floor(Gauge gauge) const { return floors_[2][gauge]; }
    std::int64_t growth(Gauge gauge) const { return floors_[2][gauge] - floors_[1][gauge]; }
    /// A line for each gauge that grew by more than is allowed.
    std::vector<std::string> leaks() const;

private:
    std::array<Readings, 3> floors_{};
    std::array<bool, 3> has_floor_{};
};

}  // namespace puck::testing
