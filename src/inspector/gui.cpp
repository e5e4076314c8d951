#include "inspector/gui.hpp"

#include "platform/system.hpp"
#include "text/built_in_fonts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace puck::inspector {
namespace {

constexpr float font_points = 15;

ImGuiKey gui_key(const KeyEvent& event) {
    // Ctrl+A is where the layout has its A.
    if (event.symbol >= U'a' && event.symbol <= U'z') return static_cast<ImGuiKey>(ImGuiKey_A + (event.symbol - U'a'));
    static constexpr std::pair<Key, ImGuiKey> keys[] = {{Key::tab, ImGuiKey_Tab},
                                                        {Key::left, ImGuiKey_LeftArrow},
                                                        {Key::right, ImGuiKey_RightArrow},
                                                        {Key::up, ImGuiKey_UpArrow},
                                                        {Key::down, ImGuiKey_DownArrow},
                                                        {Key::home, ImGuiKey_Home},
                                                        {Key::end, ImGuiKey_End},
                                                        {Key::del, ImGuiKey_Delete},
                                                        {Key::backspace, ImGuiKey_Backspace},
                                                        {Key::enter, ImGuiKey_Enter},
                                                        {Key::keypad_enter, ImGuiKey_KeypadEnter},
                                                        {Key::escape, ImGuiKey_Escape}};
    const auto* const found = std::ranges::find(keys, event.key, &std::pair<Key, ImGuiKey>::first);
    return found != std::end(keys) ? found->second : ImGuiKey_None;
}

void set_gui_style(ImGuiStyle& style) {
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
    style.ItemSpacing = {6, 4};
    style.IndentSpacing = 12;
    style.ScrollbarSize = 11;
    style.CellPadding = {3, 1};
    style.Colors[ImGuiCol_WindowBg] = {0.10f, 0.11f, 0.13f, 1};
    style.Colors[ImGuiCol_FrameBg] = {0.18f, 0.21f, 0.27f, 1};
    style.Colors[ImGuiCol_TextDisabled] = {0.58f, 0.61f, 0.66f, 1};
}

}  // namespace

Gui::Gui(platform::Window* window) : context_{ImGui::CreateContext(), ImGui::DestroyContext} {
    ImGui::SetCurrentContext(context_.get());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ClipboardUserData = window;
    io.SetClipboardTextFn = [](void* to, const char* text) {
        if (to != nullptr) static_cast<platform::Window*>(to)->set_clipboard_text(text);
    };
    io.GetClipboardTextFn = nullptr;  // the window types what is pasted
    set_gui_style(ImGui::GetStyle());
}

void Gui::take(const input::Event& event, Modifiers held) {
    ImGui::SetCurrentContext(context_.get());
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Shift, held.shift);
    io.AddKeyEvent(ImGuiMod_Ctrl, held.ctrl);
    io.AddKeyEvent(ImGuiMod_Alt, held.alt);
    if (const auto* change = std::get_if<input::PointerChange>(&event)) {
        const ImVec2 place = to_points(change->pointer.position);
        io.AddMouseSourceEvent(change->pointer.id == mouse_pointer ? ImGuiMouseSource_Mouse
                                                                   : ImGuiMouseSource_TouchScreen);
        if (change->phase != input::PointerPhase::cancel) io.AddMousePosEvent(place.x, place.y);
        if (change->phase != input::PointerPhase::move && change->pointer.button == MouseButton::left) {
            io.AddMouseButtonEvent(ImGuiMouseButton_Left, change->phase == input::PointerPhase::down);
        }
    } else if (const auto* wheel = std::get_if<WheelEvent>(&event)) {
        io.AddMouseWheelEvent(-wheel->amount.x, wheel->amount.y);
    } else if (const auto* key = std::get_if<input::KeyChange>(&event)) {
        if (gui_key(key->event) != ImGuiKey_None) io.AddKeyEvent(gui_key(key->event), key->down);
    } else if (const auto* typed = std::get_if<TextEvent>(&event)) {
        io.AddInputCharactersUTF8(typed->text.c_str());
    } else if (const auto* focus = std::get_if<input::FocusChange>(&event)) {
        io.AddFocusEvent(focus->focused);
    }
}

