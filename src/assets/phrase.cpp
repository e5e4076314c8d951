#include <puck/assets/phrase.hpp>

#include "assets/phrase_data.hpp"
#include "core/format.hpp"
#include "formats/po/po.hpp"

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
    auto& arguments = detail::PhraseAccess::edit(copy).arguments;
    std::erase_if(arguments, [&](const auto& argument) { return argument.first == name; });
    arguments.emplace_back(name, value);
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
