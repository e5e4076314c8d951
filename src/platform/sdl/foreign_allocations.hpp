#pragma once

// These exist only in a program that is linked with LeakSanitizer.
extern "C" [[gnu::weak]] void __lsan_disable();  // NOLINT(readability-identifier-naming)
extern "C" [[gnu::weak]] void __lsan_enable();   // NOLINT(readability-identifier-naming)

namespace puck::platform {

/// Hides from LeakSanitizer what this thread allocates meanwhile. D-Bus and Mesa each lose a small block as they
/// start, which would fail every sanitized game that opens a window. Mesa is unloaded by the time of the report, so a
/// suppression cannot name it.
class ForeignAllocations {
public:
    ForeignAllocations() {
        if (__lsan_disable) __lsan_disable();
    }
    ~ForeignAllocations() {
        if (__lsan_enable) __lsan_enable();
    }
    ForeignAllocations(const ForeignAllocations&) = delete;
    ForeignAllocations& operator=(const ForeignAllocations&) = delete;
};

/// Under LeakSanitizer, keeps the current GL context's driver loaded to the end. Otherwise it is unloaded with the last
/// window, and the blocks that only its globals point to are reported as lost.
void keep_gl_driver_for_leak_check();

}  // namespace puck::platform
