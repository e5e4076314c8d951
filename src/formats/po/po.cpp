#include "formats/po/po.hpp"

#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "formats/document/unicode.hpp"
#include "formats/limits.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

namespace puck::formats {
namespace {

constexpr std::size_t most_plural_forms = 100;
/// A rule is tried on the counts up to this, which reaches each form of every language but those for millions.
constexpr std::uint64_t highest_tried_count = 200;

/// The value of `name` in "name: value\nother: value", or with other marks in "name=value; other=value".
std::string_view header_field(std::string_view fields, std::string_view name, char equals, char separator) {
    while (!fields.empty()) {
        const std::string_view field = fields.substr(0, fields.find(separator));
        fields.remove_prefix(std::min(fields.size(), field.size() + 1));
        const std::size_t mark = field.find(equals);
        if (mark != std::string_view::npos && same_ignoring_case(trim_space(field.substr(0, mark)), name)) {
            return trim_space(field.substr(mark + 1));
        }
    }
    return {};
}

std::string latin_1_as_utf8(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) {
        const int code = byte & 0xFF;
        if (code >= 0x80) text += static_cast<char>(0xC0 | code >> 6);
        text += code >= 0x80 ? static_cast<char>(0x80 | (code & 0x3F)) : byte;
    }
    return text;
}

void collect_arguments(std::string_view text, std::set<std::string_view>& names) {
    for (std::size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
        if (const auto name = leading_argument(text.substr(at))) names.insert(*name);
    }
}

class PoReader {
public:
    PoReader(std::string_view text, const std::string& file, bool has_byte_order_mark)
        : rest_{text}, file_{file}, has_byte_order_mark_{has_byte_order_mark} {}

    StringTable run() {
        skip_comments();
        if (rest_.empty()) refuse(1, "there is no message in it");
        for (bool is_first = true; !rest_.empty(); is_first = false) {
            Message message = read_message();
            if (!message.id.empty() || message.context) {
                add(std::move(message));
            } else if (is_first) {
                read_header(message);
            } else {
                refuse(message.line, "only the header, which comes first, may have an empty msgid");
            }
        }
        return std::move(table_);
    }

private:
    struct Message {
        int line = 0;
        bool is_fuzzy = false;
        std::optional<std::string> context{};
        std::string id{};
        std::optional<std::string> plural{};
        std::vector<std::string> forms{};
    };

    [[noreturn]] void refuse(int line, std::string cause) const {
        throw FileError{file_, format_text("line {}", line), std::move(cause)};
    }

    std::string_view rest_of_line() const { return rest_.substr(0, rest_.find('\n')); }

    void skip_space() {
        const std::string_view space = rest_.substr(0, rest_.find_first_not_of(" \t\n\f\v"));
        line_ += static_cast<int>(std::ranges::count(space, '\n'));
        rest_.remove_prefix(space.size());
    }

    void skip_comments() {
        for (skip_space(); rest_.starts_with('#'); skip_space()) {
            const std::string_view comment = rest_of_line();
            if (comment.starts_with("#,") && comment.find("fuzzy") != std::string_view::npos) is_next_fuzzy_ = true;
            if (comment.starts_with("#~")) is_next_fuzzy_ = false;  // the flag was that of an obsolete entry
            rest_.remove_prefix(comment.size());
        }
    }

    /// The text that follows `keyword`, if that comes next.
    std::optional<std::string> take(std::string_view keyword) {
        if (rest_.substr(0, rest_.find_first_of(" \t\n\"")) != keyword) return std::nullopt;
        const int line = line_;
        rest_.remove_prefix(keyword.size());
        skip_space();
        if (!rest_.starts_with('"')) refuse(line, format_text("{} needs a text in straight double quotes", keyword));
        std::string text;
        for (; rest_.starts_with('"'); skip_comments()) {
            read_quoted(text);
        }
        return text;
    }

