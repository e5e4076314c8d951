#include "platform/system.hpp"

#include "core/format.hpp"
#include "core/hash.hpp"
#include "platform/paths.hpp"
#include "platform/primitives.hpp"

#include <algorithm>

namespace puck::platform {
namespace {

/// Windows takes such a name for a device, whatever follows a dot.
bool is_device_name(std::string_view title) {
    std::string name{title.substr(0, title.find('.'))};
    name.resize(name.find_last_not_of(' ') + 1);
    for (char& letter : name) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    }
    const bool is_port =
        name.size() == 4 && (name.starts_with("COM") || name.starts_with("LPT")) && name[3] >= '0' && name[3] <= '9';
    return is_port || name == "CON" || name == "PRN" || name == "AUX" || name == "NUL";
}

/// Escapes, as %2F, what some file system forbids or treats specially. Different titles give different names.
std::string folder_name_for(std::string_view title) {
    if (title.empty()) return "%untitled";
    constexpr std::string_view forbidden = R"(/\:*?"<>|%)";
    // Only where it must be, since elsewhere such a game has its saves under the plain name.
    const bool is_reserved = path_separators().find('\\') != std::string_view::npos && is_device_name(title);
    std::string name;
    for (std::size_t index = 0; index < title.size(); ++index) {
        const char letter = title[index];
        const auto byte = static_cast<unsigned char>(letter);
        const bool at_edge = index == 0 || index + 1 == title.size();
        const bool is_control = byte < 0x20 || byte == 0x7F;
        if (is_control || (index == 0 && is_reserved) || forbidden.find(letter) != std::string_view::npos ||
            (at_edge && (letter == '.' || letter == ' '))) {
            name += format_text("%{:02X}", byte);
        } else {
            name += letter;
        }
    }

    constexpr std::size_t longest_name = 120;
    if (name.size() <= longest_name) return name;
    std::size_t cut = longest_name;
    while (cut > 0 && (name[cut] & 0xC0) == 0x80)
        --cut;  // not within a character
    Hasher hasher;
    hasher.add(title);
    return format_text("{}%-{:016x}", name.substr(0, cut), hasher.value());
}

}  // namespace

Seconds monotonic_time() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

void sleep_until(Seconds deadline) {
    constexpr Seconds longest_nap{3600};  // so that no deadline overflows the system's integers
    for (Seconds left = deadline - monotonic_time(); left.count() > 0; left = deadline - monotonic_time()) {
        nap(std::min(left, longest_nap));
    }
}

std::string program_folder() {
    return std::string{folder_of(program_path())};
}

std::string program_name() {
    std::string name{file_name_of(program_path())};
    if (name.ends_with(".exe") || name.ends_with(".EXE")) name.resize(name.rfind('.'));
    return name;
}

std::vector<std::string> default_asset_folders() {
    const auto beside_program = [home = program_folder()](const std::string& name) {
        return normal_path(join_path(home, name));
    };
    const std::string program = program_name();
    return {beside_program(program + "_assets"), beside_program("assets"),
            beside_program("../share/" + program + "/assets")};
}

std::string user_data_folder(std::string_view title) {
    return join_path(application_data_folder(), "puck/" + folder_name_for(title));
}

}  // namespace puck::platform
