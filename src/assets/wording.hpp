#pragma once

// From a Phrase to what it shows.

#include <puck/assets/languages.hpp>
#include <puck/text/text_style.hpp>

#include <functional>
#include <list>
#include <vector>

namespace puck::assets {

struct Wording {
    std::string text{};
    /// From its markup.
    std::vector<TextSpan> spans{};
};

/// In the current language. `font` is what bold and italic are made from. Throws FileError for a picture or a font
/// that is missing.
Wording word(const Phrase& phrase, const Languages& languages, const Font& font);
Wording word_in(const Phrase& phrase, const detail::LanguagesState& languages, const std::string& code,
                const Font& font);

/// How what shows a phrase hears of a switch of language. It must not outlive the Languages.
class LanguageFollower {
public:
    LanguageFollower() = default;
    ~LanguageFollower() { stop(); }
    LanguageFollower(const LanguageFollower&) = delete;
    LanguageFollower& operator=(const LanguageFollower&) = delete;

    /// From now on only `reword` is called, and only if `phrase` is more than a plain string. It must not call this.
    void follow(const Phrase& phrase, const Languages& languages, std::function<void()> reword);
    void stop();

private:
    using Followers = std::list<std::function<void()>>;

    Followers* followers_ = nullptr;
    Followers::iterator place_;
};

}  // namespace puck::assets
