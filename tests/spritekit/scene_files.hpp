#pragma once

// A game whose assets are a copy of tests/data/sks, which make_files.py writes.

#include "support/game.hpp"
#include "support/paths.hpp"
#include "support/scratch_folder.hpp"

#include <puck/spritekit/scene_file.hpp>

#include <filesystem>

namespace puck::testing {

struct SksFolder {
    SksFolder() { std::filesystem::copy(in_source("tests/data/sks"), folder.path()); }

    ScratchFolder folder;
};

struct SksGame : SksFolder, TestGame {
    SksGame() : TestGame{{.size = {200, 100}, .assets = folder.path()}} {}

    /// Replaces a part of a file.
    void edit(std::string_view name, std::string_view old_text, std::string_view new_text) const {
        std::string text = folder.read(name);
        ASSERT_NE(text.find(old_text), std::string::npos) << old_text;
        // The size tells of the change where the clock is coarse.
        folder.write(name, text.replace(text.find(old_text), old_text.size(), new_text) + '\n');
    }

    LogCapture log;
};

}  // namespace puck::testing
