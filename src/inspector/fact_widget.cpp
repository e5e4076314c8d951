#include "inspector/fact_widget.hpp"

#include "core/format.hpp"
#include "inspector/gui.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <array>
#include <cmath>

namespace puck::inspector {
namespace {

template <class Value>
std::string written(const Value& value) {
    return format_text("{}", value);
}

std::string written(const Color& color) {
    return format_text("{}, {}, {}, {}", color.r, color.g, color.b, color.a);
}

std::string written(const detail::Categories& categories) {
    const auto bits = static_cast<std::uint32_t>(categories);
    if (bits == 0 || ~bits == 0) return bits == 0 ? "none" : "all";
    std::string text;
    for (int bit = 0; bit < 32; ++bit) {
        if ((bits >> bit & 1) != 0) text += format_text("{}{}", text.empty() ? "" : ", ", bit);
    }
    return text;
}

// ImGui applies a typed number digit by digit, which would take a node through 1 and 12 on its way to 125.
template <class Number>
bool drag(ImGuiDataType type, Number& value) {
    constexpr bool is_whole = std::is_integral_v<Number>;
    const double size = std::abs(static_cast<double>(value));
    const auto speed = static_cast<float>(std::max(is_whole ? 0.2 : 0.01, size / 200));
    const ImGuiID id = ImGui::GetID("##value");
    const bool was_typed = ImGui::TempInputIsActive(id);
    Number edited = value;
    const bool has_changed =
        ImGui::DragScalar("##value", type, &edited, speed, nullptr, nullptr, is_whole ? nullptr : "%.6g");
    if (ImGui::TempInputIsActive(id)) return false;
    if (was_typed && ImGui::IsItemDeactivatedAfterEdit() && !ImGui::IsKeyPressed(ImGuiKey_Escape)) {
        return ImGui::DataTypeApplyFromText(ImGui::GetCurrentContext()->InputTextState.TextA.Data, type, &value,
                                            is_whole ? "%lld" : "%g");
    }
    if (has_changed) value = edited;
    return has_changed;
}

bool edit_value(bool& flag) {
    return ImGui::Checkbox("##value", &flag);
}

bool edit_value(std::int64_t& number) {
    return drag(ImGuiDataType_S64, number);
}

bool edit_value(std::uint64_t& number) {
    return drag(ImGuiDataType_U64, number);
}

bool edit_value(float& number) {
    return drag(ImGuiDataType_Float, number);
}

bool edit_value(double& number) {
    return drag(ImGuiDataType_Double, number);
}

bool edit_value(Vec2& vector) {
    constexpr float gap = 3;
    const float width = (ImGui::GetContentRegionAvail().x - gap) / 2;
    ImGui::SetNextItemWidth(width);
    const bool has_new_x = edit_value(vector.x);
    ImGui::SameLine(0, gap);
    ImGui::PushID("y");
    ImGui::SetNextItemWidth(width);
    const bool has_new_y = edit_value(vector.y);
    ImGui::PopID();
    return has_new_x || has_new_y;
}

bool edit_value(Color& color) {
    std::array channels{color.r, color.g, color.b, color.a};
    if (!ImGui::ColorEdit4("##value", channels.data(), ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar))
        return false;
    color = {channels[0], channels[1], channels[2], channels[3]};
    return true;
}

bool edit_value(detail::Categories& categories) {
    if (!ImGui::BeginCombo("##value", written(categories).c_str(), ImGuiComboFlags_HeightLarge)) return false;
    auto bits = static_cast<unsigned>(categories);
    for (int bit = 0; bit < 32; ++bit) {
        if (bit % 4 != 0) ImGui::SameLine(static_cast<float>(8 + bit % 4 * 52));
        ImGui::CheckboxFlags(std::to_string(bit).c_str(), &bits, 1u << bit);
    }
    ImGui::EndCombo();
    return std::exchange(categories, detail::Categories{bits}) != detail::Categories{bits};
}

bool edit_value(std::string& text) {
    return ImGui::InputText("##value", &text, ImGuiInputTextFlags_EnterReturnsTrue);
}

}  // namespace

std::string text_of(const detail::Fact& fact) {
    return std::visit([](const auto& value) { return written(value); }, fact);
}

bool edit_fact(detail::Fact& fact) {
    ImGui::SetNextItemWidth(-1);
    return std::visit([](auto& value) { return edit_value(value); }, fact);
}

}  // namespace puck::inspector
