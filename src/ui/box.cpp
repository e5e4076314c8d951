// Rows, columns and menus.

#include <puck/ui/displays.hpp>
#include <puck/ui/layout.hpp>

#include "core/require.hpp"
#include "tree/finite_spaces.hpp"
#include "ui/box_part.hpp"
#include "ui/context.hpp"
#include "ui/theme.hpp"

#include <algorithm>

namespace puck::ui {
namespace {

/// Where a node belongs when its place moves from `old_place` to `place`: it keeps what actions have added.
Vec2 carried_along(const Node& node, Vec2 old_place, Vec2 place) {
    return place + (node.position() - old_place);
}

}  // namespace

Rect extent_of(const Node& node) {
    // So that the sum of any number of them is finite.
    constexpr Rect largest{{-1e9, -1e9}, {1e9, 1e9}};
    const Vec2 scale = detail::stage_of(node).nodes.now.scale[detail::slot_of(node)];  // with its growth
    const Rect own = node.local_bounds();
    const Rect extent = own.size() == Vec2{} ? node.accumulated_bounds().moved(-node.position())
                                             : detail::finite_bounds(Transform::from({}, node.rotation(), scale), own);
    return {clamped(extent.min, largest), clamped(extent.max, largest)};
}

void BoxPart::set_options(const BoxOptions& options) {
    require_length(options.spacing.value_or(0), "ui::Box: the spacing");
    require_valid(options.padding.value_or(Insets{}), "ui::Box: the padding");
    if (options.framed) widget().set_interactive(true);
    options_ = options;
    redraw();
}

Insets BoxPart::default_padding() const {
    return Insets::all(options_.framed ? theme().padding : 0);
}

Vec2 BoxPart::natural_size() const {
    Vec2 content;
    float gap = 0;
    for_items([&](const Item& item) {
        const Vec2 size = oriented(item.extent.size());
        content = {content.x + std::exchange(gap, spacing()) + size.x, std::max(content.y, size.y)};
    });
    const Insets edges = padding();
    return oriented(content) + Vec2{edges.left + edges.right, edges.bottom + edges.top};
}

// A row is squeezed only where its width is fixed, so that one in a scroll view scrolls.
float BoxPart::natural_least_width() const {
    if (is_row_) return natural_size().x;
    float widest = 0;
    for_items([&](const Item& item) { widest = std::max(widest, item.least_width()); });
    return widest + padding().left + padding().right;
}

float BoxPart::natural_height_at(float width) const {
    const Insets edges = padding();
    const float room = width - edges.left - edges.right;
    const float squeeze = squeeze_for(room);
    float height = 0;
    float gap = 0;
    for_items([&](const Item& item) {
        const float own = size_within(item, room, squeeze).y;
        height = is_row_ ? std::max(height, own) : height + std::exchange(gap, spacing()) + own;
    });
    return height + edges.bottom + edges.top;
}

float BoxPart::squeeze_for(float room) const {
    if (!is_row_) return 0;
    constexpr float rounding = 0.01f;
    float excess = -room - spacing();
    for_items([&](const Item& item) { excess += item.extent.width() + spacing(); });
    if (excess < rounding) return 0;
    float slack = 0;
    for_items([&](const Item& item) { slack += item.extent.width() - item.least_width(); });
    return excess < slack ? excess / slack : 1;
}

Vec2 BoxPart::size_within(const Item& item, float room, float squeeze) const {
    constexpr float rounding = 0.01f;
    const Vec2 wanted = item.extent.size();
    const bool is_short_of_room = is_row_ ? squeeze > 0 : wanted.x > room + rounding;
    if (!is_short_of_room || item.part == nullptr || item.part->own_size().x > 0) return wanted;
    const float least = !is_row_ && options_.align == Align::stretch ? 1 : item.least_width();
    const float width = is_row_ ? wanted.x - (wanted.x - least) * squeeze : std::max(room, least);
    return {width, item.part->height_at(width)};
}

void BoxPart::arrange_in(Rect area, bool jumps) {
    const Insets edges = padding();
    const Vec2 top_left{area.min.x + edges.left, area.max.y - edges.top};
    const Vec2 room = oriented(area.size() - Vec2{edges.left + edges.right, edges.bottom + edges.top});
    const Align justify = options_.justify.value_or(is_row_ ? Align::stretch : Align::start);
    const auto grows = [&](const Item& item) {
        return justify == Align::stretch && item.part != nullptr && item.part->stretches() &&
               oriented(item.part->own_size()).x == 0;
    };

    items_.clear();
    float spare = room.x + spacing();
    const float width = oriented(room).x;
    const float squeeze = squeeze_for(width);
    for_items([&](Item item) {
        if (item.part != nullptr) item.extent = Rect::from_center({}, size_within(item, width, squeeze));
        items_.push_back(item);
        spare -= oriented(item.extent.size()).x + spacing();
    });
    spare = std::max(spare, 0.0f);
    const auto growers = static_cast<float>(std::ranges::count_if(items_, grows));

    begin_placing();
    float along = growers > 0 ? 0 : spare * share_before(justify);
    for (const Item& item : items_) {
        Vec2 size = oriented(item.extent.size());
        if (item.part != nullptr) {
            const bool widens = options_.align == Align::stretch && oriented(item.part->own_size()).y == 0;
            const Vec2 stretch{grows(item) ? size.x + spare / growers : 0, widens ? std::max(room.y, 0.0f) : 0};
            Vec2 given = oriented(stretch);
            if (given.x == 0 && item.extent.width() < item.part->preferred_size().x) given.x = item.extent.width();
            item.part->set_stretch(given);
            size = {std::max(size.x, stretch.x), stretch.y > 0 ? stretch.y : size.y};
        }
        const Vec2 middle = Vec2{along, (room.y - size.y) * share_before(options_.align)} + size / 2;
        put(*item.node, top_left + oriented(middle) * Vec2{1, -1} - item.extent.center(), jumps);
        along += size.x + spacing();
    }
}

void BoxPart::begin_placing() {
    placed_.swap(placed_before_);
    placed_.clear();
}

void BoxPart::put(Node& node, Vec2 place, bool jumps) {
    // A group's extent is rounded differently at each position, which must not keep it moving.
    constexpr float rounding = 0.01f;
    const std::size_t index = placed_.size();
    const bool is_in_order = index < placed_before_.size() && placed_before_[index].id == node.id();
    const auto before = is_in_order ? placed_before_.begin() + static_cast<std::ptrdiff_t>(index)
                                    : std::ranges::find(placed_before_, node.id(), &Placed::id);
    if (before == placed_before_.end()) {
        node.teleport(place);
    } else if (distance(before->place, place) < rounding) {
        place = before->place;
    } else if (jumps) {
        node.teleport(carried_along(node, before->place, place));
    } else {
        node.set_position(carried_along(node, before->place, place));
    }
    placed_.push_back({node.id(), place});
}

void BoxPart::paint(const Brush& brush, detail::Canvas&) const {
    if (options_.framed) paint_panel(brush);
}

float MenuPart::usual_width() const {
    const Insets edges = options().padding.value_or(default_padding());
    return theme().control_size.x + edges.left + edges.right;
}

Vec2 MenuPart::natural_size() const {
    const Vec2 size = BoxPart::natural_size();
    return {std::max(size.x, usual_width()), size.y};
}

float MenuPart::natural_least_width() const {
    return std::max(BoxPart::natural_least_width(), usual_width());
}

Box::Box(const detail::WidgetKind& kind, const BoxOptions& options) : Widget{kind} {
    set_options(options);
}

BoxOptions Box::options() const {
    return part_of<BoxPart>(*this).options();
}

void Box::set_options(const BoxOptions& options) {
    part_of<BoxPart>(*this).set_options(options);
}

Row::Row(const BoxOptions& options) : Box{kind_of<BoxPart>(), options} {
    part_of<BoxPart>(*this).make_row();
}

Column::Column(const BoxOptions& options) : Box{kind_of<BoxPart>(), options} {}

Menu::Menu(const Phrase& title, const BoxOptions& options) : Box{kind_of<MenuPart>(), options} {
    const WidgetPart& part = part_of(*this);
    part.context().focus().add_menu(*this);
    if (!title.empty()) add<Text>(title, TextRole::title);
    if (part.holder() == nullptr) anchor(*this, Anchor::center);
}

void Menu::on_back(std::function<void()> callback) {
    part_of<MenuPart>(*this).on_back = std::move(callback);
}

}  // namespace puck::ui
