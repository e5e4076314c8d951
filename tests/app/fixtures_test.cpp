// Every later Puck must open the saves and replays of every earlier one. A file of each version is kept in tests/data,
// and none may ever be changed or deleted.

#include "app/run_loop.hpp"
#include "app/state.hpp"
#include "director/state_hash.hpp"
#include "input/access.hpp"
#include "input/encoding.hpp"
#include "platform/files.hpp"
#include "saves/replay.hpp"
#include "saves/save_file.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "support/scratch_folder.hpp"

#include <puck/puck.hpp>

#include <limits>
#include <map>
#include <set>

namespace puck::testing {
namespace {

using ::testing::HasSubstr;

std::string fixture_path(const std::string& format, std::uint64_t version, const std::string& extension) {
    return in_source("tests/data/" + format + "/version_" + std::to_string(version) + extension);
}

/// Leaves what this Puck writes where it can be copied from, and says so.
std::string offer_fixture(const std::string& name, const std::string& bytes) {
    const std::string path = in_build(name);
    platform::write_file(path, bytes);
    return "No fixture is what this Puck writes. Raise the version of what has changed, and add " + path;
}

struct Satchel {
    std::string owner;
    std::vector<Vec2> trail;
    std::vector<Satchel> inside;

    void fields(auto& field) {
        field("owner", owner);
        field("trail", trail);
        field("inside", inside);
    }
    bool operator==(const Satchel&) const = default;
};

/// Calls `visit(key, value)` for each value of a version's save. It has every kind of value that the version can hold.
template <class Visit>
void visit_saved_values(std::uint64_t version, const Visit& visit) {
    visit("yes", true);
    visit("lowest", std::numeric_limits<std::int64_t>::min());
    visit("highest", std::numeric_limits<std::uint64_t>::max());
    visit("float", 0.1f);
    visit("double", -1.0 / 3e300);
    visit("whole double", 2.0);
    visit("名前 \"quoted\"", std::string{"Zoë\n\t\\ \0 😀", 14});
    visit("bytes", std::string{"\x89PNG\xFF"});
    visit("no text", std::string{});
    visit("place", Vec2{120, -64.5});
    visit("scores", std::vector{900, 750, -3});
    visit("flags", std::vector{true, false});
    visit("times", std::vector{0.25, 1e21});
    visit("names", std::vector<std::string>{"Ann", "\xFF"});
    visit("no list", std::vector<int>{});
    if (version == 1) return;
    visit("satchel", Satchel{"Ann", {{1, 2}}, {{"\xFF", {}, {}}}});
    visit("no bytes", std::map<std::string, std::string>{{"hex", "00"}});
    visit("no fields", std::map<std::string, int>{});
    visit("rng", Rng{7});
}

/// The replays' game: a basket catches falling fruit. It keeps to arithmetic that is the same on every machine, so it
/// has no bodies, and asks no label for its size.
struct Orchard : Scene {
    static constexpr Category fruit{0};
    static constexpr Category baskets{1};

    Orchard() {
        basket->set_position({50, 10});
        basket->set_hitbox({.shape = Shape::box(basket->size()), .category = baskets});
        every(100ms, [this] { drop({rng().uniform(0, 100), 100}); });
        on_contact(fruit, baskets, [this](Node& caught, Node&) {
            caught.remove();
            board->set_text(std::to_string(++score));
        });
    }

    void drop(Vec2 from) {
        const auto apple = add<Sprite>(colors::red, Vec2{6, 6});
        apple->set_name("apple");
        apple->set_position(from);
        apple->set_hitbox({.shape = Shape::circle(3), .category = fruit});
        apple->run(act::sequence(act::move_to_y(-10, rng().uniform(0.5s, 1s)), act::remove()));
    }

    void on_update(Seconds) override {
        basket->set_velocity({(input().is_down(Key::left) ? -60 : 0) + 60 * input().axis(PadAxis::left_x), 0});
        if (input().was_pressed(PadButton::start)) heard += "start on " + input().pad_name(1) + ";";
        if (std::exchange(is_full_screen, window().is_full_screen()) != is_full_screen) heard += "screen;";
    }
    void on_pointer_down(const Pointer& pointer) override { drop(pointer.position); }
    void on_text(const TextEvent& event) override { heard += event.text + ";"; }
    void on_wheel(const WheelEvent&) override { heard += "wheel;"; }
    void on_command(const Command& command) override { heard += command.name + "=" + command.payload + ";"; }
    void on_focus_change(bool focused) override { heard += focused ? "back;" : "away;"; }
    void on_resize(Vec2) override { heard += "resized;"; }

