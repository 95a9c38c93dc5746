#pragma once

#include "api/usage.hpp"
#include "cli/arguments.hpp"
#include "gestura/animation.hpp"

namespace gestura::cli {

/// The options of a command that writes an animation.
struct Outputs {
  std::vector<std::string> files;
  double fps = 60;
  SaveOptions options;
};

/// --fps and --animation-only.
void addFrameOptions(Command command, Outputs& outputs);

/// Those and the rest. Returns -o.
Option addOutputs(Command command, Outputs& outputs);

/// Writes one command's outputs. While it lives, no file that the command has read can be written over.
class OutputWriter {
 public:
  /// `inputs` are files that the command is yet to read, and `reports` the others that it writes. Empty names
  /// are passed over. Throws UsageError for an unknown format or a name that is given twice, and Error if a
  /// video is asked for without ffmpeg.
  OutputWriter(Outputs outputs, const Arguments& arguments, std::vector<std::string> inputs,
               const std::vector<std::string>& reports = {});

  /// Throws OverwriteError if any output is among the files that have been read by now.
  void check() const;

  /// For an output that is finished, and is then read.
  void release(const std::string& file) { std::erase(written_, file); }

  /// Nothing is written unless the check passes.
  void save(const Animation& animation) const;

 private:
  impl::ReadLog log_;
  Outputs outputs_;
  std::vector<std::string> written_;
};

}  // namespace gestura::cli
