#pragma once

#include <filesystem>
#include <span>

#include "core/embedded_file.hpp"
#include "gesture/pack.hpp"

namespace gestura::impl {

/// A pack.json, a folder with one, or a SmartBody set: a folder with a .sk, .skm clips and a gestures.csv.
Pack readPack(const std::filesystem::path& path, const WarningHandler& warnings);

Pack readSmartBodyPack(const std::filesystem::path& table, const WarningHandler& warnings);
Pack readJsonPack(const std::filesystem::path& file, const WarningHandler& warnings);

/// `files` are a pack.json and the JSON files that it names.
Pack readEmbeddedPack(std::span<const EmbeddedFile> files);

/// The name of the folder that holds `file`.
std::string folderName(const std::filesystem::path& file);

}  // namespace gestura::impl
