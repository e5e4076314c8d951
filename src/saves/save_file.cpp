#include "saves/save_file.hpp"

#include "core/format.hpp"
#include "formats/document/unicode.hpp"
#include "formats/json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

namespace puck::saves {
namespace {

constexpr std::size_t indent_step = 2;

// `{"hex": "…"}` stands for bytes. So a record whose one field is "hex", and any underscores, is written with one more.
bool is_hex_name(std::string_view name) {
    return name.starts_with("hex") && name.find_first_not_of('_', 3) == std::string_view::npos;
}

std::string written_name(const SaveRecord& record, const SaveField& field) {
    return record.size() == 1 && is_hex_name(field.name) ? field.name + "_" : field.name;
}

bool is_compound(const SaveValue& value) {
    return std::holds_alternative<SaveList>(value.content) || std::holds_alternative<SaveRecord>(value.content);
}

bool fits_version_1(const SaveValue& value) {
    const auto* list = std::get_if<SaveList>(&value.content);
    return list != nullptr ? std::ranges::none_of(*list, is_compound) : !is_compound(value);
}

formats::Json json_of_text(const std::string& text) {
    if (formats::is_utf8(text)) return text;
    constexpr std::string_view hex_digits = "0123456789abcdef";
    std::string hex;
    for (const char byte : text) {
        hex += {hex_digits[(byte >> 4) & 15], hex_digits[byte & 15]};
    }
    return formats::Json::object().field("hex", hex);
}

formats::Json json_of_value(const SaveValue& value) {
    if (const auto* list = std::get_if<SaveList>(&value.content)) {
        formats::Json items = formats::Json::array();
        for (const SaveValue& item : *list) {
            items.add(json_of_value(item));
        }
        return items;
    }
    if (const auto* record = std::get_if<SaveRecord>(&value.content)) {
        formats::Json fields = formats::Json::object();
        for (const SaveField& field : *record) {
            fields.field(written_name(*record, field), json_of_value(field.value));
        }
        return fields;
    }
    if (const auto* text = std::get_if<std::string>(&value.content)) return json_of_text(*text);
    if (const auto* flag = std::get_if<bool>(&value.content)) return *flag;
    if (const auto* real = std::get_if<double>(&value.content)) return *real;
    if (const auto* whole = std::get_if<std::int64_t>(&value.content)) return *whole;
    return std::get<std::uint64_t>(value.content);
}

std::size_t quoted_size(std::string_view text) {
    constexpr std::string_view short_escapes = "\"\\\b\f\n\r\t";
    std::size_t size = text.size() + 2;
    for (const char byte : text) {
        if (byte != '"' && byte != '\\' && static_cast<unsigned char>(byte) >= ' ') continue;
        size += short_escapes.find(byte) != std::string_view::npos ? 1 : 5;
    }
    return size;
}

std::size_t value_size(const SaveValue& value, std::size_t indent);

// Each field and each item of a list has a line, which ends in a comma and a line break.
std::size_t field_size(std::string_view name, const SaveValue& value, std::size_t indent) {
    return indent + quoted_size(name) + std::string_view{": ,\n"}.size() + value_size(value, indent);
}

/// `indent` is that of the line on which the value starts.
std::size_t value_size(const SaveValue& value, std::size_t indent) {
    const auto& item = value.content;
    const std::size_t inner = indent + indent_step;
    if (const auto* list = std::get_if<SaveList>(&item)) {
        std::size_t size = 2 + (list->empty() ? 0 : indent);
        for (const SaveValue& each : *list) {
            size += inner + value_size(each, inner) + 2;
        }
        return size;
    }
    if (const auto* record = std::get_if<SaveRecord>(&item)) {
        std::size_t size = 2 + (record->empty() ? 0 : indent);
        for (const SaveField& field : *record) {
            size += field_size(written_name(*record, field), field.value, inner);
        }
        return size;
    }
    if (const auto* text = std::get_if<std::string>(&item)) {
        constexpr std::size_t hex_frame_size = std::string_view{"{\n  \"hex\": \"\"\n}"}.size();
        return formats::is_utf8(*text) ? quoted_size(*text) : hex_frame_size + 2 * indent + 2 * text->size();
    }
    if (const auto* flag = std::get_if<bool>(&item)) return *flag ? 4 : 5;
    std::array<char, 32> digits;
    char* const first = digits.data();
    char* const last = first + digits.size();
    if (const auto* real = std::get_if<double>(&item)) return nlohmann::detail::to_chars(first, last, *real) - first;
    if (const auto* whole = std::get_if<std::int64_t>(&item)) return std::to_chars(first, last, *whole).ptr - first;
    return std::to_chars(first, last, std::get<std::uint64_t>(item)).ptr - first;
}

std::optional<SaveValue> read_save_bytes(const nlohmann::json& hex) {
    if (!hex.is_string()) return std::nullopt;
    const auto& digits = hex.get_ref<const std::string&>();
    if (digits.size() % 2 != 0) return std::nullopt;

    std::string bytes;
    for (const char* pair = digits.data(); pair != digits.data() + digits.size(); pair += 2) {
        unsigned char byte = 0;
        if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) return std::nullopt;
        bytes += static_cast<char>(byte);
    }
    return SaveValue{std::move(bytes)};
}

/// If there is none, `place` says where in `json` the fault lies.
std::optional<SaveValue> read_save_value(const nlohmann::json& json, int depth, std::string& place) {
    if (depth > max_save_depth) return std::nullopt;
    if (json.is_boolean()) return SaveValue{json.get<bool>()};
    if (json.is_string()) return SaveValue{json.get_ref<const std::string&>()};
    if (json.is_number_float()) return SaveValue{json.get<double>()};
    if (json.is_number_unsigned() && !std::in_range<std::int64_t>(json.get<std::uint64_t>())) {
        return SaveValue{json.get<std::uint64_t>()};
    }
    if (json.is_number_integer()) return SaveValue{json.get<std::int64_t>()};
    if (json.is_array()) {
        SaveList list;
        for (const nlohmann::json& element : json) {
            std::optional<SaveValue> item = read_save_value(element, depth + 1, place);
            if (!item) {
                place.insert(0, format_text("[{}]", list.size()));
                return std::nullopt;
            }
            list.push_back(std::move(*item));
        }
        return SaveValue{std::move(list)};
    }
    if (!json.is_object()) return std::nullopt;

    const auto& members = json.get_ref<const nlohmann::json::object_t&>();
    if (members.size() == 1 && members.begin()->first == "hex") return read_save_bytes(members.begin()->second);
    SaveRecord record;
    for (const auto& [name, member] : members) {
        std::optional<SaveValue> field = read_save_value(member, depth + 1, place);
        if (!field) {
            place.insert(0, "." + name);
            return std::nullopt;
        }
        record.push_back({name, std::move(*field)});
    }
    if (record.size() == 1 && is_hex_name(record.front().name)) record.front().name.pop_back();
    return SaveValue{std::move(record)};
}

nlohmann::json parse_save_json(std::string_view text, const std::string& file) {
    if (text.empty()) throw FileError{file, "", "is damaged: it is empty"};
    try {
        constexpr bool ignore_comments = true;
        return nlohmann::json::parse(text.data(), text.data() + text.size(), nullptr, true, ignore_comments);
    } catch (const nlohmann::json::parse_error& error) {
        const bool ends_early = error.byte > text.size();
        const std::string_view before = text.substr(0, error.byte - 1);
        throw FileError{file, format_text("line {}", 1 + std::ranges::count(before, '\n')),
                        ends_early ? "is damaged: it is cut short" : "is damaged: this is not valid JSON"};
    } catch (const nlohmann::json::out_of_range&) {
        throw FileError{file, "", "is damaged: a number is too large"};
    }
}

double save_version_of(const nlohmann::json& root, const std::string& file) {
    const auto found = root.find("puck_save");
    const double version = found != root.end() && found->is_number() ? found->get<double>() : 0;
    if (version >= 1 && version <= save_version && std::trunc(version) == version) return version;
    if (version < save_version) throw FileError{file, "", "is not a save file: \"puck_save\" gives no version"};
    throw FileError{
        file, "",
        format_text("was saved by a newer version of the game (format {}; this one reads {})", version, save_version)};
}

}  // namespace

