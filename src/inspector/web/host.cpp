#include "inspector/host.hpp"

#include "platform/paths.hpp"

// host.js
extern "C" {
void puck_inspector_download(const char* name, const char* bytes, std::size_t size);
void puck_inspector_claim_key(int key);
}

namespace puck::inspector {

std::string hand_over_file(const std::string& path, std::string_view bytes) {
    const std::string name{platform::file_name_of(path)};
    puck_inspector_download(name.c_str(), bytes.data(), bytes.size());
    return "the download " + name;
}

bool files_last() {
    return false;
}

void claim_key(Key key) {
    puck_inspector_claim_key(static_cast<int>(key));
}

}  // namespace puck::inspector
