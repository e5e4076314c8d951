#pragma once

#include <cstdio>
#include <string>

namespace puck::tool {

/// Writes one line at once. Control characters, which a file's name or content may hold, become "?".
inline void print_line(std::FILE* stream, std::string text) {
    for (char& letter : text) {
        if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7F') letter = '?';
    }
    text += '\n';
    std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

}  // namespace puck::tool
