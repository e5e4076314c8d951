#include "input/mailbox.hpp"

#include <puck/input/command_sender.hpp>

#include <utility>

namespace puck::detail {

bool Mailbox::post(input::Event command) {
    const std::scoped_lock lock{mutex_};
    if (closed_) return false;
    commands_.push_back(std::move(command));
    return true;
}

void Mailbox::take(std::vector<input::Event>& events) {
    const std::scoped_lock lock{mutex_};
    for (input::Event& command : commands_) {
        events.push_back(std::move(command));
    }
    commands_.clear();
}

void Mailbox::close() {
    const std::scoped_lock lock{mutex_};
    closed_ = true;
    commands_.clear();
}

}  // namespace puck::detail

namespace puck {

bool CommandSender::post(std::string name, std::string payload) const {
    input::Event command = Command{std::move(name), std::move(payload)};
    input::require_valid(command, "CommandSender::post");
    return mailbox_ && mailbox_->post(std::move(command));
}

}  // namespace puck
