#pragma once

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
  static auto& state(auto& handle) { return handle.state_; }

  template <typename Handle, typename... Arguments>
  static Handle make(Arguments&&... arguments) {
    return Handle(std::forward<Arguments>(arguments)...);
  }
};

}  // namespace gestura::impl
