#pragma once

// Compares pictures with the ones kept in tests/golden. The test program must link to puck_formats.

#include "support/expect.hpp"
#include "support/paths.hpp"

#include <puck/formats/image.hpp>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace puck::testing {

/// The largest difference in any channel.
inline int difference(Pixel a, Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

/// For `EXPECT_TRUE(is_near_pixel(image.pixel(3, 4), {255, 0, 0, 255}))`.
inline ::testing::AssertionResult is_near_pixel(Pixel actual, Pixel expected, int levels = 2) {
    if (difference(actual, expected) <= levels) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << ::testing::PrintToString(actual) << " is not within " << levels << " of "
                                         << ::testing::PrintToString(expected);
}

struct GoldenTolerance {
    /// Pixels within this many levels on every channel are the same.
    int levels = 3;
    /// The share of pixels that may differ, since drivers disagree about those on a slanted edge.
    double share = 0.001;
};

/// Compares with the PNG at `golden_path`. On failure, writes `<failure_stem>.actual.png` and, if the sizes agree,
/// `<failure_stem>.difference.png`, which is red where they differ.
inline ::testing::AssertionResult matches_picture(const Image& actual, const std::string& golden_path,
                                                  const std::string& failure_stem, GoldenTolerance tolerance = {}) {
    const auto failure = [&] {
        std::filesystem::create_directories(std::filesystem::path{failure_stem}.parent_path());
        actual.save_png(failure_stem + ".actual.png");
        return ::testing::AssertionFailure() << "see " << failure_stem << ".actual.png, and run with "
                                             << "PUCK_UPDATE_GOLDEN=1 if it is right. " << golden_path;
    };
    if (!std::filesystem::exists(golden_path)) return failure() << " is missing";
    const Image golden = Image::from_file(golden_path);
    if (golden.width() != actual.width() || golden.height() != actual.height()) {
        return failure() << " is " << golden.width() << " x " << golden.height();
    }

    Image marks{actual.width(), actual.height(), {0, 0, 0, 255}};
    const std::span<const Pixel> ours = actual.pixels();
    const std::span<const Pixel> theirs = golden.pixels();
    int wrong = 0;
    for (std::size_t index = 0; index < ours.size(); ++index) {
        if (ours[index] == theirs[index] || difference(ours[index], theirs[index]) <= tolerance.levels) continue;
        marks.pixels()[index].r = 255;
        ++wrong;
    }
    if (wrong <= tolerance.share * static_cast<double>(ours.size())) return ::testing::AssertionSuccess();
    ::testing::AssertionResult result = failure() << " differs in " << wrong << " pixels";
    marks.save_png(failure_stem + ".difference.png");
    return result;
}

/// For `EXPECT_TRUE(matches_golden(app.screenshot(), "anchors"))`: compares with tests/golden/anchors.png. Pictures of
/// a failure go to golden_failures/ in the build folder. PUCK_UPDATE_GOLDEN=1 writes the golden picture first.
inline ::testing::AssertionResult matches_golden(const Image& actual, const std::string& name,
                                                 GoldenTolerance tolerance = {}) {
    const std::string path = in_source("tests/golden/" + name + ".png");
    const char* update = std::getenv("PUCK_UPDATE_GOLDEN");
    if (update != nullptr && std::string_view{update} == "1") {
        std::filesystem::create_directories(std::filesystem::path{path}.parent_path());
        actual.save_png(path);
    }
    return matches_picture(actual, path, in_build("golden_failures/" + name), tolerance);
}

}  // namespace puck::testing
