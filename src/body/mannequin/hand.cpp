#include <utility>

#include "body/mannequin/hand_layout.hpp"

namespace gestura::impl::inline body {
namespace {

constexpr std::array<float, kFingerCount> kKnuckleRadius{0.0135F, 0.0107F, 0.0109F, 0.0103F, 0.0095F};
constexpr float kTaper = 0.92F;  ///< From one joint of a finger to the next.

/// How a joint that the rig lacks is bent, in degrees.
constexpr std::array<std::array<float, 3>, kFingerCount> kRelaxedCurl{
    {{10, 10, 14}, {12, 18, 10}, {16, 24, 12}, {20, 28, 14}, {24, 30, 16}}};

/// The inside of the hand is rosy, so that one glance tells it from the back.
Figure::Tint rosyTowards(Vec3 inside) {
  return [inside](Vec3 normal) {
    return glm::mix(Vec3(1), Vec3(1, 0.68F, 0.74F), easeBetween(-0.05, 0.65, glm::dot(normal, inside)));
  };
}

/// From the wrist, palm down.
Solid standardPalm() {
  // Drawn with its width along X and its back at +Z.
  return loft({{0.008F, 0.021F, -0.015F, 0.014F, 0.10F},
               {0.020F, 0.031F, -0.019F, 0.015F, 0.22F},
               {0.045F, 0.039F, -0.016F, 0.015F, 0.34F},
               {0.070F, 0.042F, -0.014F, 0.013F, 0.42F},
               {0.088F, 0.043F, -0.015F, 0.012F, 0.46F},
               {0.099F, 0.041F, -0.013F, 0.004F, 0.46F}},
              {20, 14})
      .place(Vec3(0), frameFromYZ(kX, kY))
      .swell({0.092F, 0, -0.042F}, {0.030F, 0.05F, 0.026F}, {-0.012F, -0.003F, 0})  // Arc of the knuckles.
      .swell({0.092F, 0, 0.042F}, {0.030F, 0.05F, 0.016F}, {-0.003F, 0, -0.001F})
      .swell({0.056F, -0.016F, 0}, {0.020F, 0.012F, 0.017F}, {0, 0.0065F, 0})               // Hollow.
      .swell({0.036F, -0.016F, -0.026F}, {0.026F, 0.012F, 0.014F}, {0, -0.004F, -0.001F});  // Heel.
}

/// Moves a point of the standard palm with the joints around it.
Vec3 fittedToKnuckles(const Fitting& fitting, const HandLayout& hand, Vec3 fromWrist) {
  const auto nearness = [&](Vec3 landmark) {
    const float squared = glm::dot(fromWrist - landmark, fromWrist - landmark) + 2e-4F;
    return 1 / (squared * std::sqrt(squared));
  };
  const Vec3 wrist = fitting.body.joint[kLeftHand];
  Vec3 shift(0);
  float total = 3 * nearness(Vec3(0));
  for (int finger = kThumb + 1; finger < kFingerCount; ++finger) {
    const Vec3 knuckle = fitting.standard.offset(fingerBone(kLeft, finger, 0));
    shift += nearness(knuckle) * (hand.fingers[finger].points[0] - wrist - hand.scale * knuckle);
    total += nearness(knuckle);
  }
  return wrist + hand.scale * fromWrist + shift / total;
}

/// One bone of a finger: along +Y from its joint, with its back at +Z.
struct Phalanx {
  Bone bone;
  BoneFrame frame;
  float length;
  float radius;

