#include "support/game.hpp"
#include "support/golden.hpp"
#include "support/paths.hpp"
#include "support/scratch_folder.hpp"

#include <puck/particles/emitter.hpp>

namespace puck::testing {
namespace {

std::string pex_with(const std::string& elements) {
    return R"(<particleEmitterConfig><particleLifeSpan value="1"/><startParticleSize value="8"/>)" + elements +
           "</particleEmitterConfig>";
}

}  // namespace

TEST(EmitterFiles, EachKindIsDrawn) {
    TestGame game{{.size = {600, 240}, .assets = in_source("tests/data/emitter")}};
    game.scene->set_background(colors::black);
    float x = 100;
    for (const char* name : {"fountain.pex", "ring", "sparks"}) {
        const Ref<Emitter> emitter = game.scene->add<Emitter>(name);
        emitter->set_position({x, 120});
        emitter->advance(500ms);
        EXPECT_GT(emitter->particle_count(), 0) << name;
        x += 200;
    }
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "particles_files"));
}

TEST(EmitterFiles, OfSpriteKitDrawTheOldestOnTop) {
    TestGame game{{.size = {20, 20}, .assets = in_source("tests/data/sks")}};
    game.scene->add<Emitter>("reddening")->set_position({10, 10});
    game.ticks(57);
    EXPECT_GT(pixel_at(game.app.screenshot(), {10, 10}).r, 200);
}

TEST(EmitterFiles, GiveTheirNumbersAsOptions) {
    ScratchFolder folder;
    folder.write("jet.pex", pex_with(R"(<maxParticles value="50"/><duration value="2"/><speed value="70"/>
        <speedVariance value="5"/><angle value="90"/><gravity x="0" y="10"/><finishParticleSize value="2"/>
        <blendFuncSource value="770"/><blendFuncDestination value="1"/>)"));
    TestGame game{{.assets = folder.path()}};
    const EmitterOptions options = load_emitter(game.app.assets(), "jet");
    EXPECT_EQ(options.rate, 50);
    EXPECT_EQ(options.duration, 2s);
    EXPECT_EQ(options.speed, (Varied<float>{70, 5}));
    EXPECT_NEAR(options.direction.mean.degrees(), -90, 1e-3);
    EXPECT_EQ(options.acceleration, (Vec2{0, -10}));
    EXPECT_EQ(options.scale.end.value_or(0).mean * options.size.x, 2);
    EXPECT_EQ(options.blend_mode, BlendMode::add);
}

TEST(EmitterFiles, ADamagedTextureGivesOneWarningAndADot) {
    ScratchFolder folder;
    folder.write("sun.pex", pex_with(R"(<maxParticles value="5"/><texture name="sun.png" data="AAAA"/>)"));
    TestGame game{{.assets = folder.path()}};
    const LogCapture log;
    game.scene->add<Emitter>("sun");
    EXPECT_EQ(game.scene->add<Emitter>("sun")->options().shape, ParticleShape::soft);
    EXPECT_THAT(log.lines(), ::testing::ElementsAre(::testing::HasSubstr("sun.pex")));
}

TEST(EmitterFiles, ARunningEmitterFollowsItsFile) {
    ScratchFolder folder;
    folder.write("jet.pex", pex_with(R"(<maxParticles value="5"/>)"));
    TestGame game{{.assets = folder.path()}};
    const Ref<Emitter> emitter = game.scene->add<Emitter>("jet");
    const std::string fuller = pex_with(R"(<maxParticles value="500"/>)");
    const LogCapture log;
    folder.write("jet.pex", fuller.substr(0, fuller.size() - 9));
    EXPECT_EQ(game.app.reload_changed(), 0);
    game.app.advance(2s);
    EXPECT_NEAR(emitter->particle_count(), 5, 1);

    folder.write("jet.pex", fuller);
    EXPECT_EQ(game.app.reload_changed(), 1);
    game.app.advance(2s);
    EXPECT_NEAR(emitter->particle_count(), 500, 10);
}

}  // namespace puck::testing
