// The panels, on a headless App of 800 by 600 with made-up events. Places are in points from the top left.

#include "inspected_game.hpp"
#include "inspector/workbench.hpp"
#include "support/expect.hpp"
#include "support/scratch_folder.hpp"

namespace puck::testing {
namespace {

constexpr std::array<Vec2, 5> tab_places{Vec2{527, 18}, Vec2{590, 18}, Vec2{658, 18}, Vec2{714, 18}, Vec2{766, 18}};
constexpr Vec2 pause_place{35, 579};

template <class Game = Coins>
struct OpenGame {
    explicit OpenGame(const std::string& assets = {})
        : app{{.assets = assets, .headless = true}, {.keeps_history = true}} {
        state.inspector = std::make_unique<inspector::Workbench>(app, app::CommandLine{.inspect = true},
                                                                 [](App& again) { again.start<Game>(); });
        app.start<Game>();
        frames(2);
    }

    Game& scene() { return *app.director().scene().template as<Game>(); }

    void frames(int count, Seconds each = Seconds{1.0 / 60}) {
        for (int done = 0; done < count; ++done) {
            state.inspector->begin_frame();
            state.run_ticks(app, each);
            app.render();
        }
    }

    /// Returns whether the game would get it.
    bool send(input::Event event) {
        std::vector<input::Event> events{std::move(event)};
        state.inspector->take_events(events);
        frames(1);
        return !events.empty();
    }

    bool point(input::PointerPhase phase, Vec2 place, MouseButton button = MouseButton::left) {
        return send(input::PointerChange{phase, {.position = {place.x, 600 - place.y}, .button = button}});
    }

    void click(Vec2 place) {
        for (const auto phase : {input::PointerPhase::move, input::PointerPhase::down, input::PointerPhase::up}) {
            point(phase, place);
        }
        frames(2);
    }

    /// Into the number that has just been clicked.
    void enter(const std::string& text) {
        send(TextEvent{text});
        send(input::KeyChange{true, {.key = Key::enter}});
        send(input::KeyChange{false, {.key = Key::enter}});
        frames(1);
    }

