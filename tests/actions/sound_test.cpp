#include "acting.hpp"
#include "support/scratch_folder.hpp"
#include "support/sounds.hpp"

#include <puck/actions/sound.hpp>
#include <puck/scene/director.hpp>

namespace puck::testing {
namespace {

/// Has a sound of one second, "beep".
struct SoundGame {
    ScratchFolder folder;
    std::string beep = folder.write("beep.wav", wav_file(std::vector<float>(8000, 0.5f), 1, 8000));
    TestGame game{{.assets = folder.path()}};
    Ref<Node> node = game.scene->add();
};

}  // namespace

TEST(SoundActions, ASequenceWaitsForTheSoundAtItsPitch) {
    SoundGame test;
    test.node->run(act::sequence(act::play_sound_and_wait("beep", {.pitch = 2}), act::remove()));
    const Ref<Node> waiter = test.game.scene->add();
    waiter->run(act::sequence(act::wait_for(test.game.scene->play_sound("beep")), act::remove()));
    test.game.ticks(29);
    EXPECT_TRUE(test.node);
    test.game.ticks(3);
    EXPECT_FALSE(test.node);
    EXPECT_TRUE(waiter);
    test.game.ticks(30);
    EXPECT_FALSE(waiter);
}

TEST(SoundActions, StoppingTheWaitStopsTheSoundButAPlainOneOutlivesItsNode) {
    SoundGame test;
    test.node->run(act::play_sound_and_wait("beep"));
    test.game.ticks(5);
    EXPECT_EQ(test.game.app.audio().voice_count(), 1);
    test.node->stop_all_actions();
    EXPECT_EQ(test.game.app.audio().voice_count(), 0);
    test.node->run(act::sequence(act::play_sound("beep"), act::remove()));
    test.game.ticks(5);
    EXPECT_EQ(test.game.app.audio().voice_count(), 1);
}

TEST(SoundActions, ASoundsLimitOfVoicesHoldsInAHitStop) {
    SoundGame test;
    test.game.app.director().set_time_scale(0);
    std::vector<Voice> hits(10);
    for (Voice& hit : hits) {
        hit = test.node->play_sound("beep", {.max_voices = 4});
    }
    test.game.app.director().set_time_scale(1);
    test.game.ticks(1);
    EXPECT_EQ(std::ranges::count(hits, true, &Voice::is_playing), 4);
}

TEST(SoundActions, VolumePitchAndPanMoveAndStayInRange) {
    SoundGame test;
    const Voice voice = test.node->play_sound("beep", {.loop = true});
    const Action to =
        act::group(act::volume_to(voice, 0.5, 1s), act::pitch_to(voice, 2, 1s), act::pan_to(voice, 1, 1s));
    const Action by = act::group(act::volume_by(voice, 9, 1s), act::pitch_by(voice, 9, 1s), act::pan_by(voice, 9, 1s));
    test.node->run(act::sequence(to, by.reversed(), by));
    test.game.app.advance(0.5s);
    EXPECT_NEAR(voice.volume(), 0.75, 1e-5);
    EXPECT_NEAR(voice.pitch(), 1.5, 1e-5);
    EXPECT_NEAR(voice.pan(), 0.5, 1e-5);
    test.game.app.advance(1.5s);
    EXPECT_NEAR(voice.volume(), 0, 1e-5);
    EXPECT_NEAR(voice.pitch(), 0.01, 1e-5);
    EXPECT_NEAR(voice.pan(), -1, 1e-5);
    voice.stop();
    test.game.app.advance(1s);
    EXPECT_EQ(test.node->action_count(), 0);
}

}  // namespace puck::testing
