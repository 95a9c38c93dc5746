#pragma once

#include <filesystem>
#include <string>

#include "api/footage.hpp"

/// The files of a library of clips, for saveLibrary and for a bake.
namespace gestura::impl {

/// Throws Error unless it ends in .glb.
void checkLibraryName(const std::filesystem::path& library);

/// Where the sound of the clip `name` goes, from the library's own folder, with a forward slash. Throws Error
/// for a name that is empty or too long.
std::string soundOfClip(const std::filesystem::path& library, const std::string& name);

/// A GLB with that one clip and no geometry, for a ClipLibrary.
std::string clipBytes(const Footage& footage, SaveOptions options);

/// A WAV that begins at the clip's audioStart. Empty if nothing is spoken aloud.
std::string clipSoundBytes(const Footage& footage);

}  // namespace gestura::impl
