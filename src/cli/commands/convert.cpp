#include "cli/commands.hpp"
#include "cli/outputs.hpp"

namespace gestura::cli {
namespace {

struct ConvertArguments : OutputArguments {
  std::string motion;

  bool mirror = false;
};

void convert(const ConvertArguments& arguments) {
  const OutputWriter writer(arguments, {arguments.motion});
  settingsOf(arguments);  // A mistake in --effort or --shape is one of usage.
  ConvertOptions options{.take = arguments.take,
                         .effort = arguments.options.text("effort"),
                         .shape = arguments.options.text("shape"),
                         .mirror = arguments.mirror,
                         .fps = arguments.options.fps(),
                         .source = sourceOptions(arguments)};
  if (arguments.options.has("character")) options.character = loadCharacter(arguments);
  writer.save(Animation::convert(pathOf(arguments.motion), options));
}

}  // namespace

void addConvert(Program& program) {
  const auto [command, arguments] =
      program.add("convert", "Convert a motion, or retarget it to a character", convert);
  command.text("motion", arguments.motion, "FILE", "BVH, .skm, glTF, GLB, VRMA, FBX, DAE or SMPL's .npz")
      .required();
  addOutputs(command, arguments).required();
  addCharacter(command, arguments);
  addSource(command, arguments);
  addOptions(command, arguments, {"effort", "shape"});
  command.flag("--mirror", arguments.mirror, "Swap left and right");
}

}  // namespace gestura::cli
