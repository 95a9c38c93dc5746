#include "body/mannequin/parts.hpp"

namespace gestura::impl {
namespace {

constexpr float kChinHeight = 1.532F;
constexpr float kEyeRadius = 0.0160F;

Solid skull() {
  return loft({{kChinHeight, 0.022F, 0.026F, 0.076F},
               {1.546F, 0.052F, -0.022F, 0.087F},
               {1.575F, 0.067F, -0.054F, 0.093F, 0.06F},
               {1.610F, 0.074F, -0.078F, 0.091F, 0.14F},
               {1.645F, 0.078F, -0.096F, 0.086F, 0.20F},
               {1.685F, 0.080F, -0.100F, 0.091F, 0.12F},
               {1.728F, 0.064F, -0.082F, 0.072F, 0.02F},
               {1.751F, 0.026F, -0.038F, 0.026F}},
              {28, 24})
      .swellBothSides({0.042F, 1.603F, 0.072F}, {0.022F, 0.020F, 0.03F}, {0.002F, 0, 0.004F})  // Cheeks.
      .swell({0, 1.545F, 0.080F}, {0.022F, 0.014F, 0.03F}, {0, 0, 0.004F});                    // Chin.
}

Solid nose() {
  return loft({{1.598F, 0.009F, 0.082F, 0.100F},
               {1.603F, 0.017F, 0.074F, 0.111F},
               {1.615F, 0.012F, 0.074F, 0.105F},
               {1.634F, 0.008F, 0.072F, 0.092F},
               {1.654F, 0.009F, 0.070F, 0.085F}},
              {12, 11});
}

Solid ear(Side side) {
  const float out = outward(side);
  return ball({10, 8})
      .place(Vec3(0), kNoRotation, {0.008F, 0.024F, 0.015F})
      .swell({0.008F * out, 0, 0.002F}, {0.007F, 0.013F, 0.008F}, {-0.006F * out, 0, 0})
      .place({0.077F * out, 1.625F, -0.008F}, Quat(Vec3(-0.2F, -0.4F * out, -0.12F * out)));
}

/// A line laid on the face, from `from` to `to` at greater X, that arches upwards by `arch`.
Solid faceLine(const Solid& face, Vec2 from, Vec2 to, float arch, float thickness) {
  constexpr Detail kDetail{6, 10};
  Solid line = loft({{0, 0.5F, -0.3F, 0.3F},
                     {0.2F, 1, -0.6F, 0.6F},
                     {0.5F, 1.1F, -0.6F, 0.6F},
                     {0.8F, 1, -0.6F, 0.6F},
                     {1, 0.5F, -0.3F, 0.3F}},
                    kDetail);
  float along = -1;
  Vec3 centre(0);
  return line.warp([&](Vec3 point) {
    if (point.y != along) {
      along = point.y;
      centre = face.frontAt(glm::mix(from, to, along) + Vec2(0, 4 * arch * along * (1 - along)));
    }
    return centre + thickness * Vec3(0, -point.x, point.z);
  });
}

/// Where the standard head goes on the fitted body.
struct HeadFit {
  Vec3 shift;
  float scale;

