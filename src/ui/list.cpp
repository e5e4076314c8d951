#include <puck/ui/layout.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/scoped_value.hpp"
#include "director/input_router.hpp"
#include "ui/context.hpp"
#include "ui/scroll_part.hpp"

#include <algorithm>
#include <cmath>
#include <typeinfo>

namespace puck::ui {
namespace {

constexpr int longest_list = 1'000'000;
/// No screen shows more, and no move of the focus looks further for a row that can have it.
constexpr int most_rows_at_once = 1000;
/// In a list that has been given no height.
constexpr int usual_rows = 5;

class ListPart final : public ScrollPart {
public:
    using ScrollPart::ScrollPart;

    detail::SharedCallback<std::reference_wrapper<Row>, int> build;
    float row_height = 1;
    int count = 0;

    /// The focus stays in its row, also if that is out of view, and so does a press.
    void rebuild() {
        Focus& focus = context().focus();
        std::optional<int> focused_row;
        std::ptrdiff_t rank = 0;
        std::vector<Held> presses;
        for (const Built& built : std::exchange(rows_, {})) {
            if (!built.row) continue;
            if (focus.focused() != nullptr && built.row->contains(focus.focused()->widget())) {
                focused_row = built.index;
                rank = focus.rank_within(detail::slot_of(*built.row));
            }
            note_presses(built, presses);
            built.row->remove();
        }
        fill();
        const Ref<Row> successor = focused_row && count > 0 ? row(std::min(*focused_row, count - 1)) : Ref<Row>{};
        Context::arrange_from(*this);
        if (successor && focus.focused() == nullptr) focus.restore(detail::slot_of(*successor), rank);
        for (const Held& held : presses) {
            hand_on(held);
        }
    }

    /// Builds the rows that show, and one more at each end so that none appears in view. Removes the others.
    void fill() {
        const double top = double{std::min(offset().y, max_offset().y)} - padding().top;
        const int first = std::max(index_at(top) - 1, 0);
        const int last = std::min(index_at(top + size().y) + 1, first + most_rows_at_once);
        std::erase_if(rows_, [&](const Built& built) {
            if (!is_own(built)) return true;
            if ((built.index >= first && built.index <= last) || is_in_use(*built.row)) return false;
            built.row->remove();
            return true;
        });
        for (int index = first; index <= last; ++index) {
            row(index);
        }
    }

    /// Builds it if need be. False if it cannot be.
    Ref<Row> row(int index) {
        const auto place = std::ranges::lower_bound(rows_, index, {}, &Built::index);
        if (place != rows_.end() && place->index == index) return place->row;
        if (index >= count || is_building_ || widget().is_removed()) return {};
        const Ref<Row> added = widget().add<Row>();
        rows_.insert(place, {index, added});
        const ScopedValue building{is_building_, true};
        build(*added, index);
        return added;
    }

    void scroll_to_row(int index, const char* call) {
        if (index < 0 || index >= count) fail("{}: there is no row {} among {}", call, index, count);
        scroll_to(Rect::from_corner({offset().x, static_cast<float>(top_of(index))}, {0, row_height}));
        fill();
    }

    void prepare_move(const Node& from, bool backwards) override {
        const auto own =
            std::ranges::find_if(rows_, [&](const Built& built) { return is_own(built) && built.row->contains(from); });
        if (own == rows_.end()) return;
        const int step = backwards ? -1 : 1;
        // Past one end the focus may wrap to the other.
        if (!build_up_to_control(own->index + step, step)) build_up_to_control(backwards ? count - 1 : 0, step);
        if (widget().is_removed()) return;
        put_in_order();
        Context::arrange_from(*this);
    }

private:
    struct Built {
        int index = 0;
        Ref<Row> row{};
    };

    /// A press on a node of a row that is being built again.
    struct Held {
        int pointer_id = 0;
        int row = 0;
        /// The node's place in the row's tree, and its class.
        int rank = 0;
        const std::type_info* type = nullptr;
        std::optional<Pointer> widgets_start{};
    };

    void note_presses(const Built& built, std::vector<Held>& presses) const {
        int rank = 0;
        stage().nodes.for_subtree(detail::slot_of(*built.row), [&](detail::Slot below) {
            const Node& node = stage().node(below);
            if (const std::optional<int> id = stage().system<detail::InputRouter>().pointer_on(node)) {
                const WidgetPart* part = part_at(stage(), below);
                const bool may_go_on = part != nullptr && !part->has_forgone_click();
                presses.push_back(
                    {*id, built.index, rank, &typeid(node), may_go_on ? part->press_start() : std::nullopt});
            }
            ++rank;
        });
    }