    Ref<Sprite> basket = add<Sprite>(colors::white, Vec2{40, 6});
    Ref<Label> board = add<Label>("");
    int score = store().get("score", 0);
    bool is_full_screen = false;
    std::string heard;
};

constexpr int orchard_ticks = 100;

AppOptions orchard_options() {
    return {.title = "Orchard", .size = {100, 100}, .headless = true, .scale_mode = ScaleMode::resize};
}

/// One event a tick. A new kind goes at the end, so that the older replays stay the start of the newer.
std::vector<input::Event> orchard_events() {
    using input::PointerPhase;
    return {
        input::PointerChange{PointerPhase::down, {.id = 2, .position = {40, 60}}},
        input::PointerChange{PointerPhase::up, {.id = 2, .position = {40, 60}}},
        input::KeyChange{true, {.key = Key::left}},
        input::CompositionEvent{"ni", 1, 1},
        TextEvent{"你"},
        WheelEvent{{0, 1}, {5, 5}},
        input::FocusChange{false},
        input::FocusChange{true},
        input::PadConnection{1, true, "Pad"},
        input::PadButtonChange{1, PadButton::start, true},
        input::PadAxisChange{1, PadAxis::left_x, 0.4f},
        input::ViewResize{{120, 100}},
        Command{"say", "hi"},
        input::LoadProgress{1},
        input::FullScreenChange{false},
        input::VsyncChange{false},
        input::SafeInsets{{4, 0}, {0, 2}},
        input::MouseMotion{{3, -1}},
        input::Stall{0.5f, 0.25f},
        input::KeySymbol{Key::q, U'a'},
        input::NodeEdit{2, "tag", std::int64_t{-7}},
        input::TuningChange{R"({"speed": 2})"},
        input::AssetReload{"apple.png"},
    };
}

std::string record_orchard() {
    const ScratchFolder folder;
    {
        AppOptions options = orchard_options();
        options.seed = 0xFEDCBA9876543210;
        options.tick_rate = 50;
        options.full_screen = true;
        options.record = folder.path("r");
        App app{options};
        app.store().set("score", 1000);
        app.start<Orchard>();
        for (const input::Event& event : orchard_events()) {
            if (input::is_edit(event)) {
                detail::RunLoop::state(app).edit(event);
            } else {
                detail::InputAccess::queue(app.input(), event);
            }
            app.tick();
        }
        while (app.ticks() < orchard_ticks) {
            app.tick();
        }
    }
    return folder.read("r");
}

/// One for each version of the file, and more for the other recipes of the hash: `version_1_hash_2.replay`.
std::vector<std::string> replay_fixtures() {
    std::vector<std::string> paths;
    for (const auto& file : std::filesystem::directory_iterator{in_source("tests/data/replay")}) {
        paths.push_back(file.path().string());
    }
    return paths;
}

void expect_the_orchards_game(const std::string& path) {
    AppOptions options = orchard_options();
    options.replay = path;
    App app{options};
    const Ref<Orchard> game = app.start<Orchard>();
    app.run();
    EXPECT_EQ(app.ticks(), orchard_ticks) << path;
    EXPECT_EQ(game->score, 1009) << path;
    EXPECT_THAT(game->heard, ::testing::StartsWith("screen;你;wheel;away;back;start on Pad;resized;say=hi;screen;"));
}

/// The orchard's replay as if from elsewhere, with two hashes that are wrong.
std::string foreign_orchard(const ScratchFolder& folder, const std::function<void(saves::ReplayHeader&)>& change) {
    saves::Replay replay = saves::parse_replay(record_orchard(), "r");
    change(replay.header);
    replay.ticks.at(6).hash = 0;
    replay.ticks.at(9).hash = 0;
    saves::ReplayWriter writer{folder.path("foreign"), replay.header};
    for (const saves::ReplayTick& tick : replay.ticks) {
        writer.begin_tick(tick.input);
        writer.end_tick(tick.hash.value_or(0));
    }
    writer.finish();
    return folder.path("foreign");
}

}  // namespace

TEST(Fixtures, TheSaveOfEachVersionOpensWhole) {
    for (std::uint64_t version = 1; version <= saves::save_version; ++version) {
        const Store store{fixture_path("save", version, ".json")};
        EXPECT_EQ(store.problem(), "");
        std::size_t count = 0;
        visit_saved_values(version, [&]<class Value>(const char* key, const Value& value) {
            EXPECT_TRUE(store.has(key)) << key << " in version " << version;
            EXPECT_EQ(store.get(key, Value{}), value) << key << " in version " << version;
            ++count;
        });
        EXPECT_EQ(store.keys().size(), count);
    }
}

TEST(Fixtures, ASaveIsWrittenAsTheFixtureOfTheOldestVersionThatHoldsIt) {
    for (std::uint64_t version = 1; version <= saves::save_version; ++version) {
        const ScratchFolder folder;
        Store store{folder.path("s")};
        visit_saved_values(version, [&store](const char* key, const auto& value) { store.set(key, value); });
        store.save();
        const std::string fixture = fixture_path("save", version, ".json");
        EXPECT_TRUE(std::filesystem::exists(fixture) && platform::read_file(fixture) == folder.read("s"))
            << offer_fixture("new_fixture.json", folder.read("s"));
    }
}

TEST(Fixtures, TheReplayOfEachVersionPlaysToItsEnd) {
    for (std::uint32_t version = 1; version <= saves::replay_version; ++version) {
        const std::string bytes = platform::read_file(fixture_path("replay", version, ".replay"));
        EXPECT_EQ(bytes.at(std::string_view{"PUCKPLAY"}.size()), version);
    }
    for (const std::string& path : replay_fixtures()) {
        EXPECT_TRUE(saves::read_replay(path).finished) << path;
        expect_the_orchards_game(path);
    }
}

TEST(Fixtures, AReplayIsWrittenAsOneOfThemWithEveryKindOfEvent) {
    const std::string bytes = record_orchard();
    const saves::Replay written = saves::parse_replay(bytes, "r");
    std::set<std::size_t> kinds;
    std::vector<input::Event> events;
    for (const saves::ReplayTick& tick : written.ticks) {
        input::decode_events(tick.input, events);
        for (const input::Event& event : events) {
            kinds.insert(event.index());
        }
    }
    EXPECT_EQ(kinds.size(), std::variant_size_v<input::Event>);

    const auto is_as_written = [&written](const std::string& path) {
        const saves::Replay kept = saves::read_replay(path);
        return kept.header.hash_version == detail::state_hash_version && kept.ticks == written.ticks;
    };
    const bool has_version = std::filesystem::exists(fixture_path("replay", saves::replay_version, ".replay"));
    EXPECT_TRUE(has_version && std::ranges::any_of(replay_fixtures(), is_as_written))
        << offer_fixture("new_fixture.replay", bytes);
}

TEST(ForeignReplays, WithAnUnknownRecipeOfTheHashPlayUnchecked) {
    const ScratchFolder folder;
    const LogCapture log;
    expect_the_orchards_game(foreign_orchard(folder, [](saves::ReplayHeader& header) { ++header.hash_version; }));
    EXPECT_THAT(log.lines(), ::testing::ElementsAre(HasSubstr("no tick is checked")));
}

TEST(ForeignReplays, OfAnotherReleasePlayToTheEndAndWarnOnceAtTheFirstTickThatDiffers) {
    const ScratchFolder folder;
    const LogCapture log;
    expect_the_orchards_game(foreign_orchard(folder, [](saves::ReplayHeader& header) { header.engine = "0.0.1"; }));
    EXPECT_THAT(log.lines(), ::testing::ElementsAre(::testing::AllOf(
                                 HasSubstr("tick 7 differs"), HasSubstr("recorded with Puck 0.0.1, and this is "))));
}

TEST(ForeignReplays, OfRelease01AreCheckedByItsRecipe) {
    struct ChangedOrchard : Orchard {
        ChangedOrchard() {
            after(1s, [this] { set_tag(1); });
        }
    };
    const LogCapture log;
    AppOptions options = orchard_options();
    options.replay = fixture_path("replay", 1, ".replay");
    expect_the_orchards_game(options.replay);
    EXPECT_THAT(log.lines(), ::testing::IsEmpty());

    std::int64_t last_tick = 0;
    const std::array<const char*, 1> arguments{"orchard"};
    const auto start = [&last_tick](App& app) {
        app.start<ChangedOrchard>()->every(20ms, [&app, &last_tick] { last_tick = app.ticks() + 1; });
    };
    EXPECT_EQ(run_game(1, arguments.data(), options, start), 0);
    EXPECT_EQ(last_tick, orchard_ticks);
    EXPECT_THAT(log.lines(), ::testing::ElementsAre(HasSubstr("tick 50 differs")));
}

TEST(ForeignReplays, NameTheFontsOnlyIfThoseDiffer) {
    const auto error_of = [](const std::function<void(saves::ReplayHeader&)>& change) -> std::string {
        const ScratchFolder folder;
        try {
            expect_the_orchards_game(foreign_orchard(folder, change));
        } catch (const ReplayError& error) {
            return error.what();
        }
        return "none";
    };
    ASSERT_EQ(Font::from_family("WenQuanYi Micro Hei").family(), "WenQuanYi Micro Hei");
    EXPECT_THAT(error_of([](saves::ReplayHeader&) {}), HasSubstr("but was 0000000000000000. To see"));
    EXPECT_THAT(error_of([](saves::ReplayHeader& header) { header.fonts = "Other 1.000"; }),
                HasSubstr("fonts were Other 1.000 and here are DejaVu Sans, WenQuanYi Micro Hei"));
}

}  // namespace puck::testing
