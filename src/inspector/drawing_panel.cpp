#include "assets/access.hpp"
#include "director/node_facts.hpp"
#include "inspector/node_titles.hpp"
#include "inspector/panels.hpp"

#include <algorithm>

namespace puck::inspector {
namespace {

std::string_view reason_for(const gfx::DrawCall& call) {
    if (call.source == 0 && !call.reason.empty()) return "a background, a transition or an overlay";
    static constexpr std::pair<std::string_view, std::string_view> reasons[] = {
        {"", "the first"},
        {"page", "its texture is on another page"},
        {"filter", "another filter"},
        {"blend", "another blend mode"},
        {"shading", "another shader or lighting"},
        {"split", "too many to join the last"},
        {"set_view", "another space, such as the HUD's"},
        {"set_light_space", "another space for lights"},
        {"set_viewport", "another view"},
        {"set_scissor", "another scene, view or clip"},
        {"clear", "after a clear"},
        {"pop_target", "back from an offscreen picture"},
        {"copy_pixels", "it blends with a copy of what is behind"}};
    const auto* const found = std::ranges::find(reasons, call.reason, [](const auto& each) { return each.first; });
    return found != std::end(reasons) ? found->second : "into an offscreen picture";
}

std::string size_text(std::size_t bytes) {
    const double kibibytes = static_cast<double>(bytes) / 1024;
    return kibibytes < 1024 ? format_text("{:.1f} KiB", kibibytes) : format_text("{:.1f} MiB", kibibytes / 1024);
}

void show_draw_calls(Desk& desk) {
    const std::vector<gfx::DrawCall>& calls = desk.view.draw_calls();
    show_text(format_text("{} draw call{}", calls.size(), calls.size() == 1 ? "" : "s"));
    ImGui::BeginChild("calls", {0, ImGui::GetContentRegionAvail().y * 0.45f},
                      ImGuiChildFlags_Border | ImGuiChildFlags_ResizeY);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(calls.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const gfx::DrawCall& call = calls[index];
            const Node* node = call.source != 0 ? detail::find_by_id(desk.stack(), call.source) : nullptr;
            ImGui::PushID(index);
            desk.show_link(format_text("{}. {}", index + 1, reason_for(call)), call.source);
            ImGui::PopID();
            ImGui::BeginDisabled();
            show_text(format_text("    {} {}{}", call.quads + call.triangles, call.quads > 0 ? "quads" : "triangles",
                                  node != nullptr ? ", from " + title_of(*node) : ""));
            ImGui::EndDisabled();
        }
    }
    ImGui::EndChild();
}

void show_texture(const gfx::PlacedTexture& placed, std::string name, Gui& gui) {
    const auto show_picture = [&](float side) {
        const float scale = side / static_cast<float>(std::max({placed.width, placed.height, 1}));
        ImGui::Image(gui.picture(placed.placement),
                     {static_cast<float>(placed.width) * scale, static_cast<float>(placed.height) * scale});
    };
    const float side = ImGui::GetTextLineHeight() * 2;
    ImGui::TableNextRow(0, side + 6);
    ImGui::TableNextColumn();
    show_picture(side);
    if (ImGui::BeginItemTooltip()) {
        show_picture(256);
        ImGui::EndTooltip();
    }
    ImGui::TableNextColumn();
    if (name.empty()) name = placed.texture ? "a letter, or made in code" : "no longer used";
    show_text(format_text("{}\n{}x{}, {}, {} {}", name, placed.width, placed.height, size_text(placed.bytes),
                          placed.has_own_page ? "own page" : "page",
                          static_cast<std::uint32_t>(placed.placement.page)));
}

void show_textures(Desk& desk, Gui& gui, gfx::TextureMemory memory) {
    show_wrapped(format_text("{} textures; pages {}, offscreen {}", memory.textures.size(),
                             size_text(memory.page_bytes), size_text(memory.target_bytes)));
    std::ranges::sort(memory.textures, std::greater{}, [](const gfx::PlacedTexture& each) {
        return std::tuple{each.bytes, each.placement.page, each.placement.uv.left, each.placement.uv.top};
    });
    const assets::AssetNames names{detail::AssetsAccess::library(desk.state.assets)};
    if (!ImGui::BeginTable("textures", 2, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return;
    ImGui::TableSetupColumn("picture", ImGuiTableColumnFlags_WidthFixed, ImGui::GetTextLineHeight() * 2);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(memory.textures.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const gfx::PlacedTexture& placed = memory.textures[index];
            show_texture(placed, gui.is_font(placed) ? "the inspector's font" : names.of(placed.texture.get()), gui);
        }
    }
    ImGui::EndTable();
}

}  // namespace

void show_drawing(Desk& desk, Gui& gui, const gfx::Renderer& renderer) {
    show_draw_calls(desk);
    show_textures(desk, gui, renderer.memory());
}

}  // namespace puck::inspector
