#pragma once

#include "gfx/renderer.hpp"
#include "gfx/texture_source.hpp"
#include "input/event.hpp"
#include "platform/window.hpp"

#include <imgui.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace puck::inspector {

/// Dear ImGui on Puck's events and renderer. Its coordinates are the window's points, from the top left.
class Gui {
public:
    /// `window` is for the clipboard, and may be null.
    explicit Gui(platform::Window* window);

    /// `event` is in pixels from the bottom left.
    void take(const input::Event& event, Modifiers held);
    bool has_popup() const;
    bool wants_text() const;

    /// `output` is in pixels.
    void begin_frame(Vec2 output, float pixel_ratio);
    /// For ImGui::Image in this frame. Its top left is at (0, 0).
    ImTextureID picture(gfx::Placement placement);
    void end_frame(gfx::Renderer& renderer);
    bool is_font(const gfx::PlacedTexture& placed) const { return placed.texture.get() == gfx::identity_of(font_); }

    ImVec2 to_points(Vec2 pixel) const { return {pixel.x / pixel_ratio_, (output_.y - pixel.y) / pixel_ratio_}; }

private:
    void make_font();
    void draw_command(gfx::Renderer& renderer, const ImDrawList& list, const ImDrawCmd& command);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    Vec2 output_{1, 1};
    float pixel_ratio_ = 1;
    Seconds last_time_{};
    std::string font_file_;
    Texture font_;
    /// The font's is the first.
    std::vector<gfx::Placement> pictures_;
    std::vector<gfx::Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

/// Shows any text as it is, where ImGui's own calls would read "%" and "##" in it.
void show_text(std::string_view text);
void show_wrapped(std::string_view text);
void show_dimmed(std::string_view text);
/// A row that can be clicked, within an ID of the caller's.
bool selectable_text(std::string_view text, bool is_selected);
/// For the item before.
void show_tip(std::string_view text);

}  // namespace puck::inspector