bool Gui::has_popup() const {
    ImGui::SetCurrentContext(context_.get());
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool Gui::wants_text() const {
    ImGui::SetCurrentContext(context_.get());
    return ImGui::GetIO().WantTextInput;
}

void Gui::make_font() {
    // Latin, Greek and Cyrillic, and punctuation.
    static constexpr std::array<ImWchar, 7> ranges{0x20, 0x24F, 0x370, 0x52F, 0x2010, 0x2030, 0};
    const std::string file = text::built_in_family(text::default_family).empty() ? "" : "DejaVuSans.ttf";
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    atlas.TexDesiredWidth = 2048;  // a page of its own, so that the game's pictures are packed as ever
    ImFontConfig config;
    config.FontDataOwnedByAtlas = file.empty();
    if (file.empty()) {
        // A page's copy of DejaVu has only the game's own characters.
        config.SizePixels = 13 * pixel_ratio_;
        atlas.AddFontDefault(&config);
    } else {
        font_file_ = text::built_in_font_bytes(file);
        atlas.AddFontFromMemoryTTF(font_file_.data(), static_cast<int>(font_file_.size()),
                                   std::round(font_points * pixel_ratio_), &config, ranges.data());
    }
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
    Image image{width, height};
    std::memcpy(static_cast<void*>(image.pixels().data()), pixels, image.pixels().size_bytes());
    font_ = Texture{std::move(image)};
    ImGui::GetIO().FontGlobalScale = 1 / pixel_ratio_;
}

void Gui::begin_frame(Vec2 output, float pixel_ratio) {
    ImGui::SetCurrentContext(context_.get());
    output_ = output;
    if (std::abs(pixel_ratio - pixel_ratio_) > 0.01f || !font_) {
        pixel_ratio_ = pixel_ratio;
        make_font();
    }
    ImGuiIO& io = ImGui::GetIO();
    const Seconds now = platform::monotonic_time();
    io.DeltaTime = std::clamp(static_cast<float>((now - std::exchange(last_time_, now)).count()), 1e-4f, 1.0f);
    io.DisplaySize = {output.x / pixel_ratio_, output.y / pixel_ratio_};
    pictures_.assign(1, {});
    ImGui::NewFrame();
}

ImTextureID Gui::picture(gfx::Placement placement) {
    pictures_.push_back(placement);
    return pictures_.size() - 1;
}

void Gui::end_frame(gfx::Renderer& renderer) {
    ImGui::Render();
    pictures_.front() = renderer.place(font_);
    renderer.set_view({{pixel_ratio_, 0}, {0, -pixel_ratio_}, {0, output_.y}});
    for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            if (command.ElemCount > 0) draw_command(renderer, *list, command);
        }
    }
    renderer.set_scissor(std::nullopt);
}

void Gui::draw_command(gfx::Renderer& renderer, const ImDrawList& list, const ImDrawCmd& command) {
    const auto pixels = [this](float points) { return static_cast<int>(std::lround(points * pixel_ratio_)); };
    const ImVec4 clip = command.ClipRect;
    renderer.set_scissor(
        PixelRect{pixels(clip.x), pixels(clip.y), pixels(clip.z) - pixels(clip.x), pixels(clip.w) - pixels(clip.y)});

    // A command's vertices lie together, and each picture has its own place on a page.
    const std::span<const ImDrawIdx> indices{&list.IdxBuffer[static_cast<int>(command.IdxOffset)], command.ElemCount};
    const auto [first, last] = std::ranges::minmax(indices);
    const gfx::Placement picture = pictures_.at(static_cast<std::size_t>(command.GetTexID()));
    vertices_.clear();
    for (const ImDrawVert& vertex : std::span{&list.VtxBuffer[static_cast<int>(first)], last - first + 1}) {
        vertices_.push_back({{vertex.pos.x, vertex.pos.y},
                             picture.uv.at({vertex.uv.x, 1 - vertex.uv.y}),
                             gfx::premultiplied(std::bit_cast<Pixel>(vertex.col))});
    }
    indices_.clear();
    for (const ImDrawIdx index : indices) {
        indices_.push_back(index - first);
    }
    renderer.draw_triangles({.page = picture.page}, vertices_, indices_);
}

void show_text(std::string_view text) {
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
}

void show_wrapped(std::string_view text) {
    ImGui::PushTextWrapPos();
    show_text(text);
    ImGui::PopTextWrapPos();
}

void show_dimmed(std::string_view text) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    show_wrapped(text);
    ImGui::PopStyleColor();
}

bool selectable_text(std::string_view text, bool is_selected) {
    const ImVec2 place = ImGui::GetCursorScreenPos();
    const bool is_clicked = ImGui::Selectable("##row", is_selected);
    text = text.substr(0, text.find('\n'));
    ImGui::GetWindowDrawList()->AddText(place, ImGui::GetColorU32(ImGuiCol_Text), text.data(),
                                        text.data() + text.size());
    return is_clicked;
}

void show_tip(std::string_view text) {
    if (!ImGui::BeginItemTooltip()) return;
    ImGui::PushTextWrapPos(320);
    show_text(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

}  // namespace puck::inspector
