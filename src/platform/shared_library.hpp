#pragma once

#include <string>

namespace puck::platform {

/// A library that is loaded while the program runs. It is never unloaded, since threads and exit handlers that it
/// started, and what it has made, may still need its code.
class SharedLibrary {
public:
    /// `name` is a path, or a file name for the system to search for. Throws FileError with the system's reason.
    explicit SharedLibrary(std::string name);

    /// A function with C linkage: `function<int(const char*)>("open_codec")`. Throws FileError if there is none.
    template <class Signature>
    Signature* function(const char* symbol) const {
        return reinterpret_cast<Signature*>(address_of(symbol));
    }

private:
    void* address_of(const char* symbol) const;

    std::string name_;
    void* handle_;
};

}  // namespace puck::platform
