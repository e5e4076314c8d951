#include <puck/ui/layout.hpp>

#include "core/require.hpp"
#include "ui/box_part.hpp"

#include <algorithm>

namespace puck::ui {
namespace {

class GridPart final : public BoxPart {
public:
    using BoxPart::BoxPart;

    std::size_t columns = 1;

    void arrange() override {
        const Rect box = bounds();
        const Insets edges = padding();
        const float spare = box.width() - measure(box.width());
        const float left = box.min.x + edges.left + std::max(spare, 0.0f) * share_before(justify());
        const bool fills = options().align == Align::stretch;

        begin_placing();
        Vec2 corner{left, box.max.y - edges.top};
        for (std::size_t index = 0; index < cells_.size(); ++index) {
            const Item& item = cells_[index];
            const Vec2 cell{widths_[index % columns].given, heights_[index / columns]};
            const float width = width_in(item, cell.x);
            if (item.part != nullptr) item.part->set_stretch({width, fills ? cell.y : 0});
            const Vec2 middle{(cell.x - width) * share_before(options().align) + width / 2, -cell.y / 2};
            put(*item.node, corner + middle - item.extent.center(), /*jumps=*/true);
            corner.x += cell.x + spacing();
            if ((index + 1) % columns == 0) corner = {left, corner.y - cell.y - spacing()};
        }
    }

private:
    struct Width {
        float least = 0;
        float given = 0;
    };

    Align justify() const { return options().justify.value_or(Align::stretch); }

    /// The padding, and the gaps between so many cells.
    float gaps(float before, std::size_t count, float after) const {
        return before + after + (count > 0 ? static_cast<float>(count - 1) * spacing() : 0);
    }

    float width_in(const Item& item, float cell) const {
        if (item.part == nullptr || !item.part->stretches() || item.part->own_size().x > 0) return item.extent.width();
        return options().align == Align::stretch ? cell : std::min(cell, item.extent.width());
    }

    /// Gives each column what it prefers, and returns the grid's least and preferred widths.
    Width measure_columns() const {
        cells_.clear();
        for_items([this](const Item& item) { cells_.push_back(item); });
        widths_.assign(std::min(columns, cells_.size()), {});
        for (std::size_t index = 0; index < cells_.size(); ++index) {
            Width& column = widths_[index % columns];
            column.least = std::max(column.least, cells_[index].least_width());
            column.given = std::max(column.given, cells_[index].extent.width());
        }
        const float between = gaps(padding().left, widths_.size(), padding().right);
        Width whole{between, between};
        for (const Width& column : widths_) {
            whole = {whole.least + column.least, whole.given + column.given};
        }
        return whole;
    }

    /// Sizes the columns and rows for a grid that is so wide, or as it prefers. Returns the width that they take.
    float measure(std::optional<float> room) const {
        constexpr float rounding = 0.01f;
        const Width whole = measure_columns();
        const float spare = room.value_or(whole.given) - whole.given;
        const float slack = whole.given - whole.least;
        float taken = whole.given;
        for (Width& column : widths_) {
            float change = 0;
            if (spare > 0 && justify() == Align::stretch) change = spare / static_cast<float>(widths_.size());
            if (spare < -rounding && slack > 0) change = (column.least - column.given) * std::min(-spare / slack, 1.0f);
            column.given += change;
            taken += change;
        }

        heights_.assign((cells_.size() + columns - 1) / columns, 0);
        for (std::size_t index = 0; index < cells_.size(); ++index) {
            const Item& item = cells_[index];
            const float width = width_in(item, widths_[index % columns].given);
            const float height = item.part != nullptr ? item.part->height_at(width) : item.extent.height();
            heights_[index / columns] = std::max(heights_[index / columns], height);
        }
        return taken;
    }

    float measured_height() const {
        float height = gaps(padding().bottom, heights_.size(), padding().top);
        for (const float row : heights_) {
            height += row;
        }
        return height;
    }

    Vec2 natural_size() const override {
        const float width = measure(std::nullopt);
        return {width, measured_height()};
    }

    float natural_least_width() const override { return measure_columns().least; }

    float natural_height_at(float width) const override {
        measure(width);
        return measured_height();
    }

    /// As last measured.
    mutable std::vector<Item> cells_;
    mutable std::vector<Width> widths_;
    mutable std::vector<float> heights_;
};

}  // namespace

Grid::Grid(int columns, const BoxOptions& options) : Box{kind_of<GridPart>(), options} {
    set_columns(columns);
}

int Grid::columns() const {
    return static_cast<int>(part_of<GridPart>(*this).columns);
}

void Grid::set_columns(int columns) {
    require_within(columns, 1, 1000, "ui::Grid: the number of columns");
    edit<GridPart>(*this).columns = static_cast<std::size_t>(columns);
}

}  // namespace puck::ui
