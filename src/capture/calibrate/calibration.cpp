#include "capture/calibrate/calibration.hpp"

#include "capture/calibrate/performer_body.hpp"
#include "capture/calibrate/t_stance.hpp"
#include "capture/solve/cues.hpp"

namespace gestura::impl::inline capture {
namespace {

constexpr float kAnyTrust = 1e-3F;
constexpr Seconds kOpening = 1;  ///< Without a T-stance, the performer's place is taken from this long.

Estimate lengthOf(const Estimate& span) { return {Vec3(glm::length(span.value)), span.trust}; }

Estimate ifUpright(const Sighting& sighting, const Estimate& estimate) {
  return standsUpright(sighting).value_or(false) ? estimate : Estimate{};
}

/// A standing person is plumb from ankles to shoulders. A seated one, or one without legs, from the hips up.
Vec3 upFromPosture(std::span<const Sighting> sightings, bool posed, Survey& survey) {
  const auto fromAnkles = [&](Point top) {
    return survey.median(sightings, [&](const Sighting& s) {
      return ifUpright(s, between(s.middle(kAnklePoint), s.middle(top)));
    });
  };
  std::optional<Vec3> up = fromAnkles(kShoulderPoint);
  // Spread arms draw the shoulders back, so a T-stance goes by the legs, unless the tracker has those aslant.
  if (const std::optional<Vec3> legs = posed ? fromAnkles(kHipPoint) : std::nullopt; legs && up)
    up = glm::mix(*legs, *up, easeBetween(4 * kDegree, 8 * kDegree, angleBetween(*legs, *up)));
  if (!up) up = survey.median(sightings, [](const Sighting& s) { return s.upward(); }, kAnyTrust);
  return unitOr(up.value_or(kY), kY);
}

Proportions measureProportions(std::span<const Sighting> sightings, Survey& survey) {
  const auto bone = [&](Point from, Point to) {
    const auto ofSide = [&](Side side) {
      return survey.level(sightings, 0.5F,
                          [&](const Sighting& s) { return lengthOf(s.bone(side, from, to)); });
    };
    const std::optional<float> left = ofSide(kLeft);
    const std::optional<float> right = ofSide(kRight);
    return PerSide<std::optional<float>>{left ? left : right, right ? right : left};
  };
  const auto width = [&](Point point) {
    return survey.level(sightings, 0.5F, [&](const Sighting& s) { return lengthOf(s.line(point)); });
  };
  std::optional<float> torso =
      survey.level(sightings, 0.5F, [](const Sighting& s) { return ifUpright(s, lengthOf(s.torso())); });
  if (!torso) torso = survey.level(sightings, 0.5F, [](const Sighting& s) { return lengthOf(s.torso()); });
  return {.upperArm = bone(kShoulderPoint, kElbowPoint),
          .forearm = bone(kElbowPoint, kWristPoint),
          .thigh = bone(kHipPoint, kKneePoint),
          .shin = bone(kKneePoint, kAnklePoint),
          .shoulderWidth = width(kShoulderPoint),
          .hipWidth = width(kHipPoint),
          .torso = torso};
}

/// The side whose ankle is lower, of those that are tracked.
Side standingSide(const Sighting& sighting, Vec3 up) {
  const Estimate ankles = sighting.line(kAnklePoint);
  if (ankles.tracked()) return glm::dot(ankles.value, up) < 0 ? kLeft : kRight;
  return sighting.at(kLeft, kAnklePoint).tracked() ? kLeft : kRight;
}

/// How high a standing ankle is along `up`, from the sensor. Nothing if the legs are mostly out of sight.
std::optional<float> ankleLevel(std::span<const Sighting> sightings, Vec3 up, Survey& survey) {
  const auto lower = [&](const Sighting& s) {
    const Estimate apart = s.line(kAnklePoint);
    const bool onBoth = apart.tracked() && std::abs(glm::dot(apart.value, up)) < 0.03F;
    const Estimate ankle = onBoth ? s.middle(kAnklePoint) : s.at(standingSide(s, up), kAnklePoint);
    return Estimate{Vec3(glm::dot(ankle.value, up)), ankle.trust};
  };
  const auto tracked =
      std::ranges::count_if(sightings, [&](const Sighting& s) { return lower(s).tracked(); });
  return 4 * tracked < std::ssize(sightings) ? std::nullopt : survey.level(sightings, 0.3F, lower);
}

/// How high the shoulders are along `up`, from the sensor, if the performer mostly stands.
std::optional<float> shoulderLevel(std::span<const Sighting> sightings, Vec3 up, Survey& survey) {
  return survey.level(sightings, 0.6F, [&](const Sighting& s) {
    const Estimate shoulders = s.middle(kShoulderPoint);
    return Estimate{Vec3(glm::dot(shoulders.value, up)), shoulders.seen() ? 1.0F : 0.0F};
  });
}

/// A sensor that is too near to see the legs finds some in the furniture, about as high as the hips. Feet
/// there are believed only if they are tracked steadily for a while.
bool areFeetCredible(std::span<const Sighting> sightings, Vec3 up, float ankles, Survey& survey) {
  const std::optional<float> shoulders = shoulderLevel(sightings, up, survey);
  const std::optional<Vec3> torso =
      survey.median(sightings, [](const Sighting& s) { return lengthOf(s.torso()); }, kAnyTrust);
  if (!shoulders || !torso || *shoulders - ankles > 1.6F * torso->x) return true;
  const auto tracked = std::ranges::count_if(
      sightings, [&](const Sighting& s) { return s.at(standingSide(s, up), kAnklePoint).tracked(); });
  return sightings.back().time - sightings.front().time > 1 && 3 * tracked > 2 * std::ssize(sightings);
}

void measureFeet(std::span<const Sighting> sightings, Vec3 up, Survey& survey, Proportions& proportions) {
  const std::optional<Vec3> foot = survey.median(sightings, [&](const Sighting& s) {
    const Estimate span = s.bone(standingSide(s, up), kAnklePoint, kToesPoint);
    return Estimate{{0, glm::dot(span.value, up), glm::length(across(span.value, up))}, span.trust};
  });
  if (foot && foot->z > 0.04F && glm::length(*foot) < 0.35F) proportions.foot = foot;
}

/// Where the performer is and faces, in a level space whose origin is the sensor.
BoneFrame placeOf(const Evidence& evidence, Quat level, Survey& survey) {
  std::span<const Sighting> start = evidence.stance;
  if (start.empty()) {
    const auto end = std::ranges::upper_bound(evidence.sightings, evidence.sightings.front().time + kOpening,
                                              {}, &Sighting::time);
    start = {evidence.sightings.begin(), end};
  }
  const auto left = [&](const Sighting& s) {
    return Estimate{across(level * s.leftward().value, kY), s.leftward().trust};
  };
  // Somebody who mostly faces one way is taken to face the audience then.
  Vec3 side =
      survey.median(evidence.stance.empty() ? evidence.sightings : start, left, kAnyTrust).value_or(kX);
  if (glm::length(side) < 0.8F) side = survey.median(start, left, kAnyTrust).value_or(kX);
  const Vec3 centre =
      survey
          .median(
              start,
              [](const Sighting& s) { return s.pelvis().seen() ? s.pelvis() : s.middle(kShoulderPoint); },
              kAnyTrust)
          .value_or(Vec3(0));
  return {across(level * centre, kY), glm::angleAxis(std::atan2(-side.z, side.x), kY)};
}

}  // namespace

std::optional<Vec4> reportedFloor(std::span<const Sighting> sightings, Survey& survey) {
  const auto found = [](const Sighting& s) { return s.floor == Vec4(0) ? 0.0F : 1.0F; };
  const auto normal =
      survey.median(sightings, [&](const Sighting& s) { return Estimate{Vec3(s.floor), found(s)}; });
  const auto height =
      survey.level(sightings, 0.5F, [&](const Sighting& s) { return Estimate{Vec3(s.floor.w), found(s)}; });
  if (!normal || !height) return std::nullopt;
  return Vec4(unitOr(*normal, kY), *height);
}

Setup calibrate(const Evidence& evidence, Survey& survey) {
  const bool posed = !evidence.stance.empty();
  const std::span<const Sighting> standing = posed ? evidence.stance : evidence.sightings;
  const std::optional<Vec4> plane = reportedFloor(evidence.sightings, survey);
  Vec3 up = plane ? Vec3(*plane) : evidence.up ? *evidence.up : upFromPosture(standing, posed, survey);
  // People at ease lean by a few degrees, so that little is no sign that the sensor does.
  if (!plane && !posed)
    up = unitOr(glm::mix(kY, up, easeBetween(4 * kDegree, 6 * kDegree, angleBetween(up, kY))), kY);

  Proportions proportions = measureProportions(evidence.sightings, survey);
  std::optional<float> ankles = ankleLevel(evidence.sightings, up, survey);
  if (ankles && !areFeetCredible(evidence.sightings, up, *ankles, survey)) ankles.reset();
  if (ankles) {
    measureFeet(standing, up, survey, proportions);
  } else {
    proportions.thigh = proportions.shin = {};
  }
  std::optional<float> height = evidence.floorOffset;
  if (!height && plane) height = plane->w;
  if (!height) {
    const Body guess = performerBody(proportions);
    const std::optional<float> standingLevel = ankleLevel(standing, up, survey);
    height = ankles ? guess.joint[kLeftFoot].y - standingLevel.value_or(*ankles)
                    : guess.joint[kLeftUpperArm].y - shoulderLevel(standing, up, survey).value_or(0);
  }
  if (ankles) proportions.ankleHeight = *height + *ankles;

  Setup setup{.body = performerBody(proportions)};
  const Quat level = rotationBetween(up, kY);
  const BoneFrame place = placeOf(evidence, level, survey);
  setup.sensor = {place.toLocal(kY * *height), glm::conjugate(place.rotation) * level};
  setup.neckAtRest = unitOr(survey.median(standing, neckInTorso).value_or(kY), kY);
  setup.facePitchAtRest = survey.median(standing, faceInTorso).value_or(Vec3(0)).x;
  setup.calibration = {
      posed ? CalibrationMethod::TStance : CalibrationMethod::Automatic,
      posed ? standing.back().time : std::min(standing.back().time, standing.front().time + kOpening),
      *height, angleBetween(up, kY) / kDegree};
  return setup;
}

}  // namespace gestura::impl::inline capture
