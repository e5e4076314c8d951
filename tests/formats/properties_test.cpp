#include <puck/formats/properties.hpp>

#include "support/expect.hpp"

namespace puck::testing {
namespace {

TEST(CustomProperties, ConvertWhereNothingIsLost) {
    Properties properties;
    properties.set_text("lives", "3");
    properties.set_number("speed", 1.5);
    properties.set_color("tint", colors::blue);
    properties.set_flag("solid", true);
    EXPECT_EQ(properties.names(), (std::vector<std::string>{"lives", "solid", "speed", "tint"}));
    EXPECT_EQ(properties.integer("lives"), 3);
    EXPECT_EQ(properties.text("speed"), "1.5");
    EXPECT_EQ(properties.color("tint"), colors::blue);
    EXPECT_TRUE(properties.flag("solid", false));
    EXPECT_EQ(properties.integer("ammo", 7), 7);
    EXPECT_TRUE(throws([&] { properties.integer("speed", 0); }, "\"speed\" is \"1.5\", not a whole number"));
    EXPECT_TRUE(throws([&] { properties.group("lives"); }, "not a group"));
    EXPECT_TRUE(throws([&] { properties.flag("soild"); }, "no property \"soild\" (there are: lives, solid"));
}

TEST(CustomProperties, MergeGroupsAndLeaveCopiesAlone) {
    Properties members;
    members.set_integer("health", 1);
    members.set_integer("armor", 2);
    Properties base;
    base.set_group("enemy", members);
    members.remove("armor");
    members.set_integer("health", 5);
    Properties overrides;
    overrides.set_group("enemy", members);

    Properties merged = base;
    EXPECT_TRUE(merged == base);
    merged.merge(overrides);
    EXPECT_EQ(merged.group("enemy").integer("health"), 5);
    EXPECT_EQ(merged.group("enemy").integer("armor"), 2);
    EXPECT_EQ(base.group("enemy").integer("health"), 1);
    EXPECT_FALSE(merged == base);
}

}  // namespace
}  // namespace puck::testing
