#include "cli/commands.hpp"
#include "cli/outputs.hpp"

namespace gestura::cli {
namespace {

struct ConvertArguments : Arguments {
  std::string motion;
  Outputs outputs;
  std::string sourceMapping;
  bool mirror = false;
};

void convert(const ConvertArguments& arguments) {
  checkOutputs(arguments.outputs, arguments, {arguments.motion});
  settingsOf(arguments);  // A mistake in --effort or --shape is one of usage.
  // Without a character, the motion's own skeleton is the only one that --mapping can mean.
  const bool ownSkeleton = arguments.character.empty();
  const std::string& mapping =
      ownSkeleton && arguments.sourceMapping.empty() ? arguments.mapping : arguments.sourceMapping;
  ConvertOptions options{.take = arguments.take,
                         .effort = arguments.effort,
                         .shape = arguments.shape,
                         .mirror = arguments.mirror,
                         .fps = arguments.outputs.fps,
                         .source = {pathOf(mapping), pathOf(arguments.skeleton), warningHandler(arguments)}};
  if (!ownSkeleton) options.character = loadCharacter(arguments);
  save(Animation::convert(pathOf(arguments.motion), options), arguments.outputs);
}

}  // namespace

void addConvert(Program& program) {
  const auto [command, arguments] =
      program.add("convert", "Convert a motion, or retarget it to a character", convert);
  command.text("motion", arguments.motion, "FILE", "BVH, .skm, glTF, GLB, VRMA, FBX or DAE").required();
  addOutputs(command, arguments.outputs).required();
  addCharacter(command, arguments);
  addClipChoice(command, arguments);
  addStyle(command, arguments);
  command.text("--source-mapping", arguments.sourceMapping, "FILE",
               "Corrections for the motion's own skeleton");
  command.flag("--mirror", arguments.mirror, "Swap left and right");
}

}  // namespace gestura::cli
