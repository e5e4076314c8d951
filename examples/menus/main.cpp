// Every widget, in four scenes and two looks. Work them with the mouse, the arrow keys or a gamepad.

#include "pixel_art.hpp"

#include <puck/puck.hpp>

#include <array>
#include <string>
#include <utility>

using namespace puck;
using namespace puck::literals;

namespace {

constexpr Color backdrop = Color::from_hex(0x141A2B);

/// Scenes that are pushed over the title take its theme.
void set_look(Scene& title, int look) {
    ui::set_theme(title, look == 0 ? ui::Theme{} : pixel_art::theme());
}

/// An overlay, so that the title stays drawn behind it.
struct Dialog : Scene {
    Ref<ui::Menu> menu;

    explicit Dialog(const Phrase& title) : menu{add<ui::Menu>(title)} {
        set_overlay(true);
        set_background(colors::black.with_alpha(0.6f));
        set_default_filter(Filter::nearest);
        menu->on_back([this] { director().pop(); });
    }

    void add_done_button() {
        menu->add<ui::Button>("Done", [this] { director().pop(); })->set_primary(true);
    }
};

struct Settings : Dialog {
    Settings() : Dialog{"Settings"} {
        auto tabs = menu->add<ui::Tabs>();
        add_general(*tabs->add_page("General"));
        add_keys(*tabs->add_page("Keys"));
        add_done_button();
    }

    void add_general(Node& page) {
        page.add<ui::Slider>("Volume", audio().volume(AudioBus::master),
                             [this](float volume) { audio().set_volume(AudioBus::master, volume); });
        page.add<ui::Toggle>("Full screen", window().is_full_screen(),
                             [this](bool on) { window().set_full_screen(on); });
        page.add<ui::Choice>("Look", ui::Choice::Options{"Plain", "Pixel art"}, store().get("look", 0) == 0 ? 0 : 1,
                             [this](int look) {
                                 store().set("look", look);
                                 set_look(*director().scenes().front(), look);
                             });
        auto field = page.add<ui::TextField>("Your name");
        field->set_max_length(24);
        field->set_text(store().get("name", std::string{}));
        field->on_change([this](const std::string& typed) { store().set("name", typed); });
    }

    void add_keys(Node& page) {
        auto grid = page.add<ui::Grid>(2);
        grid->add<ui::RebindButton>("Up", "move", ui::RebindOptions{.way = Direction::up});
        grid->add<ui::RebindButton>("Down", "move", ui::RebindOptions{.way = Direction::down});
        grid->add<ui::RebindButton>("Left", "move", ui::RebindOptions{.way = Direction::left});
        grid->add<ui::RebindButton>("Right", "move", ui::RebindOptions{.way = Direction::right});
        grid->add<ui::RebindButton>("Spin", "spin");
        grid->add<ui::RebindButton>("On pad", "spin", ui::RebindOptions{.device = InputDevice::pad});
        for (const Ref<ui::RebindButton>& button : grid->find_all<ui::RebindButton>()) {
            button->on_change([this] { store().set("keys", input().bindings_text()); });
        }
    }
};

struct Bag : Dialog {
    struct Item {
        std::string name{};
        Texture icon{};
        int count = 0;
    };

    std::array<Item, 15> items{{{"Healing draught", pixel_art::potion(colors::red), 3},
                                {"Antidote", pixel_art::potion(pixel_art::leaf), 12},
                                {"Bottled sunlight", pixel_art::potion(pixel_art::gold), 1}}};
    Ref<ui::Grid> grid = menu->add<ui::Grid>(5);
    Ref<ui::Text> hint = menu->add<ui::Text>("", ui::TextRole::note);

    Bag() : Dialog{"Bag"} {
        for (int index = 0; index < std::ssize(items); ++index) {
            auto slot = grid->add<ui::ItemSlot>();
            slot->set_tag(index);
            slot->on_drop([this, slot](ui::ItemSlot& from) {
                std::swap(items[slot->tag()], items[from.tag()]);
                show(*slot);
                show(from);
            });
            show(*slot);
        }
        add_done_button();
    }

    void show(ui::ItemSlot& slot) const {
        const Item& item = items[slot.tag()];
        slot.set_icon(item.icon);
        slot.set_text(item.count > 1 ? std::to_string(item.count) : "");
        slot.set_tooltip(item.name);
    }

    void on_update(Seconds) override { hint->set_text("Drag an item, or press " + input().display_name("ui_accept")); }
};

/// The on-screen stick and button drive the same controls as the keys and pads.
struct Playground : Scene {
    Ref<Sprite> hero = add<Sprite>(colors::orange, Vec2{32, 32});
    Ref<ui::ProgressRing> charge = hud().add<ui::ProgressRing>(1.0f);

    explicit Playground(int level) {
        set_background(backdrop);
        hero->set_position(size() / 2);
        set_default_filter(Filter::nearest);

        ui::anchor(*hud().add<ui::TouchStick>("move"), ui::Anchor::bottom_left, {24, 24});
        ui::anchor(*hud().add<ui::TouchButton>("spin", "Spin"), ui::Anchor::bottom_right, {40, 40});
        ui::anchor(*hud().add<ui::Text>("Level " + std::to_string(level)), ui::Anchor::top, {0, 28});
        ui::anchor(*hud().add<ui::Button>("Back", [this] { director().pop(); }), ui::Anchor::top_left, {16, 16});
        ui::anchor(*charge, ui::Anchor::top_right, {16, 16});
    }

    void on_update(Seconds dt) override {
        hero->set_velocity(input().vector("move") * 240);
        charge->set_value(charge->value() + static_cast<float>(dt / 1s));
        if (input().was_pressed("spin") && charge->value() == 1) {
            charge->set_value(0);
            hero->run(act::rotate_by(360_deg, 500ms));
        }
        if (input().was_pressed("ui_back")) director().pop();
    }
};

struct Title : Scene {
    static constexpr int levels = 1000;
    static constexpr int unlocked = 600;

    Title() {
        input().bind("move", {Binding::wasd(), Binding::arrows(), PadStick::left});
        input().bind("spin", {Key::space, PadButton::south});
        ui::add_menu_controls(input());
        input().set_bindings_text(store().get("keys", std::string{}));

        set_background(backdrop);
        set_default_filter(Filter::nearest);
        set_look(*this, store().get("look", 0));
        auto menu = add<ui::Menu>("Choose a level");
        menu->add<ui::ProgressBar>(float{unlocked} / levels)->set_tooltip("600 of 1,000 levels are open");

        auto buttons = menu->add<ui::Row>();
        buttons->add<ui::Button>("Bag", [this] { director().push<Bag>(); });
        buttons->add<ui::Button>("Settings", [this] { director().push<Settings>(); });
        if (director().can_quit()) buttons->add<ui::Button>("Quit", [this] { director().quit(); });

        menu->add<ui::List>(Vec2{0, 210}, levels, 40.0f, [this](ui::Row& row, int index) {
            auto button = row.add<ui::Button>("Level " + std::to_string(index + 1));
            button->on_click([this, index] { director().push<Playground>(index + 1); });
            button->set_enabled(index < unlocked);
        });
    }
};

}  // namespace

int main(int argc, char** argv) {
    return run_game<Title>(argc, argv, {.title = "Menus", .size = {720, 480}});
}
