#include "descriptor_support.hpp"
#include "formats/emitter/emitter.hpp"

namespace puck::testing {
namespace {

namespace emitter = formats::emitter;

emitter::Emitter sample_emitter(const std::string& name) {
    return emitter::read_emitter(descriptor_path("emitter/" + name));
}

::testing::AssertionResult varies(emitter::Varied<float> actual, float mean, float spread) {
    return is_near({actual.mean, actual.spread}, {mean, spread});
}

TEST(EmitterFile, CocosAndStarlingAgreeOnceYIsUp) {
    for (const char* file : {"fountain.plist", "fountain.pex"}) {
        SCOPED_TRACE(file);
        const emitter::Emitter fountain = sample_emitter(file);
        EXPECT_EQ(fountain.birth_rate, 50);
        EXPECT_EQ(fountain.max_alive, 100);
        EXPECT_FALSE(fountain.duration || fountain.orbit);
        EXPECT_TRUE(varies(fountain.lifetime, 2, 0.5));
        EXPECT_TRUE(varies(fountain.angle, (90_deg).radians(), (10_deg).radians()));
        EXPECT_TRUE(varies(fountain.speed, 30, 5));
        EXPECT_TRUE(varies(fountain.radial_acceleration, 1, 2));
        EXPECT_TRUE(varies(fountain.tangential_acceleration, 3, 4));
        EXPECT_TRUE(varies(fountain.scale.start, 16, 4));
        EXPECT_TRUE(varies(*fountain.scale.end, 8, 1));
        EXPECT_TRUE(varies(*fountain.rotation.end, (-90_deg).radians(), 0));
        EXPECT_EQ(fountain.acceleration, (Vec2{6, -20}));
        EXPECT_EQ(fountain.position.mean, Vec2{});
        EXPECT_EQ(fountain.position.spread, (Vec2{7, 9}));
        EXPECT_EQ(fountain.color.start.mean, (Color{1, 0.5, 0.25}));
        EXPECT_EQ(fountain.color.end->spread, (Color{0, 0, 0, 0.5}));
        EXPECT_EQ(fountain.blend, emitter::Blend::add);
        EXPECT_EQ(fountain.texture.embedded, descriptor_bytes("emitter/dot.png"));
        EXPECT_FALSE(fountain.texture.problem);
    }
}

TEST(EmitterFile, RadiusModeWithNoLifespanOrTexture) {
    const emitter::Emitter ring = sample_emitter("ring.plist");
    EXPECT_NEAR(ring.birth_rate, 600, 0.01);
    EXPECT_EQ(ring.duration, 1.5f);
    EXPECT_TRUE(varies(ring.angle, (180_deg).radians(), 0));
    EXPECT_TRUE(varies(ring.orbit->radius.start, 60, 5));
    EXPECT_TRUE(varies(*ring.orbit->radius.end, 10, 0));
    EXPECT_TRUE(varies(ring.orbit->angular_speed, (180_deg).radians(), 0));
    EXPECT_FALSE(ring.scale.end);
    EXPECT_FALSE(ring.texture.is_usable() || ring.texture.problem);
}

TEST(EmitterFile, SpriteKitRangesAreHalved) {
    for (const char* file : {"sparks.sks", "sparks_xml.sks"}) {
        SCOPED_TRACE(file);
        const emitter::Emitter sparks = sample_emitter(file);
        EXPECT_EQ(sparks.total, 30);
        EXPECT_TRUE(varies(sparks.lifetime, 2, 0.5));
        EXPECT_TRUE(varies(sparks.angle, 1.5, 0.25));
        EXPECT_TRUE(varies(sparks.scale.start, 0.5, 0.25));
        EXPECT_EQ(sparks.position.mean, (Vec2{1, 2}));
        EXPECT_EQ(sparks.position.spread, (Vec2{25, 10}));
        EXPECT_EQ(sparks.size, (Vec2{8, 6}));
        EXPECT_EQ(sparks.color.start.spread, (Color{0, 0.25, 0, 0}));
        EXPECT_EQ(sparks.alpha.speed, -0.5f);
        EXPECT_EQ(sparks.field_mask, 0xFFFFFFFFU);
        EXPECT_EQ(sparks.texture.path, descriptor_path("emitter/dot.png"));

        EXPECT_TRUE(sparks.scale.keyframes.frames.empty());
        EXPECT_EQ(sparks.alpha.keyframes.frames.at(0).value, 1);
        EXPECT_EQ(sparks.alpha.keyframes.interpolation, emitter::Interpolation::step);
        EXPECT_TRUE(sparks.alpha.keyframes.loops);
        EXPECT_EQ(sparks.color.keyframes.frames.at(0).value, colors::orange);
        EXPECT_EQ(sparks.color.keyframes.frames.at(1).value, (Color{0.25, 0.25, 0.25, 0.5}));
        EXPECT_EQ(sparks.color.keyframes.frames.at(2).value, colors::blue.with_alpha(0.5));
    }
}

TEST(EmitterFile, DamagedTextureLeavesTheRestReadable) {
    const ScratchFolder folder;
    const std::string path = folder.write("a.pex", edited(descriptor_bytes("emitter/fountain.pex"), "H4sI", "H4sJ"));
    const emitter::Emitter damaged = emitter::read_emitter(path);
    EXPECT_EQ(damaged.max_alive, 100);
    EXPECT_FALSE(damaged.texture.is_usable());
    EXPECT_TRUE(
        throws([&] { throw FileError{*damaged.texture.problem}; }, "line 3: the embedded image cannot be read"));

    const std::string named = folder.write("gone.png", "");
    EXPECT_EQ(emitter::read_emitter(path).texture.path, named);
}

TEST(EmitterFile, BrokenOneGivesPlaceAndCause) {
    expect_refusals("emitter", [](const std::string& path) { emitter::read_emitter(path); },
                    {
                        {"fountain.pex", "\"100.0\"", "\"2000000000\"", "line 4: \"maxParticles\" is \"2000000000\""},
                        {"fountain.pex", "speed value=\"30\"", "speed value=\"NaN\"", "must be a number"},
                        {"fountain.pex", "<gravity x", "<gravity z", "\"x\" is missing"},
                        {"fountain.plist", "<key>particleLifespan<", "<key>life<", "\"particleLifespan\" is missing"},
                        {"sparks_xml.sks", "<integer>1</integer>", "<integer>9999</integer>", "\"CF$UID\" is \"9999\""},
                        {"sparks_xml.sks", "<real>50.0", "<real>-50.0", "zero or more"},
                    });
}

}  // namespace
}  // namespace puck::testing
