#include <puck/input/input.hpp>
#include <puck/ui/layout.hpp>

#include "core/format.hpp"
#include "director/input_router.hpp"
#include "ui/box_part.hpp"
#include "ui/caption.hpp"
#include "ui/context.hpp"
#include "ui/control_looks.hpp"

#include <algorithm>
#include <cmath>

namespace puck::ui {
namespace {

/// A column of the titles' bar and the pages, all but one of which are hidden.
class TabsPart final : public BoxPart {
public:
    using BoxPart::BoxPart;

    struct Page {
        Ref<Column> column{};
        std::unique_ptr<Caption> title = std::make_unique<Caption>();
    };

    detail::SharedCallback<int> on_change;

    const std::vector<Page>& pages() const { return pages_; }
    int count() const { return static_cast<int>(pages_.size()); }
    int index() const { return index_; }

    void add(const Ref<Column>& column, const Phrase& title) {
        forget_lost_pages();
        Caption& caption = *pages_.emplace_back(Page{.column = column}).title;
        caption.set_style(theme().font, theme().font_size, TextAlign::center);
        caption.set_text(title, *this);
        show(index_);
    }

    void show(int index) {
        index_ = index;
        for (int page = 0; page < count(); ++page) {
            if (is_own(pages_[page])) pages_[page].column->set_hidden(page != index);
        }
        redraw();
    }

    /// As the player does.
    void choose(int index) {
        if (index == index_ || index >= count()) return;
        show(index);
        context().play(theme().click_sound);
        on_change(index);
    }

    bool turn_tab(int step) override {
        forget_lost_pages();
        if (pages_.empty()) return false;
        choose((index_ + count() + step) % count());
        return true;
    }

    bool holds_pages() const override { return true; }

    void forget_lost_pages() {
        const auto is_lost = [this](const Page& page) { return !is_own(page); };
        if (std::ranges::none_of(pages_, is_lost)) return;
        index_ -= static_cast<int>(std::count_if(pages_.begin(), pages_.begin() + index_, is_lost));
        std::erase_if(pages_, is_lost);
        show(std::max(std::min(index_, count() - 1), 0));
    }

private:
    bool is_own(const Page& page) const { return page.column && page.column->parent().get() == &widget(); }
    void animate(float /*seconds*/) override { forget_lost_pages(); }
    Reading reading() const override { return {.value = static_cast<float>(index_)}; }

    void restyle() override {
        for (const Page& page : pages_) {
            page.title->set_style(theme().font, theme().font_size, TextAlign::center);
        }
    }

    /// The most that any hidden page measures.
    template <class Measure>
    float most_hidden(const Measure& measure) const {
        float most = 0;
        for (const Page& page : pages_) {
            if (is_own(page) && page.column->is_hidden()) most = std::max(most, measure(part_of(*page.column)));
        }
        return most;
    }

    /// How much taller than the page that shows the tallest is.
    template <class Measure>
    float extra_height(const Measure& measure) const {
        const bool shows = !pages_.empty() && is_own(pages_[index_]);
        return std::max(most_hidden(measure) - (shows ? measure(part_of(*pages_[index_].column)) : 0), 0.0f);
    }

    float sides() const { return padding().left + padding().right; }

    Vec2 natural_size() const override {
        const Vec2 shown = BoxPart::natural_size();
        return {
            std::max(shown.x, most_hidden([](const WidgetPart& page) { return page.preferred_size().x; }) + sides()),
            shown.y + extra_height([](const WidgetPart& page) { return page.preferred_size().y; })};
    }

    float natural_least_width() const override {
        const float hidden = most_hidden([](const WidgetPart& page) { return page.least_width(); });
        return std::max(BoxPart::natural_least_width(), hidden + sides());
    }

    float natural_height_at(float width) const override {
        const float room = std::max(width - sides(), 1.0f);
        return BoxPart::natural_height_at(width) +
               extra_height([room](const WidgetPart& page) { return page.height_at(room); });
    }

    std::vector<Page> pages_;
    int index_ = 0;
};

/// The titles of its parent's pages, equally wide.
class TabBarPart final : public WidgetPart {
public:
    using WidgetPart::WidgetPart;

    bool takes_focus() const override { return count() > 0; }
    bool turn_tab(int step) override { return count() > 0 && tabs()->turn_tab(step); }
    void activate() override { turn_tab(1); }
    bool is_tab_bar() const override { return true; }

