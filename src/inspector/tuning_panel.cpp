#include "inspector/fact_widget.hpp"
#include "inspector/host.hpp"
#include "inspector/panels.hpp"
#include "platform/files.hpp"

#include <algorithm>
#include <limits>

namespace puck::inspector {

// The game has the value at once. The file waits for the end of a drag.
void TuningPanel::change(Desk& desk, const std::string& name, const std::optional<detail::Fact>& value) {
    desk.requests.emplace_back([this, &desk, name, value] {
        if (value) input::require_valid(input::NodeEdit{.value = *value}, name.c_str());
        AppState& state = desk.state;
        state.read_tuning_file();  // an editor may have saved it
        desk.timeline.take_over();
        assets::Tuning changed = state.game->tuning;
        changed.set_text(state.tuning_file.text);
        changed.set_text(changed.text_with(name, value));  // before the tape has it
        state.tuning_file.text = changed.text();
        is_unsaved_ = true;
        desk.timeline.edit(input::TuningChange{changed.text()});
    });
}

void TuningPanel::save(AppState& state) {
    if (!std::exchange(is_unsaved_, false)) return;
    platform::write_file_atomically(state.tuning_file.path, state.tuning_file.text);
    state.tuning_file.stored = state.tuning_file.text;
}

void TuningPanel::show(Desk& desk) {
    const auto& entries = desk.state.game->tuning.entries();
    if (entries.empty()) {
        return show_dimmed(
            R"(Nothing is tuned so far. Write tune("jump speed", 400.0f) in place of a number, and it shows here.)");
    }
    if (files_last()) {
        show_dimmed("Kept in " + platform::canonical_path(desk.state.tuning_file.path));
    } else if (ImGui::Button("Download tuning.json")) {
        hand_over_file(desk.state.tuning_file.path, desk.state.tuning_file.text);
    }
    if (!ImGui::BeginTable("tuning", 3, ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupColumn("name");
    ImGui::TableSetupColumn("value");
    ImGui::TableSetupColumn("reset", ImGuiTableColumnFlags_WidthFixed, 44);
    for (const auto& [name, entry] : entries) {
        ImGui::PushID(name.c_str());
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        show_wrapped(name);
        ImGui::TableNextColumn();
        if (detail::Fact value = entry.value; edit_fact(value)) change(desk, name, value);
        ImGui::TableNextColumn();
        if (entry.value != entry.fallback) {
            if (ImGui::Button("Reset")) change(desk, name, std::nullopt);
            show_tip("The code says " + text_of(entry.fallback));
        }
        ImGui::PopID();
    }
    ImGui::EndTable();
}

}  // namespace puck::inspector
