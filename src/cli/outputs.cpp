#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "api/output_formats.hpp"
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

Option addOutputs(Command command, OutputArguments& arguments) {
  addOptions(command, arguments, {"fps", "animation_only", "compact", "camera", "background"});
  command.text("--name", arguments.saving.name, "NAME",
               "Of the clip in a GLB or a VRMA; the default is its file's");
  command.custom(
      "--size", [&](const std::string& text) { parseVideoSize(text, arguments.saving); }, "WxH",
      "Pixels of a video; the default is 1280x720");
  return command.list("-o,--output", arguments.options["output"], "OUT",
                      impl::outputExtensions() + "; repeatable");
}

OutputWriter::OutputWriter(const OutputArguments& arguments, const std::vector<std::string>& inputs,
                           std::vector<std::string> others)
    : animations_(arguments.options["output"]), saving_(arguments.saving), written_(animations_) {
  const impl::Options& options = arguments.options;
  saving_.animationOnly = options.isOn("animation_only");
  saving_.camera = options.text("camera");
  saving_.background = options.text("background");
  saving_.compact = options.isOn("compact");
  saving_.onWarning = warningHandler(arguments);
  for (const std::string& input : inputs) impl::ReadLog::note(pathOf(input));
  options.forEachInput([](impl::OptionId, const std::string& file) { impl::ReadLog::note(pathOf(file)); });
  others.insert(others.end(), {options.text("plan"), options.text("feedback")});
  for (const std::string& other : others) {
    if (other.empty()) continue;
    const auto place = [](const std::string& file) { return impl::resolved(pathOf(file)); };
    if (std::ranges::count(written_, place(other), place) > 0)
      throw UsageError(fmt::format("{} is named for two outputs; choose another name", other));
    written_.push_back(other);
  }
  check();
  const auto holds = [](impl::OutputFormat::Content content) {
    return [content](const std::string& file) {
      return asUsage([&] { return impl::outputFormatOf(pathOf(file)).content == content; });
    };
  };
  // Sound comes first, so that nothing is written if there is none.
  std::ranges::stable_partition(animations_, holds(impl::OutputFormat::Sound));
  for (const std::string& file : animations_) {
    asUsage([&] { impl::checkOptions(saving_, pathOf(file)); });
    if (holds(impl::OutputFormat::Video)(file)) impl::requireFfmpeg(file);
  }
}

void OutputWriter::check() const {
  for (const std::string& file : written_) impl::checkOverwrite(pathOf(file), nullptr);
}

void OutputWriter::save(const Animation& animation) const {
  check();
  for (const std::string& file : animations_) {
    SaveOptions options = saving_;
    options.onProgress = progressBar("Writing");
    animation.save(pathOf(file), options);
  }
}

}  // namespace gestura::cli
