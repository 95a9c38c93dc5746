#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "api/option_table.hpp"
#include "gestura/speech.hpp"

namespace gestura::impl {

/// By name or alias. Case, spaces, hyphens and underscores make no difference.
std::optional<OptionId> optionNamed(std::string_view name);

/// The file that a value of an input names: all of it, but for the take of a Clip.
std::string fileIn(OptionId option, const std::string& value);

/// Where such a file is on this machine.
using Locate = std::function<std::filesystem::path(OptionId option, const std::string& file)>;
std::filesystem::path asNamed(OptionId option, const std::string& file);

/// The values that a command line, a manifest's row or a request gives, as text. A switch that is on is
/// "true". Everything throws Error.
struct Options {
  std::array<std::vector<std::string>, std::size(kOptions)> values;

  std::vector<std::string>& operator[](OptionId option) { return values[option.index]; }
  const std::vector<std::string>& operator[](OptionId option) const { return values[option.index]; }

  bool has(OptionId option) const { return !(*this)[option].empty(); }
  std::string text(OptionId option) const { return has(option) ? (*this)[option].front() : ""; }
  bool isOn(OptionId option) const { return text(option) == "true"; }
  double fps() const;

  /// Passes over an empty value. A Style or a Setting goes to the options that it is short for.
  void add(OptionId option, std::string_view value);

  /// The animations, the plan and the feedback, in that order.
  std::vector<std::string> outputs() const;

  /// Calls `visit` with each input's option and file.
  void forEachInput(const std::function<void(OptionId, const std::string&)>& visit) const;

  /// Changes `settings` by all that needs no file, or by all that does.
  void applyText(Settings& settings) const;
  void applyFiles(Settings& settings, const Locate& locate = asNamed) const;

  Speech speech(const Locate& locate = asNamed) const;
  SpeechRules rules(const Locate& locate = asNamed) const;
};

}  // namespace gestura::impl
