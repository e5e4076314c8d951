#pragma once

#include <puck/core/color.hpp>
#include <puck/core/rect.hpp>
#include <puck/core/time.hpp>
#include <puck/input/input.hpp>

#include "input/event.hpp"
#include "platform/gl_context.hpp"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace puck::platform {

struct WindowOptions {
    std::string title{};
    /// In the desktop's units, of which one can be several pixels. Shrunk, keeping its shape, to fit the screen.
    Vec2 size{800, 600};
    /// As Window::position() gave it. The middle of the screen, if not given.
    std::optional<Vec2> position{};
    bool resizable = true;
    bool full_screen = false;
    bool vsync = true;
    GlFlavor flavor = GlFlavor::any;
    /// If not, it is only a GL context, for a system that has none without a window.
    bool is_shown = true;
};

struct PixelSize {
    int width = 0;
    int height = 0;

    friend bool operator==(const PixelSize&, const PixelSize&) = default;
};

/// Borrowed pixels, top row first and not premultiplied.
struct PixelView {
    int width = 0;
    int height = 0;
    std::span<const Pixel> pixels{};
};

struct CursorPicture {
    /// Empty for the system's arrow.
    PixelView image{};
    /// In the desktop's units.
    Vec2 size{};
    /// The point that clicks, from (0, 0) at the bottom left to (1, 1).
    Vec2 anchor{};
};

/// A window and its GL context. A process can have several, and each gets its own events.
/// Use one from one thread. Positions are in drawable pixels from the bottom left, y up.
class Window final : public GlContext {
public:
    /// Throws Error, saying why, when there is no display or no suitable OpenGL.
    explicit Window(const WindowOptions& options);
    ~Window() override;

    bool has_window() const override { return is_shown_; }
    Function find_function(const char* name) const override;
    bool is_lost() const override;
    std::uint32_t generation() const override;

    /// Shows what was drawn, and with vsync waits for the display.
    void swap();
    /// Whether swap() waits. False also when the driver refused.
    bool vsync() const;
    void set_vsync(bool on);

    void set_title(const std::string& title);
    void set_icon(PixelView icon);
    /// In full screen, it is the size to go back to.
    void set_size(Vec2 size);
    /// Whoever switched it. While the system has yet to answer set_full_screen(), it is what was asked for.
    bool full_screen() const;
    void set_full_screen(bool on);

    /// These two are free when nothing changes. Under MouseMode::relative, moves come as input::MouseMotion.
    void set_cursor_visible(bool visible);
    void set_mouse_mode(MouseMode mode);
    void set_cursor(const CursorPicture& picture);

    /// Does nothing for an empty slot, a pad with no motors or a window without the focus.
    void rumble(int pad, const Rumble& rumble);
    /// Takes lines of SDL's gamecontrollerdb.txt, and warns of each bad one. A browser has its own layouts.
    void add_pad_mappings(std::string_view lines, const std::string& file_name);

    /// Of its top left corner, in the system's own coordinates. Zero where the system does not tell.
    Vec2 position() const;
    /// In the desktop's units, and at least 1 by 1.
    Vec2 size() const;
    /// At least 1 by 1. A resize makes no event but ends a wait, so compare this after each poll.
    PixelSize drawable_size() const;
    /// In the desktop's units.
    input::SafeInsets safe_insets() const;
    /// Of the display that the window is on, in hertz; 60 if it does not say.
    double refresh_rate() const;
    bool minimized() const;
    /// True until the window is told that it lost the keyboard.
    bool focused() const;

    /// Replaces `events` with those that came since the last call. Pads reach every focused window.
    void poll(std::vector<input::Event>& events);
    /// Sleeps until poll() has something, or the window changes or needs drawing again. Returns false when the time ran
    /// out instead. Input is noticed within 10 ms.
    bool wait(Seconds timeout);
    /// Whether, since the last call, the player asked to close the window or the process got SIGINT or SIGTERM.
    bool take_close_request();
    /// Whether the window was uncovered, resized or otherwise changed before a poll since the last call.
    bool take_repaint_request();

    /// Turns text and composition events on, with the input method beside `area`, or off. Free when nothing changes.
    /// While they are on, Ctrl+V types what is on the clipboard.
    void set_text_input(std::optional<Rect> area);
    void set_clipboard_text(const std::string& text);

private:
    struct State;

    void bind() override;
    void unbind() noexcept override;

    bool is_shown_;
    std::unique_ptr<State> state_;
};

/// Stays connected to the display while the result lives; null if there is none that someone could see. A bare X
/// server restarts when its last client leaves, and meanwhile refuses the next connection.
std::shared_ptr<void> hold_display();

/// Shows an error and waits until it is dismissed. Returns false when it cannot be shown.
bool show_message_box(const std::string& title, const std::string& message);

}  // namespace puck::platform
