#include <puck/scene/app_window.hpp>

#include "scene/window_settings.hpp"

#include <utility>

namespace puck {

bool AppWindow::is_full_screen() const {
    return settings_->full_screen;
}

void AppWindow::set_full_screen(bool full_screen) {
    settings_->full_screen = full_screen;
    settings_->requests.full_screen = true;
}

std::string AppWindow::title() const {
    return settings_->title;
}

void AppWindow::set_title(std::string title) {
    settings_->requests.title |= title != settings_->title;
    settings_->title = std::move(title);
}

bool AppWindow::is_cursor_visible() const {
    return settings_->cursor_visible;
}

void AppWindow::set_cursor_visible(bool visible) {
    settings_->cursor_visible = visible;
    settings_->requests.cursor = true;
}

}  // namespace puck