    App app;
    inspector::AppState& state = detail::RunLoop::state(app);
};

TEST(Workbench, LookingChangesNoRun) {
    OpenGame game;
    for (const float switch_x : {312.0f, 373.0f, 490.0f, 581.0f}) {
        game.click({switch_x, 579});
    }
    EXPECT_TRUE(game.app.shows_colliders() && game.app.shows_stats());
    game.click({248, 268});  // the hero
    game.send(WheelEvent{{0, 3}, {248, 300}});
    game.point(input::PointerPhase::down, {100, 200}, MouseButton::right);
    game.point(input::PointerPhase::move, {150, 220});
    game.point(input::PointerPhase::up, {150, 220}, MouseButton::right);
    EXPECT_NE(game.state.spectator.look, Transform{});
    for (const Vec2 tab : tab_places) {
        game.click(tab);
    }

    App bare{{.headless = true}};
    bare.start<Coins>();
    while (bare.ticks() < game.app.ticks()) {
        bare.tick();
    }
    EXPECT_GT(game.scene().tag(), 0);
    EXPECT_EQ(game.app.dump(), bare.dump());
}

TEST(Workbench, TheGameGetsOnlyWhatIsMeantForIt) {
    OpenGame game;
    std::vector<input::Event> events{input::PointerChange{input::PointerPhase::down, {.position = {248, 332}}}};
    const Vec2 picture = game.state.inspector->take_events(events);
    ASSERT_EQ(events.size(), 1u);
    EXPECT_EQ(std::get<input::PointerChange>(events[0]).pointer.position, picture / 2);
    game.point(input::PointerPhase::up, {248, 268});

    EXPECT_TRUE(game.send(input::KeyChange{true, {.key = Key::a}}));
    EXPECT_FALSE(game.point(input::PointerPhase::down, {600, 43}));
    game.point(input::PointerPhase::up, {600, 43});
    game.frames(2);
    EXPECT_FALSE(game.send(input::KeyChange{true, {.key = Key::b}})) << "it is typed into the search";
    EXPECT_TRUE(game.send(input::KeyChange{false, {.key = Key::a}})) << "or the game would hold it for ever";
    EXPECT_FALSE(game.send(input::KeyChange{true, {.key = Key::f12}}));
    EXPECT_FALSE(game.state.is_inspected());
    EXPECT_TRUE(game.point(input::PointerPhase::down, {600, 43}));
}

TEST(Workbench, PausesStepsAndSlowsDown) {
    OpenGame game;
    game.click(pause_place);
    const std::int64_t paused = game.app.ticks();
    game.frames(5);
    game.click({117, 579});
    EXPECT_EQ(game.app.ticks(), paused + 1);
    game.click({83, 579});
    game.click({83, 579});
    EXPECT_EQ(game.app.ticks(), paused - 1);

    game.click({250, 579});
    game.click({240, 490});  // a quarter
    game.click({178, 579});
    const std::int64_t start = game.app.ticks();
    game.frames(40);
    EXPECT_EQ(game.app.ticks() - start, 10);
    game.frames(20, Seconds{1.0 / 30});
    EXPECT_EQ(game.app.ticks() - start, 20) << "at any frame rate";
}

TEST(Workbench, TuningTakesEffectAndIsKeptInTheFile) {
    const ScratchFolder folder;
    folder.write("tuning.json", "{}");
    OpenGame game{folder.path()};
    game.app.input().press(Key::right);
    game.click(tab_places[4]);
    for (int y = 50; y < 130 && !game.state.inspector->text_area; y += 8) {
        game.click({680, y});  // below the file's path, whose lines vary
    }
    folder.write("tuning.json", R"({"other": "#ff800040"})");  // which the game has not noticed yet
    game.enter("600");
    const float x = game.scene().hero->position().x;
    game.frames(1);
    EXPECT_NEAR(game.scene().hero->position().x - x, 10, 0.01);
    const JsonValue kept = JsonValue::from_text(folder.read("tuning.json"));
    EXPECT_EQ(kept["speed"].number(), 600);
    EXPECT_EQ(kept["other"].text(), "#ff800040");

    // As while a number is dragged on, when the watcher notices the last write.
    game.state.tuning_file.text = R"({"speed": 900})";
    game.app.reload_changed();
    EXPECT_EQ(game.scene().tune("speed", 60.0f), 900);
}

TEST(Workbench, AnErrorPausesTheGameWhichCanThenBeRewound) {
    struct Doomed : Coins {
        Doomed() {
            after(100ms, [] { throw std::runtime_error{"doomed"}; });
        }
    };
    const LogCapture log;
    OpenGame<Doomed> game;
    game.frames(20);
    EXPECT_EQ(game.app.ticks(), 5);
    EXPECT_THAT(log.lines(), ::testing::ElementsAre(::testing::HasSubstr("doomed")));
    game.click({83, 579});
    EXPECT_EQ(game.app.ticks(), 5);
    App bare{{.headless = true}};
    bare.start<Doomed>();
    bare.advance(Seconds{5.0 / 60});
    EXPECT_EQ(game.app.dump(), bare.dump()) << "as it was before that tick began";
    EXPECT_TRUE(game.app.is_running());
}

TEST(Profiler, ATraceHasThePhasesAndAGamesOwnSpansWithinThem) {
    inspector::Profiler profiler;
    App app{{.headless = true}};
    app.start<Coins>();
    platform::span_listener() = &profiler;
    for (int frame = 0; frame < 700; ++frame) {
        app.tick();
        profiler.end_frame(app.ticks(), 1s, 2s);
        profiler.end_frame(app.ticks(), 1s, 2s);  // a pause
    }
    platform::span_listener() = nullptr;
    EXPECT_EQ(profiler.frames().size(), 600u);

    const std::vector<JsonValue> events = JsonValue::from_text(profiler.trace())["traceEvents"].items();
    std::string names;
    for (const JsonValue& event : std::span{events}.first(7)) {
        names += event["name"].text() + ' ';
        EXPECT_EQ(event["ph"].text(), "X");
        EXPECT_EQ(event["args"]["tick"].integer(), 101);
    }
    EXPECT_EQ(names, "walking update actions physics contacts update draw ");
    const auto end_of = [](const JsonValue& event) { return event["ts"].number() + event["dur"].number(); };
    EXPECT_GE(events[0]["ts"].number(), events[1]["ts"].number());
    EXPECT_LE(end_of(events[0]), end_of(events[1]));
}

TEST(GameView, EachDrawCallHasItsReasonAndItsFirstNode) {
    App app{{.headless = true}};
    const Ref<Scene> scene = app.start();
    const Texture small{Image{4, 4, {255, 0, 0, 255}}};
    std::vector<Ref<Sprite>> sprites;
    for (const Texture& texture : {small, small, small, small, Texture{Image{1500, 4, {0, 0, 255, 255}}}}) {
        sprites.push_back(scene->add<Sprite>(texture));
    }
    sprites[2]->set_blend_mode(BlendMode::multiply);
    inspector::AppState& state = detail::RunLoop::state(app);
    inspector::GameView view{state};
    view.fit({{}, {800, 600}}, {800, 600});
    gfx::Renderer& renderer = state.display.renderer();
    renderer.begin_frame(800, 600);
    view.refresh(renderer);
    renderer.end_frame();

    std::vector<std::tuple<std::string_view, std::uint64_t, std::size_t>> calls;
    for (const gfx::DrawCall& call : view.draw_calls()) {
        calls.emplace_back(call.reason, call.source, call.quads);
    }
    const decltype(calls) expected{{"", sprites[0]->id(), 2},
                                   {"blend", sprites[2]->id(), 1},
                                   {"blend", sprites[3]->id(), 1},
                                   {"page", sprites[4]->id(), 1}};
    EXPECT_EQ(calls, expected);
    EXPECT_EQ(renderer.memory().page_bytes, 4u * (2048 * 2048 + 1500 * 4));
}

TEST(GameView, PicksTheSmallestFirstThroughCamerasParallaxAndTheHud) {
    App app{{.headless = true}};
    const Ref<Scene> scene = app.start();
    scene->camera().teleport({1000, 300});
    const auto box = [](Node& parent, Vec2 place, float side) {
        const Ref<Sprite> sprite = parent.add<Sprite>(colors::white, Vec2{side, side});
        sprite->set_position(place);
        return sprite->id();
    };
    const std::uint64_t large = box(*scene, {1000, 300}, 200);
    const std::uint64_t on_screen = box(scene->hud(), {400, 300}, 50);
    const std::uint64_t far = box(*scene->add<ParallaxLayer>(Vec2{0, 0}), {400, 300}, 100);
    const Ref<Node> trigger = scene->add();
    trigger->set_position({1000, 300});
    trigger->set_hitbox({.shape = Shape::circle(5)});
    app.tick();
    app.render();

    const inspector::GameView view{detail::RunLoop::state(app)};
    std::uint64_t picked = 0;
    for (const std::uint64_t expected : {trigger->id(), on_screen, far, large, trigger->id()}) {
        picked = view.node_at({400, 300}, picked);
        EXPECT_EQ(picked, expected);
    }
    EXPECT_EQ(view.node_at({10, 10}, picked), 0u);
}

}  // namespace
}  // namespace puck::testing
