#include "capture/solve/footprints.hpp"

#include <glm/matrix.hpp>

#include <map>
#include <numeric>

#include "capture/filter/smoothing.hpp"
#include "core/linear.hpp"

namespace gestura::impl::inline capture {
namespace {

constexpr std::size_t kShortestStay = 6;  ///< Frames.
constexpr std::size_t kShortestStep = 10;
constexpr double kLettingGo = 12;

/// The frames from `first` to before `end`.
struct Stay {
  std::size_t first;
  std::size_t end;
  Vec3 place;
};

/// Grows stays from the stillest frames outwards.
std::vector<Stay> findStays(const std::vector<Vec3>& path, float floor, float leeway) {
  const std::vector<Vec3> calm = smoothed(path, 2.5F);
  std::vector<float> speeds(path.size());
  for (std::size_t i = 0; i < path.size(); ++i)
    speeds[i] = glm::distance(calm[i - std::min<std::size_t>(i, 2)], calm[std::min(i + 2, path.size() - 1)]) *
                kSolveRate / 4;
  std::vector<std::size_t> order(path.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return speeds[i]; });

  std::vector<Stay> stays;
  std::vector<bool> taken(path.size(), false);
  for (const std::size_t seed : order) {
    if (speeds[seed] > 7 * leeway) break;
    if (taken[seed] || calm[seed].y > floor + kFloorDoubt) continue;
    Stay stay{seed, seed + 1, calm[seed]};
    float total = 1;
    const auto joins = [&](std::size_t i) {
      if (i >= path.size() || taken[i] || glm::distance(calm[i], stay.place) > leeway) return false;
      const float weight = easeBetween(10 * leeway, 0, speeds[i]);
      total += weight;
      stay.place += (calm[i] - stay.place) * (weight / total);
      return true;
    };
    for (bool grew = true; grew;) {
      const bool earlier = joins(stay.first - 1);
      const bool later = joins(stay.end);
      stay.first -= earlier ? 1 : 0;
      stay.end += later ? 1 : 0;
      grew = earlier || later;
    }
    if (stay.end - stay.first < std::min(kShortestStay, path.size())) continue;
    for (std::size_t i = stay.first; i < stay.end; ++i) taken[i] = true;
    stays.push_back(stay);
  }
  std::ranges::sort(stays, {}, &Stay::first);
  return stays;
}

/// Joins stays that a glitch parted, and leaves time for a step between the others.
std::vector<Stay> tidied(const std::vector<Stay>& stays, const std::vector<Vec3>& path, float leeway) {
  constexpr std::size_t kLongestGlitch = 24;
  std::vector<Stay> result;
  for (Stay stay : stays) {
    // A foot that is soon back in its place never left, unless it went straight up, as in a tap.
    const auto origin =
        std::ranges::find_if(result.end() - std::min<std::ptrdiff_t>(2, std::ssize(result)), result.end(),
                             [&](const Stay& earlier) {
                               const Vec3 away = path[(earlier.end + stay.first) / 2] - stay.place;
                               return stay.first - earlier.end <= kLongestGlitch &&
                                      glm::distance(earlier.place, stay.place) < leeway / 2 &&
                                      away.y < std::max(leeway, 2 * glm::length(across(away, kY)));
                             });
    if (origin != result.end()) {
      origin->end = stay.end;
      result.erase(origin + 1, result.end());
      continue;
    }
    if (!result.empty() && stay.first - result.back().end < kShortestStep) {
      Stay& last = result.back();
      const auto before = static_cast<float>(last.end - last.first);
      const auto after = static_cast<float>(stay.end - stay.first);
      if (glm::length(across(stay.place - last.place, kY)) < 1.3F * leeway) {
        last = {last.first, stay.end, glm::mix(last.place, stay.place, after / (before + after))};
        continue;
      }
      const std::size_t lacking = (kShortestStep - (stay.first - last.end) + 1) / 2;
      last.end -= std::min(lacking, last.end - last.first - 1);
      stay.first += std::min(lacking, stay.end - stay.first - 1);
    }
    result.push_back(stay);
  }
  return result;
}

/// Moves `path` onto its stays, and returns how firmly each frame is held.
std::vector<float> pin(std::vector<Vec3>& path, float floor, float leeway) {
  const std::vector<Stay> stays = tidied(findStays(path, floor, leeway), path, leeway);
  const std::vector<Vec3> free = path;
  std::vector<float> held(path.size(), 0);
  for (std::size_t s = 0; s < stays.size(); ++s) {
    const Stay& stay = stays[s];
    for (std::size_t i = stay.first; i < stay.end; ++i) {
      path[i] = stay.place;
      held[i] = 1;
    }
    const auto letGo = [&](std::size_t edge, std::size_t room, bool forwards) {
      const double frames = std::min(kLettingGo, static_cast<double>(room + 1));
      for (std::size_t away = 1; static_cast<double>(away) < frames; ++away) {
        const std::size_t i = forwards ? edge + away : edge - away;
        path[i] += (stay.place - free[edge]) * easeBetween(frames, 0, static_cast<double>(away));
        held[i] = std::max(held[i], easeBetween(frames / 2, 0, static_cast<double>(away)));
      }
    };
    letGo(stay.first, stay.first - (s > 0 ? stays[s - 1].end : 0), false);
    letGo(stay.end - 1, (s + 1 < stays.size() ? stays[s + 1].first : path.size()) - stay.end, true);
  }
  return held;
}

/// Where ankles rested, one point for each patch of floor.
std::vector<Vec3> footprints(std::span<const Sighting> sightings, const Setup& setup) {
  constexpr float kPatch = 0.15F;
  constexpr Seconds kRest = 0.2;
  std::map<std::pair<long, long>, std::vector<Vec3>> patches;
  for (const Side side : kSides) {
    std::size_t later = 0;
    for (const Sighting& sighting : sightings) {
      while (later + 1 < sightings.size() && sightings[later].time < sighting.time + kRest) ++later;
      const Estimate moved = between(sighting.at(side, kAnklePoint), sightings[later].at(side, kAnklePoint));
      if (!moved.tracked() || glm::length(moved.value) > 0.035F) continue;
      const Vec3 ankle = setup.sensor.toWorld(sighting.at(side, kAnklePoint).value);
      patches[{std::lround(ankle.x / kPatch), std::lround(ankle.z / kPatch)}].push_back(ankle);
    }
  }
  std::vector<Vec3> prints;
  for (auto& [patch, ankles] : patches) {
    if (ankles.size() < 3) continue;
    // The higher ones are heels on their way up.
    std::ranges::sort(ankles, {}, [](Vec3 ankle) { return ankle.y; });
    const std::size_t count = ankles.size() * 2 / 3;
    prints.push_back(
        std::accumulate(ankles.begin(), ankles.begin() + static_cast<std::ptrdiff_t>(count), Vec3(0)) /
        static_cast<float>(count));
  }
  return prints;
}

}  // namespace

