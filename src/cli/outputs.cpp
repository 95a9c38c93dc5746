#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gestura::cli {

Option addOutputs(Command command, Outputs& outputs) {
  command.number(
      "--fps", 1, 1000, [&](double fps) { outputs.fps = fps; }, "N", "Frames a second; the default is 60");
  command.flag("--animation-only", outputs.options.animationOnly, "Leave the meshes out of a GLB");
  return command.list("-o,--output", outputs.files, "OUT",
                      ".glb, .vrma, .bvh, .csv, .png or .html; repeatable");
}

void checkOutputs(const Outputs& outputs, const Arguments& arguments, std::vector<std::string> inputs,
                  const std::vector<std::string>& reports) {
  inputs.insert(inputs.end(), arguments.packs.begin(), arguments.packs.end());
  inputs.insert(inputs.end(), {arguments.character, arguments.mapping});
  std::vector<std::string> written = outputs.files;
  written.insert(written.end(), reports.begin(), reports.end());
  for (const std::string& output : written) {
    for (const std::string& input : inputs) {
      std::error_code absent;
      if (std::filesystem::equivalent(pathOf(output), pathOf(input), absent)) {
        throw UsageError(
            fmt::format("{} is also an input and would be overwritten; choose another name", output));
      }
    }
  }
  for (const std::string& report : reports) {
    if (!report.empty() && std::ranges::count(written, report) > 1)
      throw UsageError(fmt::format("{} is named for two outputs; choose another name", report));
  }
  try {
    for (const std::string& output : outputs.files) Animation::checkFormat(pathOf(output));
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
}

void save(const Animation& animation, const Outputs& outputs) {
  for (const std::string& output : outputs.files) animation.save(pathOf(output), outputs.options);
}

}  // namespace gestura::cli