  Vec3 operator()(Vec3 point) const { return shift + scale * point; }
};

HeadFit fitHead(const Fitting& fitting) {
  const Body &body = fitting.body, &standard = fitting.standard;
  // Rigs put the head joint anywhere from the chin to the ears, so it says little about the head's size.
  const float room = (body.headTop.y - midway(body, kLeftUpperArm).y) /
                     (standard.headTop.y - midway(standard, kLeftUpperArm).y);
  const float scale = std::max(room < 1.2F * fitting.scale() ? std::min(room, fitting.scale()) : room / 1.2F,
                               0.92F * fitting.scale());
  const HeadFit onEyes{midway(body, kLeftEye) - scale * midway(standard, kLeftEye), scale};
  Vec3 shift = body.joint[kHead] - scale * standard.joint[kHead];
  shift.y = std::clamp(body.headTop.y - scale * standard.headTop.y, shift.y - 0.06F * scale,
                       shift.y + 0.03F * scale);
  shift.y = std::max(shift.y, midway(body, kLeftUpperArm).y + 0.08F * fitting.scale() - scale * kChinHeight);
  const bool hasEyes = body.present[kLeftEye] && body.present[kRightEye];
  return hasEyes && glm::distance(onEyes.shift, shift) < 0.035F * scale ? onEyes : HeadFit{shift, scale};
}

void addEye(Figure& figure, const Fitting& fitting, const HeadFit& fit, Bone eye) {
  const Vec3 centre = fitting.standard.joint[eye];
  // An eye that turned about a distant joint would leave its socket.
  const bool turns = glm::distance(fit(centre), fitting.body.joint[eye]) < 0.5F * kEyeRadius * fit.scale;
  const Quat forward = frameFromYZ(kZ, -kY);
  const auto addLens = [&](Vec3 offset, Vec3 radii, Detail detail, Finish finish) {
    figure.add(ball(detail).place(centre + offset, forward, radii).warp(fit), finish, turns ? eye : kHead);
  };
  addLens(Vec3(0), Vec3(kEyeRadius), {14, 8}, kIvory);
  addLens({0, 0, 0.0118F}, {0.0098F, 0.0048F, 0.0098F}, {14, 6}, kEbony);
  addLens({0.003F, 0.0025F, 0.0158F}, {0.0018F, 0.0008F, 0.0018F}, {8, 3}, kIvory);

  const auto addLid = [&](float radius, float openingDegrees, Finish finish) {
    const Quat opening = glm::angleAxis(-openingDegrees * kDegree, kX);
    figure.add(dome({14, 5}).place(centre, opening, radius * Vec3(1.12F, 1, 1)).warp(fit), finish, kHead);
  };
  addLid(1.09F * kEyeRadius, 24, kEbony);  // Its edge is the line of the lashes.
  addLid(1.13F * kEyeRadius, 31, kMaple);
}

void addNeck(Figure& figure, const Fitting& fitting, const HeadFit& fit) {
  const float scale = fitting.scale();
  const Vec3 base = midway(fitting.body, kLeftUpperArm) + scale * Vec3(0, 0.01F, -0.008F);
  const Vec3 top = fit({0, 1.615F, -0.005F});
  const float length = glm::distance(base, top);
  Solid neck = loft({{0, 0.040F, -0.040F, 0.040F},
                     {0.25F, 0.043F, -0.044F, 0.044F},
                     {0.5F, 0.039F, -0.040F, 0.040F},
                     {0.75F, 0.041F, -0.042F, 0.042F},
                     {1, 0.042F, -0.044F, 0.044F}},
                    {20, 8});
  figure.add(neck.place(base, frameFromYZ(top - base, kZ), {scale, length, scale}), kWalnut, [&](Vec3 point) {
    const float level = (point.y - base.y) / (top.y - base.y);
    return Binding(kUpperChest)
        .blendTo(kNeck, easeBetween(0.05, 0.5, level))
        .blendTo(kHead, easeBetween(0.4, 0.95, level));
  });
}

}  // namespace

void addHead(Figure& figure, const Fitting& fitting) {
  const HeadFit fit = fitHead(fitting);
  const auto add = [&](Solid solid, Finish finish) { figure.add(solid.warp(fit), finish, kHead); };
  const Solid face = skull();
  add(face, kMaple);
  add(nose(), kMaple);
  add(faceLine(face, {-0.022F, 1.579F}, {0.022F, 1.579F}, -0.0065F, 0.0021F), kEbony);
  add(faceLine(face, {0.017F, 1.667F}, {0.052F, 1.663F}, 0.0045F, 0.0027F), kWalnut);
  add(faceLine(face, {-0.052F, 1.663F}, {-0.017F, 1.667F}, 0.0045F, 0.0027F), kWalnut);
  for (const Side side : kSides) {
    add(ear(side), kMaple);
    addEye(figure, fitting, fit, onSide(side, kLeftEye));
  }
  addNeck(figure, fitting, fit);
}

}  // namespace gestura::impl
