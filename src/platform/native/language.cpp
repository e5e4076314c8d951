#include "platform/language.hpp"

#include "platform/native/desktop.hpp"

#include <memory>
#include <span>

namespace puck::platform {

std::string preferred_languages() {
    const auto lock = lock_sdl();
    int count = 0;
    const std::unique_ptr<SDL_Locale*, void (*)(void*)> locales{SDL_GetPreferredLocales(&count), SDL_free};
    std::string codes;
    for (const SDL_Locale* locale : std::span{locales.get(), static_cast<std::size_t>(count)}) {
        codes.append(codes.empty() ? "" : ",").append(locale->language);
        if (locale->country != nullptr) codes.append("-").append(locale->country);
    }
    return codes;
}

}  // namespace puck::platform
