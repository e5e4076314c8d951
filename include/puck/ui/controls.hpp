#pragma once

// A control's callback runs when the player works it, and never for a setter.

#include <puck/gfx/texture.hpp>
#include <puck/ui/widget.hpp>

#include <functional>
#include <string>
#include <vector>

namespace puck::ui {

/// Clicked by a pointer that goes down and up on it, or with the focus by Enter, Space or a pad's south button.
class Button : public Widget {
public:
    explicit Button(const Phrase& text = {}, std::function<void()> on_click = {});

    void on_click(std::function<void()> callback);

    std::string text() const;
    void set_text(const Phrase& text);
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
    explicit Toggle(const Phrase& text = {}, bool on = false, std::function<void(bool)> on_change = {});

    void on_change(std::function<void(bool)> callback);

    std::string text() const;
    void set_text(const Phrase& text);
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
    explicit Slider(const Phrase& text = {}, float value = 0, std::function<void(float)> on_change = {},
                    SliderRange range = {});

    /// Called for each change, also during a drag.
    void on_change(std::function<void(float)> callback);

    std::string text() const;
    void set_text(const Phrase& text);
    float value() const;
    /// Takes the nearest value that the range allows.
    void set_value(float value);
    SliderRange range() const;
    void set_range(SliderRange range);
};

/// One of several options, with a caption that may be empty. Its arrows, and left and right, go round them, and any
/// other click takes the next.
class Choice : public Widget {
public:
    using Options = std::vector<Phrase>;

    Choice(const Phrase& text, const Options& options, int index = 0, std::function<void(int)> on_change = {});

    void on_change(std::function<void(int)> callback);

    std::string text() const;
    void set_text(const Phrase& text);
    /// Keeps the index if it can, and otherwise takes the last. Throws Error if there are none.
    void set_options(const Options& options);
    int index() const;
    /// Throws Error if there is no such option.
    void set_index(int index);
};

}  // namespace puck::ui
