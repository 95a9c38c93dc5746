#include "cli/performance.hpp"

#include "cli/progress.hpp"

namespace gestura::cli {

void addPerformance(Command command, OutputArguments& arguments) {
  addOutputs(command, arguments);
  addPerformer(command, arguments);
  addClipOptions(command, arguments);
  addOptions(command, arguments, {"idle_ends", "plan", "feedback"});
}

OutputWriter writerFor(const OutputArguments& arguments, const std::vector<std::string>& inputs,
                       const std::string& script) {
  if (arguments.options.outputs().empty() && script.empty())
    throw UsageError("name an output with -o, such as -o out.glb");
  return {arguments, inputs, {script}};
}

void perform(const Repertoire& repertoire, const std::vector<TimedScript>& scripts,
             const CharacterOptions& character, const OutputArguments& arguments,
             const OutputWriter& writer) {
  writer.check();
  const Animation animation = Animation::render(
      repertoire, scripts,
      {character, arguments.options.fps(), progressBar("Performing"), arguments.options.isOn("idle_ends")});
  saveAll(animation, arguments, writer);
}

void saveAll(const Animation& animation, const OutputArguments& arguments, const OutputWriter& writer) {
  writer.save(animation);
  if (arguments.options.has("plan")) animation.savePlan(pathOf(arguments.options.text("plan")));
  if (arguments.options.has("feedback")) animation.saveFeedback(pathOf(arguments.options.text("feedback")));
}

}  // namespace gestura::cli
