#include "director/node_facts.hpp"
#include "inspector/fact_widget.hpp"
#include "inspector/node_titles.hpp"
#include "inspector/panels.hpp"

#include <algorithm>
#include <array>

namespace puck::inspector {
namespace {

/// A fact, or with none a group's heading.
struct FactRow {
    std::string path;
    std::string name;
    std::size_t depth = 0;
    std::optional<detail::Fact> fact{};
    bool is_editable = false;
};

/// Gathers first, so that none of the game's code runs, or throws, between ImGui's calls.
class FactRows final : public detail::PathInspection {
public:
    std::vector<FactRow> rows;

private:
    const detail::Fact* visit_at(const std::string& path, std::string_view name, const detail::Fact& fact,
                                 bool is_editable) override {
        // The title has the first two, and only `puck diff` needs the others.
        constexpr std::array left_out{"id", "type", "radians", "sibling_order", "spin_radians"};
        if (std::ranges::count(left_out, path) > 0) return nullptr;
        drop_headings_from(depth());
        rows.insert(rows.end(), headings_.begin(), headings_.end());
        headings_.clear();
        rows.push_back({path, std::string{name}, depth(), fact, is_editable});
        return nullptr;
    }

    void open_at(const std::string& path, std::string_view name) override {
        drop_headings_from(depth());
        headings_.push_back({path, std::string{name}, depth()});
    }

    void drop_headings_from(std::size_t level) {
        std::erase_if(headings_, [level](const FactRow& heading) { return heading.depth >= level; });
    }

    /// Those that have shown nothing so far.
    std::vector<FactRow> headings_;
};

void show_fact_row(Desk& desk, std::uint64_t node, FactRow& row) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + static_cast<float>(row.depth) * 8);
    if (row.is_editable) ImGui::AlignTextToFramePadding();
    show_text(row.name);
    show_tip(row.path);
    if (!row.fact) return ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, ImGui::GetColorU32(ImGuiCol_Header));
    ImGui::TableNextColumn();
    if (!row.is_editable) return show_dimmed(text_of(*row.fact));
    ImGui::PushID(row.path.c_str());
    if (edit_fact(*row.fact)) {
        desk.requests.emplace_back(
            [&desk, edit = input::NodeEdit{node, row.path, *row.fact}] { desk.timeline.edit(edit); });
    }
    ImGui::PopID();
}

}  // namespace

void show_facts(Desk& desk) {
    const Node* node = desk.selection.node(0, desk.stack());
    if (node == nullptr) {
        const std::uint64_t id = desk.selection.id(0);
        return show_dimmed(id == 0 ? "Pick a node in the tree, or pause and click it in the game."
                                   : format_text("Node #{} is not there at this tick.", id));
    }
    const std::uint64_t id = node->id();
    show_text(title_of(*node));
    FactRows facts;
    try {
        detail::NodeFacts{detail::stage_of(*node), detail::slot_of(*node)}.show(detail::slot_of(*node), facts);
    } catch (const std::exception& error) {
        show_wrapped(format_text("on_inspect has thrown: {}", error.what()));
    }
    // A game's own come first. They lie together.
    const auto is_own = [](const FactRow& row) { return row.path.starts_with("members"); };
    const auto own = std::ranges::find_if(facts.rows, is_own);
    std::rotate(facts.rows.begin(), own, std::find_if_not(own, facts.rows.end(), is_own));

    if (!ImGui::BeginTable("facts", 2, ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchProp)) return;
    ImGui::TableSetupColumn("name", 0, 2);
    ImGui::TableSetupColumn("value", 0, 3);
    for (FactRow& row : facts.rows) {
        show_fact_row(desk, id, row);
    }
    ImGui::EndTable();
}

}  // namespace puck::inspector
