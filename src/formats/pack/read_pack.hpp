#pragma once

#include <filesystem>

#include "formats/file_source.hpp"
#include "formats/json_field.hpp"
#include "gesture/asset/pack.hpp"

namespace gestura::impl::inline formats {

inline constexpr int kPackVersion = 1;

/// A pack.json, a folder with one, or a SmartBody set: a folder with a .sk, .skm clips and a gestures.csv.
Pack readPack(const std::filesystem::path& path, const WarningHandler& warnings);

Pack readSmartBodyPack(const std::filesystem::path& table, const WarningHandler& warnings);
Pack readJsonPack(const std::filesystem::path& file, const WarningHandler& warnings,
                  const FileSource& files = {});

/// The folder's pack.json or else its gestures.csv, in any case. Empty if it has neither.
std::filesystem::path packFileIn(const std::filesystem::path& folder);

/// Throws Error unless `root` has the keys of a pack.json, and a version that this release reads.
void checkPackRoot(const JsonField& root);

/// Packs travel between systems, so either slash separates folders. An empty name stays empty.
std::filesystem::path pathInPack(const std::filesystem::path& folder, std::string name);

/// The files in the folder of `file` that have that extension and are not hidden. Sorted.
std::vector<std::filesystem::path> filesBeside(const std::filesystem::path& file, std::string_view extension);

/// The name of the folder that holds `file`.
std::string folderName(const std::filesystem::path& file);

}  // namespace gestura::impl::inline formats
