#include "played_window.hpp"

#include <SDL.h>

namespace puck::testing {

/// One of SDL's virtual joysticks, plugged in while this object lives.
class VirtualPad {
public:
    VirtualPad(const char* name, Uint16 product) {
        const SDL_VirtualJoystickDesc description{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                  .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                  .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                  .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                  .vendor_id = test_vendor,
                                                  .product_id = product,
                                                  .name = name};
        joystick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
        EXPECT_NE(joystick_, nullptr) << SDL_GetError();
    }

    ~VirtualPad() {
        const SDL_JoystickID id = SDL_JoystickInstanceID(joystick_);
        SDL_JoystickClose(joystick_);
        for (int index = SDL_NumJoysticks() - 1; index >= 0; --index) {
            if (SDL_JoystickGetDeviceInstanceID(index) == id) SDL_JoystickDetachVirtual(index);
        }
    }

    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;

    void press(SDL_GameControllerButton button) { SDL_JoystickSetVirtualButton(joystick_, button, SDL_PRESSED); }
    void move(SDL_GameControllerAxis axis, Sint16 value) { SDL_JoystickSetVirtualAxis(joystick_, axis, value); }

private:
    static constexpr Uint16 test_vendor = 0xFFF0;

    SDL_Joystick* joystick_;
};

class Gamepad : public ::testing::Test {
protected:
    bool pad_arrives(int slot, const std::string& name) {
        return game.tick_until([&] { return game.input.pad_name(slot) == name; });
    }

    // Keeps a developer's real pads out of the slots.
    ScopedVariable only_these{SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT,
                              "0xFFF0/0x0001,0xFFF0/0x0002,0xFFF0/0x0003"};
    VirtualDisplay display;
    PlayedWindow game;
};

TEST_F(Gamepad, DrivesControlsWithYUp) {
    game.input.bind("jump", {PadButton::south});
    game.input.bind("move", {PadStick::left});
    VirtualPad pad{"Red", 1};
    ASSERT_TRUE(pad_arrives(0, "Red"));
    pad.press(SDL_CONTROLLER_BUTTON_A);
    pad.move(SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    pad.move(SDL_CONTROLLER_AXIS_RIGHTX, 3000);
    pad.move(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    ASSERT_TRUE(game.tick_until([&] { return game.input.was_pressed("jump"); }));
    EXPECT_EQ(game.input.vector("move"), Vec2(0, 1));
    EXPECT_EQ(game.input.axis(PadAxis::right_x), 0);
    EXPECT_EQ(game.input.axis(PadAxis::right_trigger), 1);
    EXPECT_EQ(game.input.axis(PadAxis::left_trigger), 0);
}

TEST_F(Gamepad, KeepsItsSlotAndGetsItBack) {
    std::optional<VirtualPad> red{std::in_place, "Red", 1};
    ASSERT_TRUE(pad_arrives(0, "Red"));
    std::optional<VirtualPad> blue{std::in_place, "Blue", 2};
    ASSERT_TRUE(pad_arrives(1, "Blue"));

    red.reset();
    blue->press(SDL_CONTROLLER_BUTTON_START);
    ASSERT_TRUE(game.tick_until([&] { return game.input.is_down(PadButton::start, 1); }));
    EXPECT_FALSE(game.input.is_pad_connected(0));
    blue.reset();
    ASSERT_TRUE(game.tick_until([&] { return game.input.was_released(PadButton::start, 1); }));

    blue.emplace("Blue", 2);
    EXPECT_TRUE(pad_arrives(1, "Blue"));
    const VirtualPad green{"Green", 3};
    EXPECT_TRUE(pad_arrives(0, "Green"));
}

TEST_F(Gamepad, ReachesOnlyTheFocusedWindow) {
    VirtualPad pad{"Red", 1};
    ASSERT_TRUE(pad_arrives(0, "Red"));
    PlayedWindow other{"Other"};
    display.focus(display.find_window("Other"));
    ASSERT_TRUE(game.tick_until([&] { return !game.input.has_focus(); }));
    pad.move(SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    ASSERT_TRUE(other.tick_until([&] { return other.input.axis(PadAxis::left_x) == 1; }));
    EXPECT_EQ(other.input.pad_name(0), "Red");
    game.tick();
    EXPECT_EQ(game.input.axis(PadAxis::left_x), 0);

    display.focus(display.find_window("Game"));
    EXPECT_TRUE(game.tick_until([&] { return game.input.axis(PadAxis::left_x) == 1; }));
}

}  // namespace puck::testing
