#include "sandbox/pages.hpp"

#include <string>

namespace sandbox {

using namespace puck;
using namespace puck::literals;

namespace {

constexpr float ground_top = 84;
constexpr float longest_pull = 100;
constexpr float stone_scale = 0.75f;

}  // namespace

Sling::Sling(const Settings& settings)
    : Page{Topic::sling, settings, "Pull the stone back and let go. Break every star."} {
    add_rock({arena.min, {arena.max.x, ground_top}});
    build_tower(620, 2);
    build_tower(790, 3);

    for (Ref<Beam>& band : bands_) {
        band = add<Beam>(palette::coral, 4.0f);
    }
    add<Sprite>("fork")->set_position(pouch - Vec2{0, 48});
    stone_ = add<Sprite>("ball");
    stone_->set_tint(palette::sky);
    stone_->set_scale(stone_scale);
    forecast_ = add();
    for (int index = 0; index < 14; ++index) {
        auto dot = forecast_->add<Sprite>("dot");
        dot->set_scale(0.5f);
        dot->set_alpha(0.8f - 0.05f * static_cast<float>(index));
    }
    pull_to({});
}

void Sling::build_tower(float x, int floors) {
    constexpr float storey = 94;
    for (int level = 0; level < floors; ++level) {
        const Vec2 base{x, ground_top + storey * static_cast<float>(level)};
        for (const float side : {-44.0f, 44.0f}) {
            add_toy(Form::plank, palette::wood, base + Vec2{side, 40})->set_rotation(90_deg);
        }
        add_toy(Form::plank, palette::wood, base + Vec2{0, 87}, {1.5, 1});
        if (level != 1) add_star(base + Vec2{0, 23});
        if (level == 1) add_toy(Form::box, palette::mint, base + Vec2{0, 20});
    }
    add_toy(Form::wedge, palette::coral, {x, ground_top + storey * static_cast<float>(floors) + 22});
}

void Sling::add_star(Vec2 position) {
    constexpr float breaking_speed = 420;
    auto star = add_toy(Form::star, palette::gold, position);
    ++stars_left_;
    const auto feel = [this, star](Node&, const Contact& contact) {
        if (contact.impulse < breaking_speed * star->body().mass()) return;
        add<Emitter>(presets::sparks({.color = palette::gold, .scale = 1.6f, .amount = 2}))
            ->set_position(star->position());
        star->remove();
        play_sound("chime");
        if (--stars_left_ > 0) return;
        add<Emitter>(presets::confetti({.scale = 1.5f}))->set_position(arena.center());
        set_hint("All stars broken, with " + std::to_string(shots_) + (shots_ == 1 ? " shot!" : " shots!"));
    };
    star->on_contact(Mask::all(), feel);
    star->on_contact_stay(Mask::all(), feel);
}

Vec2 Sling::launch_velocity() const {
    return (pouch - stone_->position()) * 13;
}

void Sling::pull_to(std::optional<Vec2> place) {
    stone_->teleport(pouch + limited(place.value_or(pouch) - pouch, longest_pull));
    bands_[0]->span(pouch - Vec2{20, 0}, stone_->position());
    bands_[1]->span(pouch + Vec2{20, 0}, stone_->position());
    forecast_->set_hidden(!place);
    float time = 0;
    for (const Ref<Node>& dot : forecast_->children()) {
        time += 0.03f;
        dot->teleport(pouch + launch_velocity() * time + physics().gravity() * (time * time / 2));
    }
}

void Sling::on_pointer_down(const Pointer& pointer) {
    if (pulling_ || distance(pointer.position, pouch) > longest_pull) return Page::on_pointer_down(pointer);
    pulling_ = pointer.id;
    pull_to(pointer.position);
}

void Sling::on_pointer_move(const Pointer& pointer) {
    if (pulling_ == pointer.id) pull_to(pointer.position);
    Page::on_pointer_move(pointer);
}

void Sling::on_pointer_up(const Pointer& pointer) {
    if (pulling_ == pointer.id && distance(stone_->position(), pouch) > 12) {
        auto shot = drop_toy(Form::ball, pouch);
        shot->set_tint(palette::sky);
        shot->set_scale(stone_scale);
        shot->body().set_density(5);
        shot->collider().set_precise(true);
        shot->set_velocity(launch_velocity());
        play_sound("twang");
        ++shots_;
        stone_->set_alpha(0);
        stone_->run(act::sequence(act::wait(200ms), act::fade_in(200ms)), "reload");
    }
    on_pointer_cancel(pointer);
}

void Sling::on_pointer_cancel(const Pointer& pointer) {
    Page::on_pointer_cancel(pointer);
    if (pulling_ != pointer.id) return;
    pulling_.reset();
    pull_to({});
}

}  // namespace sandbox
