#pragma once

#include <puck/core/time.hpp>

namespace puck {

/// Times the rest of a block for the inspector's graph and trace: `const ProfileSpan span{"path finding"};`. It costs a
/// test of a pointer while the inspector is closed, and does nothing on other threads than the game's.
class ProfileSpan {
public:
    /// `name` must last as long as the span.
    explicit ProfileSpan(const char* name);
    ~ProfileSpan();
    ProfileSpan(const ProfileSpan&) = delete;
    ProfileSpan& operator=(const ProfileSpan&) = delete;

private:
    /// Null if nothing listens.
    const char* name_;
    Seconds start_;
};

}  // namespace puck
