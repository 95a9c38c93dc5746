#pragma once

#include "behavior/block.hpp"
#include "gesture/lookup.hpp"
#include "stage/plan.hpp"
#include "stage/settings.hpp"

namespace gestura::impl {

/// What a behaviour will play.
struct Role {
  const Asset* asset = nullptr;  ///< When it is asked for by name.
  const Pack* pack = nullptr;
  Lookup lookup;
  std::string posture;
  std::string failure;
  Style mood;  ///< Stands in for an emotion that the pack has no map for.
};

/// The name that the behaviour asks for, if any.
std::string nameIn(const Behavior& behavior);

Role findRole(const Behavior& behavior, const Packs& packs, const CharacterSettings& settings,
              const std::string& posture);

/// The style that a character starts with: its own, and its emotion's bearing if no pack has a map for that.
Style startingStyle(const Packs& packs, const CharacterSettings& settings);

}  // namespace gestura::impl
