#include "api/options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/read_model.hpp"
#include "formats/script/option_text.hpp"
#include "formats/speech/read_audio.hpp"
#include "gestura/animation.hpp"

namespace gestura {
namespace impl {
namespace {

std::string plainName(std::string_view name) {
  std::string plain = lowered(name);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return plain;
}

/// Shape's dials go to Shape and the rest to Effort, ahead of what those options say themselves.
void addStyle(Options& options, std::string_view style) {
  std::string tight;
  for (const std::string_view piece : split(style, "="))
    tight.append(tight.empty() ? "" : "=").append(trimmed(piece));
  std::string effort;
  std::string shape;
  for (const std::string_view word : split(tight, " ,;|\t\n")) {
    const std::string dial = lowered(word.substr(0, word.find('=')));
    const bool isShape = std::ranges::any_of(std::array{"horizontal", "vertical", "sagittal", "reach"},
                                             [&](const char* name) { return dial.ends_with(name); });
    (isShape ? shape : effort).append(word).append(" ");
  }
  if (!effort.empty()) options["effort"].insert(options["effort"].begin(), effort);
  if (!shape.empty()) options["shape"].insert(options["shape"].begin(), shape);
}

}  // namespace

void applySetting(Settings& settings, const OptionValue& assignment) {
  const std::size_t equals = assignment.text.find('=');
  if (equals == std::string::npos)
    throw Error(fmt::format("the setting \"{}\" must be KEY=VALUE", assignment.text));
  settings.set(assignment.text.substr(0, equals), assignment.text.substr(equals + 1));
}

std::optional<OptionId> optionNamed(std::string_view name) {
  const std::string plain = plainName(name);
  for (const OptionSpec& spec : kOptions) {
    if (spec.scope == OptionSpec::Derived) continue;
    if (plain == plainName(spec.name) || (!plain.empty() && plain == spec.alias)) return spec;
  }
  return std::nullopt;
}

std::string fileIn(OptionId option, const std::string& value) {
  return option->kind == OptionSpec::Clip ? withoutTake(value) : value;
}

std::filesystem::path asNamed(OptionId /*option*/, const std::string& file) { return toPath(file); }

double Options::fps() const { return parseNumber(text("fps")).value_or(RenderOptions().fps); }

void Options::add(OptionId option, std::string_view value) {
  if (value.empty()) return;
  if (option->kind == OptionSpec::Style) return addStyle(*this, value);
  if (option->kind == OptionSpec::Setting) return add("settings", fmt::format("{}={}", option->name, value));
  (*this)[option].emplace_back(value);
}

std::vector<std::string> Options::outputs() const {
  std::vector<std::string> files;
  for (const OptionSpec& spec : kOptions) {
    if (spec.isOutput()) files.insert(files.end(), (*this)[spec].begin(), (*this)[spec].end());
  }
  return files;
}

void Options::forEachInput(const std::function<void(OptionId, const std::string&)>& visit) const {
  for (const OptionSpec& spec : kOptions) {
    if (!spec.isInput()) continue;
    for (const std::string& value : (*this)[spec]) visit(spec, fileIn(spec, value));
  }
}

void Options::applyText(Settings& settings) const {
  settings.setStyle(joined((*this)["effort"], " "), joined((*this)["shape"], " "));
  for (const OptionSpec& spec : kOptions) {
    if (spec.apply == nullptr || spec.isInput()) continue;
    for (const std::string& value : (*this)[spec]) spec.apply(settings, {value});
  }
}

void Options::applyFiles(Settings& settings, const Locate& locate) const {
  for (const OptionSpec& spec : kOptions) {
    if (spec.apply == nullptr || !spec.isInput() || !has(spec)) continue;
    const std::string value = text(spec);
    const std::string file = fileIn(spec, value);
    spec.apply(settings, {value.substr(std::min(file.size() + 1, value.size())), locate(spec, file)});
  }
}

Speech Options::speech(const Locate& locate) const {
  const auto file = [&](OptionId option) { return locate(option, text(option)); };
  Speech speech = has("text_file") ? Speech::load(file("text_file")) : Speech(text("text"));
  const double rate = has("audio_rate") ? parseNumber(text("audio_rate")).value_or(0) : 0;
  if (has("audio_rate") && !has("audio")) throw Error("a sample rate goes with audio");
  if (has("audio_rate")) checkSampleRate(rate, "");
  if (has("audio")) speech.loadAudio(file("audio"), static_cast<int>(rate));
  if (has("timings")) speech.loadTimings(file("timings"));
  return speech;
}

SpeechRules Options::rules(const Locate& locate) const {
  if (isOn("tags_only")) return SpeechRules::none();
  return has("rules") ? SpeechRules::load(locate("rules", text("rules"))) : SpeechRules::builtin();
}

}  // namespace impl

std::string optionText(std::string_view json) {
  return std::string(impl::trimmed(impl::optionText(impl::parseJson(json, ""))));
}

Settings& Settings::setSeed(std::string_view text) { return setSeed(impl::parseSeed(text)); }

Settings& Settings::setOptions(const std::vector<std::pair<std::string, std::string>>& options) {
  impl::Options given;
  for (const auto& [name, value] : options) {
    const std::optional<impl::OptionId> option = impl::optionNamed(name);
    if (!option || (*option)->scope != impl::OptionSpec::Performer)
      throw Error(fmt::format("\"{}\" is not an option of a character", name));
    given.add(*option, value);
  }
  Settings changed = *this;
  given.applyText(changed);
  given.applyFiles(changed);
  return *this = changed;
}

}  // namespace gestura
