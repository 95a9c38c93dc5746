#pragma once

#include "cli/outputs.hpp"

namespace gestura::cli {

/// What `render` and `say` share.
void addPerformance(Command command, OutputArguments& arguments);

/// `script` is one more file to write. Also throws UsageError if there is nothing to write.
OutputWriter writerFor(const OutputArguments& arguments, const std::vector<std::string>& inputs,
                       const std::string& script = "");

/// Renders the scripts and writes every output.
void perform(const Repertoire& repertoire, const std::vector<TimedScript>& scripts,
             const CharacterOptions& character, const OutputArguments& arguments, const OutputWriter& writer);

/// Its outputs, plan and feedback.
void saveAll(const Animation& animation, const OutputArguments& arguments, const OutputWriter& writer);

}  // namespace gestura::cli
