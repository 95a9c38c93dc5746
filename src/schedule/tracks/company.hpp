#pragma once

#include "behavior/block.hpp"
#include "gesture/plan/warp.hpp"
#include "schedule/tracks/envelope_track.hpp"
#include "schedule/tracks/targets.hpp"

namespace gestura::impl::inline schedule {

/// The share of the way to its addressee that a speaker in a scene turns its chest.
inline constexpr float kTurnToAddressee = 0.55F;

/// What a character asks its scene as it plans.
class Partners {
 public:
  virtual ~Partners() = default;

  struct Address {
    Focus toward;  ///< Whom a gesture is for,
    Focus facing;  ///< and whom the character speaks to meanwhile.
  };
  virtual std::optional<Address> addressOf(const std::string& blockId, const Block& block,
                                           const Behavior& gesture) const = 0;

  /// Of a reference into another character's block, on this one's clock.
  virtual std::optional<Seconds> timeOf(const TimeRef& ref) const = 0;
};

/// A character's side of a scene.
struct Company {
  struct Faced {
    std::optional<Focus> focus;  ///< Unset: nobody.
    float chestShare = 0;        ///< Of the way to them.
  };

  const Partners* partners = nullptr;  ///< Null once it has left.
  EnvelopeTrack<Faced> faced;          ///< Shifts, which last as long as the chest takes to turn.
  std::vector<Interval> streamed;      ///< When a voice that comes in chunks sounds, between its pauses.
};

}  // namespace gestura::impl::inline schedule