    /// To the node that has taken the holder's place, or else to the list, which a drag then scrolls.
    void hand_on(const Held& held) {
        const Ref<Row> built = row(held.row);
        if (widget().is_removed()) return;
        Node* heir = &widget();
        int rank = 0;
        if (built) {
            stage().nodes.for_subtree(detail::slot_of(*built), [&](detail::Slot below) {
                Node& node = stage().node(below);
                if (rank++ == held.rank && typeid(node) == *held.type && node.is_interactive()) heir = &node;
            });
        }
        WidgetPart* part = part_at(stage(), detail::slot_of(*heir));
        if (held.widgets_start && part != nullptr && part != this) part->resume_press(*held.widgets_start);
        stage().system<detail::InputRouter>().transfer_press(held.pointer_id, *heir);
    }

    bool is_own(const Built& built) const { return built.row && built.row->parent().get() == &widget(); }

    bool is_in_use(const Row& built) const {
        const auto has = [&](const WidgetPart* part) { return part != nullptr && built.contains(part->widget()); };
        return has(context().focus().focused()) || has(context().captor());
    }

    bool build_up_to_control(int index, int step) {
        for (int tried = 0; tried < most_rows_at_once && index >= 0 && index < count; ++tried, index += step) {
            const Ref<Row> built = row(index);
            if (built && has_control_within(stage(), detail::slot_of(*built))) return true;
        }
        return false;
    }

    /// Tab follows the tree, to whose end a row is added also when it comes in at the top.
    void put_in_order() {
        std::erase_if(rows_, [this](const Built& built) { return !is_own(built); });
        for (std::size_t index = 1; index < rows_.size(); ++index) {
            const detail::Slot own = detail::slot_of(*rows_[index].row);
            const detail::Slot before = detail::slot_of(*rows_[index - 1].row);
            if (stage().nodes.record[before].next_sibling != own) stage().reparent(own, slot());
        }
    }

    // In doubles, as a float's steps are whole points in a long list.
    double pitch() const { return double{row_height} + spacing(); }
    double top_of(int index) const { return padding().top + pitch() * index; }
    int index_at(double depth) const {
        return static_cast<int>(std::clamp<double>(std::floor(depth / pitch()), 0, count));
    }

    float height_of(int rows) const {
        return static_cast<float>(top_of(rows) - (rows > 0 ? spacing() : 0) + padding().bottom);
    }

    float content_height(float /*width*/) const override { return height_of(count); }
    float natural_height_at(float /*width*/) const override { return height_of(std::min(count, usual_rows)); }
    float natural_least_width() const override { return padding().left + padding().right; }
    Vec2 natural_size() const override {
        return {natural_least_width() + theme().control_size.x, natural_height_at(0)};
    }

    void animate(float seconds) override {
        ScrollPart::animate(seconds);
        fill();
    }

    void place_content(Vec2 /*range*/, bool jumps) override {
        const Rect view = bounds();
        const float width = std::max(view.width() - natural_least_width(), 1.0f);
        begin_placing();
        for (const Built& built : rows_) {
            if (!is_own(built)) continue;
            part_of(*built.row).set_stretch({width, row_height});
            const auto depth = static_cast<float>(top_of(built.index) - offset().y);
            put(*built.row, {view.min.x + padding().left + width / 2, view.max.y - depth - row_height / 2}, jumps);
        }
    }

    /// By rising index.
    std::vector<Built> rows_;
    bool is_building_ = false;
};

}  // namespace

List::List(Vec2 size, int count, float row_height, std::function<void(Row&, int)> build, const BoxOptions& options)
    : ScrollView{kind_of<ListPart>(detail::Grouping::clip), size, options} {
    require_within(row_height, 1, 1e5, "ui::List: the height of a row");
    auto& part = part_of<ListPart>(*this);
    part.row_height = row_height;
    part.build = std::move(build);
    set_count(count);
}

int List::count() const {
    return part_of<ListPart>(*this).count;
}

void List::set_count(int count) {
    require_within(count, 0, longest_list, "ui::List: the count");
    if (std::exchange(part_of<ListPart>(*this).count, count) != count) refresh();
}

void List::refresh() {
    edit<ListPart>(*this).rebuild();
}

void List::scroll_to_row(int index) {
    part_of<ListPart>(*this).scroll_to_row(index, "List::scroll_to_row");
}

bool List::focus_row(int index) {
    auto& part = part_of<ListPart>(*this);
    part.scroll_to_row(index, "List::focus_row");
    const Ref<Row> row = part.row(index);
    Context::arrange_from(part);
    return row && row->focus();
}

}  // namespace puck::ui
