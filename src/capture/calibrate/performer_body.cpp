#include "capture/calibrate/performer_body.hpp"

#include "body/rig/avatar.hpp"

namespace gestura::impl::inline capture {
namespace {

/// Against the standard body, from whatever was measured.
float sizeOf(const Proportions& proportions, const Body& standard) {
  float measured = 0;
  float usual = 0;
  const auto add = [&](std::optional<float> length, float standardLength) {
    measured += length.value_or(0);
    usual += length ? standardLength : 0;
  };
  add(proportions.upperArm[kLeft], standard.lengthTo(kLeftLowerArm));
  add(proportions.forearm[kLeft], standard.lengthTo(kLeftHand));
  add(proportions.thigh[kLeft], standard.lengthTo(kLeftLowerLeg));
  add(proportions.shin[kLeft], standard.lengthTo(kLeftFoot));
  add(proportions.shoulderWidth, widthAt(standard, kLeftUpperArm));
  add(proportions.torso, torsoLength(standard));
  return usual > 0 ? std::clamp(measured / usual, 0.3F, 2.0F) : 1;
}

}  // namespace

Body performerBody(const Proportions& proportions) {
  const Body standard = standardBody();
  const float size = sizeOf(proportions, standard);
  const auto ratio = [&](std::optional<float> measured, float usual) {
    return measured ? std::clamp(*measured / usual, 0.4F * size, 2 * size) : size;
  };
  const float torso = ratio(proportions.torso, torsoLength(standard));
  const Vec3 usualFoot = standard.offset(kLeftToes) * size;
  const Vec3 foot = proportions.foot.value_or(usualFoot);

  PerBone<Vec3> offsets;
  for (const Bone bone : kBones) offsets[bone] = standard.offset(bone) * size;
  for (const Bone bone : {kSpine, kChest, kUpperChest, kNeck}) offsets[bone] = standard.offset(bone) * torso;
  for (const Side side : kSides) {
    const auto stretch = [&](Bone left, Vec3 factors) {
      offsets[onSide(side, left)] = standard.offset(onSide(side, left)) * factors;
    };
    const Vec3 shoulders(ratio(proportions.shoulderWidth, widthAt(standard, kLeftUpperArm)), torso, torso);
    stretch(kLeftShoulder, shoulders);
    stretch(kLeftUpperArm, shoulders);
    stretch(kLeftUpperLeg, {ratio(proportions.hipWidth, widthAt(standard, kLeftUpperLeg)), torso, torso});
    stretch(kLeftLowerArm, Vec3(ratio(proportions.upperArm[side], standard.lengthTo(kLeftLowerArm))));
    stretch(kLeftHand, Vec3(ratio(proportions.forearm[side], standard.lengthTo(kLeftHand))));
    stretch(kLeftLowerLeg, Vec3(ratio(proportions.thigh[side], standard.lengthTo(kLeftLowerLeg))));
    stretch(kLeftFoot, Vec3(ratio(proportions.shin[side], standard.lengthTo(kLeftFoot))));
    offsets[onSide(side, kLeftToes)] = foot;
  }

  // Without a floor to measure from, the toes show it as well as the ankle's usual height does.
  const float guess = standard.joint[kLeftFoot].y * size + (usualFoot.y - foot.y) / 2;
  const float ankle = std::clamp(proportions.ankleHeight.value_or(guess), 0.03F * size, 0.14F * size);
  Body body = standard;
  body.joint[kHips] = kY * (ankle - (offsets[kLeftUpperLeg] + offsets[kLeftLowerLeg] + offsets[kLeftFoot]).y);
  for (const Bone bone : kBones) {
    if (bone != kHips) body.joint[bone] = body.joint[parentOf(bone)] + offsets[bone];
  }
  // Legs of unequal length hang from hips of unequal height, so that both soles are on the floor.
  const float uneven = ankle - body.joint[kRightFoot].y;
  for (int bone = kRightUpperLeg; bone <= kRightToes; ++bone) body.joint[bone].y += uneven;

  const auto beyond = [&](Bone bone, Vec3 point) {
    return body.joint[bone] + (point - standard.joint[bone]) * size;
  };
  body.headTop = beyond(kHead, standard.headTop);
  for (const Side side : kSides) {
    body.toeTip[side] = beyond(onSide(side, kLeftToes), standard.toeTip[side]);
    for (Vec3& tip : body.fingertip[side]) tip = beyond(onSide(side, kLeftHand), tip);
  }
  return body;
}

Physique performerPhysique(const Body& body) {
  Physique physique = *standardPhysique();
  const Body& standard = physique.body;
  const float size = body.handLength(kLeft) / standard.handLength(kLeft);
  const Vec3 trunk(widthAt(body, kLeftUpperArm) / widthAt(standard, kLeftUpperArm),
                   torsoLength(body) / torsoLength(standard), size);
  for (Volume& volume : physique.volumes) {
    const Vec3 stretch = volume.bone <= kUpperChest ? trunk : Vec3(size);
    for (Volume::End* end : {&volume.bottom, &volume.top})
      *end = {end->centre * stretch, end->radii * stretch};
  }
  physique.elbowRadius *= size;
  physique.handRadius *= size;
  physique.body = body;
  return physique;
}

}  // namespace gestura::impl::inline capture