    std::string require(std::string_view keyword) {
        if (std::optional<std::string> text = take(keyword)) return std::move(*text);
        const std::string found = rest_.empty() ? "the file ends" : "there is " + excerpt(rest_of_line());
        refuse(rest_.empty() ? last_text_line_ : line_, format_text("{} should come next, but {}", keyword, found));
    }

    void read_quoted(std::string& text) {
        last_text_line_ = line_;
        for (rest_.remove_prefix(1); !rest_.starts_with('"');) {
            if (rest_.empty() || rest_.front() == '\n') refuse(line_, "a text has no closing quote");
            const char character = rest_.front();
            rest_.remove_prefix(1);
            text += character == '\\' ? read_escape() : character;
        }
        rest_.remove_prefix(1);
    }

    char read_escape() {
        constexpr std::string_view letters = "abfnrtv\\\"'?";
        constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\\"'?";
        if (const std::size_t found = letters.find_first_of(rest_.substr(0, 1)); found != std::string_view::npos) {
            rest_.remove_prefix(1);
            return meanings[found];
        }
        const bool is_hex = rest_.starts_with('x');
        const std::string_view digits = is_hex ? rest_.substr(1, 2) : rest_.substr(0, 3);
        unsigned char byte = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), byte, is_hex ? 16 : 8);
        if (error != std::errc{}) refuse(line_, R"(there is an unknown escape; a backslash itself is written \\)");
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return static_cast<char>(byte);
    }

    Message read_message() {
        Message message{.line = line_, .is_fuzzy = std::exchange(is_next_fuzzy_, false)};
        message.context = take("msgctxt");
        message.id = require("msgid");
        message.plural = take("msgid_plural");
        message.forms.push_back(require(message.plural ? "msgstr[0]" : "msgstr"));
        while (message.plural && rest_.starts_with("msgstr[")) {
            message.forms.push_back(require(format_text("msgstr[{}]", message.forms.size())));
        }
        return message;
    }

    void read_header(const Message& header) {
        const std::string& fields = header.forms.front();
        read_charset(header_field(header_field(fields, "Content-Type", ':', '\n'), "charset", '=', ';'), header.line);
        read_plural_forms(header_field(fields, "Plural-Forms", ':', '\n'), header.line);
    }

    void read_charset(std::string_view charset, int line) {
        const auto is = [&](std::string_view name) { return same_ignoring_case(charset, name); };
        // A template says CHARSET. An editor that saves a file as Unicode marks it, but leaves its header alone.
        if (charset.empty() || is("UTF-8") || is("UTF8") || is("CHARSET") || is("ASCII") || is("US-ASCII")) return;
        if (has_byte_order_mark_) return;
        is_latin_1_ = is("ISO-8859-1") || is("Latin1");
        if (is_latin_1_ || std::ranges::none_of(rest_, [](char byte) { return (byte & 0x80) != 0; })) return;
        refuse(line, format_text("the charset {} is not supported; `msgconv --to-code=UTF-8` converts the file",
                                 excerpt(charset)));
    }

    void read_plural_forms(std::string_view forms, int line) {
        const std::string_view count = header_field(forms, "nplurals", '=', ';');
        if (forms.empty() || count == "INTEGER") return;  // as in a template
        const auto [end, error] = std::from_chars(count.data(), count.data() + count.size(), table_.plural_forms);
        if (error != std::errc{} || end != count.data() + count.size() || table_.plural_forms == 0 ||
            table_.plural_forms > most_plural_forms) {
            refuse(line, format_text("Plural-Forms: nplurals is {}, but must be from 1 to {}", excerpt(count),
                                     most_plural_forms));
        }
        table_.plural_rule = header_field(forms, "plural", '=', ';');
        for (std::uint64_t n = 0; n <= highest_tried_count; ++n) {
            const std::optional<std::uint64_t> form = evaluate_plural_rule(table_.plural_rule, n);
            if (!form) refuse(line, format_text("Plural-Forms: {} is no expression in n", excerpt(table_.plural_rule)));
            if (*form >= table_.plural_forms) {
                refuse(line, format_text("Plural-Forms: the rule gives form {} for {}, but nplurals is {}", *form, n,
                                         table_.plural_forms));
            }
        }
    }

    void decode(std::string& text, int line) const {
        if (is_latin_1_) text = latin_1_as_utf8(text);
        if (!is_utf8(text)) refuse(line, "this message is not UTF-8; save the file as UTF-8");
    }

    void add(Message message) {
        std::string key = message_key(message.context, message.id);
        decode(key, message.line);
        if (const auto [first, is_new] = lines_.emplace(key, message.line); !is_new) {
            refuse(message.line, format_text("this message is on line {} already", first->second));
        }
        const auto is_empty = [](const std::string& form) { return form.empty(); };
        if (message.is_fuzzy || std::ranges::all_of(message.forms, is_empty)) return;
        if (message.plural && message.forms.size() != table_.plural_forms) {
            refuse(message.line, format_text("the number of plural forms is {}, but should be {} by Plural-Forms",
                                             message.forms.size(), table_.plural_forms));
        }
        for (std::string& form : message.forms) {
            decode(form, message.line);
        }
        check_arguments(message);
        table_.messages.emplace(std::move(key), std::move(message.forms));
    }

    void check_arguments(const Message& message) {
        std::set<std::string_view> known;
        collect_arguments(message.id, known);
        if (message.plural) collect_arguments(*message.plural, known);
        if (known.empty()) return;  // its msgid may be only a key, which names no arguments
        if (message.plural) known.insert("n");
        std::set<std::string_view> used;
        for (const std::string& form : message.forms) {
            collect_arguments(form, used);
        }
        const auto unknown = std::ranges::find_if(used, [&](std::string_view name) { return !known.contains(name); });
        if (unknown == used.end()) return;
        table_.warnings.emplace_back(file_, format_text("line {}", message.line),
                                     format_text("the translation has {{{}}}, but its msgid does not", *unknown));
    }

    std::string_view rest_;
    const std::string& file_;
    bool has_byte_order_mark_;
    bool is_latin_1_ = false;
    bool is_next_fuzzy_ = false;
    int line_ = 1;
    int last_text_line_ = 1;
    /// Where each message starts, translated or not.
    std::map<std::string, int> lines_;
    StringTable table_;
};

}  // namespace

