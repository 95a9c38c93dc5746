#include <glm/matrix.hpp>

#include "body/mannequin/figure.hpp"
#include "body/mannequin/mannequin.hpp"

namespace gestura::impl::inline body {
namespace {

/// Adds a joint for each distinct carrier, and gives each bone's index among them.
PerBone<std::uint16_t> bindCarriers(Skin& skin, const Rig& rig) {
  const std::vector<Mat4> world = worldMatrices(rig.skeleton(), rig.tPose());
  PerBone<std::uint16_t> slots{};
  for (const Bone bone : kBones) {
    const int node = rig.carrier(bone);
    slots[bone] = static_cast<std::uint16_t>(std::ranges::find(skin.joints, node) - skin.joints.begin());
    if (slots[bone] < skin.joints.size()) continue;
    skin.joints.push_back(node);
    Mat4 inverse = glm::inverse(world[node]);
    for (int column = 0; column < 4; ++column) inverse[column].w = column == 3 ? 1 : 0;  // Exactly, for glTF.
    skin.inverseBind.push_back(inverse);
  }
  return slots;
}

/// glTF allows a joint once in a vertex, and wants joint 0 wherever the weight is 0.
void rebind(std::array<std::uint16_t, 4>& joints, Vec4& weights, const PerBone<std::uint16_t>& slots) {
  std::array<std::uint16_t, 4> merged{};
  Vec4 sums(0);
  for (int k = 0; k < 4; ++k) {
    if (weights[k] == 0) continue;
    int place = 0;
    while (sums[place] > 0 && merged[place] != slots[joints[k]]) ++place;
    merged[place] = slots[joints[k]];
    sums[place] = std::min(sums[place] + weights[k], 1.0F);
  }
  joints = merged;
  weights = sums;
}

void place(Mesh& mesh, const BoneFrame& placement) {
  const auto turn = [&](std::vector<Vec3>& vectors) {
    for (Vec3& vector : vectors) vector = placement.rotation * vector;
  };
  for (Vec3& position : mesh.positions) position = placement.toWorld(position);
  turn(mesh.normals);
  for (MorphTarget& target : mesh.targets) {
    turn(target.positions);
    turn(target.normals);
  }
}

}  // namespace

void addFigure(Model& model, const Rig& rig) {
  const PerBone<std::uint16_t> slots = bindCarriers(model.skins.emplace_back(), rig);
  Figure figure = figureFor(rig.body());
  const auto firstMaterial = static_cast<int>(model.materials.size());
  const auto add = [&](Mesh& mesh, int finish, std::string name) {
    if (mesh.indices.empty()) return;
    mesh.name = std::move(name);
    mesh.skin = static_cast<int>(model.skins.size()) - 1;
    mesh.material = firstMaterial + finish;
    mesh.firstMorph = static_cast<int>(model.morphs.size());
    place(mesh, rig.placement());
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex)
      rebind(mesh.joints[vertex], mesh.weights[vertex], slots);
    model.meshes.push_back(std::move(mesh));
  };
  for (int finish = 0; finish < kFinishCount; ++finish) {
    model.materials.push_back(materialOf(static_cast<Finish>(finish)));
    add(figure.meshes[finish], finish, "figure_" + model.materials.back().name);
    add(figure.face[finish], finish, "figure_face");
  }
  for (std::size_t target = 0; target < figure.morphs.size(); ++target)
    model.morphs.push_back({.name = figure.morphs[target], .target = static_cast<int>(target)});
}

}  // namespace gestura::impl::inline body
