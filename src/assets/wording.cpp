#include "assets/wording.hpp"

#include "assets/languages_state.hpp"
#include "assets/phrase_data.hpp"

namespace puck::assets {

Wording word(const Phrase& phrase, const Languages& languages, const Font& font) {
    const detail::LanguagesState& state = detail::LanguagesAccess::state(languages);
    return word_in(phrase, state, state.current, font);
}

Wording word_in(const Phrase& phrase, const detail::LanguagesState& languages, const std::string& code,
                const Font& font) {
    const detail::PhraseData* data = detail::PhraseAccess::data(phrase);
    return data != nullptr ? data->compose(phrase, languages, code, font) : Wording{detail::PhraseAccess::text(phrase)};
}

void LanguageFollower::follow(const Phrase& phrase, const Languages& languages, std::function<void()> reword) {
    stop();
    if (detail::PhraseAccess::data(phrase) == nullptr) return;
    Followers& followers = detail::LanguagesAccess::state(languages).followers;
    place_ = followers.insert(followers.end(), std::move(reword));
    followers_ = &followers;
}

void LanguageFollower::stop() {
    if (followers_ != nullptr) std::exchange(followers_, nullptr)->erase(place_);
}

}  // namespace puck::assets
