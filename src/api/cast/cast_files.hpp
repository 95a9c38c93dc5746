#pragma once

#include "api/cast/cast_footage.hpp"
#include "formats/source_files.hpp"

namespace gestura::impl {

/// The bytes of one file of the whole cast, by its extension.
void writeCast(const Sink& sink, const CastFootage& cast, const std::filesystem::path& file,
               const SaveOptions& options);

std::string castGlbBytes(const CastFootage& cast, const SaveOptions& options);

/// Everybody's sounds.
std::vector<Sound> castSoundtrack(const CastFootage& cast);

/// Whether the path has "{name}" in it.
bool namesEachCharacter(const std::filesystem::path& pattern);

/// Such a path for each member. Throws Error if two would be the same.
std::vector<std::filesystem::path> memberFiles(const CastFootage& cast, const std::filesystem::path& pattern);

/// Saves each member's own animation. Sound and subtitles are passed over for those who have none.
void saveEachMember(const CastFootage& cast, const std::filesystem::path& pattern, const SaveOptions& options,
                    const Sources& sources);

}  // namespace gestura::impl
