#pragma once

// A control's callback runs when the player works it, and never for a setter.

#include <puck/gfx/texture.hpp>
#include <puck/ui/widget.hpp>

#include <functional>
#include <string>
#include <string_view>

namespace puck::ui {

/// Clicked by a pointer that goes down and up on it, or with the focus by Enter, Space or a pad's south button.
class Button : public Widget {
public:
    explicit Button(std::string_view text = {}, std::function<void()> on_click = {});

    void on_click(std::function<void()> callback);

    std::string text() const;
    void set_text(std::string_view text);
    /// Shown before the text at its own size, or smaller if it would not fit.
    Texture icon() const;
    void set_icon(const Texture& icon);
    /// A primary button has the theme's accent colour.
    bool is_primary() const;
    void set_primary(bool primary);
    /// Whether a pointer is held on it.
    bool is_down() const;
};

/// A switch with a caption. It is flipped as a button is clicked.
class Toggle : public Widget {
public:
    explicit Toggle(std::string_view text = {}, bool on = false, std::function<void(bool)> on_change = {});

    void on_change(std::function<void(bool)> callback);

    std::string text() const;
    void set_text(std::string_view text);
    bool is_on() const;
    void set_on(bool on);
};

struct SliderRange {
    float min = 0;
    float max = 1;
    /// Values lie this far apart, counting from `min`. With zero any value is possible, and a key moves a twentieth.
    float step = 0;
};

/// A number that is dragged, or with the focus moved by left and right. The caption may be empty.
class Slider : public Widget {
public:
    /// Throws Error unless `range.min` is below `range.max`.
    explicit Slider(std::string_view text = {}, float value = 0, std::function<void(float)> on_change = {},
                    SliderRange range = {});

    /// Called for each change, also during a drag.
    void on_change(std::function<void(float)> callback);

    std::string text() const;
    void set_text(std::string_view text);
    float value() const;
    /// Takes the nearest value that the range allows.
    void set_value(float value);
    SliderRange range() const;
    void set_range(SliderRange range);
};

}  // namespace puck::ui
