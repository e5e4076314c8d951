#include <puck/platform/storable.hpp>

#include "core/format.hpp"
#include "formats/document/unicode.hpp"
#include "saves/save_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace puck::detail {
namespace {

using saves::SaveField;
using saves::SaveList;
using saves::SaveRecord;

template <class Kind>
const Kind* saved_as(const saves::SaveValue* value) {
    return value != nullptr ? std::get_if<Kind>(&value->content) : nullptr;
}

/// The value of a double that is a whole number within the range of `Whole`.
template <class Whole>
std::optional<Whole> whole_value(const double* number) {
    if (number == nullptr || std::trunc(*number) != *number) return std::nullopt;
    const auto lowest = static_cast<double>(std::numeric_limits<Whole>::min());
    const double past_highest = std::ldexp(1.0, std::numeric_limits<Whole>::digits);
    if (*number < lowest || *number >= past_highest) return std::nullopt;
    return static_cast<Whole>(*number);
}

template <class Record>
auto place_of_field(Record& record, std::string_view name) {
    return std::ranges::lower_bound(record, name, {},
                                    [](const SaveField& each) { return std::string_view{each.name}; });
}

}  // namespace

void SaveWriter::put(bool flag) const {
    value_->content = flag;
}

void SaveWriter::put(std::int64_t number) const {
    value_->content = number;
}

void SaveWriter::put(std::uint64_t number) const {
    value_->content = number;
    if (std::in_range<std::int64_t>(number)) put(static_cast<std::int64_t>(number));
}

void SaveWriter::put(double number) const {
    if (!std::isfinite(number)) fail("Store::set: \"{}\" is given {}, but must be finite", key_, number);
    value_->content = number;
}

void SaveWriter::put(const std::string& text) const {
    value_->content = text;
}

void SaveWriter::put(Vec2 vector) const {
    write(std::array{vector.x, vector.y});
}

// As text: a tool that rewrites JSON may round such numbers.
void SaveWriter::put(const Rng& rng) const {
    std::string digits;
    for (const std::uint64_t word : rng.state()) {
        digits += format_text("{:016x}", word);
    }
    put(digits);
}

void SaveWriter::begin_list() const {
    value_->content = SaveList{};
}

void SaveWriter::begin_record() const {
    value_->content = SaveRecord{};
}

SaveWriter SaveWriter::below(saves::SaveValue& value) const {
    if (depth_ == saves::max_save_depth) {
        fail("Store::set: \"{}\" has lists and records more than {} deep", key_, saves::max_save_depth);
    }
    return {value, key_, depth_ + 1};
}

SaveWriter SaveWriter::add_item() const {
    return below(std::get<SaveList>(value_->content).emplace_back());
}

SaveWriter SaveWriter::add_field(std::string_view name) const {
    if (!formats::is_utf8(name)) fail("Store::set: \"{}\" has a field whose name is not valid UTF-8", key_);
    auto& record = std::get<SaveRecord>(value_->content);
    const auto place = place_of_field(record, name);
    if (place != record.end() && place->name == name) fail("Store::set: \"{}\" has two fields \"{}\"", key_, name);
    return below(record.insert(place, {std::string{name}, {}})->value);
}

bool SaveReader::take(bool& flag) const {
    const auto* saved = saved_as<bool>(value_);
    if (saved != nullptr) flag = *saved;
    return saved != nullptr;
}

bool SaveReader::take(std::string& text) const {
    const auto* saved = saved_as<std::string>(value_);
    if (saved != nullptr) text = *saved;
    return saved != nullptr;
}

bool SaveReader::take(Vec2& vector) const {
    std::array<float, 2> pair{};
    if (item_count() != pair.size() || !read(pair)) return false;
    vector = {pair[0], pair[1]};
    return true;
}

bool SaveReader::take(Rng& rng) const {
    std::array<std::uint64_t, 4> state{};
    constexpr std::size_t word_digits = 16;
    const auto* digits = saved_as<std::string>(value_);
    if (digits == nullptr || digits->size() != state.size() * word_digits) return false;
    const char* next = digits->data();
    for (std::uint64_t& word : state) {
        const char* first = std::exchange(next, next + word_digits);
        if (std::from_chars(first, next, word, 16).ptr != next) return false;
    }
    if (state == decltype(state){}) return false;
    rng = Rng::from_state(state);
    return true;
}

std::optional<double> SaveReader::real(double limit) const {
    if (const auto* number = saved_as<std::int64_t>(value_)) return static_cast<double>(*number);
    if (const auto* number = saved_as<std::uint64_t>(value_)) return static_cast<double>(*number);
    if (const auto* number = saved_as<double>(value_); number && std::abs(*number) <= limit) return *number;
    return std::nullopt;
}

std::optional<std::int64_t> SaveReader::whole(std::int64_t low, std::int64_t high) const {
    const auto* exact = saved_as<std::int64_t>(value_);
    const std::optional<std::int64_t> number = exact ? *exact : whole_value<std::int64_t>(saved_as<double>(value_));
    return number && *number >= low && *number <= high ? number : std::nullopt;
}

std::optional<std::uint64_t> SaveReader::natural(std::uint64_t high) const {
    std::optional<std::uint64_t> number = whole_value<std::uint64_t>(saved_as<double>(value_));
    if (const auto* large = saved_as<std::uint64_t>(value_)) number = *large;
    if (const auto* small = saved_as<std::int64_t>(value_); small && *small >= 0) number = *small;
    return number && *number <= high ? number : std::nullopt;
}

std::optional<std::size_t> SaveReader::item_count() const {
    const auto* list = saved_as<SaveList>(value_);
    return list != nullptr ? std::optional{list->size()} : std::nullopt;
}

SaveReader SaveReader::item(std::size_t index) const {
    return SaveReader{&std::get<SaveList>(value_->content)[index]};
}

std::optional<std::size_t> SaveReader::field_count() const {
    const auto* record = saved_as<SaveRecord>(value_);
    return record != nullptr ? std::optional{record->size()} : std::nullopt;
}

const std::string& SaveReader::field_name(std::size_t index) const {
    return std::get<SaveRecord>(value_->content)[index].name;
}

SaveReader SaveReader::field(std::string_view name) const {
    const auto& record = std::get<SaveRecord>(value_->content);
    const auto place = place_of_field(record, name);
    return SaveReader{place != record.end() && place->name == name ? &place->value : nullptr};
}

}  // namespace puck::detail
