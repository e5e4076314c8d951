#include "played_window.hpp"

namespace puck::testing {
namespace {

std::string current_gl_version() {
    constexpr unsigned gl_version = 0x1F02;
    const char* version = reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"))(gl_version);
    return version ? version : "no context";
}

Uint32 current_window_id(PlayedWindow& game) {
    game.window.make_current();
    return SDL_GetWindowID(SDL_GL_GetCurrentWindow());
}

}  // namespace

TEST(Window, WithoutADisplayTheErrorSaysSo) {
    const ScopedVariable display{"DISPLAY", std::nullopt};
    for (const char* name : {"x11", "offscreen", "dummy"}) {
        const ScopedVariable driver{"SDL_VIDEO_DRIVER", name};
        EXPECT_FALSE(platform::hold_display());
        EXPECT_TRUE(throws([] { platform::Window{{}}; }, "there is no display"));
        EXPECT_FALSE(platform::show_message_box("Title", "Message"));
    }
}

TEST(Window, GivesEitherGlBesideAHeadlessContext) {
    const VirtualDisplay display;
    ASSERT_TRUE(platform::hold_display());
    const auto headless = platform::make_headless_gl_context();
    headless->make_current();
    platform::Window desktop{{.size = {2560, 100}}};
    platform::Window embedded{{.vsync = false, .flavor = platform::GlFlavor::embedded}};
    EXPECT_EQ(desktop.drawable_size(), (platform::PixelSize{1280, 50}));
    EXPECT_FALSE(embedded.vsync());
    EXPECT_GT(desktop.refresh_rate(), 0);
    desktop.swap();
    EXPECT_NE(current_gl_version().find("Core Profile"), std::string::npos) << current_gl_version();
    headless->make_current();
    embedded.swap();
    EXPECT_TRUE(current_gl_version().starts_with("OpenGL ES 3")) << current_gl_version();
}

TEST(Window, AHiddenOneServesAsAHeadlessContext) {
    const VirtualDisplay display;
    const auto hidden = std::make_unique<platform::Window>(platform::WindowOptions{.is_shown = false});
    EXPECT_FALSE(hidden->has_window());
    hidden->make_current();
    EXPECT_NE(current_gl_version().find("Core Profile"), std::string::npos) << current_gl_version();
    EXPECT_NE(SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & SDL_WINDOW_HIDDEN, 0);
    EXPECT_EQ(std::signal(SIGINT, SIG_DFL), SIG_DFL);
}

// In a process of its own, since SDL reads the scale once.
TEST(Window, CountsInPointsOnAHiDpiDesktop) {
    const auto look = [] {
        const VirtualDisplay display;
        const ScopedVariable scale{"GDK_SCALE", "2"};
        PlayedWindow game;
        display.click(display.find_window("Game"), 300, 40);
        if (!game.tick_until([&] { return game.input.was_released(MouseButton::left); })) return;
        const auto print = [&game] {
            const platform::PixelSize pixels = game.window.drawable_size();
            std::fprintf(stderr, "%gx%g in %dx%d; ", game.window.size().x, game.window.size().y, pixels.width,
                         pixels.height);
        };
        std::fprintf(stderr, "%g; ", game.input.mouse_position().x);
        print();
        game.window.set_size({333, 50});
        if (game.tick_until([&] { return game.window.size().x != 200; })) print();
    };
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT((look(), std::_Exit(0)), ::testing::ExitedWithCode(0),
                "300.5; 200x100 in 400x200; 333x50 in 666x100; ");
}

TEST(Window, HearsTheMouse) {
    const VirtualDisplay display;
    PlayedWindow game;
    const std::string id = display.find_window("Game");
    display.click(id, 150, 20);
    ASSERT_TRUE(game.tick_until([&] { return game.input.was_released(MouseButton::left); }));
    EXPECT_TRUE(game.input.was_pressed(MouseButton::left));
    EXPECT_TRUE(is_near(game.input.mouse_position(), {150.5, 79.5}));

    display.xdotool({"click", "4"});
    ASSERT_TRUE(game.tick_until([&] { return game.input.wheel() == Vec2{0, 1}; }));

    // A drag goes on outside the window.
    display.xdotool({"mousedown", "3"});
    ASSERT_TRUE(game.tick_until([&] { return game.input.is_down(MouseButton::right); }));
    display.move_mouse(id, 300, 20);
    display.xdotool({"mouseup", "3"});
    ASSERT_TRUE(game.tick_until([&] { return game.input.was_released(MouseButton::right); }));
    EXPECT_TRUE(is_near(game.input.mouse_position(), {300.5, 79.5}));
}

TEST(Window, HearsKeysAndGivesTextOnlyWhenAsked) {
    const VirtualDisplay display;
    PlayedWindow game;
    display.focus(display.find_window("Game"));
    display.xdotool({"key", "shift+a"});
    ASSERT_TRUE(game.tick_until([&] { return game.input.was_released(Key::a); }));
    EXPECT_EQ(game.seen<input::KeyChange>().at(1).event,
              (KeyEvent{.key = Key::a, .modifiers = {.shift = true}, .symbol = U'a'}));
    EXPECT_TRUE(game.seen<TextEvent>().empty());

    game.window.set_text_input(Rect{{10, 10}, {90, 30}});
    game.window.set_clipboard_text("中文");
    display.xdotool({"key", "shift+h", "i", "ctrl+v", "Return"});
    ASSERT_TRUE(game.tick_until([&] { return game.input.was_released(Key::enter); }));
    EXPECT_EQ(game.seen<TextEvent>(), (std::vector<TextEvent>{{"H"}, {"i"}, {"中文"}}));
}

TEST(Window, TwoKeepTheirOwnEventsAndLosingFocusReleases) {
    const VirtualDisplay display;
    PlayedWindow first{"First"};
    auto second = std::make_unique<PlayedWindow>("Second");
    const std::string first_id = display.find_window("First");
    const std::string second_id = display.find_window("Second");
    display.xdotool({"windowmove", first_id, "0", "0"});
    display.focus(first_id);
    ASSERT_TRUE(second->tick_until([&] { return !second->input.has_focus(); }));
    display.xdotool({"keydown", "w"});
    second->tick();
    ASSERT_TRUE(first.tick_until([&] { return first.input.is_down(Key::w); }));
    second->tick();
    EXPECT_TRUE(second->seen<input::KeyChange>().empty());

    display.focus(second_id);
    ASSERT_TRUE(first.tick_until([&] { return !first.input.has_focus(); }));
    EXPECT_FALSE(first.window.focused());
    EXPECT_FALSE(first.input.is_down(Key::w));

    second.reset();
    display.click(first_id, 5, 5);
    EXPECT_TRUE(first.tick_until([&] { return first.input.was_pressed(MouseButton::left); }));
    EXPECT_FALSE(first.window.take_close_request());
}

TEST(Window, FollowsResizingHidingAndClosing) {
    const VirtualDisplay display;
    PlayedWindow game;
    game.window.set_title("Renamed");
    const std::string id = display.find_window("Renamed");
    display.xdotool({"windowsize", id, "320", "240"});
    EXPECT_TRUE(game.tick_until([&] { return game.window.drawable_size() == platform::PixelSize{320, 240}; }));
    EXPECT_FALSE(game.window.minimized());
    display.xdotool({"windowunmap", id});
    EXPECT_TRUE(game.tick_until([&] { return game.window.minimized(); }));

    std::raise(SIGTERM);
    EXPECT_TRUE(game.tick_until([&] { return game.window.take_close_request(); }));
    EXPECT_FALSE(game.window.take_close_request());
}

TEST(Window, AWaitEndsForItsTimeOrAnEvent) {
    const VirtualDisplay display;
    PlayedWindow game;
    const std::string id = display.find_window("Game");
    ASSERT_TRUE(game.tick_until([&] { return !game.window.wait(30ms); }));
    display.move_mouse(id, 3, 3);
    EXPECT_TRUE(game.window.wait(patience));
}

// Xvfb has no touch screen and no input method, so these events enter at SDL's queue.
TEST(Window, NumbersFingersAndDropsTheirCopiesAsAMouse) {
    const VirtualDisplay display;
    PlayedWindow game;
    const Uint32 id = current_window_id(game);
    const auto touch = [id](SDL_EventType type, SDL_FingerID finger, float x) {
        SDL_Event event{
            .tfinger = {.type = type, .touchID = 5, .fingerID = finger, .x = x, .y = 0.25f, .windowID = id}};
        SDL_PushEvent(&event);
    };
    touch(SDL_EVENT_FINGER_DOWN, 900, 0.1f);
    touch(SDL_EVENT_FINGER_DOWN, 901, 0.2f);
    touch(SDL_EVENT_FINGER_UP, 900, 0.1f);
    touch(SDL_EVENT_FINGER_MOTION, 901, 0.5f);
    touch(SDL_EVENT_FINGER_DOWN, 902, 1);
    touch(SDL_EVENT_FINGER_DOWN, 903, 1);
    touch(SDL_EVENT_FINGER_CANCELED, 903, 1);
    SDL_Event copy{.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN,
                              .windowID = id,
                              .which = SDL_TOUCH_MOUSEID,
                              .button = 1,
                              .down = true}};
    SDL_PushEvent(&copy);
    game.tick();
    const PointerList pointers = game.input.pointers();
    ASSERT_EQ(pointers.size(), 2);
    EXPECT_EQ(pointers[0].id, 2);
    EXPECT_EQ(pointers[0].position, Vec2(100, 75));
    EXPECT_EQ(pointers[1].id, 1);
    EXPECT_EQ(pointers[1].kind, PointerKind::touch);
    EXPECT_EQ(game.seen<input::PointerChange>().back().phase, input::PointerPhase::cancel);
}

TEST(Window, GivesACompositionsCaretInBytes) {
    const VirtualDisplay display;
    PlayedWindow game;
    game.window.set_text_input(Rect{});
    SDL_Event event{.edit = {.type = SDL_EVENT_TEXT_EDITING,
                             .windowID = current_window_id(game),
                             .text = "你好ma",
                             .start = 1,
                             .length = 9}};
    SDL_PushEvent(&event);
    game.tick();
    EXPECT_EQ(game.seen<input::CompositionEvent>(), (std::vector<input::CompositionEvent>{{"你好ma", 3, 5}}));
}

TEST(Window, AMessageBoxWaitsToBeDismissed) {
    const VirtualDisplay display;
    Program game{[] { std::printf("%d", platform::show_message_box("Oops", std::string(9000, 'W'))); }};
    // xdotool cannot read the title of SDL's box. With no window manager, keys go to what is under the mouse.
    EXPECT_TRUE(eventually([&] {
        display.xdotool({"mousemove", "640", "400", "key", "Return"});
        return !game.running();
    }));
    EXPECT_EQ(game.output(), "1") << "SDL draws its box with the fonts of xfonts-base";
}

}  // namespace puck::testing
