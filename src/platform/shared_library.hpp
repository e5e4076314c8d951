#pragma once

#include <string>

namespace puck::platform {

/// A library that is loaded while the program runs. Its code stays in memory until the program ends.
class SharedLibrary {
public:
    /// `name` is a path, or a file name for the system to search for. Throws FileError with the system's reason.
    explicit SharedLibrary(std::string name);
    ~SharedLibrary();
    SharedLibrary(const SharedLibrary&) = delete;
    SharedLibrary& operator=(const SharedLibrary&) = delete;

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
