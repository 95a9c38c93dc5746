#include "cli/performance.hpp"

#include <algorithm>

#include "cli/progress.hpp"

namespace gestura::cli {

void addIdleEnds(Command command, bool& idleEnds) {
  command.flag("--idle-ends", idleEnds, "Start and end on the idle's first frame, so that lines join");
}

void addPerformance(Command command, PerformanceArguments& arguments) {
  addOutputs(command, arguments.outputs);
  addPerformer(command, arguments);
  addIdleEnds(command, arguments.idleEnds);
  command.text("--plan", arguments.plan, "FILE.json", "Write what was decided");
  command.text("--feedback", arguments.feedback, "FILE.xml", "Write BML feedback, one element a line");
}

OutputWriter writerFor(const PerformanceArguments& arguments, const std::vector<std::string>& inputs,
                       std::vector<std::string> reports) {
  reports.insert(reports.end(), {arguments.plan, arguments.feedback});
  if (arguments.outputs.files.empty() && std::ranges::all_of(reports, &std::string::empty))
    throw UsageError("name an output with -o, such as -o out.glb");
  return {arguments.outputs, arguments, inputs, reports};
}

void perform(const Repertoire& repertoire, const std::vector<TimedScript>& scripts,
             const CharacterOptions& character, const PerformanceArguments& arguments,
             const OutputWriter& writer) {
  writer.check();
  const Animation animation = Animation::render(
      repertoire, scripts, {character, arguments.outputs.fps, progressBar("Performing"), arguments.idleEnds});
  writer.save(animation);
  if (!arguments.plan.empty()) animation.savePlan(pathOf(arguments.plan));
  if (!arguments.feedback.empty()) animation.saveFeedback(pathOf(arguments.feedback));
}

}  // namespace gestura::cli