void pinFeet(const Body& body, float leeway, std::span<Footing> frames) {
  for (const Side side : kSides) {
    const auto pinEnd = [&](Vec3 Foot::* end, float Foot::* held, Bone bone) {
      std::vector<Vec3> path;
      path.reserve(frames.size());
      for (const Footing& frame : frames) path.push_back(frame.feet[side].*end);
      const std::vector<float> firmness = pin(path, body.joint[bone].y, leeway);
      for (std::size_t i = 0; i < frames.size(); ++i) {
        frames[i].feet[side].*end = path[i];
        frames[i].feet[side].*held = firmness[i];
      }
    };
    pinEnd(&Foot::ankle, &Foot::ankleHeld, kLeftFoot);
    pinEnd(&Foot::toes, &Foot::toesHeld, kLeftToes);
  }
}

float footDoubt(std::span<const Sighting> sightings, float jitter) {
  constexpr std::size_t kBatch = 15;
  float spread = 0;
  for (const Side side : kSides) {
    std::vector<float> batch;
    std::vector<float> lengths;
    for (const Sighting& sighting : sightings) {
      const Estimate thigh = sighting.bone(side, kHipPoint, kKneePoint);
      const Estimate shin = sighting.bone(side, kKneePoint, kAnklePoint);
      if (thigh.tracked() && shin.tracked())
        batch.push_back(glm::length(thigh.value) + glm::length(shin.value));
      if (batch.size() < kBatch) continue;
      lengths.push_back(quantile(batch, 0.5F));
      batch.clear();
    }
    if (lengths.size() < 4) return 1;
    spread = std::max(spread, quantile(lengths, 0.9F) - quantile(lengths, 0.1F));
  }
  // Lengths that are steadier than the ankles are imposed by the tracker, and vouch for nothing.
  return jitter > 0.003F && spread < jitter / 4 ? 1 : easeBetween(0.01, 0.022, spread);
}

Vec3 upFromFootprints(std::span<const Sighting> sightings, const Setup& setup) {
  constexpr float kPrintError = 0.012F;
  const float postureError = (setup.calibration.method == CalibrationMethod::TStance ? 0.8F : 2) * kDegree;
  const std::vector<Vec3> prints = footprints(sightings, setup);
  Vec3 plane(0, 0, setup.body.joint[kLeftFoot].y);  // Slopes along X and Z, and the height at the origin.
  // Narrowing the tolerance sheds steps, stools and raised heels.
  for (const float tolerance : {0.2F, 0.1F, 0.05F, 0.03F, 0.02F, 0.015F, 0.015F}) {
    const float prior = (kPrintError * kPrintError) / (postureError * postureError);
    Mat3 normal(Vec3(prior, 0, 0), Vec3(0, prior, 0), Vec3(0, 0, 1e-3F));
    Vec3 right(0, 0, 1e-3F * plane.z);
    for (const Vec3 print : prints) {
      const Vec3 row(print.x, print.z, 1);
      const float miss = (print.y - glm::dot(plane, row)) / tolerance;
      const float weight = 1 / ((1 + miss * miss) * (1 + miss * miss));
      normal += glm::outerProduct(row, row) * weight;
      right += row * (print.y * weight);
    }
    plane = glm::inverse(normal) * right;
  }
  const Vec3 up = glm::normalize(Vec3(-plane.x, 1, -plane.y));
  return glm::conjugate(setup.sensor.rotation) * (angleBetween(up, kY) < 12 * kDegree ? up : kY);
}

}  // namespace gestura::impl::inline capture
