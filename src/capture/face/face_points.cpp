#include "capture/face/face_points.hpp"

#include <numeric>

namespace gestura::impl::inline capture {
namespace {

using Measure = Expressions::Measure;

/// Where a measure lies in faces at rest.
struct RestRange {
  float usual;
  float reach;  ///< How far from that another's may be.
  float share;  ///< Of the time that somebody who talks spends below it.
};

constexpr std::array<RestRange, Expressions::kFirstRightMeasure> kRestRanges{{{0.01F, 0.04F, 0.15F},
                                                                              {0.55F, 0.14F, 0.45F},
                                                                              {0, 0.05F, 0.5F},
                                                                              {0.11F, 0.07F, 0.65F},
                                                                              {0.24F, 0.12F, 0.4F},
                                                                              {0.26F, 0.12F, 0.4F},
                                                                              {-0.25F, 0.12F, 0.55F},
                                                                              {0, 0.03F, 0.5F},
                                                                              {0.015F, 0.04F, 0.5F}}};

constexpr int onSide(Side side, Measure left) {
  return left + side * (Expressions::kFirstRightMeasure - Expressions::kEyeOpening);
}

const RestRange& rangeOf(int measure) {
  return kRestRanges[measure < Expressions::kFirstRightMeasure ? measure
                                                               : measure - onSide(kRight, Measure{})];
}

/// 0 at `from` and 1 at `to`.
float rampBetween(float from, float to, float x) { return saturate((x - from) / (to - from)); }

}  // namespace

std::optional<Quat> headTurnOf(const FacePoints& face) {
  const auto both = [&](FacePoint left) { return face.has[left] && face.has[onSide(kRight, left)]; };
  const auto line = [&](FacePoint left) { return face.at[left] - face.at[onSide(kRight, left)]; };
  if (!both(kEyeOuterPoint) || !face.has[kForeheadPoint] || !face.has[kNoseBasePoint]) return std::nullopt;
  const Vec3 left =
      unitOr(line(kEyeOuterPoint) + (both(kTemplePoint) ? line(kTemplePoint) : Vec3(0)), Vec3(0));
  // In an upright face, the line from the nose to the forehead leans back, and that from the temples rises.
  Vec3 up = unitOr(across(face.at[kForeheadPoint] - face.at[kNoseBasePoint], left), Vec3(0));
  if (left == Vec3(0) || up == Vec3(0)) return std::nullopt;
  if (!both(kTemplePoint)) return frameFromXY(left, up) * aboutX(8.7F * kDegree);
  const Vec3 ahead = face.at[kForeheadPoint] + face.at[kNoseBasePoint] - face.at[kTemplePoint] -
                     face.at[onSide(kRight, kTemplePoint)];
  up += unitOr(glm::cross(ahead, left), up);
  return frameFromXY(left, up) * aboutX(13 * kDegree);
}

Expressions::Measures Expressions::measure(const FacePoints& face, Quat head) {
  const float width = glm::distance(face.at[kEyeOuterPoint], face.at[onSide(kRight, kEyeOuterPoint)]);
  const Vec3 left = head * kX / width;
  const Vec3 up = head * kY / width;
  // Of `point` from midway between two others.
  const auto from = [&](int point, int first, int second, Vec3 axis) -> std::optional<float> {
    if (!face.has[point] || !face.has[first] || !face.has[second]) return std::nullopt;
    return glm::dot(face.at[point] - (face.at[first] + face.at[second]) / 2.0F, axis);
  };
  const int rightCorner = onSide(kRight, kMouthCornerPoint);
  Measures measures;
  measures[kLipGap] = from(kUpperLipPoint, kLowerLipPoint, kLowerLipPoint, up);
  measures[kMouthWidth] = from(kMouthCornerPoint, rightCorner, rightCorner, left);
  measures[kMouthAside] = from(kNoseBasePoint, kMouthCornerPoint, rightCorner, -left);
  for (const Side side : kSides) {
    const auto fromEye = [&](FacePoint point, Vec3 axis) {
      return from(onSide(side, point), onSide(side, kEyeInnerPoint), onSide(side, kEyeOuterPoint), axis);
    };
    const int lowerLid = onSide(side, kLowerLidPoint);
    measures[onSide(side, kEyeOpening)] = from(onSide(side, kUpperLidPoint), lowerLid, lowerLid, up);
    measures[onSide(side, kInnerBrowHeight)] = fromEye(kBrowInnerPoint, up);
    measures[onSide(side, kOuterBrowHeight)] = fromEye(kBrowOuterPoint, up);
    measures[onSide(side, kCornerHeight)] =
        from(onSide(side, kMouthCornerPoint), kNoseBasePoint, kNoseBasePoint, up);
    measures[onSide(side, kIrisAside)] = fromEye(kIrisPoint, left);
    measures[onSide(side, kIrisHeight)] = fromEye(kIrisPoint, up);
  }
  return measures;
}

Expressions::Expressions() {
  for (int measure = 0; measure < kMeasureCount; ++measure) rest_[measure] = rangeOf(measure).usual;
}

void Expressions::findRest(int measure) {
  const RestRange& range = rangeOf(measure);
  const std::array<float, kBins>& counts = counts_[measure];
  float below = range.share * std::accumulate(counts.begin(), counts.end(), 0.0F);
  if (below <= 0) return;
  int bin = 0;
  for (; bin + 1 < kBins && counts[bin] < below; ++bin) below -= counts[bin];
  const float place = (static_cast<float>(bin) + below / std::max(counts[bin], below)) / kBins;
  rest_[measure] = range.usual + range.reach * (2 * place - 1);
}

void Expressions::learn(const Measures& measures) {
  for (int measure = 0; measure < kMeasureCount; ++measure) {
    const std::optional<float> value = measures[measure];
    if (!value) continue;
    // What is out of range is an expression.
    const float place = ((*value - rangeOf(measure).usual) / rangeOf(measure).reach + 1) / 2;
    if (place >= 0 && place < 1) ++counts_[measure][static_cast<int>(place * kBins) % kBins];
    if (frames_ < kBins || frames_ % kMeasureCount == static_cast<std::size_t>(measure)) findRest(measure);
  }
  ++frames_;
}

FacePose Expressions::read(const Measures& measures) const {
  constexpr float kEyeballRadius = 0.135F;
  const auto change = [&](int measure) {
    return measures[measure].value_or(rest_[measure]) - rest_[measure];
  };
  FacePose face;
  auto& shapes = face.shapes;
  const float open = rampBetween(0.005F, 0.36F, change(kLipGap));
  const float wider = change(kMouthWidth) + 0.05F * open;  // A jaw that drops draws the corners in and down.
  const float rounded = rampBetween(-0.025F, -0.14F, wider);
  const float parted = rampBetween(0.03F, 0.25F, open);
  shapes[kJawOpen] = open;
  shapes[kMouthPucker] = rounded * (1 - 0.7F * parted);
  shapes[kMouthFunnel] = rounded * parted;
  shapes[kMouthLeft] = rampBetween(0.02F, 0.12F, change(kMouthAside));
  shapes[kMouthRight] = rampBetween(-0.02F, -0.12F, change(kMouthAside));
  Vec2 gaze(0);
  for (const Side side : kSides) {
    const float lift = change(onSide(side, kCornerHeight)) + 0.13F * open;
    const float smile =
        rampBetween(0.015F, 0.17F, lift + 0.6F * std::max(0.0F, wider)) * rampBetween(-0.02F, 0.01F, lift);
    shapes[+kMouthSmileLeft + side] = smile;
    shapes[+kCheekSquintLeft + side] = 0.5F * smile;
    shapes[+kMouthStretchLeft + side] = rampBetween(0.025F, 0.14F, wider) * (1 - smile);
    shapes[+kMouthFrownLeft + side] = rampBetween(-0.02F, -0.08F, lift) * (1 - open);

    const float opening = change(onSide(side, kEyeOpening)) / rest_[onSide(side, kEyeOpening)];
    shapes[+kEyeBlinkLeft + side] = rampBetween(-0.15F, -0.65F, opening);
    shapes[+kEyeWideLeft + side] = rampBetween(0.1F, 0.45F, opening);
    const float inner = change(onSide(side, kInnerBrowHeight));
    shapes[kBrowInnerUp] += rampBetween(0.008F, 0.075F, inner) / 2;
    shapes[+kBrowDownLeft + side] = rampBetween(-0.01F, -0.055F, inner);
    shapes[+kBrowOuterUpLeft + side] = rampBetween(0.008F, 0.075F, change(onSide(side, kOuterBrowHeight)));
    gaze += Vec2(change(onSide(side, kIrisAside)), change(onSide(side, kIrisHeight))) / (2 * kEyeballRadius);
  }
  // Eyes move together, and lids that close hide them.
  gaze =
      glm::clamp(gaze, -kFullLook, kFullLook) * (1 - std::min(shapes[kEyeBlinkLeft], shapes[kEyeBlinkRight]));
  for (const Side side : kSides) addLook(side, gaze, face);
  return face;
}

}  // namespace gestura::impl::inline capture