  void add(Figure& figure, Solid solid, Finish finish) const {
    solid.place(frame.position, frame.rotation);
    const Figure::Tint nail = [](Vec3) { return Vec3(0.95F, 0.80F, 0.68F); };
    figure.add(solid, finish, bone, finish == kIvory ? nail : rosyTowards(frame.rotation * -kZ));
  }
};

Section roundSection(float y, float radius, float pad = 1) {
  return {y, radius, -radius * pad, radius * 0.96F};
}

void addShaft(Figure& figure, const Phalanx& phalanx) {
  const float near = phalanx.radius, far = near * kTaper;
  const float gap = std::min(0.1F * near, 0.1F * phalanx.length);
  phalanx.add(
      figure,
      loft({roundSection(gap, near * 1.06F), roundSection(0.3F * phalanx.length, near, 1.08F),
            roundSection(0.7F * phalanx.length, far, 1.08F), roundSection(phalanx.length - gap, far * 1.06F)},
           {10, 6}),
      kMaple);
}

void addTipAndNail(Figure& figure, const Phalanx& phalanx) {
  const float radius = phalanx.radius, length = phalanx.length;
  phalanx.add(figure,
              loft({roundSection(0.1F * radius, radius * 1.06F),
                    roundSection(0.3F * length, radius, 1.04F),
                    {0.75F * length, 0.98F * radius, -1.04F * radius, 0.80F * radius},
                    {length, 0.66F * radius, -0.50F * radius, 0.62F * radius}},
                   {10, 8}),
              kMaple);
  phalanx.add(figure,
              ball({8, 4}).place({0, 0.68F * length, 0.66F * radius}, frameFromYZ({0, 0.2F, 1}, -kY),
                                 {0.62F * radius, 0.26F * radius, 0.27F * length}),
              kIvory);
}

/// The thumb's first bone is a mound whose inner side stays with the palm.
void addThumbMound(Figure& figure, const Phalanx& phalanx) {
  const float radius = phalanx.radius, length = phalanx.length;
  Solid mound = loft({roundSection(-0.7F * radius, 0.9F * radius),
                      {0.12F * length, 1.35F * radius, -1.9F * radius, 1.05F * radius},
                      {0.55F * length, 1.25F * radius, -1.9F * radius, 1.00F * radius},
                      roundSection(0.85F * length, 0.98F * radius, 1.1F),
                      roundSection(length - 0.1F * radius, 0.95F * radius)},
                     {14, 10});
  mound.place(phalanx.frame.position, phalanx.frame.rotation);
  figure.add(
      mound, kMaple,
      [&](Vec3 point) {
        return Binding(kLeftHand).blendTo(phalanx.bone,
                                          easeBetween(-0.3, 0.7, phalanx.frame.toLocal(point).y / length));
      },
      rosyTowards(glm::normalize(Vec3(0.3F, -0.9F, -0.3F))));
}

void addFinger(Figure& figure, const HandLayout& hand, int finger) {
  const FingerLayout& layout = hand.fingers[finger];
  const Vec3 back = finger == kThumb ? Vec3(-0.6F, 0.55F, 0.6F) : kY;
  Vec3 position = layout.points[0];
  float radius = kKnuckleRadius[finger] * hand.scale;
  float curl = 0;
  bool needsMound = finger == kThumb;
  for (int segment = 0; segment < 3; ++segment) {
    // A curl would carry any later joint of the rig away from its pivot.
    if (std::find(layout.jointed.begin() + segment, layout.jointed.end(), true) == layout.jointed.end())
      curl += kRelaxedCurl[finger][segment] * kDegree;
    const Vec3 span = layout.points[segment + 1] - layout.points[segment];
    const bool isTip = segment == 2;
    const Phalanx phalanx{layout.bones[segment],
                          {position, frameFromYZ(span, back) * glm::angleAxis(-curl, kX)},
                          std::max(glm::length(span), isTip ? 1.5F * radius : 0),
                          radius};
    position = phalanx.frame.toWorld(phalanx.length * kY);
    if (phalanx.length < radius / 2) continue;
    if (std::exchange(needsMound, false) && !isTip) {
      addThumbMound(figure, phalanx);
    } else {
      phalanx.add(figure, ball({10, 5}).place(Vec3(0), kNoRotation, Vec3(0.98F * radius)), kWalnut);
      (isTip ? addTipAndNail : addShaft)(figure, phalanx);
    }
    radius *= kTaper;
  }
}

}  // namespace

void addLeftHand(Figure& figure, const Fitting& fitting) {
  const HandLayout hand = layOutHand(fitting);
  figure.add(standardPalm().warp([&](Vec3 point) { return fittedToKnuckles(fitting, hand, point); }), kMaple,
             kLeftHand, rosyTowards(-kY));
  for (int finger = 0; finger < kFingerCount; ++finger) addFinger(figure, hand, finger);
}

}  // namespace gestura::impl::inline body
