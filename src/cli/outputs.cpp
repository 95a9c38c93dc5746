#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "cli/progress.hpp"

namespace gestura::cli {
namespace {

/// From "1280x720".
void parseVideoSize(const std::string& text, SaveOptions& options) {
  const auto side = [](std::string_view digits) {
    int value = 0;
    const bool isNumber = std::from_chars(digits.data(), digits.data() + digits.size(), value).ptr ==
                          digits.data() + digits.size();
    return isNumber && value % 2 == 0 && value <= impl::kLongestVideoSide ? value : 0;
  };
  const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
  options.width = side(text.substr(0, cross));
  options.height = side(text.substr(std::min(cross + 1, text.size())));
  if (std::min(options.width, options.height) >= 16) return;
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
      "--size", [&](const std::string& text) { parseVideoSize(text, outputs.options); }, "WxH",
      "Pixels of an MP4; the default is 1280x720");
  return command.list("-o,--output", outputs.files, "OUT",
                      ".glb, .vrma, .bvh, .csv, .png, .html, .wav or .mp4; repeatable");
}

OutputWriter::OutputWriter(Outputs outputs, const Arguments& arguments, std::vector<std::string> inputs,
                           const std::vector<std::string>& reports)
    : outputs_(std::move(outputs)), written_(outputs_.files) {
  outputs_.options.onWarning = warningHandler(arguments);
  inputs.insert(inputs.end(), arguments.packs.begin(), arguments.packs.end());
  inputs.insert(inputs.end(), {arguments.character, arguments.mapping});
  for (const std::string& input : inputs) impl::ReadLog::note(pathOf(input));
  for (const std::string& report : reports) {
    if (report.empty()) continue;
    const auto place = [](const std::string& file) { return impl::resolved(pathOf(file)); };
    if (std::ranges::count(written_, place(report), place) > 0)
      throw UsageError(fmt::format("{} is named for two outputs; choose another name", report));
    written_.push_back(report);
  }
  check();
  for (const std::string& output : outputs_.files) asUsage([&] { impl::checkOutputFormat(pathOf(output)); });
  const auto video = std::ranges::find_if(outputs_.files,
                                          [](const std::string& file) { return hasExtension(file, ".mp4"); });
  if (video != outputs_.files.end()) impl::requireFfmpeg(*video);
}

void OutputWriter::check() const {
  for (const std::string& file : written_) impl::checkOverwrite(pathOf(file), nullptr);
}

void OutputWriter::save(const Animation& animation) const {
  check();
  // Sound comes first, so that nothing is written if there is none.
  std::vector<std::string> files = outputs_.files;
  std::ranges::stable_partition(files, [](const std::string& file) { return hasExtension(file, ".wav"); });
  for (const std::string& file : files) {
    SaveOptions options = outputs_.options;
    options.onProgress = progressBar("Drawing");
    animation.save(pathOf(file), options);
  }
}

}  // namespace gestura::cli
