#include "tilemap/text_bars.hpp"

#include "drawing/canvas.hpp"
#include "text/face.hpp"
#include "tree/stage.hpp"

#include <algorithm>
#include <map>

namespace puck::tilemap {
namespace {

// In ems. The heights are from the baseline.
constexpr float underline_height = -0.1f;
constexpr float strikeout_height = 0.3f;
constexpr float bar_thickness = 1 / 16.0f;

class BarPainter final : public detail::Part {
public:
    BarPainter(Label& label, TextBars bars) : label_{label}, bars_{bars} {}

    std::optional<Rect> ink_bounds() const override {
        Rect all;
        for (const Rect bar : boxes()) {
            all = united(all, bar);
        }
        return all;
    }

    void draw(detail::Canvas& canvas) override {
        for (const Rect bar : boxes()) {
            if (!canvas.sees(bar)) continue;
            const Color color = label_->color();
            canvas.renderer.draw_quad({.blend = label_->blend_mode(), .may_flash = false},
                                      {.origin = canvas.transform.apply(bar.min),
                                       .x_edge = canvas.transform.x_axis * bar.width(),
                                       .y_edge = canvas.transform.y_axis * bar.height(),
                                       .tint = gfx::premultiplied(color.with_alpha(color.a * canvas.opacity))});
        }
    }

private:
    std::vector<Rect> boxes() const {
        if (!label_) return {};
        const std::string content = label_->text();
        std::vector<TextCharacter> shown = label_->characters();
        shown.resize(static_cast<std::size_t>(label_->visible_characters()));
        std::map<int, Rect> lines;
        for (const TextCharacter& character : shown) {
            if (content[character.begin] == ' ') continue;
            Rect& line = lines.try_emplace(character.line, character.box).first->second;
            line = united(line, character.box);
        }

        const float em = label_->font_size();
        const float descent = detail::FontAccess::data(label_->font()).face->metrics().descent;
        const float thickness = std::max(em * bar_thickness, 1.0f);
        std::vector<Rect> found;
        for (const auto& [number, line] : lines) {
            const Vec2 size{line.width(), thickness};
            const Vec2 base{line.center().x, line.min.y + descent * em};
            if (bars_.underline) found.push_back(Rect::from_center(base + Vec2{0, underline_height * em}, size));
            if (bars_.strikeout) found.push_back(Rect::from_center(base + Vec2{0, strikeout_height * em}, size));
        }
        return found;
    }

    Ref<Label> label_;
    TextBars bars_;
};

}  // namespace

void set_text_bars(Label& label, TextBars bars) {
    detail::Stage& stage = detail::stage_of(label);
    for (const Ref<Node>& child : label.children()) {
        if (child && stage.find_part<BarPainter>(detail::slot_of(*child)) != nullptr) child->remove();
    }
    if (bars == TextBars{} || label.is_removed()) return;
    const detail::Slot slot = detail::slot_of(*label.add());
    stage.set_painter(slot, stage.attach<BarPainter>(slot, label, bars));
}

}  // namespace puck::tilemap
