// The inspector's frame: tabs on the right, the timeline below, and the game in the rest.

#include "core/format.hpp"
#include "inspector/workbench.hpp"
#include "platform/system.hpp"

#include <algorithm>

namespace puck::inspector {
namespace {

// In points.
constexpr float bar_height = 64;
constexpr float narrowest_side = 300;
constexpr float widest_side = 420;

bool begin_panel(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    return ImGui::Begin(name, nullptr,
                        flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                            ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing);
}

}  // namespace

void Workbench::draw(gfx::Renderer& renderer) {
    AppState& state = desk_.state;
    const Vec2 output = state.display.pixel_size();
    const float ratio = output.x / state.display.size().x;
    const Vec2 points = output / ratio;
    const float side =
        is_open_ ? std::min(std::clamp(points.x * 0.38f, narrowest_side, widest_side), points.x * 0.6f) : 0;
    const float bar = is_open_ ? std::min(bar_height, points.y / 2) : 0;
    desk_.view.fit({{0, bar * ratio}, {output.x - side * ratio, output.y}}, output);

    const bool is_seeking = desk_.timeline.goal().has_value();
    const Seconds start = platform::monotonic_time();
    if (!is_seeking) desk_.view.refresh(renderer);
    desk_.profiler.end_frame(desk_.timeline.tick(), start, platform::monotonic_time());
    renderer.clear({0.05, 0.055, 0.065});
    desk_.view.show(renderer, is_seeking ? colors::gray : colors::white);

    if (!gui_) gui_.emplace(state.display.window());
    gui_->begin_frame(output, ratio);
    if (is_open_) {
        if (begin_panel("side", {points.x - side, 0}, {side, points.y - bar})) show_tabs(renderer);
        ImGui::End();
        if (begin_panel("bar", {0, points.y - bar}, {points.x, bar}, ImGuiWindowFlags_HorizontalScrollbar)) {
            show_slider();
            show_transport();
            show_switches();
        }
        ImGui::End();
        if (!is_seeking) show_outlines();
    }
    show_messages({{}, {points.x - side, points.y - bar}});
    is_control_held_ = ImGui::IsAnyItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    gui_->end_frame(renderer);
    text_area = gui_->wants_text() ? std::optional{Rect{{output.x - side * ratio, 0}, output}} : std::nullopt;
}

void Workbench::show_tabs(const gfx::Renderer& renderer) {
    if (!ImGui::BeginTabBar("tabs")) return;
    const auto tab = [](const char* name, const auto& show) {
        if (!ImGui::BeginTabItem(name)) return;
        show();
        ImGui::EndTabItem();
    };
    ImGui::BeginDisabled(desk_.timeline.goal().has_value());
    tab("Nodes", [this] {
        tree_.show(desk_, ImGui::GetContentRegionAvail().y * 0.3f);
        show_facts(desk_);
    });
    tab("Contacts", [this] { contacts_.show(desk_); });
    tab("Drawing", [&] { show_drawing(desk_, *gui_, renderer); });
    tab("Time", [this] { show_times(desk_); });
    tab("Tuning", [this] { tuning_.show(desk_); });
    ImGui::EndDisabled();
    ImGui::EndTabBar();
}

void Workbench::show_slider() {
    Timeline& timeline = desk_.timeline;
    const std::int64_t first = 0;
    const std::int64_t last = timeline.length();
    std::int64_t tick = dragged_tick_.value_or(timeline.goal().value_or(timeline.tick()));
    const std::int64_t seconds = tick / desk_.state.options.tick_rate;
    const std::string format = format_text("tick %lld of {}   {}:{:02}", last, seconds / 60, seconds % 60);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##tick", ImGuiDataType_S64, &tick, &first, &last, format.c_str())) dragged_tick_ = tick;
    if (ImGui::IsItemActivated()) pause();
    if (!ImGui::IsItemActive() && dragged_tick_) timeline.seek(*std::exchange(dragged_tick_, std::nullopt));
    show_tip("Click or drag to go to a tick. Click with Ctrl to type one.");
}

void Workbench::show_transport() {
    Timeline& timeline = desk_.timeline;
    const auto button = [this](const char* label, float width, bool is_enabled, const char* tip,
                               std::function<void()> request) {
        ImGui::BeginDisabled(!is_enabled);
        if (ImGui::Button(label, {width, 0})) desk_.requests.push_back(std::move(request));
        show_tip(tip);
        ImGui::EndDisabled();
        ImGui::SameLine();
    };
    const bool is_there = !timeline.goal();
    button(is_paused_ ? "Play###play" : "Pause###play", 56, is_there,
           "Play goes on with the recorded input, and at its end with yours.",
           [this] { is_paused_ ? play() : pause(); });
    button("<", 28, timeline.tick() > 0, "One tick back.",
           [&timeline] { timeline.seek(timeline.goal().value_or(timeline.tick()) - 1); });
    ImGui::PushButtonRepeat(true);
    button(">", 28, is_there, "One tick on.", [this] {
        pause();
        desk_.timeline.step();
    });
    ImGui::PopButtonRepeat();
    button("Take over", 80, is_there && !timeline.is_live(), "Forget what came after this tick, and play on from here.",
           [this] {
               desk_.timeline.take_over();
               play();
           });

    const auto pace_text = [](double value) { return format_text("{}x", value); };
    ImGui::SetNextItemWidth(68);
    if (!ImGui::BeginCombo("##pace", pace_text(paces.at(pace_choice_)).c_str())) return;
    for (int choice = 0; choice < std::ssize(paces); ++choice) {
        if (ImGui::Selectable(pace_text(paces.at(choice)).c_str(), choice == pace_choice_)) pace_choice_ = choice;
    }
    ImGui::EndCombo();
}

void Workbench::show_switches() {
    const auto box = [](const char* label, bool& is_on, const char* tip) {
        ImGui::SameLine(0, 10);
        ImGui::Checkbox(label, &is_on);
        show_tip(tip);
    };
    box("Pick", is_picking_,
        "A click picks a node, as it does in a pause. Click again for the one behind, and with Shift for a second.");
    box("Free camera", has_free_camera_,
        "Drag with the right button, and zoom with the wheel. The game does not notice.");
    box("Colliders", desk_.state.options.show_colliders, "Outline colliders, tiles and joints.");
    box("Stats", desk_.state.options.show_stats, "Show the frame rate, nodes and draw calls.");
    if (!has_free_camera_) desk_.state.spectator.look = {};
    if (desk_.timeline.has_real_saves()) return;
    ImGui::SameLine(0, 10);
    ImGui::TextDisabled("Not saving");
    show_tip("After a rewind, in a replay and for a bot, the game saves to a copy in memory.");
}

/// Over the top of the game. `room` is in ImGui's points.
void Workbench::show_messages(Rect room) {
    const Timeline& timeline = desk_.timeline;
    const std::optional<std::int64_t> goal = timeline.goal();
    const std::string divergence = timeline.divergence();
    const bool has_quit = desk_.state.game->services.quit;
    if (!goal && desk_.notice.empty() && divergence.empty() && !has_quit) return;
    if (begin_panel("messages", {0, 0}, {room.width(), 0}, ImGuiWindowFlags_NoInputs)) {
        if (goal) {
            const std::string text = format_text("Going to tick {}", *goal);
            ImGui::ProgressBar(static_cast<float>(timeline.tick()) / static_cast<float>(*goal + 1), {-1, 0},
                               text.c_str());
        }
        ImGui::PushStyleColor(ImGuiCol_Text, ImVec4{1, 0.8f, 0.35f, 1});
        for (const std::string& message :
             {desk_.notice, divergence, std::string{has_quit ? "The game has quit." : ""}}) {
            if (!message.empty()) show_wrapped(message);
        }
        ImGui::PopStyleColor();
    }
    ImGui::End();
}

void Workbench::show_outlines() {
    constexpr std::array<ImU32, 2> tints{IM_COL32(255, 200, 40, 255), IM_COL32(80, 220, 255, 255)};
    const Rect area = desk_.view.area();
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(gui_->to_points({area.min.x, area.max.y}), gui_->to_points({area.max.x, area.min.y}));
    for (std::size_t place = 0; place < tints.size(); ++place) {
        const Node* node = desk_.selection.node(place, desk_.stack());
        if (node == nullptr) continue;
        for (const std::array<Vec2, 5>& outline : desk_.view.outlines_of(*node)) {
            std::array<ImVec2, 5> at{};
            std::ranges::transform(outline, at.begin(), [&](Vec2 pixel) { return gui_->to_points(area.min + pixel); });
            list.AddPolyline(&at[1], 4, IM_COL32(0, 0, 0, 160), ImDrawFlags_Closed, 4);
            list.AddPolyline(&at[1], 4, tints.at(place), ImDrawFlags_Closed, 2);
            list.AddCircleFilled(at[0], 3, tints.at(place));
        }
    }
    list.PopClipRect();
}

}  // namespace puck::inspector
