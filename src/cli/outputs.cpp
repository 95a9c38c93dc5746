#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "api/usage.hpp"
#include "cli/progress.hpp"

namespace gestura::cli {
namespace {

/// From "1280x720".
VideoSize parseVideoSize(const std::string& text) {
  const auto side = [](std::string_view digits) {
    int value = 0;
    const bool isNumber = std::from_chars(digits.data(), digits.data() + digits.size(), value).ptr ==
                          digits.data() + digits.size();
    return isNumber && value % 2 == 0 && value <= impl::kLongestVideoSide ? value : 0;
  };
  const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
  const VideoSize size{side(text.substr(0, cross)), side(text.substr(std::min(cross + 1, text.size())))};
  if (std::min(size.width, size.height) >= 16) return size;
  throw UsageError(fmt::format("--size is \"{}\"; give two even numbers from 16 to {}, such as 1280x720",
                               text, impl::kLongestVideoSide));
}

}  // namespace

void addFrameOptions(Command command, Outputs& outputs) {
  command.number(
      "--fps", 1, 1000, [&](double fps) { outputs.fps = fps; }, "N", "Frames a second; the default is 60");
  command.flag("--animation-only", outputs.options.animationOnly, "Leave the meshes out of a GLB");
}

Option addOutputs(Command command, Outputs& outputs) {
  addFrameOptions(command, outputs);
  command.custom(
      "--size", [&](const std::string& text) { outputs.size = parseVideoSize(text); }, "WxH",
      "Pixels of an MP4; the default is 1280x720");
  return command.list("-o,--output", outputs.files, "OUT",
                      ".glb, .vrma, .bvh, .csv, .png, .html, .wav or .mp4; repeatable");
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
    for (const std::string& output : outputs.files) {
      if (!hasExtension(output, ".mp4")) impl::checkOutputFormat(pathOf(output));
    }
  } catch (const Error& error) {
    throw UsageError(std::string(error.what()) + ", .mp4");
  }
  for (const std::string& output : outputs.files) {
    if (hasExtension(output, ".mp4")) requireFfmpeg(output);
  }
}

void save(const Animation& animation, const Outputs& outputs) {
  // Sound comes first, so that nothing is written if there is none.
  std::vector<std::string> files = outputs.files;
  std::ranges::stable_partition(files, [](const std::string& file) { return hasExtension(file, ".wav"); });
  for (const std::string& file : files) {
    SaveOptions options = outputs.options;
    options.onProgress = progressBar("Drawing");
    if (hasExtension(file, ".mp4")) {
      saveMp4(animation, file, outputs.size, options.onProgress);
    } else {
      animation.save(pathOf(file), options);
    }
  }
}

}  // namespace gestura::cli
