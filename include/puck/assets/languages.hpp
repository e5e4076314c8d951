#pragma once

#include <puck/assets/phrase.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace puck {

class Assets;

namespace detail {
struct LanguagesAccess;
struct LanguagesState;
}  // namespace detail

/// A game's translations, and the language that it shows. Each App has one.
///
/// A language's code is the name of its file, such as "de", "pt_BR" or "zh_CN". A message that "pt_BR" lacks comes from
/// "pt", then from the source language's file, if there are such files, and else is shown as the code has it.
class Languages {
public:
    /// `system` is as AppOptions::language. `assets` must outlive this.
    explicit Languages(Assets& assets, std::string_view system = {});
    ~Languages();
    Languages(const Languages&) = delete;
    Languages& operator=(const Languages&) = delete;

    /// Reads each ".po" file in a folder of the assets, in place of any before, and chooses the language that is
    /// nearest to the system's. `source` is the language of the game's code. Throws FileError, and changes nothing, if
    /// there is no such file or one is damaged.
    void load(std::string_view folder = "languages", std::string_view source = "en");

    /// The source language, and then the others by their codes. None before load().
    std::vector<std::string> available() const;
    /// Empty before load().
    std::string current() const;
    /// Switches to the nearest available language, or if none is near, to the source language: "de-AT" finds "de".
    /// Every label and widget follows at once, at the cost of laying out those that were given a tr().
    void set_current(std::string_view code);
    /// The language that the player prefers, such as "zh-CN". Empty if it is not known, as in a headless App.
    std::string system() const;

    /// What a phrase shows in the current language, or in another, without its tags.
    std::string text(const Phrase& phrase) const;
    std::string text(const Phrase& phrase, std::string_view code) const;

private:
    friend struct detail::LanguagesAccess;

    std::unique_ptr<detail::LanguagesState> state_;
};

}  // namespace puck
