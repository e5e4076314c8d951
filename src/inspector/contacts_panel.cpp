#include "inspector/node_titles.hpp"
#include "inspector/panels.hpp"

namespace puck::inspector {
namespace {

constexpr std::size_t most_logged_contacts = 1000;

}  // namespace

void ContactsPanel::note(const Node& a, const Node& b, bool begins, std::int64_t tick) {
    if (log_.size() == most_logged_contacts) log_.pop_back();
    log_.push_front({tick, begins, {&typeid(a), a.name(), a.id()}, {&typeid(b), b.name(), b.id()}});
}

void ContactsPanel::show(Desk& desk) {
    const Node* first = desk.selection.node(0, desk.stack());
    const Node* second = desk.selection.node(1, desk.stack());
    if (first != nullptr && second != nullptr) {
        show_dimmed(format_text("{} and {}", title_of(*first), title_of(*second)));
        show_wrapped(explain_contact(*first, *second));
    } else {
        show_dimmed("Pick a node, and another with Shift, to see why they do or do not collide.");
    }
    ImGui::SeparatorText("Log");
    ImGui::Checkbox("Only the picked nodes'", &shows_only_picked_);
    show_log(desk);
}

void ContactsPanel::show_log(Desk& desk) {
    std::vector<const Entry*> shown;
    for (const Entry& entry : log_) {
        if (!shows_only_picked_ || desk.selection.has(entry.a.id) || desk.selection.has(entry.b.id))
            shown.push_back(&entry);
    }
    ImGui::BeginChild("log", {}, ImGuiChildFlags_Border, ImGuiWindowFlags_HorizontalScrollbar);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(shown.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Entry& entry = *shown[index];
            const auto title = [](const Party& party) { return title_of(*party.type, party.name, party.id); };
            const std::string line = format_text("{} {}: {}, {}", entry.tick, entry.begins ? "begin" : "end",
                                                 title(entry.a), title(entry.b));
            ImGui::PushID(index);
            if (selectable_text(line, false)) {
                desk.selection.pick(0, entry.a.id);
                desk.selection.pick(1, entry.b.id);
                // The tick before, as a handler may remove the nodes.
                if (ImGui::GetIO().KeyCtrl)
                    desk.requests.emplace_back([&desk, tick = entry.tick] { desk.timeline.seek(tick - 1); });
            }
            show_tip(line + "\nClick to pick both. With Ctrl, go to the tick before.");
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

}  // namespace puck::inspector
