#include "everything/everything.hpp"

namespace everything {

Everything::Everything() {
    add_joints();
    add_fields();
    add_eases();
    add_widgets();
    tally_->set_position({ease_yard.center().x, size().y - 8});

    // The view sways a little, so that each pointer's place in the world depends on the camera.
    const auto lure = add();
    lure->set_position(size() / 2);
    lure->run(act::forever(act::follow_path(Path::circle(6), 700ms, {.as_offset = true})));
    camera().follow(*lure, {.smoothing = 300ms});
}

void Everything::note(const std::string& what) {
    ++uses_[what];
    std::string text;
    for (const auto& [name, count] : uses_) {
        text += name + ' ' + std::to_string(count) + "  ";
    }
    tally_->set_text(text);
}

Ref<Sprite> Everything::add_block(Vec2 position, Vec2 size, const BodyOptions& body) {
    const auto block = add<Sprite>(colors::white, size);
    block->set_position(position);
    block->set_body(body);
    return block;
}

void Everything::on_update(Seconds /*dt*/) {
    puppet_->body().apply_force(input().vector("move") * puppet_->body().mass() * 2500);
    if (!input().was_pressed("jump")) return;
    puppet_->set_velocity({0, 500});
    note("jump");
}

void Everything::on_pointer_down(const Pointer& pointer) {
    const std::optional<QueryHit> hit = query().nearest(pointer.position, 20);
    if (!hit || hit->node->body().type() != BodyType::dynamic) return;
    grip_.remove();
    grip_ = physics().add_drag_joint(*hit->node, hit->point);
    note("drag");
}

void Everything::on_pointer_move(const Pointer& pointer) {
    if (grip_) grip_.set_target(clamped(pointer.position, joint_yard));
}

void Everything::on_pointer_up(const Pointer& /*pointer*/) {
    grip_.remove();
}

AppOptions options() {
    return {.title = "Everything", .size = {960, 640}, .bot = Bot{}};
}

}  // namespace everything
