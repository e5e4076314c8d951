#include "platform/gl_context.hpp"

#include "core/format.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

namespace puck::platform {

namespace {

/// EGL gives every caller the same display and counts no references, so it is opened once and never closed.
EGLDisplay surfaceless_egl_display() {
    static EGLDisplay display = [] {
        EGLDisplay found = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        if (eglInitialize(found, nullptr, nullptr) == EGL_TRUE) return found;
        found = eglGetDisplay(EGL_DEFAULT_DISPLAY);  // drivers other than Mesa
        return eglInitialize(found, nullptr, nullptr) == EGL_TRUE ? found : EGL_NO_DISPLAY;
    }();
    return display;
}

class HeadlessGlContext final : public GlContext {
public:
    explicit HeadlessGlContext(GlFlavor flavor) {
        if (flavor != GlFlavor::embedded) create(EGL_OPENGL_API, 3);
        if (flavor != GlFlavor::desktop && context_ == EGL_NO_CONTEXT) create(EGL_OPENGL_ES_API, 0);
        if (context_ == EGL_NO_CONTEXT) {
            fail("Drawing without a window needs OpenGL 3.3 or OpenGL ES 3.0 through EGL, which gave error {:#x}. On "
                 "Debian, install libegl-mesa0 and libgl1-mesa-dri.",
                 eglGetError());
        }
    }

    ~HeadlessGlContext() override {
        release();
        eglDestroyContext(display_, context_);
    }

    bool has_window() const override { return false; }

private:
    /// Desktop contexts have the core profile unless another is asked for.
    void create(EGLenum api, EGLint minor_version) {
        const std::array<EGLint, 5> attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, minor_version,
                                               EGL_NONE};
        if (eglBindAPI(api) == EGL_FALSE) return;
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        api_ = api;
    }

    void bind() override {
        eglBindAPI(api_);  // the choice is per thread
        if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
            fail("The GL context cannot be used on this thread: EGL gave error {:#x}", eglGetError());
        }
    }

    void unbind() noexcept override { eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

    EGLDisplay display_ = surfaceless_egl_display();
    EGLContext context_ = EGL_NO_CONTEXT;
    EGLenum api_ = EGL_OPENGL_API;
};

}  // namespace

std::unique_ptr<GlContext> make_headless_gl_context(GlFlavor flavor) {
    return std::make_unique<HeadlessGlContext>(flavor);
}

}  // namespace puck::platform
