#pragma once

#include "behavior/block.hpp"
#include "gesture/asset/lookup.hpp"
#include "schedule/settings.hpp"

namespace gestura::impl::inline schedule {

/// Stands in for an emotion that the pack has no map for.
struct Mood {
  const Style* style = nullptr;  ///< In the character's settings. Null for none.
  bool inBearing = false;        ///< It is the character's own, so the torso has its Shape already.
};

/// Of a behaviour, its block and its mood together.
Sparse<Style> ownStyle(Mood mood, const Block& block, const Behavior& behavior);

/// What a behaviour will play.
struct PackLookup {
  const Asset* asset = nullptr;  ///< When it is asked for by name.
  bool mirrorsAsset = false;     ///< For the hand that is asked for.
  const Pack* pack = nullptr;
  Lookup lookup;
  std::string posture;
  std::string failure;
  std::string caveat;
  Mood mood;
};

/// The name that the behaviour asks for, if any.
std::string_view nameIn(const Behavior& behavior);

PackLookup lookUp(const Behavior& behavior, const Packs& packs, const CharacterSettings& settings,
                  const std::string& posture);

/// Of a character's emotion that neither a mood nor a pack's map stands for: a misspelling throws Error, and
/// any other gives a warning.
void checkEmotion(const Packs& packs, const CharacterSettings& settings, const WarningHandler& warnings);

/// Of the character's own emotion. It is neutral if there is none.
const Moods::Mood& moodOf(const CharacterSettings& settings);

/// The style that a character starts with: its own, and its emotion's bearing if no pack has a map for that.
Sparse<Style> startingStyle(const Packs& packs, const CharacterSettings& settings);

}  // namespace gestura::impl::inline schedule
