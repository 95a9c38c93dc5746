#pragma once

#include "gesture/plan/timing.hpp"
#include "gesture/repertoire.hpp"
#include "schedule/settings.hpp"
#include "schedule/tracks/company.hpp"
#include "schedule/tracks/targets.hpp"

namespace gestura::impl::inline schedule {

/// What a character has to work with. It outlives all that is planned in it.
struct Context {
  /// For new blocks. Each block keeps the one that it arrived with, and all have one avatar.
  std::shared_ptr<const Repertoire> repertoire;
  Targets targets;
  CharacterSettings settings;
  std::shared_ptr<const Speaker> speaker;  ///< Null for none.
  std::optional<Focus> addressee;          ///< Unset: straight ahead.
  std::unique_ptr<Company> company;        ///< Null if it has never been in a scene.
  Seconds mouthFree = 0;  ///< No block speaks before this, since a voice that comes in chunks does.

  const Partners* partners() const { return company ? company->partners : nullptr; }
  const Physique& physique() const { return repertoire->physique(); }
  SpeedLimits limits() const { return {settings.plan, physique().size()}; }
};

}  // namespace gestura::impl::inline schedule
