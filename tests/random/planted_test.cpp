// Faults that are planted in the API, to show that each kind is found and shrunk.

#include "core/compiler.hpp"
#include "random/bind.hpp"
#include "random/search.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace puck::random {
namespace {

using ::testing::HasSubstr;

constexpr int armed = 4242;

/// Runs programs that can tag a node, and can call `planted`, which misbehaves for a node with that tag.
Finding finding_with(const Call& planted, CallKind kind = CallKind::change) {
    Api api{Api::Subjects::basic};
    api.subject("planted", 100);
    api.changes({bound("arm", [](Node& node) { node.set_tag(armed); })});
    if (kind == CallKind::change) api.changes({planted});
    if (kind == CallKind::property) api.properties({planted});
    if (kind == CallKind::picture) api.pictures({planted});
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const std::vector<Finding> findings = search(api, {.first_seed = seed, .count = 1, .time_limit = 0.2s});
        if (!findings.empty()) return findings.front();
    }
    return {};
}

TEST(PlantedFaults, AForeignExceptionIsFoundAndShrunk) {
    const Finding finding = finding_with(bound("fire", [](Node& node) {
        if (node.tag() == armed) throw std::out_of_range{"planted"};
    }));
    EXPECT_THAT(finding.cause, HasSubstr("fire threw"));
    EXPECT_EQ(count_steps(finding.steps), 3) << finding.calls;
    EXPECT_THAT(finding.calls, ::testing::ContainsRegex("App::start.*arm\\(node#0\\).*fire\\(node#0"));
}

TEST(PlantedFaults, AStateThatIsNotFiniteIsFound) {
    const auto read = [](Node& node) { return node.tag() == armed ? std::numeric_limits<float>::infinity() : 0; };
    const Finding finding = finding_with(bound("read", read), CallKind::property);
    EXPECT_EQ(finding.cause, "read is not finite");
    EXPECT_EQ(count_steps(finding.steps), 2) << finding.calls;
}

TEST(PlantedFaults, ALookThatChangesTheGameIsFound) {
    const auto look = [](Node& node) {
        if (node.tag() == armed) node.rng().bits();
    };
    const Finding finding = finding_with(bound("look", look), CallKind::picture);
    EXPECT_THAT(finding.cause, HasSubstr("the two runs differ"));
    EXPECT_LE(count_steps(finding.steps), 4) << finding.calls;
}

TEST(PlantedFaults, ACrashIsFound) {
    const Finding finding = finding_with(bound("crash", [](Node& node) {
        if (node.tag() == armed) std::raise(SIGKILL);
    }));
    EXPECT_THAT(finding.cause, HasSubstr("a crash"));
    EXPECT_EQ(count_steps(finding.steps), 3) << finding.calls;
}

TEST(PlantedFaults, ALeakIsFound) {
    if (!is_leak_checked()) GTEST_SKIP() << "it needs LeakSanitizer";
    const Finding finding = finding_with(bound("leak", [](Node& node) {
        // Several, as a stale pointer on the stack may hide the last.
        static std::string* volatile latest = nullptr;
        for (int count = 0; count < 8 && node.tag() == armed; ++count) {
            latest = new std::string(100, 'x');
        }
        return latest != nullptr && node.tag() == armed;
    }));
    EXPECT_THAT(finding.cause, HasSubstr("a leak"));
}

TEST(PlantedFaults, AHangIsFound) {
    const Finding finding = finding_with(bound("spin", [](Node& node) {
        // It leaves out the stack, which takes a sanitizer long to write.
        if (node.tag() == armed) std::signal(SIGABRT, SIG_DFL);
        while (node.tag() == armed) {
        }
    }));
    EXPECT_EQ(finding.cause, "a hang");
    EXPECT_EQ(count_steps(finding.steps), 3) << finding.calls;
}

}  // namespace
}  // namespace puck::random
