#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "gestura/detail.hpp"
#include "gestura/error.hpp"
#include "gestura/settings.hpp"

namespace gestura {

enum class ScriptFormat { Bml, Json };

/// By how `text` begins, after white space: `<` and a letter, `_`, `?` or `!` is BML, and `{`, any white
/// space and `"` or `}` is JSON. Anything else, such as "<3", is text to speak, and gives no format. So is
/// what opens with HTML, SSML or `<think>`. A text that has a script in a Markdown fence is that script.
std::optional<ScriptFormat> scriptFormatOf(std::string_view text);

/// One block of behaviours, from BML or JSON. It is constant, and copies share it.
class Script {
 public:
  /// Both throw Error for malformed text.
  static Script load(const std::filesystem::path& file, const WarningHandler& onWarning = {});
  static Script parse(std::string_view text, const WarningHandler& onWarning = {});

  /// Stands for a script that could not be read: it plays nothing, and its feedback is PARSING_FAILURE.
  static Script rejected(const Error& error);

  /// With its speech synthesised now, on any thread, so that performing it does not wait for the voice.
  Script voiced(const Settings& settings = {}) const;

  /// The same words and times, many times sooner, for a live character: the sound is left to
  /// Character::deferredSounds, and a bake has none. A preplanned block is voiced whole.
  Script timed(const Settings& settings = {}) const;

  std::string text(ScriptFormat format) const;

  /// By extension: .bml, .xml or .json. A recording of its speech goes beside it, as FILE.speech1.wav.
  /// Throws Error.
  void save(const std::filesystem::path& file) const;

 private:
  friend struct impl::Access;
  explicit Script(std::shared_ptr<const impl::Block> block) : block_(std::move(block)) {}

  std::shared_ptr<const impl::Block> block_;
  std::shared_ptr<const impl::SourceFiles> sources_;
};

}  // namespace gestura
