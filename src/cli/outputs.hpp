#pragma once

#include "api/usage.hpp"
#include "cli/arguments.hpp"
#include "gestura/animation.hpp"

namespace gestura::cli {

/// The options of a command that writes an animation.
struct OutputArguments : Arguments {
  SaveOptions saving;  ///< The size of a video.
};

/// Returns -o.
Option addOutputs(Command command, OutputArguments& arguments);

/// Writes one command's outputs. While it lives, no file that the command has read can be written over.
class OutputWriter {
 public:
  /// `inputs` are files that the command is yet to read, and `others` those that it writes, beside what its
  /// options name. Empty names are passed over. Throws UsageError for an unknown format or a name that is
  /// given twice, and Error if a video is asked for without ffmpeg.
  OutputWriter(const OutputArguments& arguments, const std::vector<std::string>& inputs,
               std::vector<std::string> others = {});

  /// Throws OverwriteError if any output is among the files that have been read by now.
  void check() const;

  /// For an output that is finished, and is then read.
  void release(const std::string& file) { std::erase(written_, file); }

  /// Nothing is written unless the check passes.
  void save(const Animation& animation) const;

 private:
  impl::ReadLog log_;
  std::vector<std::string> animations_;
  SaveOptions saving_;
  std::vector<std::string> written_;
};

}  // namespace gestura::cli
