#include <puck/formats/json_value.hpp>

#include "core/format.hpp"
#include "formats/document/document.hpp"
#include "formats/document/text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace puck {

struct detail::JsonNode {
    /// One of JSON's own.
    formats::ValueKind kind = formats::ValueKind::null;
    std::shared_ptr<const std::string> file{};
    std::string place{};
    /// Its key; none in a list.
    std::string name{};
    double number = 0;
    std::string text{};
    std::vector<JsonNode> members{};
    std::map<std::string, std::size_t, std::less<>> by_key{};
};

namespace {

using detail::JsonNode;

/// A Document keeps some of the lists that maps have in forms of its own, which this undoes.
JsonNode json_node_of(const formats::Value& value, const std::shared_ptr<const std::string>& file) {
    using enum formats::ValueKind;
    JsonNode node{.kind = value.kind(), .file = file, .place = value.place()};
    if (node.kind == unparsed) node = json_node_of(formats::Document{value}.root(), file);
    node.name = value.key();
    if (value.kind() == flag) node.number = value.flag_or(false) ? 1 : 0;
    if (value.kind() == number) node.number = value.number();
    if (value.kind() == text) node.text = value.text();
    if (value.kind() == cells) {
        node.kind = list;
        for (std::string_view bytes = value.raw(); !bytes.empty(); bytes.remove_prefix(4)) {
            JsonNode& item = node.members.emplace_back(JsonNode{.kind = number, .file = file, .place = node.place});
            for (std::size_t index = 4; index-- > 0;) {
                item.number = item.number * 256 + (bytes[index] & 0xFF);
            }
        }
    }
    if (value.kind() != list && value.kind() != dictionary) return node;
    for (const formats::Value& member : value.members()) {
        if (node.kind == dictionary && !node.by_key.emplace(member.key(), node.members.size()).second) {
            member.fail(format_text("the key {} is there twice", formats::excerpt(member.key())));
        }
        node.members.push_back(json_node_of(member, file));
    }
    return node;
}

[[noreturn]] void refuse_json(const JsonNode& node, std::string_view wanted) {
    const std::string name = node.name.empty() ? "the value" : formats::excerpt(node.name);
    throw FileError{*node.file, node.place,
                    node.kind == formats::ValueKind::null ? name + " is missing or null"
                                                          : format_text("{} must be {}", name, wanted)};
}

const JsonNode& require_json(const std::shared_ptr<const JsonNode>& node, formats::ValueKind kind,
                             std::string_view wanted) {
    if (node->kind != kind) refuse_json(*node, wanted);
    return *node;
}

/// Errors give the place of the nearest value that is there.
std::shared_ptr<const JsonNode> missing_json(const JsonNode& owner, std::string name) {
    return std::make_shared<const JsonNode>(
        JsonNode{.file = owner.file, .place = owner.place, .name = std::move(name)});
}

}  // namespace

JsonValue JsonValue::from_text(std::string text, const std::string& file) {
    const formats::Document document{file, std::move(text)};
    if (document.syntax() != formats::Syntax::json) document.root().fail("this is not JSON");
    const auto shared_name = std::make_shared<const std::string>(file);
    return JsonValue{std::make_shared<const JsonNode>(json_node_of(document.root(), shared_name))};
}

JsonValue JsonValue::operator[](std::string_view key) const {
    if (is_null()) return *this;
    const auto found = require_json(node_, formats::ValueKind::dictionary, "an object").by_key.find(key);
    if (found == node_->by_key.end()) return JsonValue{missing_json(*node_, std::string{key})};
    return JsonValue{{node_, &node_->members[found->second]}};
}

JsonValue JsonValue::operator[](std::size_t index) const {
    if (is_null()) return *this;
    if (index >= require_json(node_, formats::ValueKind::list, "a list").members.size()) {
        return JsonValue{missing_json(*node_, format_text("{}[{}]", node_->name, index))};
    }
    return JsonValue{{node_, &node_->members[index]}};
}

bool JsonValue::is_null() const {
    return node_->kind == formats::ValueKind::null;
}

std::size_t JsonValue::size() const {
    if (!is_null() && node_->kind != formats::ValueKind::dictionary) {
        require_json(node_, formats::ValueKind::list, "a list or an object");
    }
    return node_->members.size();
}

std::vector<JsonValue> JsonValue::items() const {
    std::vector<JsonValue> values;
    values.reserve(size());
    for (const JsonNode& member : node_->members) {
        values.push_back(JsonValue{{node_, &member}});
    }
    return values;
}

std::vector<std::string> JsonValue::keys() const {
    if (!is_null()) require_json(node_, formats::ValueKind::dictionary, "an object");
    std::vector<std::string> names(node_->members.size());
    std::ranges::transform(node_->members, names.begin(), &JsonNode::name);
    return names;
}

bool JsonValue::flag() const {
    return require_json(node_, formats::ValueKind::flag, "true or false").number != 0;
}

int JsonValue::integer() const {
    using Limits = std::numeric_limits<int>;
    const double value = number();
    if (value != std::floor(value) || value < Limits::min() || value > Limits::max()) {
        refuse_json(*node_, "a whole number of 32 bits");
    }
    return static_cast<int>(value);
}

double JsonValue::number() const {
    return require_json(node_, formats::ValueKind::number, "a number").number;
}

std::string JsonValue::text() const {
    return require_json(node_, formats::ValueKind::text, "a text").text;
}

}  // namespace puck
