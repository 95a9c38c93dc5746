#pragma once

#include "body/rig/physique.hpp"
#include "speaker/carriage.hpp"

namespace gestura::impl::inline speaker {

/// How one arm hangs, as a left one.
struct Hang {
  float carried;  ///< From 0, limp, to 1, with the elbow bent and out and the back of the hand forwards.
  float twist;    ///< Radians.
  float flat;     ///< Shares of three hand shapes: fingers straight and together,
  float roofed;   ///< bent at the knuckles,
  float curled;   ///< and half a fist.
};

/// Where and how the hands like to talk. The first four are added to the speaker's dials.
struct HandHabits {
  float height = 0;
  float width = 0;
  float palm = 0;
  float openness = 0;
  float elbows = 0;  ///< From 0, at the ribs, to 1, well out.
  float hangs = 0;   ///< The chance that a hand with nothing to say hangs, and does not wait in front.
  float aside = 0;   ///< How readily it lays a topic out beside it: to the left if positive.
};

/// What sets one person apart from another who talks in the same way. It is drawn once, with the spread that
/// recorded people show.
struct Habits {
  Habits() = default;
  Habits(const Speaker& speaker, std::uint64_t seed, float liveliness);

  Carriage bearing;  ///< With the speaker's stoop and chin.
  Support support;
  float leg = 0;  ///< From -1 to 1: how much it favours the left one.
  PerSide<Hang> arms{};
  HandHabits hands;
};

/// What a talking hand must allow for on one body, in arm lengths from the left shoulder.
struct Build {
  explicit Build(const Physique& physique);

  float girth;    ///< How far the belly stands out beyond a slim one.
  float midline;  ///< Its X.
};

/// What takes the relaxed hand to each of these shapes.
struct HandChanges {
  ArmPose open, flat, purse, curl, point;
};
const HandChanges& handChanges();

/// Puts the feet of a written posture where that speaker has them. No seed moves them, so that its clips
/// join.
void placeFeet(const Speaker& speaker, const Body& body, HumanPose& pose);

}  // namespace gestura::impl::inline speaker
