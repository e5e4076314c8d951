#pragma once

#include "assets/wording.hpp"

#include <optional>

namespace puck::detail {

struct PhraseData {
    /// formats::message_key(), if it is translated.
    std::optional<std::string> key{};
    std::string plural{};
    /// The size of the count, if it has plural forms.
    std::optional<std::uint64_t> count{};
    bool is_markup = false;
    std::vector<std::pair<std::string, Phrase>> arguments{};
    /// Itself and all within it that are no plain strings, each as often as it shows.
    std::size_t parts = 1;
    /// Always assets::compose. Only a game that makes such phrases then links it.
    decltype(&assets::word_in) compose = nullptr;

    friend bool operator==(const PhraseData&, const PhraseData&) = default;
};

struct PhraseAccess {
    static const std::string& text(const Phrase& phrase) { return phrase.text_; }
    static const PhraseData* data(const Phrase& phrase) { return phrase.data_.get(); }
    /// Gives the phrase data of its own, which may be changed until it is copied.
    static PhraseData& edit(Phrase& phrase);
};

}  // namespace puck::detail

namespace puck::assets {

/// Translates a phrase, puts its arguments in and reads its tags.
Wording compose(const Phrase& phrase, const detail::LanguagesState& languages, const std::string& code,
                const Font& font);

}  // namespace puck::assets
