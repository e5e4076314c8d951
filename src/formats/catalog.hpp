#pragma once

// The Contents.json of a folder in an Xcode asset catalog, as plain data.

#include "formats/document/references.hpp"

#include <string>
#include <vector>

namespace puck::formats {

struct CatalogFile {
    /// As the file has it.
    std::string name{};
    /// Empty if it was not found.
    std::string path{};
    /// Pixels to a point.
    int scale = 1;
    /// Lower suits a desktop game better: for any device before for one, and the usual look before a dark one.
    int rank = 0;
    std::string place{};
};

struct CatalogFolder {
    /// The images of an image set or the files of a data set, without the empty slots.
    std::vector<CatalogFile> files{};
    /// Whether the folder's name goes before the names of what it holds.
    bool provides_namespace = false;
};

/// Throws FileError.
CatalogFolder read_catalog_folder(const std::string& contents_path, const ReadOptions& options = {});

}  // namespace puck::formats
