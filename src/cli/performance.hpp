#pragma once

#include "cli/outputs.hpp"

namespace gestura::cli {

/// What `render` and `say` share.
struct PerformanceArguments : Arguments {
  Outputs outputs;
  std::string plan;
  std::string feedback;
  bool idleEnds = false;
};

void addIdleEnds(Command command, bool& idleEnds);
void addPerformance(Command command, PerformanceArguments& arguments);

/// Also throws UsageError if there is nothing to write.
OutputWriter writerFor(const PerformanceArguments& arguments, const std::vector<std::string>& inputs,
                       std::vector<std::string> reports = {});

/// Renders the scripts and writes every output.
void perform(const Repertoire& repertoire, const std::vector<TimedScript>& scripts,
             const CharacterOptions& character, const PerformanceArguments& arguments,
             const OutputWriter& writer);

}  // namespace gestura::cli