    void turn_tab_at(Vec2 screen_point) override {
        if (const int index = index_on_screen(screen_point); index >= 0) tabs()->choose(index);
    }

    bool nudge(Direction direction) override {
        const float way = unit_vector(direction).x;
        return way != 0 && turn_tab(way > 0 ? 1 : -1);
    }

private:
    TabsPart* tabs() const { return dynamic_cast<TabsPart*>(holder()); }
    int count() const { return tabs() != nullptr ? tabs()->count() : 0; }

    Rect box_of(int index) const {
        const Vec2 cell = size() / Vec2{count(), 1};
        return Rect::from_corner(bounds().min + Vec2{cell.x * static_cast<float>(index), 0}, cell);
    }

    /// -1 for none.
    int index_at(Vec2 local) const {
        for (int index = 0; index < count(); ++index) {
            if (box_of(index).contains(local)) return index;
        }
        return -1;
    }

    int index_on_screen(Vec2 screen_point) const {
        const std::optional<Vec2> local = stage().system<detail::InputRouter>().point_on(widget(), screen_point);
        return local ? index_at(*local) : -1;
    }

    Vec2 natural_size() const override {
        float widest = 0;
        for (int index = 0; index < count(); ++index) {
            widest = std::max(widest, tabs()->pages()[index].title->size().x);
        }
        return {std::ceil(widest + 2 * control_inset(theme())) * static_cast<float>(count()), theme().control_size.y};
    }

    void animate(float /*seconds*/) override {
        const int index = context().hovered() == this ? index_on_screen(widget().input().mouse_position()) : -1;
        if (std::exchange(hovered_, index) != index) redraw();
    }

    void on_press(const Pointer& pointer) override { pressed_ = index_at(pointer.local); }

    void on_release(const Pointer* pointer) override {
        if (pointer == nullptr || pressed_ < 0 || !is_under(*pointer)) return;
        if (index_at(pointer->local) == pressed_) tabs()->choose(pressed_);
    }

    Look look_of(int index) const {
        if (is_held() && index == pressed_) return Look::pressed;
        if (shows_focus_ring() && index == tabs()->index()) return Look::focused;
        return index == hovered_ ? Look::hover : Look::normal;
    }

    void paint(const Brush& brush, detail::Canvas&) const override {
        const Theme& style = theme();
        if (!is_set(style.tab_skin)) paint_well(brush, style, bounds(), style.corner_radius);
        for (int index = 0; index < count(); ++index) {
            const bool is_chosen = index == tabs()->index();
            const Rect box = box_of(index);
            const Look state = look_of(index);
            const Skin& skin = is_chosen && is_set(style.selected_tab_skin) ? style.selected_tab_skin : style.tab_skin;
            if (!brush.with(state).skin(skin, box) && (is_chosen || state != Look::normal)) {
                constexpr float inset = 3;
                brush.fill(box.expanded(-inset), std::max(style.corner_radius - inset, 0.0f),
                           is_chosen ? style.button : style.text.with_alpha(0.07f));
            }
            brush.write(tabs()->pages()[index].title->fitted(box.size() - Vec2{control_inset(style), 0}), box.center(),
                        is_chosen ? style.text : style.muted_text);
        }
    }

    int pressed_ = -1;
    int hovered_ = -1;
};

struct TabBar : Widget {
    TabBar() : Widget{kind_of<TabBarPart>()} { set_interactive(true); }
};

}  // namespace

Tabs::Tabs(const BoxOptions& options) : Box{kind_of<TabsPart>(), options} {
    add<TabBar>();
}

Ref<Column> Tabs::add_page(const Phrase& title, const BoxOptions& options) {
    const Ref<Column> page = add<Column>(options);
    part_of<TabsPart>(*this).add(page, title);
    return page;
}

void Tabs::on_change(std::function<void(int)> callback) {
    part_of<TabsPart>(*this).on_change = std::move(callback);
}

int Tabs::index() const {
    return part_of<TabsPart>(*this).index();
}

void Tabs::set_index(int index) {
    auto& part = part_of<TabsPart>(*this);
    part.forget_lost_pages();
    if (index < 0 || index >= part.count()) fail("Tabs::set_index: there is no page {} among {}", index, part.count());
    part.show(index);
}

}  // namespace puck::ui
