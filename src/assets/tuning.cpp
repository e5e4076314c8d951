#include "assets/tuning.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "formats/document/document.hpp"
#include "formats/json.hpp"

#include <charconv>
#include <cmath>
#include <limits>

namespace puck::assets {
namespace {

using detail::Fact;

Fact stored_value(const formats::Value& value) {
    if (value.kind() == formats::ValueKind::flag) return value.flag_or(false);
    if (value.kind() == formats::ValueKind::number) return value.number();
    const std::string_view text = value.raw();
    const char* const end = text.data() + text.size();
    std::uint32_t bits = 0;
    const bool is_color = (text.size() == 7 || text.size() == 9) && text.front() == '#' &&
                          std::from_chars(text.data() + 1, end, bits, 16).ptr == end;
    if (!is_color) value.refuse(R"(a number, true, false or a colour such as "#ff8000")");
    return text.size() == 7 ? Color::from_hex(bits)
                            : Color::from_hex(bits >> 8).with_alpha(static_cast<float>((bits & 255) / 255.0));
}

formats::Json written_value(const Fact& fact) {
    if (const auto* color = std::get_if<Color>(&fact)) {
        const Pixel pixel = color->to_pixel();
        const std::string alpha = pixel.a == 255 ? "" : format_text("{:02x}", pixel.a);
        return format_text("#{:02x}{:02x}{:02x}{}", pixel.r, pixel.g, pixel.b, alpha);
    }
    if (const auto* flag = std::get_if<bool>(&fact)) return *flag;
    if (const auto* whole = std::get_if<std::int64_t>(&fact)) return *whole;
    if (const auto* real = std::get_if<float>(&fact)) return *real;
    const double number = std::get<double>(fact);
    if (std::abs(number) < 1e15 && number == std::floor(number)) return static_cast<std::int64_t>(number);
    return number;
}

}  // namespace

const Fact& Tuning::get(std::string_view name, const Fact& fallback) {
    auto found = entries_.find(name);
    if (found != entries_.end() && found->second.fallback == fallback) return found->second.value;
    if (name.empty()) fail("Node::tune: the name is empty");
    constexpr const char* what = "Node::tune: the fallback";
    if (const auto* real = std::get_if<float>(&fallback)) require_finite(*real, what);
    if (const auto* real = std::get_if<double>(&fallback)) require_finite(*real, what);
    if (const auto* color = std::get_if<Color>(&fallback)) require_finite(*color, what);
    try {
        return add_entry(name, fallback);
    } catch (const FileError&) {
        if (!spare_text) throw;
    }
    set_text(*spare_text);
    return add_entry(name, fallback);
}

const Fact& Tuning::add_entry(std::string_view name, const Fact& fallback) {
    if (parse_ == nullptr) {
        parse();
        parse_ = &Tuning::parse;
    }
    return entries_.insert_or_assign(std::string{name}, Entry{fallback, stored(name, fallback)}).first->second.value;
}

void Tuning::parse() {
    stored_.clear();
    if (!text_.empty()) {
        const formats::Document document{path_, text_};
        if (document.root().kind() != formats::ValueKind::dictionary) {
            document.root().fail(R"(must be an object, such as {"speed": 400})");
        }
        for (const formats::Value& member : document.root().members()) {
            stored_.insert_or_assign(std::string{member.key()}, Stored{stored_value(member), member.place()});
        }
    }
    for (auto& [name, entry] : entries_) {
        entry.value = stored(name, entry.fallback);
    }
}

Fact Tuning::stored(std::string_view name, const Fact& fallback) const {
    const auto found = stored_.find(name);
    if (found == stored_.end()) return fallback;
    const Fact& value = found->second.value;
    if (value.index() == fallback.index()) return value;

    const char* wanted = std::holds_alternative<bool>(fallback) ? "true or false" : "a colour";
    const auto* number = std::get_if<double>(&value);
    if (std::holds_alternative<std::int64_t>(fallback)) {
        const bool fits = number && std::abs(*number) <= std::numeric_limits<int>::max();
        if (fits && *number == std::floor(*number)) return static_cast<std::int64_t>(*number);
        wanted = "a whole number that fits an int";
    } else if (std::holds_alternative<float>(fallback)) {
        if (number && std::abs(*number) <= std::numeric_limits<float>::max()) return static_cast<float>(*number);
        wanted = "a number that fits a float";
    } else if (std::holds_alternative<double>(fallback)) {
        wanted = "a number";
    }
    throw FileError{path_, found->second.place, format_text(R"("{}" must be {})", name, wanted)};
}

void Tuning::set_text(std::string text) {
    Tuning changed = *this;
    changed.text_ = std::move(text);
    if (parse_ != nullptr) (changed.*parse_)();
    *this = std::move(changed);
}

std::string Tuning::text_with(const std::string& name, const std::optional<Fact>& value) const {
    auto values = stored_;
    values.erase(name);
    if (value) values.emplace(name, Stored{*value, {}});
    formats::Json json = formats::Json::object();
    for (const auto& [key, each] : values) {
        json.field(key, written_value(each.value));
    }
    return json.text();
}

}  // namespace puck::assets
