#pragma once

#include "speaker/habits.hpp"

/// What a person does in silence. It follows from the seed and the time alone, and never repeats.
namespace gestura::impl::inline speaker {

/// `Following` is listening to a partner in a scene, whose speech gives the nods.
enum class Attention : std::uint8_t { Idle, Listening, Thinking, Following };

/// From 0 to 1 each.
struct Attending {
  float listening = 0;
  float thinking = 0;
  float following = 0;  ///< A part of the listening.
};

float standingWeightAt(const Speaker& speaker, const Habits& habits, std::uint64_t seed, Seconds time);
float breathAt(std::uint64_t seed, Seconds time);

/// All but those two. `roaming` is the share of its looks around.
Carriage standingAt(const Speaker& speaker, std::uint64_t seed, Seconds time, Attending attending,
                    float roaming);

/// Lets an arm that hangs go slack, in that person's way.
void slacken(const Hang& hang, float share, float reach, ArmPose& arm);

/// Adds the small stirrings of an arm at rest, whose hand touches nothing.
void addStirring(std::uint64_t seed, Side side, Seconds time, float amount, ArmPose& arm);

}  // namespace gestura::impl::inline speaker
