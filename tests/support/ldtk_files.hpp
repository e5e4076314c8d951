#pragma once

#include "support/paths.hpp"
#include "support/scratch_folder.hpp"

#include <filesystem>
#include <string>

namespace puck::testing {

/// With the first `from` changed. Throws if there is none.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// A copy of tests/data/ldtk. Its tiles, of 8 pixels, are red with a white top left corner; green on the left and
/// clear on the right; and blue, cut to half its width by the edge of the image.
struct LdtkFiles : ScratchFolder {
    LdtkFiles() {
        std::filesystem::copy(in_source("tests/data/ldtk"), path());
        write("apart/room.ldtkl", read("room.ldtkl"));
    }

    void edit(std::string_view name, std::string_view from, std::string_view to) const {
        write(name, replaced(read(name), from, to));
    }
};

}  // namespace puck::testing
