#pragma once

#include "api/options.hpp"

/// A manifest's cells as Options, in which files are absolute paths and numbers are well formed.
namespace gestura::impl {

/// What to tell the user of a name that is no column's. Unset for a column, and for the user's own notes.
std::optional<std::string> complaintOfColumn(std::string_view name);

/// The values in a cell of that column: several, if it takes a list.
std::vector<std::string> splitCell(std::string_view name, std::string_view cell);

/// Adds one value, with a path counting from `folder`. Passes over an empty value and an unknown name.
/// Throws Error.
void addValue(Options& cells, std::string_view name, std::string_view value,
              const std::filesystem::path& folder);

/// From column names and values, with paths from the working folder. Throws Error.
Options defaultOptions(const std::vector<std::pair<std::string, std::string>>& defaults);

/// Fills in the defaults, and a seed of its own. Throws Error unless the row then says what to perform and,
/// but for a library, where to write it.
void complete(Options& cells, const Options& defaults, bool isForLibrary);

/// Absolute, through any links to its folder, and with forward slashes.
std::string fullName(const std::filesystem::path& path);

}  // namespace gestura::impl
