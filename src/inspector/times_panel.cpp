#include "core/format.hpp"
#include "inspector/host.hpp"
#include "inspector/panels.hpp"

#include <algorithm>
#include <array>

namespace puck::inspector {
namespace {

// Okabe and Ito's, which most colour-blind people can tell apart.
constexpr std::array<std::uint32_t, 7> span_colors{0xE69F00, 0x56B4E9, 0x009E73, 0xF0E442,
                                                   0x0072B2, 0xD55E00, 0xCC79A7};

ImU32 span_color(std::size_t name) {
    return std::bit_cast<ImU32>(Color::from_hex(span_colors[name % span_colors.size()]).to_pixel());
}

float in_milliseconds(Seconds time) {
    return static_cast<float>(time.count() * 1000);
}

/// A bar for each frame, the newest on the right. Phases are stacked, and a game's own spans are dots over them.
void show_graph(const Profiler& profiler) {
    constexpr float bar_width = 2;
    const std::vector<Profiler::Name>& names = profiler.names();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, 130};
    const std::size_t count =
        std::min(profiler.frames().size(), static_cast<std::size_t>(std::max(size.x, 0.0f) / bar_width));
    const auto first = profiler.frames().end() - static_cast<std::ptrdiff_t>(count);
    const auto total_of = [&](const Profiler::Frame& frame) {
        Seconds sum{};
        for (std::size_t name = 0; name < names.size(); ++name) {
            if (names[name].is_phase) sum += frame.total(name);
        }
        return in_milliseconds(sum);
    };
    float top = 0.125f;
    for (auto frame = first; frame != profiler.frames().end(); ++frame) {
        while (top < total_of(*frame))
            top *= 2;
    }

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, ImGui::GetColorU32(ImGuiCol_ScrollbarBg));
    float left = corner.x + size.x - static_cast<float>(count) * bar_width;
    for (auto frame = first; frame != profiler.frames().end(); ++frame, left += bar_width) {
        const auto height_of = [&](std::size_t name) { return in_milliseconds(frame->total(name)) / top * size.y; };
        float bottom = corner.y + size.y;
        for (std::size_t name = 0; name < names.size(); ++name) {
            if (!names[name].is_phase) continue;
            list.AddRectFilled({left, bottom - height_of(name)}, {left + bar_width, bottom}, span_color(name));
            bottom -= height_of(name);
        }
        for (std::size_t name = 0; name < names.size(); ++name) {
            const float y = corner.y + size.y - std::min(height_of(name), size.y);
            if (!names[name].is_phase && height_of(name) > 0)
                list.AddRectFilled({left, y - 2}, {left + bar_width, y}, span_color(name));
        }
        if (ImGui::IsItemHovered() &&
            ImGui::IsMouseHoveringRect({left, corner.y}, {left + bar_width, corner.y + size.y})) {
            ImGui::SetTooltip("%s", format_text("Tick {}: {:.2f} ms", frame->tick, total_of(*frame)).c_str());
        }
    }
    list.AddText({corner.x + 4, corner.y + 2}, ImGui::GetColorU32(ImGuiCol_Text), format_text("{} ms", top).c_str());
}

void show_legend(const Profiler& profiler) {
    if (!ImGui::BeginTable("spans", 3, ImGuiTableFlags_RowBg)) return;
    ImGui::TableSetupColumn("Milliseconds a frame");
    ImGui::TableSetupColumn("mean", ImGuiTableColumnFlags_WidthFixed, 50);
    ImGui::TableSetupColumn("most", ImGuiTableColumnFlags_WidthFixed, 50);
    ImGui::TableHeadersRow();
    for (std::size_t name = 0; name < profiler.names().size(); ++name) {
        Seconds sum{};
        Seconds most{};
        for (const Profiler::Frame& frame : profiler.frames()) {
            sum += frame.total(name);
            most = std::max(most, frame.total(name));
        }
        ImGui::TableNextColumn();
        const ImVec2 at = ImGui::GetCursorScreenPos();
        ImGui::GetWindowDrawList()->AddRectFilled({at.x, at.y + 3}, {at.x + 10, at.y + 13}, span_color(name));
        ImGui::SetCursorScreenPos({at.x + 15, at.y});
        show_text(profiler.names()[name].text);
        for (const Seconds time : {sum / std::max<std::size_t>(profiler.frames().size(), 1), most}) {
            ImGui::TableNextColumn();
            show_text(format_text("{:.3f}", in_milliseconds(time)));
        }
    }
    ImGui::EndTable();
}

}  // namespace

void show_times(Desk& desk) {
    show_graph(desk.profiler);
    if (ImGui::Button("Save trace")) {
        desk.requests.emplace_back([&desk] {
            const std::string name = format_text("trace-{}.json", desk.timeline.tick());
            desk.notice = "The trace is in " + hand_over_file(name, desk.profiler.trace());
        });
    }
    show_tip("The last 600 frames, as a file that Perfetto opens.");
    show_legend(desk.profiler);
    show_dimmed("Time your own code with a ProfileSpan.");
}

}  // namespace puck::inspector