const std::string* StringTable::find(std::string_view key, std::optional<std::uint64_t> count) const {
    const auto message = messages.find(key);
    if (message == messages.end()) return nullptr;
    const std::vector<std::string>& forms = message->second;
    const std::uint64_t index = count ? evaluate_plural_rule(plural_rule, *count).value_or(0) : 0;
    if (index >= forms.size()) return nullptr;
    const std::string& form = forms[static_cast<std::size_t>(index)];
    return form.empty() ? nullptr : &form;
}

std::string message_key(std::optional<std::string_view> context, std::string_view id) {
    return context ? format_text("{}\x04{}", *context, id) : std::string{id};
}

std::optional<std::string_view> leading_argument(std::string_view text) {
    if (!text.starts_with('{')) return std::nullopt;
    const std::size_t end =
        text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", 1);
    if (end == 1 || end == std::string_view::npos || text[end] != '}') return std::nullopt;
    return text.substr(1, end - 1);
}

StringTable parse_po(std::string bytes, const std::string& file) {
    if (bytes.size() > limits::descriptor_bytes) {
        throw FileError{file, "", format_text("it is larger than the limit of {} bytes", limits::descriptor_bytes)};
    }
    const bool is_marked =
        bytes.starts_with("\xEF\xBB\xBF") || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    const std::string text = decode_text(std::move(bytes), file);
    return PoReader{text, file, is_marked}.run();
}

}  // namespace puck::formats
