#pragma once

#include "ui/focus.hpp"
#include "ui/navigator.hpp"
#include "ui/scroll_gestures.hpp"
#include "ui/widget_part.hpp"

#include <puck/input/input.hpp>

#include <memory>
#include <vector>

namespace puck::ui {

/// What the widgets of one scene share. It is a part of the scene's node, made with the first widget.
class Context final : public detail::Part {
public:
    explicit Context(detail::Stage& stage);
    static Context& of(const Node& node);
    /// That of the nearest scene below in the stack that has one.
    static const Context* below(const detail::Stage& stage);

    void add(WidgetPart& part);
    /// In order of creation, with some that have been removed.
    const std::vector<Ref<Widget>>& widgets() const { return widgets_; }
    Focus& focus() { return focus_; }
    const WidgetPart* hovered() const { return hovered_ ? &part_of(*hovered_) : nullptr; }
    /// Whether its scene is the one that runs.
    bool is_on_top() const;
    /// The camera through which a widget is seen. On a split screen, the world's widgets count as in the view where
    /// one was last pointed at.
    const Node* camera_for(detail::Slot slot) const;
    /// The real time that passed in the last step.
    float seconds() const { return seconds_; }

    /// The widget that is in the middle of something, such as waiting for a key, and so intercepts events. It ceases to
    /// be when it cannot be used, or the scene is covered.
    WidgetPart* captor() const { return captor_ ? &part_of(*captor_) : nullptr; }
    void set_captor(const WidgetPart* part);

    void set_theme(Node& node, const Theme& theme);
    const std::shared_ptr<const Theme>& theme_at(detail::Slot slot) const;
    /// Plays one of a theme's sounds, if it is set, to its end even if the scene changes.
    void play(const Sound& sound) const;

    /// Places the children of every box.
    void lay_out();
    /// The same at and below one.
    static void arrange_from(WidgetPart& part);

    void step(Seconds dt) override;
    bool filter(const input::Event& event) override;
    void on_input_ended() override;
    void on_removed() override { stop_text_input(); }

private:
    struct Themed {
        Ref<Node> node;
        std::shared_ptr<const Theme> theme;
    };

    void refresh_themes();
    void note_pointer(const input::PointerChange& change);
    void note_view(const WidgetPart& pointed_at, Vec2 screen_point);
    void refresh_hover();
    /// Calls on_hover or on_focus of the widget that was last told, and of the one that now has it. False if neither
    /// has such a callback.
    static bool tell(Ref<Widget>& told, const WidgetPart* now, detail::SharedCallback<bool> WidgetPart::* callback);
    void refresh_text_input();
    void stop_text_input();

    detail::Stage* stage_;
    std::vector<Ref<Widget>> widgets_;
    std::vector<Themed> themes_;
    std::shared_ptr<const Theme> default_theme_ = std::make_shared<const Theme>();
    Focus focus_;
    Navigator navigator_;
    ScrollGestures gestures_;
    /// In screen space, once the mouse has moved since the context was made, and until a finger is used.
    std::optional<Vec2> mouse_;
    /// Input's, when the context last looked.
    Vec2 known_mouse_ = stage_->services.input->mouse_position();
    Ref<Node> pointed_view_;
    Ref<Widget> hovered_;
    Ref<Widget> told_of_hover_;
    Ref<Widget> told_of_focus_;
    Ref<Widget> captor_;
    float seconds_ = 0;
    std::int64_t last_tick_ = -1;
    bool has_text_input_ = false;
};

}  // namespace puck::ui
