#include "games/phone.hpp"
#include "lantern/adventure.hpp"
#include "lantern/lantern.hpp"
#include "lantern/screens.hpp"
#include "platform/files.hpp"
#include "support/paths.hpp"
#include "support/scratch_folder.hpp"

#include <algorithm>
#include <filesystem>
#include <regex>

namespace puck::testing {
namespace {

using lantern::Adventure;
using lantern::Chapter;
using lantern::Progress;

AppOptions lantern_options(bool autoplay = false) {
    AppOptions options = headless_game(lantern::options(), "lantern");
    options.autoplay = autoplay;
    return options;
}

/// Beside the first beacon, which is half lit.
Progress besieged() {
    Progress progress{.chapter = Chapter::siege, .charge = 0.5f};
    progress.heroes.assign(2, {.place = {1928, -1000}, .health = 4});
    progress.give("tonic", 2);
    progress.give("fang");
    return progress;
}

struct LanternGame {
    explicit LanternGame(const AppOptions& options = lantern_options()) : app{options} {}

    template <class T = Adventure>
    Ref<T> scene() {
        return app.director().scene().template as<T>();
    }

    void start(const Progress& progress = {}) {
        app.start<Adventure>(progress);
        app.tick();
    }

    void tap(Key key) {
        app.input().tap(key);
        app.advance(50ms);
    }

    template <class Widget = ui::Button>
    Ref<Widget> widget(const std::string& text) {
        for (const Ref<Widget>& one : scene<Scene>()->find_all<Widget>()) {
            if (one->text() == text) return one;
        }
        throw Error{"nothing says " + text};
    }

    void click(const std::string& text) {
        app.input().tap(widget(text)->world_position());
        do {
            app.advance(50ms);
        } while (app.director().is_changing());
    }

    void talk_to_gran() {
        scene()->hero(0).teleport(scene()->goal() - Vec2{0, 12});
        tap(Key::space);
    }

