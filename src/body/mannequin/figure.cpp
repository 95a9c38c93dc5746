#include "body/mannequin/figure.hpp"

#include "body/mannequin/parts.hpp"

namespace gestura::impl::inline body {
namespace {

Body mirroredBody(const Body& body) {
  Body result = body;
  for (const Bone bone : kBones) {
    result.joint[mirrored(bone)] = mirrored(body.joint[bone]);
    result.present[mirrored(bone)] = body.present[bone];
  }
  for (const Side side : kSides) {
    result.toeTip[opposite(side)] = mirrored(body.toeTip[side]);
    for (int finger = 0; finger < kFingerCount; ++finger)
      result.fingertip[opposite(side)][finger] = mirrored(body.fingertip[side][finger]);
  }
  return result;
}

void addLeftLimbs(Figure& figure, const Fitting& fitting) {
  addLeftArm(figure, fitting);
  addLeftHand(figure, fitting);
  addLeftLeg(figure, fitting);
}

}  // namespace

Material materialOf(Finish finish) {
  switch (finish) {
    case kMaple:
      return {.name = "maple", .color = {0.76F, 0.53F, 0.30F, 1}, .roughness = 0.55F};
    case kWalnut:
      return {.name = "walnut", .color = {0.36F, 0.185F, 0.085F, 1}, .roughness = 0.45F};
    case kIvory:
      return {.name = "ivory", .color = {0.93F, 0.89F, 0.80F, 1}, .roughness = 0.35F};
    case kInlay:
      return {.name = "inlay", .color = {0.075F, 0.024F, 0.014F, 1}, .roughness = 0.9F};
    case kRosewood:
      return {.name = "rosewood", .color = {0.60F, 0.17F, 0.14F, 1}, .roughness = 0.7F};
    default:
      return {.name = "ebony", .color = {0.045F, 0.022F, 0.014F, 1}, .roughness = 0.3F};
  }
}

Binding& Binding::blendTo(Bone bone, float share) {
  constexpr float kNegligible = 1e-3F;
  if (share < kNegligible) return *this;
  weights_ *= share > 1 - kNegligible ? 0 : 1 - share;
  int slot = 0;
  for (int k = 1; k < 4; ++k) slot = weights_[k] < weights_[slot] ? k : slot;
  bones_[slot] = bone;
  weights_[slot] = share;
  weights_ /= weights_.x + weights_.y + weights_.z + weights_.w;
  return *this;
}

void Binding::appendTo(Mesh& mesh) const {
  mesh.joints.push_back(bones_);
  mesh.weights.push_back(weights_);
}

void Figure::add(const Solid& solid, Finish finish, Bone bone, const Tint& tint) {
  add(solid, finish, [bone](Vec3) { return Binding(bone); }, tint);
}

void Figure::add(const Solid& solid, Finish finish, const std::function<Binding(Vec3)>& bindingAt,
                 const Tint& tint) {
  Mesh& mesh = meshes[finish];
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const std::uint32_t index : solid.indices) mesh.indices.push_back(first + index);
  for (const Vec3 point : solid.points) {
    mesh.positions.push_back(point);
    bindingAt(point).appendTo(mesh);
  }
  for (const Vec3 normal : solid.normals()) {
    mesh.normals.push_back(normal);
    mesh.colors.emplace_back(tint ? tint(normal) : Vec3(1), 1);
  }
}

void Figure::mirror() {
  for (Mesh& mesh : meshes) {
    for (Vec3& position : mesh.positions) position = mirrored(position);
    for (Vec3& normal : mesh.normals) normal = mirrored(normal);
    for (auto& bones : mesh.joints) {
      for (std::uint16_t& bone : bones) bone = mirrored(static_cast<Bone>(bone));
    }
    std::ranges::reverse(mesh.indices);
  }
}

float Fitting::scale() const { return midway(body, kLeftUpperArm).y / midway(standard, kLeftUpperArm).y; }

float Fitting::stretch(Bone from, Bone to) const {
  return glm::distance(body.joint[from], body.joint[to]) /
         glm::distance(standard.joint[from], standard.joint[to]);
}

float Fitting::girth(Bone from, Bone to) const {
  return scale() * std::clamp(std::sqrt(stretch(from, to) / scale()), 0.7F, 1.05F);
}

Figure figureFor(const Body& body) {
  Figure figure;
  addLeftLimbs(figure, {mirroredBody(body)});
  figure.mirror();
  const Fitting fitting{body};
  addLeftLimbs(figure, fitting);
  addTorso(figure, fitting);
  addHead(figure, fitting);
  return figure;
}

}  // namespace gestura::impl::inline body
