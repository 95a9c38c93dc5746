#include "body/mapping/joint_name.hpp"
#include "formats/model/gltf/source.hpp"
#include "formats/model/write_motion.hpp"

namespace gestura::impl::inline formats {
namespace {

/// The nodes that hold a mesh, a camera or a light.
std::vector<bool> holders(const Model& model) {
  std::vector<bool> holds(model.skeleton.nodes.size());
  for (const Mesh& mesh : model.meshes) {
    if (mesh.node != kNoNode) holds[mesh.node] = true;
  }
  for (int node = 0; model.gltf && node < model.skeleton.size(); ++node) {
    const int source = model.skeleton.nodes[node].source;
    if (source == kNoNode) continue;
    const Json& entry = model.gltf->json.at("nodes").at(source);
    const bool isLight =
        entry.contains("extensions") && entry.at("extensions").contains("KHR_lights_punctual");
    holds[node] = isLight || entry.contains("mesh") || entry.contains("camera");
  }
  return holds;
}

}  // namespace

std::vector<int> jointNodes(const Model& model, const BoneMap& bones) {
  const Skeleton& skeleton = model.skeleton;
  std::vector<bool> certain(skeleton.nodes.size());
  for (const Skin& skin : model.skins) {
    for (const int joint : skin.joints) certain[joint] = true;
  }
  for (const int node : bones.nodes) {
    if (node != kNoNode) certain[node] = true;
  }
  const bool anyCertain = std::ranges::count(certain, true) > 0;
  for (int node = 0; node < skeleton.size(); ++node) {
    if (readJointName(skeleton.nodes[node].name).onJoint) certain[node] = true;  // Unreal's IK handles.
  }

  std::vector<bool> leadsToJoint = certain;
  for (int node = skeleton.size() - 1; node >= 0; --node) {
    const int parent = skeleton.nodes[node].parent;
    if (parent != kNoNode && leadsToJoint[node]) leadsToJoint[parent] = true;
  }
  const std::vector<bool> holds = holders(model);
  std::vector<bool> chosen(skeleton.nodes.size());
  std::vector<int> joints;
  for (int node = 0; node < skeleton.size(); ++node) {
    const int parent = skeleton.nodes[node].parent;
    const bool underJoint = !anyCertain || (parent != kNoNode && chosen[parent]);
    chosen[node] = certain[node] || (underJoint && (leadsToJoint[node] || !holds[node]));
    if (chosen[node]) joints.push_back(node);
  }
  return joints;
}

}  // namespace gestura::impl::inline formats