bool SaveValue::operator==(const SaveValue& other) const {
    return content == other.content;
}

void apply_changes(const SaveChanges& changes, SaveValues& values) {
    if (changes.contains(every_key)) values.clear();
    for (const auto& [key, value] : changes) {
        if (value) {
            values.insert_or_assign(key, *value);
        } else {
            values.erase(key);
        }
    }
}

std::string encode_save(const SaveValues& values, const SaveChanges& changes) {
    formats::Json members = formats::Json::object();
    std::uint64_t version = 1;
    const auto add = [&](const std::string& key, const SaveValue& value) {
        if (!fits_version_1(value)) version = save_version;
        members.field(key, json_of_value(value));
    };
    const SaveValues none;
    const SaveValues& old = changes.contains(every_key) ? none : values;
    auto kept = old.begin();
    const auto add_kept_before = [&](SaveValues::const_iterator end) {
        for (; kept != end; ++kept) {
            add(kept->first, kept->second);
        }
    };
    for (const auto& [key, value] : changes) {
        add_kept_before(old.lower_bound(key));
        if (kept != old.end() && kept->first == key) ++kept;
        if (value) add(key, *value);
    }
    add_kept_before(old.end());
    return formats::Json::object().field("puck_save", version).field("values", std::move(members)).text();
}

std::size_t encoded_size(std::string_view key, const SaveValue& value) {
    return field_size(key, value, 2 * indent_step);
}

SaveValues parse_save(std::string_view bytes, const std::string& file) {
    if (bytes.size() > max_save_size) {
        throw FileError{file, "", format_text("is over the limit of {} bytes", max_save_size)};
    }
    const std::string text = formats::decode_text(std::string{bytes}, file);
    if (const std::optional<FileError> stray = formats::find_stray_byte(text, file)) throw FileError{*stray};
    const nlohmann::json root = parse_save_json(text, file);
    const double version = save_version_of(root, file);
    const auto members = root.find("values");
    if (members == root.end() || !members->is_object()) {
        throw FileError{file, "", "is damaged: \"values\" is missing or not an object"};
    }

    SaveValues values;
    for (const auto& [key, json] : members->get_ref<const nlohmann::json::object_t&>()) {
        std::string place;
        std::optional<SaveValue> value = read_save_value(json, 0, place);
        if (!value) {
            throw FileError{file, format_text("key \"{}\"{}", key, place),
                            format_text("is damaged: the value is not true, false, a number, a string, or lists and "
                                        "records of those at most {} deep",
                                        max_save_depth)};
        }
        if (version == 1 && !fits_version_1(*value)) {
            throw FileError{file, format_text("key \"{}\"", key),
                            "is damaged: a record, or a list in a list, needs \"puck_save\": 2"};
        }
        values.emplace(key, std::move(*value));
    }
    return values;
}

}  // namespace puck::saves
