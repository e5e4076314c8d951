#include "platform/native/desktop.hpp"

#include "core/format.hpp"
#include "platform/native/foreign_allocations.hpp"

#include <cstdlib>
#include <string>

namespace puck::platform {
namespace {

/// The player's environment variables override each of these.
void set_sdl_hints() {
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint(SDL_HINT_PEN_TOUCH_EVENTS, "0");                    // a pen is the mouse
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");        // the system shows only the candidates
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");    // Desktop goes by each window's focus
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");  // or a small window stops the desktop's effects
#ifdef __linux__
    // Wayland's library prints an error when it is tried without these.
    const bool wayland_possible = std::getenv("XDG_RUNTIME_DIR") || std::getenv("WAYLAND_DISPLAY");
    if (!wayland_possible) SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11");
#endif
}

/// Ends SDL, unless the program uses it too. It then forgets the environment, of which it keeps a copy.
void leave_sdl() {
    if (SDL_WasInit(0) == 0) SDL_Quit();
}

[[noreturn]] void fail_for_no_display(const std::string& reason) {
    leave_sdl();
    fail("No window can be opened, because there is no display ({}). Check DISPLAY or WAYLAND_DISPLAY, or run with "
         "--headless.",
         reason);
}

}  // namespace

std::unique_lock<std::recursive_mutex> lock_sdl() {
    static std::recursive_mutex mutex;
    return std::unique_lock{mutex};
}

std::shared_ptr<Desktop> Desktop::connect() {
    static std::weak_ptr<Desktop> existing;
    std::shared_ptr<Desktop> desktop = existing.lock();
    if (!desktop) existing = desktop = std::make_shared<Desktop>();
    return desktop;
}

Desktop::Desktop() {
    const ForeignAllocations in_sdl;
    set_sdl_hints();
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) fail_for_no_display(SDL_GetError());
    const std::string driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" || driver == "dummy" || driver == "evdev") {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        fail_for_no_display(format_text("SDL has only its {} driver", driver));
    }
}

Desktop::~Desktop() {
    gamepads_.reset();
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    leave_sdl();
}

void Desktop::add(Inbox& inbox) {
    if (!gamepads_) gamepads_.emplace();
    gamepads_->add_connections(inbox.events);
    gamepads_->add_axes(inbox.events);
    inbox.read_key_layout();
    inboxes_.push_back(&inbox);
}

void Desktop::remove(Inbox& inbox) {
    std::erase(inboxes_, &inbox);
    if (gamepads_ && inbox.focused) gamepads_->stop_rumble();
}

void Desktop::deliver_events() {
    // SDL_PollEvent would stop at a marker that an earlier call left in the queue.
    SDL_PumpEvents();
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_EVENT_FIRST, SDL_EVENT_LAST) == 1) {
        deliver(event);
    }
}

void Desktop::deliver(const SDL_Event& event) {
    const std::optional<input::Event> pad_event = gamepads_->translate(event);
    for (Inbox* inbox : inboxes_) {
        if (pad_event) {
            const bool is_plugging = std::holds_alternative<input::PadConnection>(*pad_event);
            if (inbox->focused || is_plugging) inbox->events.push_back(*pad_event);
        } else if (event.type == SDL_EVENT_KEYMAP_CHANGED) {
            inbox->read_key_layout();
        } else if (event.type == SDL_EVENT_QUIT) {
            inbox->close_requested = inbox->changed = true;
        } else {
            const bool was_focused = inbox->focused;
            inbox->receive(event);
            if (inbox->focused && !was_focused) gamepads_->add_axes(inbox->events);
            if (!inbox->focused && was_focused) gamepads_->stop_rumble();
        }
    }
}

}  // namespace puck::platform
