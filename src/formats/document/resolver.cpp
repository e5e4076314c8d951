#include "formats/document/resolver.hpp"

#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "formats/file.hpp"
#include "formats/limits.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

namespace puck::formats {
namespace {

std::string with_forward_slashes(std::string_view name) {
    std::string path{name};
    std::replace(path.begin(), path.end(), '\\', '/');
    return path;
}

std::string_view last_part_of(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

bool is_ordinary_file(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

/// Such textures cannot be decoded, but the PNG that they were made from often lies beside them.
bool is_gpu_texture(std::string_view name) {
    const std::string folded = fold_case(name);
    return folded.ends_with(".pvr") || folded.ends_with(".pvr.gz") || folded.ends_with(".pvr.ccz");
}

/// Cocos adds a denser descriptor's suffix to the name of its image, so tools leave it out there.
std::optional<std::string> with_suffix_of(std::string_view descriptor, std::string name) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos) return std::nullopt;
    for (const char* suffix : {"@2x", "@3x", "@4x", "-hd", "-ipad", "-ipadhd"}) {
        if (same_ignoring_case(stem_of(descriptor), stem_of(name) + suffix)) return name.insert(dot, suffix);
    }
    return std::nullopt;
}

}  // namespace

Document read_document(const std::string& path) {
    return {path, read_file(path, limits::descriptor_bytes)};
}

std::string path_beside(const std::string& file, std::string_view name) {
    std::string path = with_forward_slashes(name);
    const bool has_drive = path.size() > 2 && path.compare(1, 2, ":/") == 0;
    if (has_drive || path.size() > limits::path_bytes) return path;
    return (std::filesystem::path{file}.parent_path() / path).lexically_normal().string();
}

std::string stem_of(std::string_view path) {
    const std::string_view name = last_part_of(path);
    return std::string{name.substr(0, name.rfind('.'))};
}

std::string canonical_path(const std::string& path) {
    std::error_code error;
    const std::filesystem::path canonical = std::filesystem::canonical(path, error);
    return error ? path : canonical.string();
}

Resolver::Resolver(const ReadOptions& options) : image_{options.image} {
    if (!options.confine_to.empty()) confine_to_ = canonical_path(options.confine_to) + '/';
}

bool Resolver::is_allowed(const std::string& path) const {
    return confine_to_.empty() || (canonical_path(path) + '/').starts_with(confine_to_);
}

const Resolver::Listing& Resolver::listing(const std::string& folder) {
    const auto [known, is_new] = listings_.try_emplace(canonical_path(folder));
    if (!is_new || !is_allowed(folder)) return known->second;
    std::error_code error;
    for (std::filesystem::directory_iterator file{folder, error}, end; !error && file != end; file.increment(error)) {
        const std::string name = file->path().filename().string();
        // Of names that differ only in case, the choice must not depend on the disk's order.
        std::string& chosen = known->second[fold_case(name)];
        chosen = std::max(chosen, name);
    }
    return known->second;
}

std::optional<std::string> Resolver::find_loosely(const std::string& path) {
    if (is_ordinary_file(path)) return is_allowed(path) ? std::optional{path} : std::nullopt;
    std::filesystem::path found;
    for (const std::filesystem::path& part : std::filesystem::path{path}) {
        if (std::error_code ignored; std::filesystem::exists(found / part, ignored)) {
            found /= part;
            continue;
        }
        const Listing& names = listing(found.empty() ? "." : found.string());
        const auto match = names.find(fold_case(part.string()));
        if (match == names.end()) return std::nullopt;
        found /= match->second;
    }
    if (!is_ordinary_file(found) || !is_allowed(found.string())) return std::nullopt;
    return found.string();
}

std::optional<std::string> Resolver::find(const std::string& file, std::string_view name) {
    name = trim_space(name);
    if (name.empty() || name.size() > limits::path_bytes || name.find('\0') != std::string_view::npos) {
        return std::nullopt;
    }
    // ".." is first left to the system, for which it means something else after a link to a folder.
    const std::filesystem::path literal = std::filesystem::path{file}.parent_path() / with_forward_slashes(name);
    const std::string tidy = path_beside(file, name);
    if (literal != tidy && is_ordinary_file(literal) && is_allowed(literal.string())) {
        std::error_code ignored;
        return std::filesystem::equivalent(literal, tidy, ignored) ? tidy : canonical_path(literal.string());
    }
    if (std::optional<std::string> found = find_loosely(tidy)) return found;
    if (last_part_of(name) == name) return std::nullopt;
    return find_loosely(path_beside(file, last_part_of(name)));
}

std::optional<std::string> Resolver::find_image_by_stem(const std::string& file, const std::string& stem) {
    if (stem.empty() || stem.size() > limits::path_bytes || stem.find('\0') != std::string::npos) return std::nullopt;
    for (const char* folder : {"", "images/"}) {
        for (const char* extension : {".png", ".webp", ".jpg", ".jpeg", ".tga", ".tif", ".tiff", ".bmp", ".gif"}) {
            if (auto found = find_loosely(path_beside(file, folder + stem + extension))) return found;
        }
    }
    return std::nullopt;
}

ImageRef Resolver::find_image(const std::string& file, const std::string& place, std::string name,
                              const std::string& stale_stem) {
    std::optional<std::string> found;
    if (is_gpu_texture(name)) found = find_image_by_stem(file, stem_of(name.substr(0, name.size() - 3)));
    if (!found) found = find(file, name);
    if (!found && last_part_of(name).find('.') == std::string_view::npos) found = find_image_by_stem(file, name);
    if (!found) found = find_image_by_stem(file, stale_stem);

    ImageRef image{.name = std::move(name), .path = found.value_or("")};
    if (found) return image;
    if (!image.name.empty()) {
        image.problem.emplace(file, place, format_text("the image {} was not found", excerpt(image.name)));
    } else {
        const std::string tried = stale_stem.empty() ? "" : ", and there is no " + stale_stem + ".png";
        image.problem.emplace(file, place, "no image is named" + tried);
    }
    return image;
}

ImageRef Resolver::find_image(const Value& name, const std::string& stale_stem) {
    return find_image(name.document().file(), name.place(), name.text_or(), stale_stem);
}

ImageRef Resolver::find_only_image(const std::string& file, const std::string& place, std::string name) {
    if (!image_.empty()) return {.name = std::move(name), .path = image_};
    const std::optional<std::string> denser_name = with_suffix_of(file, name);
    if (const auto denser = denser_name ? find(file, *denser_name) : std::nullopt) {
        return {.name = std::move(name), .path = *denser};
    }
    return find_image(file, place, std::move(name), stem_of(file));
}

}  // namespace puck::formats
