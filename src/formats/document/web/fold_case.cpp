// By the browser's own tables of Unicode, as utf8proc's would be a thirtieth of a game's download.

#include "formats/document/unicode.hpp"

#include <cstdlib>
#include <memory>

extern "C" char* puck_fold_case(const char* text);  // fold_case.js

namespace puck::formats {

std::string fold_case(std::string_view text) {
    std::string whole{text};
    if (!is_utf8(text) || text.find('\0') != std::string_view::npos) return whole;
    const std::unique_ptr<char, void (*)(void*)> folded{puck_fold_case(whole.c_str()), std::free};
    return folded.get();
}

}  // namespace puck::formats
