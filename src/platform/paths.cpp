#include "platform/paths.hpp"

#include "platform/primitives.hpp"

#include <algorithm>
#include <vector>

namespace puck::platform {

bool is_absolute(std::string_view path) {
    return root_size(path) > 0;
}

std::string_view root_of(std::string_view path) {
    return path.substr(0, root_size(path));
}

std::string_view folder_of(std::string_view path) {
    const std::string_view folder = path.substr(0, path.size() - file_name_of(path).size());
    return path.substr(0, std::max(root_size(path), folder.find_last_not_of(path_separators()) + 1));
}

std::string_view file_name_of(std::string_view path) {
    path.remove_prefix(root_size(path));
    return path.substr(path.find_last_of(path_separators()) + 1);
}

std::string join_path(std::string_view folder, std::string_view name) {
    if (folder.empty() || is_absolute(name)) return std::string{name};
    std::string path{folder};
    if (path_separators().find(path.back()) == std::string_view::npos) path += '/';
    return path += name;
}

std::string normal_path(std::string_view path) {
    if (path.empty()) return {};
    std::string normal = with_forward_slashes(root_of(path));
    path.remove_prefix(normal.size());

    std::vector<std::string_view> steps;
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find_first_of(path_separators()));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (step.empty() || step == ".") continue;
        if (step == ".." && !steps.empty() && steps.back() != "..") {
            steps.pop_back();
        } else if (step != ".." || normal.empty()) {  // nothing lies above a root
            steps.push_back(step);
        }
    }
    for (const std::string_view step : steps) {
        if (!normal.empty() && normal.back() != '/') normal += '/';
        normal += step;
    }
    return normal.empty() ? "." : normal;
}

std::string with_forward_slashes(std::string_view path) {
    std::string changed{path};
    std::ranges::replace(changed, '\\', '/');
    return changed;
}

}  // namespace puck::platform
