#pragma once

#include <stdexcept>
#include <string>

namespace puck {

/// The base of everything that Puck throws. Thrown as it is for a call that is wrong.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file that is missing, damaged, past a limit or not writable. what() reads "file: place: cause".
class FileError : public Error {
public:
    /// `place` is such as "line 12" or "byte 480", or empty when the fault is the whole file's.
    FileError(std::string file, std::string place, std::string cause);

    std::string file() const { return file_; }
    std::string place() const { return place_; }
    std::string cause() const { return cause_; }

private:
    std::string file_;
    std::string place_;
    std::string cause_;
};

}  // namespace puck
