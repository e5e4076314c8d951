#pragma once

#include <utility>

namespace puck {

/// Gives a variable a value until the scope ends, also by an exception.
template <class T>
class ScopedValue {
public:
    ScopedValue(T& variable, T value) : variable_{&variable}, old_value_{std::exchange(variable, value)} {}
    ~ScopedValue() { *variable_ = old_value_; }
    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;

private:
    T* variable_;
    T old_value_;
};

}  // namespace puck
