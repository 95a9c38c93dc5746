#include "body/mannequin/face.hpp"
#include "body/mannequin/parts.hpp"

namespace gestura::impl::inline body {
namespace {

constexpr float kChinHeight = 1.532F;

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

Solid ear(Side side) {
  const float out = outward(side);
  return ball({10, 8})
      .place(Vec3(0), kNoRotation, {0.008F, 0.024F, 0.015F})
      .swell({0.008F * out, 0, 0.002F}, {0.007F, 0.013F, 0.008F}, {-0.006F * out, 0, 0})
      .place({0.077F * out, 1.625F, -0.008F}, Quat(Vec3(-0.2F, -0.4F * out, -0.12F * out)));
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

/// The head's moving parts, fitted, as one mesh for each finish.
std::array<Mesh, kFinishCount> faceMeshes(const Face& face, const HeadFit& fit, const Features& features,
                                          bool eyesTurn) {
  std::array<Mesh, kFinishCount> meshes;
  for (const FacePiece& piece : face.pieces(features)) {
    Mesh& mesh = meshes[piece.finish];
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const std::uint32_t index : piece.solid.indices) mesh.indices.push_back(first + index);
    for (const Vec3 point : piece.solid.points) {
      mesh.positions.push_back(fit(point));
      Binding(eyesTurn ? piece.bone : kHead).appendTo(mesh);
    }
    mesh.normals.insert(mesh.normals.end(), piece.normals.begin(), piece.normals.end());
  }
  return meshes;
}

/// Changes that are too small to see become zero, which takes no room in a file.
std::vector<Vec3> changes(const std::vector<Vec3>& from, std::vector<Vec3> to, float least) {
  for (std::size_t i = 0; i < to.size(); ++i)
    to[i] = glm::distance(from[i], to[i]) < least ? Vec3(0) : to[i] - from[i];
  return to;
}

void addFace(Figure& figure, const Fitting& fitting, const HeadFit& fit) {
  const Body& body = fitting.body;
  const bool hasEyeBones = body.present[kLeftEye] && body.present[kRightEye];
  // An eye that turned about a distant joint would leave its socket.
  const bool eyesTurn = hasEyeBones && std::ranges::all_of(kSides, [&](Side side) {
                          const Bone eye = onSide(side, kLeftEye);
                          return glm::distance(fit(fitting.standard.joint[eye]), body.joint[eye]) <
                                 0.5F * kEyeRadius * fit.scale;
                        });
  const Face face(skull(), fitting.standard.joint[kLeftEye]);
  figure.face = faceMeshes(face, fit, {}, eyesTurn);
  for (const auto& [name, features] : faceMorphs(hasEyeBones)) {
    figure.morphs.push_back(name);
    const std::array<Mesh, kFinishCount> moved = faceMeshes(face, fit, features, eyesTurn);
    for (int finish = 0; finish < kFinishCount; ++finish) {
      Mesh& mesh = figure.face[finish];
      const std::vector<Vec3> turns =
          finish == kMaple ? changes(mesh.normals, moved[finish].normals, 0.04F) : std::vector<Vec3>();
      mesh.targets.push_back(MorphTarget::fromOffsets(
          changes(mesh.positions, moved[finish].positions, 5e-5F * fit.scale), turns));
    }
  }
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
  for (const Side side : kSides) figure.add(ear(side).warp(fit), kMaple, kHead);
  addFace(figure, fitting, fit);
  addNeck(figure, fitting, fit);
}

}  // namespace gestura::impl::inline body
