#include "formats/document/document.hpp"

#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "formats/document/tree_builder.hpp"
#include "formats/document/unicode.hpp"
#include "formats/limits.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace puck::formats {
namespace {

constexpr std::string_view binary_plist_mark = "bplist";

std::optional<Syntax> syntax_of(std::string_view text) {
    text = trim_space(text);
    if (text.starts_with('<')) return Syntax::xml;
    for (const std::string_view start : {"{", "[", "//", "/*"}) {
        if (text.starts_with(start)) return Syntax::json;
    }
    while (text.starts_with('#'))
        text = trim_space(text.substr(std::min(text.find('\n'), text.size())));
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::string_view tag = line.substr(0, line.find_first_of(" \t"));
    const bool is_font_tag = same_ignoring_case(tag, "info") || same_ignoring_case(tag, "common");
    if (is_font_tag && line.find('=') != std::string_view::npos) return Syntax::font_text;
    if (starts_as_atlas_text(text)) return Syntax::atlas_text;
    return std::nullopt;
}

/// Where a file says that it is not UTF-8, such bytes are no strays: all of its text beyond ASCII would be garbled.
void refuse_declared_encoding(std::string_view text, const std::string& file) {
    if (!text.starts_with("<?xml")) return;
    const std::string declaration = fold_case(text.substr(0, std::min<std::size_t>(text.find('>'), 200)));
    if (declaration.find("encoding") == std::string::npos || declaration.find("utf") != std::string::npos) return;
    throw FileError{file, "line 1", "the declared encoding is not supported; save the file as UTF-8"};
}

}  // namespace

bool starts_like_document(std::string_view start) {
    if (start.starts_with(binary_plist_mark)) return true;
    std::string ascii;  // Leaving out the rest undoes byte order marks and UTF-16 alike.
    for (const char c : start) {
        if (c != 0 && (c & 0x80) == 0) ascii += c == '\r' ? '\n' : c;
    }
    return syntax_of(ascii).has_value();
}

Document::Document(std::string file, std::string bytes) : file_{std::move(file)} {
    if (bytes.size() > limits::descriptor_bytes) {
        throw FileError{file_, "", format_text("it is larger than the limit of {} bytes", limits::descriptor_bytes)};
    }
    TreeBuilder tree{*this};
    if (bytes.starts_with(binary_plist_mark)) {
        content_ = std::move(bytes);
        syntax_ = Syntax::plist;
        is_binary_ = true;
        parse_binary_plist(tree);
        return;
    }

    content_ = decode_text(std::move(bytes), file_);
    const std::optional<FileError> stray_byte = find_stray_byte(content_, file_);
    if (stray_byte) {
        refuse_declared_encoding(content_, file_);
        has_stray_bytes_ = true;
        content_ = replace_stray_bytes(content_);
    }
    if (trim_space(content_).empty()) throw FileError{file_, "line 1", "the file is empty"};
    const std::optional<Syntax> syntax = syntax_of(content_);
    if (!syntax) {
        throw FileError{file_, "line 1",
                        "this is not XML, JSON, a property list, a BMFont text or a libGDX atlas: " +
                            excerpt(trim_space(content_).substr(0, 40))};
    }
    syntax_ = *syntax;
    index_lines();
    if (*syntax == Syntax::xml) parse_xml(tree);
    if (*syntax == Syntax::json) parse_json(tree);
    if (*syntax == Syntax::font_text) parse_font_text(tree);
    if (*syntax == Syntax::atlas_text) parse_atlas_text(tree);
    if (stray_byte) warn("{}", stray_byte->what());
}

Document::Document(const Value& part)
    : file_{part.document().file_}, content_{part.raw()}, syntax_{Syntax::json},
      has_stray_bytes_{part.document().has_stray_bytes_}, is_part_{true},
      first_line_{
          part.document().line_at(static_cast<std::size_t>(part.raw().data() - part.document().content_.data()))} {
    index_lines();
    TreeBuilder tree{*this};
    parse_json(tree);
}

void Document::index_lines() {
    line_ends_.resize(content_.size() / 64 + 1);
    for (std::size_t at = content_.find('\n'); at != std::string::npos; at = content_.find('\n', at + 1)) {
        line_ends_[at / 64] |= std::uint64_t{1} << (at % 64);
    }
    lines_before_.reserve(line_ends_.size());
    std::uint32_t lines = 0;
    for (const std::uint64_t word : line_ends_) {
        lines_before_.push_back(lines);
        lines += std::popcount(word);
    }
}

std::string Document::place(std::size_t offset) const {
    return is_binary_ ? format_text("byte {}", offset) : format_text("line {}", line_at(offset));
}

std::uint32_t Document::line_at(std::size_t offset) const {
    offset = std::min(offset, content_.size() - 1);
    const std::uint64_t earlier = line_ends_[offset / 64] & ((std::uint64_t{1} << (offset % 64)) - 1);
    return lines_before_[offset / 64] + std::popcount(earlier) + first_line_;
}

std::string Document::place_within(const Value& value, std::size_t index) const {
    const char* text = value.raw().data();
    const std::less<> before;
    if (before(text, content_.data()) || !before(text, content_.data() + content_.size())) return value.place();
    return place(static_cast<std::size_t>(text - content_.data()) + index);
}

Entry& TreeBuilder::add(const Entry& entry) {
    const auto index = static_cast<std::uint32_t>(document_.entries_.size());
    if (index == limits::descriptor_values) fail_too_many(entry.offset);
    Entry& added = document_.entries_.emplace_back(entry);
    if (open_.empty()) return added;
    Container& owner = open_.back();
    (owner.last_member != nullptr ? owner.last_member->next : owner.entry->first) = index;
    owner.last_member = &added;
    return added;
}

Entry& TreeBuilder::open(const Entry& entry) {
    if (open_.size() == limits::nesting_depth) fail_too_deep(entry.offset);
    Entry& added = add(entry);
    open_.push_back({&added, nullptr});
    return added;
}

std::string_view TreeBuilder::keep(std::string text) {
    // Short texts share blocks, which never grow past their capacity and so never move.
    constexpr std::size_t block_size = 4096;
    std::deque<std::string>& blocks = document_.kept_text_;
    if (text.size() > block_size / 8) return blocks.emplace_front(std::move(text));
    if (blocks.empty() || blocks.back().capacity() - blocks.back().size() < text.size()) {
        blocks.emplace_back().reserve(block_size);
    }
    std::string& block = blocks.back();
    block += text;
    return std::string_view{block}.substr(block.size() - text.size());
}

void TreeBuilder::fail(std::size_t offset, std::string cause) const {
    throw FileError{document_.file_, document_.place(offset), std::move(cause)};
}

void TreeBuilder::fail_too_deep(std::size_t offset) const {
    fail(offset, format_text("the nesting is deeper than the limit of {} levels", limits::nesting_depth));
}

void TreeBuilder::fail_too_many(std::size_t offset) const {
    fail(offset, format_text("there are more values than the limit of {}", limits::descriptor_values));
}

}  // namespace puck::formats
