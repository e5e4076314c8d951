#include "platform/gl_context.hpp"

#include "platform/window.hpp"

namespace puck::platform {

namespace {

thread_local GlContext* current_gl_context = nullptr;

}  // namespace

void GlContext::make_current() {
    if (current_gl_context == this) return;
    if (current_gl_context != nullptr) current_gl_context->release();
    bind();
    current_gl_context = this;
}

void GlContext::release() noexcept {
    if (current_gl_context != this) return;
    current_gl_context = nullptr;
    unbind();
}

#ifndef __linux__
std::unique_ptr<GlContext> make_headless_gl_context(GlFlavor flavor) {
    return std::make_unique<Window>(WindowOptions{.size = {16, 16}, .flavor = flavor, .is_shown = false});
}
#endif

}  // namespace puck::platform
