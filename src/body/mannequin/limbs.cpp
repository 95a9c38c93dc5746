#include "body/mannequin/parts.hpp"

namespace gestura::impl::inline body {
namespace {

constexpr Detail kLimbDetail{16, 13};
constexpr Detail kBallDetail{16, 7};
constexpr Detail kShoulderDetail{20, 12};  ///< The one ball that is mostly in view.

/// Dresses one limb, whose pieces are drawn along +Y from their joint with their front at +Z.
struct Limb {
  Figure& figure;
  const Fitting& fitting;
  Vec3 direction;
  float girth;

  void addBall(Bone bone, Vec3 radii, Detail detail = kBallDetail) const {
    figure.add(ball(detail).place(fitting.body.joint[bone], frameFromYZ(direction, kZ), radii * girth),
               kWalnut, bone);
  }

  /// The ends keep their shape, and so their seat on the balls, while the middle takes up the length.
  void addPiece(Bone bone, std::vector<Section> sections) const {
    const auto next = static_cast<Bone>(bone + 1);
    const float standardLength = fitting.standard.lengthTo(next);
    const float length = fitting.body.lengthTo(next) / girth;
    const float first = sections.front().y, last = sections.back().y;
    const float extra = std::max(length - standardLength, 0.8F * (first - last));
    for (Section& section : sections) section.y += extra * (section.y - first) / (last - first);
    const Quat along = frameFromYZ(unitOr(fitting.body.offset(next), direction), kZ);
    figure.add(loft(sections, kLimbDetail).place(fitting.body.joint[bone], along, Vec3(girth)), kMaple, bone);
  }
};

/// Drawn from heel to toe along +Y, with heights above the sole at -Z.
Solid standardFoot() {
  return loft({{-0.060F, 0.022F, -0.048F, -0.004F, 0.15F},
               {-0.044F, 0.034F, -0.072F, 0.001F, 0.28F},
               {0.000F, 0.034F, -0.078F, 0.000F, 0.32F},
               {0.040F, 0.036F, -0.080F, 0.000F, 0.30F},
               {0.085F, 0.043F, -0.050F, 0.000F, 0.34F},
               {0.130F, 0.047F, -0.036F, 0.000F, 0.36F},
               {0.172F, 0.041F, -0.029F, 0.000F, 0.32F},
               {0.195F, 0.024F, -0.022F, -0.004F, 0.20F}},
              {16, 15})
      .place(Vec3(0), frameFromYZ(kZ, -kY))
      .swell({-0.035F, 0, 0.045F}, {0.025F, 0.025F, 0.04F}, {0.006F, 0.010F, 0})         // Arch.
      .swell({0.030F, 0.015F, 0.190F}, {0.035F, 0.050F, 0.04F}, {-0.004F, 0, -0.016F});  // Little toe.
}

void addFoot(Figure& figure, const Fitting& fitting) {
  const Vec3 ankle = fitting.body.joint[kLeftFoot];
  const Vec3 toTip = across(fitting.body.toeTip[kLeft] - ankle, kY);
  const Vec3 forward = unitOr(toTip, kZ);
  const float scale = fitting.scale();
  const float length =
      std::clamp(glm::length(toTip) / fitting.standard.toeTip[kLeft].z, 0.8F * scale, 1.2F * scale);
  const float height = std::max(ankle.y / fitting.standard.joint[kLeftFoot].y, 0.7F * scale);
  const float hinge = glm::dot(fitting.body.joint[kLeftToes], forward);
  const float bend = 0.025F * scale;
  figure.add(standardFoot().place(across(ankle, kY), frameFromYZ(kY, forward), {scale, height, length}),
             kMaple, [&](Vec3 point) {
               return Binding(kLeftFoot).blendTo(
                   kLeftToes, easeBetween(hinge - bend, hinge + bend, glm::dot(point, forward)));
             });
}

}  // namespace

void addLeftArm(Figure& figure, const Fitting& fitting) {
  const Limb arm{figure, fitting, kX, fitting.girth(kLeftUpperArm, kLeftHand)};
  arm.addBall(kLeftUpperArm, Vec3(0.046F), kShoulderDetail);
  arm.addPiece(kLeftUpperArm, {{0.014F, 0.044F, -0.046F, 0.046F},
                               {0.045F, 0.045F, -0.051F, 0.051F},
                               {0.105F, 0.038F, -0.044F, 0.042F},
                               {0.170F, 0.036F, -0.040F, 0.043F},
                               {0.250F, 0.033F, -0.034F, 0.034F},
                               {0.279F, 0.032F, -0.032F, 0.032F}});
  arm.addBall(kLeftLowerArm, Vec3(0.031F));
  arm.addPiece(kLeftLowerArm, {{0.012F, 0.031F, -0.031F, 0.031F},
                               {0.035F, 0.035F, -0.037F, 0.037F},
                               {0.080F, 0.036F, -0.039F, 0.040F},
                               {0.160F, 0.024F, -0.029F, 0.029F},
                               {0.230F, 0.019F, -0.024F, 0.024F},
                               {0.253F, 0.020F, -0.025F, 0.025F}});
  arm.addBall(kLeftHand, {0.0185F, 0.021F, 0.023F});
}

void addLeftLeg(Figure& figure, const Fitting& fitting) {
  const Limb leg{figure, fitting, -kY, fitting.girth(kLeftUpperLeg, kLeftFoot)};
  leg.addBall(kLeftUpperLeg, Vec3(0.062F));
  leg.addPiece(kLeftUpperLeg, {{0.022F, 0.058F, -0.060F, 0.060F},
                               {0.055F, 0.064F, -0.074F, 0.072F},
                               {0.140F, 0.065F, -0.072F, 0.080F},
                               {0.260F, 0.055F, -0.054F, 0.066F},
                               {0.360F, 0.045F, -0.044F, 0.048F},
                               {0.395F, 0.043F, -0.043F, 0.044F}});
  leg.addBall(kLeftLowerLeg, Vec3(0.044F));
  leg.addPiece(kLeftLowerLeg, {{0.020F, 0.041F, -0.041F, 0.041F},
                               {0.050F, 0.044F, -0.048F, 0.044F},
                               {0.130F, 0.054F, -0.074F, 0.042F},
                               {0.260F, 0.033F, -0.038F, 0.032F},
                               {0.365F, 0.026F, -0.028F, 0.028F},
                               {0.400F, 0.029F, -0.030F, 0.030F}});
  leg.addBall(kLeftFoot, Vec3(0.030F));
  addFoot(figure, fitting);
}

}  // namespace gestura::impl::inline body
