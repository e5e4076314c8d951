#include "inspector/node_titles.hpp"
#include "inspector/panels.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <ranges>

namespace puck::inspector {
namespace {

bool holds_in_any_case(std::string_view text, std::string_view part) {
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
    };
    return !std::ranges::search(text, part, {}, lower, lower).empty();
}

}  // namespace

void Desk::show_link(std::string_view text, std::uint64_t id) {
    if (selectable_text(text, id != 0 && selection.has(id)) && id != 0)
        selection.pick(ImGui::GetIO().KeyShift ? 1 : 0, id);
}

void TreePanel::add_rows(const detail::Stage& stage, detail::Slot slot, int depth) {
    const detail::NodeRecord& record = stage.nodes.record[slot];
    if (stage.is_unused(slot)) return;
    rows_.push_back({record.node, depth, record.first_child != detail::no_slot});
    if (record.first_child == detail::no_slot || toggled_.contains(record.id) == (depth == 0)) return;
    stage.nodes.for_children(slot, [&](detail::Slot child) { add_rows(stage, child, depth + 1); });
}

void TreePanel::add_matches(const detail::Stage& stage) {
    stage.nodes.for_subtree(detail::root_slot, [&](detail::Slot slot) {
        const Node& node = stage.node(slot);
        if (!stage.is_unused(slot) && holds_in_any_case(title_of(node), search_)) rows_.push_back({&node, 0, false});
    });
}

void TreePanel::show_row(Desk& desk, const Row& row) {
    const std::uint64_t id = row.node->id();
    const float side = ImGui::GetTextLineHeight();
    ImGui::PushID(std::to_string(id).c_str());
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + static_cast<float>(row.depth) * ImGui::GetStyle().IndentSpacing);
    if (row.has_children) {
        const bool is_open = toggled_.contains(id) != (row.depth == 0);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{0, 0});
        ImGui::PushStyleColor(ImGuiCol_Button, 0);
        if (ImGui::ArrowButton("##open", is_open ? ImGuiDir_Down : ImGuiDir_Right) && toggled_.erase(id) == 0)
            toggled_.insert(id);
        ImGui::PopStyleColor();
        ImGui::PopStyleVar();
    } else {
        ImGui::Dummy({side, side});
    }
    ImGui::SameLine(0, 2);
    const bool is_shown = row.node->is_active() && !row.node->is_hidden();
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(is_shown ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    desk.show_link(title_of(*row.node), id);
    ImGui::PopStyleColor();
    ImGui::PopID();
}

void TreePanel::show(Desk& desk, float height) {
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "Search by class, name or #id", &search_);

    const Node* wanted =
        std::exchange(desk.selection.wants_showing, false) ? desk.selection.node(0, desk.stack()) : nullptr;
    for (Ref<Node> above = wanted != nullptr ? wanted->parent() : Ref<Node>{}; above; above = above->parent()) {
        if (above->parent()) {
            toggled_.insert(above->id());
        } else {
            toggled_.erase(above->id());
        }
    }
    rows_.clear();
    for (const std::unique_ptr<detail::Stage>& stage : desk.stack().stages() | std::views::reverse) {
        search_.empty() ? add_rows(*stage, detail::root_slot, 0) : add_matches(*stage);
    }

    ImGui::BeginChild("tree", {0, height}, ImGuiChildFlags_Border | ImGuiChildFlags_ResizeY);
    if (const auto found = std::ranges::find(rows_, wanted, &Row::node); found != rows_.end()) {
        const auto index = static_cast<float>(found - rows_.begin());
        ImGui::SetScrollY((index + 1) * ImGui::GetTextLineHeightWithSpacing() - ImGui::GetWindowHeight() / 2);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            show_row(desk, rows_[index]);
        }
    }
    ImGui::EndChild();
}

}  // namespace puck::inspector