    App app;
};

TEST(Lantern, TheBotGoesFromTheTitleToTheMorning) {
    if (!PUCK_IS_OPTIMISED) GTEST_SKIP() << "it takes an unoptimised engine too long";
    LanternGame game{lantern_options(true)};
    game.app.start<lantern::Title>();
    std::size_t most_foes = 0;
    while (!game.scene<lantern::EndScreen>() && game.app.ticks() < 60'000) {
        game.app.advance(1s);
        if (game.scene()) most_foes = std::max(most_foes, game.scene()->horde().foes().size());
    }
    const Progress& progress = game.app.director().scenes().front().as<Adventure>()->progress;
    ASSERT_TRUE(game.scene<lantern::EndScreen>()) << "it lit " << progress.beacons << " beacons";
    EXPECT_TRUE(progress.has_heard("cat"));
    EXPECT_GE(progress.opened_chests.size(), 2u);
    EXPECT_GE(progress.level, 15);
    EXPECT_GE(most_foes, 2000u);
    EXPECT_LE(progress.falls, 3);
}

TEST(Lantern, ASkippedCutsceneLeavesWhatAWatchedOneDoes) {
    std::vector<std::string> outcomes;
    for (const Key key : {Key::escape, Key::space}) {
        LanternGame game;
        game.start();
        game.talk_to_gran();
        const Ref<Adventure> scene = game.scene();
        ASSERT_TRUE(scene->story().is_playing());
        while (scene->story().is_playing() && game.app.ticks() < 2000) {
            game.tap(key);
        }
        EXPECT_EQ(game.app.ticks() < 20, key == Key::escape);
        EXPECT_EQ(game.scene(), scene) << "the key that skips does not also pause";
        EXPECT_EQ(scene->progress.chapter, Chapter::search);
        EXPECT_EQ(scene->camera().target(), Ref<Node>{scene->hero(0)});
        EXPECT_TRUE(is_near({scene->find<AmbientLight>()->color().r, 0}, {lantern::night_sky.r, 0}));
        EXPECT_FALSE(scene->story().is_speaking());
        outcomes.push_back(::testing::PrintToString(game.app.store().get("adventure", Progress{}).journal));
    }
    EXPECT_EQ(outcomes[0], outcomes[1]);
    EXPECT_THAT(outcomes[0], ::testing::HasSubstr("quest"));
}

TEST(Lantern, ASaveInTheMiddleOfASiegeGoesOnWhereItWas) {
    LanternGame game;
    game.start(besieged());
    game.app.advance(3s);
    game.tap(Key::escape);
    const auto state = [&] {
        const Ref<Adventure> scene = game.app.director().scenes().front().as<Adventure>();
        std::vector<lantern::Figure> figures{scene->hero(0).figure()};
        for (const Ref<lantern::Foe>& foe : scene->horde().foes()) {
            figures.push_back(foe->figure());
        }
        std::vector<std::tuple<std::string, Vec2, int>> facts;
        facts.reserve(figures.size());
        for (const lantern::Figure& figure : figures) {
            facts.emplace_back(figure.kind, figure.place, figure.health);
        }
        return std::tuple{facts, scene->progress.chapter, scene->progress.charge, scene->progress.count("tonic"),
                          scene->progress.damage()};
    };
    const auto before = state();
    EXPECT_GT(std::get<0>(before).size(), 10u);

    game.click("Save and leave");
    game.app.input().tap(Key::enter);  // Continue
    game.app.advance(100ms);
    while (!game.scene()) {
        game.app.tick();
    }
    EXPECT_EQ(state(), before);
}

TEST(Lantern, ASecondPlayerGetsHalfTheScreenAndKeysOfTheirOwn) {
    LanternGame game;
    game.start();
    const Ref<Adventure> scene = game.scene();
    game.tap(Key::escape);
    game.click("Settings");
    game.app.input().tap(game.widget<ui::Toggle>("Two players")->world_position());
    game.app.tick();
    game.tap(Key::escape);
    game.click("Resume");

    game.app.advance(500ms);
    const Vec2 wren = scene->hero(0).position();
    const Vec2 ash = scene->hero(1).position();
    game.app.input().press(Key::w);
    game.app.input().press(Key::right);
    game.app.advance(200ms);
    EXPECT_TRUE(is_near(normalized(scene->hero(0).position() - wren), {0, 1}, 0.1f));
    EXPECT_TRUE(is_near(normalized(scene->hero(1).position() - ash), {1, 0}, 0.1f));
    for (const int player : {0, 1}) {
        const Camera& camera = scene->views().camera_of(player);
        EXPECT_EQ(camera.screen_rect(), Rect::from_corner({240 * player, 0}, {240, 270}));
        EXPECT_TRUE(camera.sees(scene->hero(player)));
    }
}

TEST(Lantern, ACharmIsDraggedOffButATonicCannotBeWorn) {
    LanternGame game;
    game.start(besieged());
    const Progress& progress = game.scene()->progress;
    game.tap(Key::escape);
    const std::vector<Ref<ui::ItemSlot>> slots = game.scene<Scene>()->find_all<ui::ItemSlot>();
    const auto drag = [&](std::size_t from, std::size_t to) {
        game.app.input().pointer_down(slots[from]->world_position());
        game.app.input().pointer_move(slots[to]->world_position());
        game.app.tick();
        game.app.input().pointer_up(slots[to]->world_position());
        game.app.advance(300ms);
    };
    EXPECT_EQ(progress.damage(), 13);
    drag(0, 5);
    EXPECT_EQ(progress.bag[5].item, "fang");
    EXPECT_EQ(progress.damage(), 10);
    drag(2, 0);
    EXPECT_EQ(progress.bag[2].item, "tonic");
}

TEST(Lantern, TheLanguageSwitchesInTheScenesBelowAndIsKept) {
    LanternGame game;
    game.app.start<lantern::Title>();
    game.app.tick();
    const Ref<ui::Button> play = game.widget("New game");
    game.click("Settings");
    game.scene<Scene>()->find<ui::Choice>()->focus();
    game.tap(Key::right);
    EXPECT_EQ(play->text(), "新游戏");

    LanternGame next;
    next.app.store().set("settings", game.app.store().get("settings", lantern::Settings{}));
    next.app.start<lantern::Title>();
    EXPECT_EQ(next.scene<Scene>()->find<ui::Button>()->text(), "新游戏");
}

TEST(Lantern, EveryTextHasItsChinese) {
    const std::filesystem::path folder = in_source("games/lantern");
    const std::string chinese = platform::read_file((folder / "assets/languages/zh_CN.po").string());
    const std::regex text{R"re((?:\btr\(\s*|^      \["\w+", |^    "\w+": )("[^"]+"))re", std::regex::multiline};
    int count = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator{folder}) {
        if (file.path().extension() != ".cpp" && file.path().filename() != "script.json") continue;
        const std::string source = platform::read_file(file.path().string());
        for (std::sregex_iterator match{source.begin(), source.end(), text}; match != std::sregex_iterator{}; ++match) {
            EXPECT_TRUE(chinese.find("msgid " + match->str(1) + "\n") != std::string::npos) << match->str(1);
            ++count;
        }
    }
    EXPECT_GT(count, 140);
}

TEST(Lantern, AFallWakesTheHeroAtTheBeaconWithHalfItsCharge) {
    Progress progress = besieged();
    progress.heroes[0].health = 1;
    progress.foes = {{"brute", progress.heroes[0].place + Vec2{20, 0}}};
    LanternGame game;
    game.start(progress);
    while (game.scene()->progress.falls == 0 && game.app.ticks() < 600) {
        game.app.tick();
    }
    EXPECT_EQ(game.scene()->progress.chapter, Chapter::search);
    EXPECT_NEAR(game.scene()->progress.charge, 0.26f, 0.02f);
    EXPECT_EQ(game.scene()->hero(0).health(), 5);
    EXPECT_LT(distance(game.scene()->hero(0).position(), game.scene()->goal()), 30);
}

TEST(Lantern, TheBotsFightReplaysAndIsNeitherSilentNorTooLoud) {
    const ScratchFolder folder;
    AppOptions options = lantern_options(true);
    options.record = folder.path("run");
    std::uint64_t hash = 0;
    {
        LanternGame game{options};
        game.app.start<Adventure>(besieged());
        game.app.advance(10s);
        EXPECT_GT(game.app.director().scenes().front().as<Adventure>()->progress.kills, 5);
        hash = game.app.state_hash();
    }
    options = lantern_options();
    options.replay = folder.path("run");
    App app{options};
    app.start<Adventure>(besieged());
    app.advance(8s);
    app.capture_sound();
    app.advance(2s);
    EXPECT_EQ(app.state_hash(), hash);
    EXPECT_THAT(std::ranges::max(app.take_sound()), ::testing::AllOf(::testing::Gt(0.1f), ::testing::Lt(0.9f)));
}

TEST(Lantern, IsPlayedWithFingersAlone) {
    Phone phone{lantern_options(), sideways_phone};
    phone.app.start<lantern::Title>();
    phone.app.tick();
    phone.press("New game");
    const Ref<Adventure> scene = phone.scene().as<Adventure>();
    const Vec2 stick = phone.place_of(*scene->find<ui::TouchStick>());
    while (distance(scene->hero(0).position(), scene->goal()) > 14 && phone.app.ticks() < 400) {
        phone.hold(1, stick + normalized(scene->goal() - scene->hero(0).position()) * 30);
        phone.app.tick();
    }
    phone.hold(1, {});
    phone.press("swing");
    ASSERT_TRUE(scene->story().is_playing());
    phone.press("Skip");
    EXPECT_EQ(scene->progress.chapter, Chapter::search);
    for (const char* control : {"menu", "Settings", "Back", "Save and leave"}) {
        phone.press(control);
    }
    EXPECT_TRUE(phone.scene().as<lantern::Title>());
}

}  // namespace
}  // namespace puck::testing
