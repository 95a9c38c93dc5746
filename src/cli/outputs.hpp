#pragma once

#include "cli/arguments.hpp"
#include "cli/mp4.hpp"
#include "gestura/animation.hpp"

namespace gestura::cli {

/// The options of a command that writes an animation.
struct Outputs {
  std::vector<std::string> files;
  double fps = 60;
  SaveOptions options;
  VideoSize size;
};

/// --fps and --animation-only.
void addFrameOptions(Command command, Outputs& outputs);

/// Those and the rest. Returns -o.
Option addOutputs(Command command, Outputs& outputs);

/// Throws UsageError for an unknown format, or if a file would overwrite an input or another output.
/// `reports` are the other files that the command writes. Empty names are passed over. Throws Error if a
/// video is asked for without ffmpeg.
void checkOutputs(const Outputs& outputs, const Arguments& arguments, std::vector<std::string> inputs,
                  const std::vector<std::string>& reports = {});

void save(const Animation& animation, const Outputs& outputs);

}  // namespace gestura::cli
