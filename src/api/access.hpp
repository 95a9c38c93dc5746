#pragma once

#include "formats/source_files.hpp"
#include "gestura/gestura.hpp"

namespace gestura::impl {

/// Opens the public handles to the code that implements them.
struct Access {
  static const auto& avatar(const gestura::Rig& rig) { return rig.avatar_; }
  static const auto& pack(const gestura::Pack& pack) { return pack.pack_; }
  static const auto& repertoire(const gestura::Repertoire& repertoire) { return repertoire.repertoire_; }
  static const Block& block(const Script& script) { return *script.block_; }
  static const auto& sharedBlock(const Script& script) { return script.block_; }
  static const CharacterSettings& settings(const Settings& settings) { return *settings.settings_; }
  static bool followsLanguage(const SpeechRules& rules) { return rules.followsLanguage_; }
  static const auto& footage(const Animation& animation) { return animation.footage_; }
  static const auto& cast(const Animation& animation) { return animation.cast_; }
  static Script script(const Speech& speech, const Repertoire& repertoire, const CharacterSettings& settings,
                       bool delay, const SpeechOptions& options) {
    return speech.write(repertoire, settings, delay, options);
  }
  static auto& state(auto& handle) { return handle.state_; }

  static const Sources& sources(const auto& handle) { return handle.sources_; }

  template <typename Handle>
  static Handle madeFrom(Sources sources, Handle handle) {
    handle.sources_ = std::move(sources);
    return handle;
  }

  /// The handle that `load` gives, which remembers the files that were read for it, and those of `parts`.
  static auto loaded(const auto& load, std::vector<Sources> parts = {}) {
    const ReadLog log;
    auto handle = load();
    handle.sources_ = log.sources(std::move(parts));
    return handle;
  }

  template <typename Handle, typename... Arguments>
  static Handle make(Arguments&&... arguments) {
    return Handle(std::forward<Arguments>(arguments)...);
  }
};

}  // namespace gestura::impl
