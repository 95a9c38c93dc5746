#include "body/mannequin/parts.hpp"

namespace gestura::impl::inline body {
namespace {

Solid chest() {
  return loft({{1.128F, 0.094F, -0.072F, 0.064F, 0.06F},
               {1.150F, 0.108F, -0.082F, 0.080F, 0.08F},
               {1.215F, 0.121F, -0.096F, 0.092F, 0.10F},
               {1.285F, 0.138F, -0.111F, 0.100F, 0.14F},
               {1.350F, 0.143F, -0.115F, 0.098F, 0.18F},
               {1.398F, 0.172F, -0.106F, 0.080F, 0.20F},
               {1.448F, 0.186F, -0.088F, 0.046F, 0.20F},
               {1.470F, 0.112F, -0.076F, 0.024F, 0.06F},
               {1.494F, 0.045F, -0.060F, 0.002F}},
              {32, 28})
      .swell({0, 1.128F, 0.075F}, {0.060F, 0.055F, 0.06F}, {0, 0.042F, 0.005F})  // Arch of the ribs.
      .swellBothSides({0.064F, 1.330F, 0.095F}, {0.046F, 0.042F, 0.05F}, {0, -0.014F, 0.015F})  // Pectorals.
      .swellBothSides({0.072F, 1.350F, -0.11F}, {0.045F, 0.065F, 0.05F}, {0, 0, -0.009F})  // Shoulder blades.
      .swell({0, 1.280F, -0.105F}, {0.025F, 0.150F, 0.05F}, {0, 0, 0.006F});  // Furrow of the spine.
}

Solid waist() {
  return loft({{0.985F, 0.090F, -0.066F, 0.055F},
               {1.030F, 0.112F, -0.080F, 0.074F, 0.06F},
               {1.095F, 0.094F, -0.063F, 0.072F, 0.04F},
               {1.150F, 0.098F, -0.072F, 0.074F, 0.04F},
               {1.210F, 0.095F, -0.072F, 0.076F}},
              {24, 10});
}

Solid pelvis() {
  return loft({{0.848F, 0.026F, -0.046F, 0.030F},
               {0.878F, 0.060F, -0.092F, 0.058F, 0.05F},
               {0.915F, 0.125F, -0.106F, 0.074F, 0.14F},
               {0.955F, 0.153F, -0.100F, 0.082F, 0.16F},
               {1.005F, 0.138F, -0.088F, 0.082F, 0.14F},
               {1.048F, 0.118F, -0.082F, 0.080F, 0.12F},
               {1.060F, 0.108F, -0.076F, 0.072F, 0.10F}},
              {28, 16})
      .swell({0, 1.060F, 0.078F}, {0.075F, 0.045F, 0.06F}, {0, -0.024F, 0.002F})  // Dip of the belt.
      .swellBothSides({0.060F, 0.915F, -0.095F}, {0.045F, 0.050F, 0.05F}, {0, -0.008F, -0.012F});  // Seat.
}

/// Width against the standard torso, whose edge lies `margin` beyond a pair of joints.
float widthAt(const Fitting& fitting, Bone bone, float margin) {
  const float standard = fitting.standard.joint[bone].x;
  const float edge = standard * fitting.stretch(bone, mirrored(bone)) + margin * fitting.scale();
  return std::max(edge / (standard + margin), 0.5F * fitting.scale());
}

/// Takes the standard torso to the fitted one, by lining up hip and shoulder joints.
Vec3 fitted(const Fitting& fitting, Vec3 point) {
  const Vec3 standardHips = midway(fitting.standard, kLeftUpperLeg);
  const Vec3 standardShoulders = midway(fitting.standard, kLeftUpperArm);
  const float level = saturate((point.y - standardHips.y) / (standardShoulders.y - standardHips.y));
  Vec3 offset = point - glm::mix(standardHips, standardShoulders, level);
  const float scale = fitting.scale();
  const float width = glm::mix(widthAt(fitting, kLeftUpperLeg, 0.05F), widthAt(fitting, kLeftUpperArm, 0.01F),
                               easeBetween(0, 0.8, level));
  // The slope of the shoulders takes up some of a long or short neck.
  constexpr float kSlopeStart = 0.03F;
  const float neck = (fitting.body.joint[kHead].y - midway(fitting.body, kLeftUpperArm).y) /
                     (fitting.standard.joint[kHead].y - standardShoulders.y);
  offset.y += std::max(0.0F, offset.y - kSlopeStart) * (std::clamp(neck / scale, 0.8F, 2.0F) - 1);
  return glm::mix(midway(fitting.body, kLeftUpperLeg), midway(fitting.body, kLeftUpperArm), level) +
         offset * Vec3(width, scale, (2 * scale + width) / 3);
}

/// The three pieces bend as one, so that none slides through another.
Binding bindingAt(const Fitting& fitting, Vec3 point) {
  const Body& body = fitting.body;
  const float scale = fitting.scale();
  const float bend = 0.085F * scale;
  const float lowest = midway(body, kLeftUpperLeg).y + 0.03F * scale + bend;
  const Vec3 shoulders = midway(body, kLeftUpperArm);
  Binding binding(kHips);
  for (const Bone bone : {kSpine, kChest, kUpperChest}) {
    const float level = std::min(std::max(body.joint[bone].y, lowest), shoulders.y - bend / 2);
    if (body.present[bone]) binding.blendTo(bone, easeBetween(level - bend, level + bend, point.y));
  }
  const Side side = point.x > shoulders.x ? kLeft : kRight;
  const Vec3 socket = body.joint[onSide(side, kLeftUpperArm)];
  const float reach = std::abs(socket.x - shoulders.x);
  const float outwards = easeBetween(0.1F * reach, reach, std::abs(point.x - shoulders.x));
  return binding.blendTo(onSide(side, kLeftShoulder),
                         outwards * easeBetween(socket.y - 0.22F * scale, socket.y, point.y));
}

}  // namespace

void addTorso(Figure& figure, const Fitting& fitting) {
  const auto fit = [&](Vec3 point) { return fitted(fitting, point); };
  const auto bind = [&](Vec3 point) { return bindingAt(fitting, point); };
  figure.add(pelvis().warp(fit), kMaple, bind);
  figure.add(waist().warp(fit), kWalnut, bind);
  figure.add(chest().warp(fit), kMaple, bind);
}

}  // namespace gestura::impl::inline body
