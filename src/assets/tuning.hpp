#pragma once

#include <puck/core/fact.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace puck::assets {

inline constexpr std::string_view tuning_file_name = "tuning.json";

/// What Node::tune answers from. Its whole state is the text of the file, so that is all that a recording keeps. The
/// text is parsed at the first question: a game that asks none links no parser, and may have another use for the file.
class Tuning {
public:
    struct Entry {
        /// What the game last gave, which also decides the type.
        detail::Fact fallback;
        detail::Fact value;
    };

    /// `path` is for errors.
    Tuning(std::string path, std::string text) : path_{std::move(path)}, text_{std::move(text)} {}

    /// Of the type of `fallback`: a flag, an int64_t, a float, a double or a Color. Throws FileError.
    const detail::Fact& get(std::string_view name, const detail::Fact& fallback);
    /// All that have been asked for.
    const std::map<std::string, Entry, std::less<>>& entries() const { return entries_; }

    const std::string& text() const { return text_; }
    /// Throws FileError, and changes nothing, if it does not suit what has been asked for.
    void set_text(std::string text);
    /// The text with another value for one name, or with none.
    std::string text_with(const std::string& name, const std::optional<detail::Fact>& value) const;

    /// Takes the place of a text that does not suit a question: today's file, while an older program's run is played.
    std::optional<std::string> spare_text;

private:
    const detail::Fact& add_entry(std::string_view name, const detail::Fact& fallback);
    void parse();
    detail::Fact stored(std::string_view name, const detail::Fact& fallback) const;

    struct Stored {
        /// A flag, a double or a Color.
        detail::Fact value;
        std::string place;
    };

    std::string path_;
    std::string text_;
    /// Set by the first question.
    void (Tuning::*parse_)() = nullptr;
    std::map<std::string, Stored, std::less<>> stored_;
    std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace puck::assets
