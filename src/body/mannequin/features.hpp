#pragma once

#include <string>
#include <vector>

#include "body/rig/bone.hpp"

namespace gestura::impl::inline body {

/// What one side of the mannequin's face does, in millimetres and degrees from rest.
struct HalfFeatures {
  float cornerOut = 0, cornerUp = 0;  ///< Of the mouth.
  float lipUp = 0;  ///< The middle of the upper lip, which the rest of the mouth hangs from.
  float upperTeeth = 0, gap = 0, tongue = 0, lowerTeeth = 0;  ///< What shows between the lips, from the top.
  float lipLine = 0;                                          ///< Its thickness.
  float cheekOut = 0, cheekUp = 0, noseUp = 0;
  float browInnerUp = 0, browOuterUp = 0, browIn = 0;
  float upperLidUp = 0, lowerLidUp = 0;
  float eyeOut = 0, eyeUp = 0;

  float opening() const { return upperTeeth + gap + tongue + lowerTeeth; }
};

struct Features {
  PerSide<HalfFeatures> half{};
  float jawDown = 0, jawLeft = 0, jawForward = 0, mouthLeft = 0;
};

struct NamedFeatures {
  std::string name;
  Features features;
};

/// The mannequin's morphs, named as ARKit and Oculus name them.
std::vector<NamedFeatures> faceMorphs(bool hasEyeBones);

}  // namespace gestura::impl::inline body
