#pragma once

#include "formats/source_files.hpp"
#include "formats/temporary_folder.hpp"
#include "gestura/animation.hpp"
#include "gestura/learn.hpp"

/// Checks that the API makes anyway, and that the program makes first, to tell bad usage from bad input.
namespace gestura::impl {

inline constexpr int kLongestVideoSide = 4096;  ///< Pixels.

/// Throws Error, naming `file`, unless ffmpeg can encode video.
void requireFfmpeg(const std::string& file);

/// Throws Error for a camera or a background that means nothing, or that `file` cannot have.
void checkOptions(const SaveOptions& options, const std::filesystem::path& file);

/// Both throw Error for options that are wrong whatever the file.
void checkOptions(const RecordingOptions& options);
void checkOptions(const LearnOptions& options);

}  // namespace gestura::impl
