#include "platform/language.hpp"

#include <cstdlib>
#include <memory>

extern "C" char* puck_page_languages();  // language.js

namespace puck::platform {

std::string preferred_languages() {
    const std::unique_ptr<char, void (*)(void*)> codes{puck_page_languages(), std::free};
    return codes.get();
}

}  // namespace puck::platform
