#include <puck/assets/phrase.hpp>

#include "assets/phrase_data.hpp"
#include "core/format.hpp"
#include "formats/po/po.hpp"

#include <algorithm>

namespace puck {
namespace {

Phrase translated(std::optional<std::string_view> context, std::string_view id) {
    Phrase phrase{id};
    detail::PhraseAccess::edit(phrase).key = formats::message_key(context, id);
    return phrase;
}

Phrase counted(Phrase phrase, std::string_view plural, std::int64_t n) {
    detail::PhraseData& data = detail::PhraseAccess::edit(phrase);
    const auto bits = static_cast<std::uint64_t>(n);
    data.plural = plural;
    data.count = n < 0 ? 0 - bits : bits;
    data.arguments.emplace_back("n", std::to_string(n));
    return phrase;
}

std::size_t count_in(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

std::size_t parts_of(std::string_view text, const detail::PhraseData& data) {
    std::size_t parts = 1;
    for (const auto& [name, value] : data.arguments) {
        const detail::PhraseData* inner = detail::PhraseAccess::data(value);
        if (inner == nullptr) continue;
        const std::string place = "{" + name + "}";
        parts += inner->parts * std::max({std::size_t{1}, count_in(text, place), count_in(data.plural, place)});
    }
    return parts;
}

}  // namespace

detail::PhraseData& detail::PhraseAccess::edit(Phrase& phrase) {
    const auto own = std::make_shared<PhraseData>(phrase.data_ ? *phrase.data_ : PhraseData{});
    own->compose = assets::compose;
    phrase.data_ = own;
    return *own;
}

Phrase Phrase::with(std::string_view name, const Phrase& value) const {
    if (formats::leading_argument(format_text("{{{}}}", name)) != name) {
        fail(R"(Phrase::with: the name is "{}", but must be made of ASCII letters, digits and "_")", name);
    }
    Phrase copy = *this;
    detail::PhraseData& data = detail::PhraseAccess::edit(copy);
    std::erase_if(data.arguments, [&](const auto& argument) { return argument.first == name; });
    data.arguments.emplace_back(name, value);
    constexpr std::size_t most_parts = 1000;
    data.parts = parts_of(text_, data);
    if (data.parts > most_parts) fail("Phrase::with: it would be made of more than {} phrases", most_parts);
    return copy;
}

bool operator==(const Phrase& a, const Phrase& b) {
    return a.text_ == b.text_ && (a.data_ == b.data_ || (a.data_ && b.data_ && *a.data_ == *b.data_));
}

Phrase tr(std::string_view id) {
    return translated({}, id);
}

Phrase tr(std::string_view id, std::string_view plural, std::int64_t n) {
    return counted(tr(id), plural, n);
}

Phrase tr_in(std::string_view context, std::string_view id) {
    return translated(context, id);
}

Phrase tr_in(std::string_view context, std::string_view id, std::string_view plural, std::int64_t n) {
    return counted(tr_in(context, id), plural, n);
}

Phrase markup(const Phrase& phrase) {
    Phrase copy = phrase;
    detail::PhraseAccess::edit(copy).is_markup = true;
    return copy;
}

}  // namespace puck
