#pragma once

#include "app/inspector.hpp"
#include "inspector/panels.hpp"
#include "inspector/place_file.hpp"

#include <optional>
#include <string>

namespace puck::inspector {

/// The inspector as a whole: whether it is open, how the game's clock runs, and who gets each event.
class Workbench final : public app::Inspector {
public:
    Workbench(App& app, const app::CommandLine& line, std::function<void(App&)> start);
    ~Workbench() override;
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;

    bool is_shown() const override { return is_open_ || desk_.timeline.goal().has_value(); }
    void begin_frame() override;
    Vec2 take_events(std::vector<input::Event>& events) override;
    void draw(gfx::Renderer& renderer) override;
    void on_tick() override;
    void on_error(const std::exception& error) override;
    std::string save_run(const std::string& path) override;

private:
    void set_open(bool is_open);
    void pause();
    void play();
    void work_off_requests();
    void keep_place();

    // Each returns whether the game gets the event too (workbench_input.cpp).
    bool route(input::Event& event);
    bool route_pointer(const input::PointerChange& change);
    bool route_wheel(const WheelEvent& wheel);
    bool is_over_game(Vec2 pixel) const;
    bool is_played() const { return desk_.timeline.is_live() && !is_paused_; }

    // The frame (workbench_layout.cpp).
    void show_tabs(const gfx::Renderer& renderer);
    void show_transport();
    void show_slider();
    void show_switches();
    void show_messages(Rect room);
    void show_outlines();

    Desk desk_;
    /// Made when it is first shown.
    std::optional<Gui> gui_;
    TreePanel tree_;
    ContactsPanel contacts_;
    TuningPanel tuning_;

    bool is_open_ = false;
    bool is_paused_ = false;
    /// An index into the paces that there are.
    int pace_choice_ = 0;
    bool is_picking_ = false;
    bool has_free_camera_ = false;
    /// Where the timeline's handle is while it is dragged.
    std::optional<std::int64_t> dragged_tick_;
    bool is_control_held_ = false;
    /// The pointer's last place while it moves the free camera, and whether the game has got its press.
    std::optional<Vec2> pan_from_;
    bool game_has_press_ = false;
    std::string logged_divergence_;

    std::string place_path_;
    Place place_;
    bool has_kept_place_ = false;
};

inline constexpr std::array paces{1.0, 0.5, 0.25, 0.1, 2.0, 4.0};

}  // namespace puck::inspector
