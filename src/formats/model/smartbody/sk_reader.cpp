#include <fmt/core.h>

#include <map>

#include "body/model/motion_limits.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/smartbody/smartbody_channel.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {
namespace {

using Rotation = SmartBodyJoint::Rotation;

/// From a comment such as "# Units: cm".
std::optional<float> declaredUnit(std::string_view text) {
  constexpr std::string_view kLabel = "units:";
  const std::map<std::string_view, float> metres{{"m", 1.0F},    {"dm", 0.1F},    {"cm", 0.01F},
                                                 {"mm", 0.001F}, {"in", 0.0254F}, {"ft", 0.3048F}};
  constexpr std::size_t kLongestHeader = 100'000;
  const std::string header = lowered(text.substr(0, std::min(text.find('{'), kLongestHeader)));
  const std::size_t label = header.find(kLabel);
  if (label == std::string::npos) return std::nullopt;
  const std::vector<std::string_view> words = split(std::string_view(header).substr(label + kLabel.size()));
  const auto unit = words.empty() ? metres.end() : metres.find(words[0]);
  return unit == metres.end() ? std::nullopt : std::optional(unit->second);
}

class SkReader {
 public:
  SkReader(std::string_view bytes, const std::string& file) : tokens_(bytes, file) {}

  SmartBodySkeleton read() {
    while (!tokens_.atEnd() && !tokens_.accept("end")) readStatement();
    if (joints_.empty()) tokens_.expected("\"skeleton\" and its joints");
    for (std::size_t node = 0; node < joints_.size(); ++node) {
      SmartBodyJoint& joint = joints_[node];
      joint.offset *= scale_;
      joint.initial.position *= scale_;
      nodes_[node].rest = {joint.offset + joint.initial.position,
                           glm::normalize(joint.localRotation(joint.rotation, joint.initial))};
    }
    return {.model = {.format = "SmartBody", .skeleton = {std::move(nodes_)}}, .joints = std::move(joints_)};
  }

 private:
  void readStatement() {
    if (acceptAny({"set_name", "name", "add_path", "path"})) {
      tokens_.word("a name");
    } else if (tokens_.accept("set_scale")) {
      scale_ = tokens_.number("a scale");
    } else if (acceptAny({"set_collision_free_pairs", "add_posture"})) {
      while (!atStatement()) tokens_.word("a name");
    } else if (joints_.empty() && tokens_.accept("skeleton")) {
      tokens_.expect("root");
      readTree();
    } else if (joints_.empty() && tokens_.accept("joint_list")) {
      readJointList();
    } else if (!joints_.empty() && acceptAny({"joint", "root"})) {
      readItems(nodeNamed(readName("{")));
    } else {
      tokens_.expected(joints_.empty() ? "\"set_name\" or \"skeleton\"" : "\"end\"");
    }
  }

  bool acceptAny(std::initializer_list<std::string_view> keywords) {
    return std::ranges::any_of(keywords, [&](std::string_view keyword) { return tokens_.accept(keyword); });
  }

  bool atStatement() {
    constexpr std::array<std::string_view, 8> kStatements{
        "end",       "skeleton", "joint_list",  "set_name",
        "set_scale", "add_path", "add_posture", "set_collision_free_pairs"};
    return tokens_.atEnd() ||
           std::ranges::any_of(kStatements, [&](std::string_view keyword) { return tokens_.peek(keyword); });
  }

  std::string readName(std::string_view stops) {
    if (tokens_.peek("\"")) return std::string(tokens_.word("a joint's name"));
    const std::string_view name = tokens_.restOfLine(std::string(stops) + '#');
    if (name.empty()) tokens_.expected("a joint's name");
    return std::string(name);
  }

  int nodeNamed(const std::string& name) {
    const auto found = nodeOfName_.find(name);
    if (found == nodeOfName_.end()) tokens_.reject(fmt::format("no earlier joint is named \"{}\"", name));
    return found->second;
  }

  int addJoint(std::string name, int parent) {
    const int node = static_cast<int>(nodes_.size());
    depths_.push_back(parent == kNoNode ? 1 : depths_[parent] + 1);
    tokens_.check(kNodeDepthLimit, depths_.back());
    tokens_.check(kNodeLimit, depths_.size());
    nodeOfName_.emplace(name, node);
    nodes_.push_back({.name = std::move(name), .parent = parent});
    joints_.emplace_back();
    firstChild_.push_back(kNoNode);
    if (parent != kNoNode && firstChild_[parent] == kNoNode) firstChild_[parent] = node;
    return node;
  }

  void readTree() {
    int node = addJoint(readName("{"), kNoNode);
    tokens_.expect("{");
    while (node != kNoNode) {
      if (tokens_.accept("joint")) {
        node = addJoint(readName("{"), node);
        tokens_.expect("{");
      } else if (tokens_.accept("}")) {
        node = nodes_[node].parent;
      } else {
        readItem(node);
      }
    }
  }

  /// Entries are `name : parent { ... }`, and their offsets are places in the world.
  void readJointList() {
    tokens_.expect("{");
    while (!tokens_.accept("}")) {
      std::string name = readName(":{");
      const int parent = tokens_.accept(":") ? nodeNamed(readName("{")) : kNoNode;
      readItems(addJoint(std::move(name), parent));
    }
    for (std::size_t node = nodes_.size(); node-- > 0;) {
      if (nodes_[node].parent != kNoNode) joints_[node].offset -= joints_[nodes_[node].parent].offset;
    }
  }

  void readItems(int node) {
    tokens_.expect("{");
    while (!tokens_.accept("}")) readItem(node);
  }

  void readItem(int node) {
    SmartBodyJoint& joint = joints_[node];
    if (acceptAny({"offset", "center"})) {
      joint.offset = tokens_.vector("three numbers for the offset");
    } else if (tokens_.accept("channel")) {
      readJointChannel(joint);
    } else if (acceptAny({"prerot", "framerot"})) {
      joint.prerot *= readRotation();
    } else if (tokens_.accept("postrot")) {
      joint.postrot *= readRotation();
    } else if (tokens_.accept("euler")) {
      joint.eulerOrder = readEulerOrder();
    } else if (tokens_.accept("align")) {
      readAlignment(node);
    } else if (acceptAny({"visgeo", "colgeo"})) {
      tokens_.word("a file name");
    } else if (tokens_.accept("modelrot")) {
      readRotation();
    } else if (tokens_.accept("modelmat")) {
      for (int i = 0; i < 16; ++i) tokens_.number("the 16 numbers of a matrix");
    } else {
      tokens_.expected("offset, channel, prerot, joint or \"}\"");
    }
  }

  Quat readRotation() {
    tokens_.expect("axis");
    const Vec3 axis = unitOr(tokens_.vector("three numbers for the axis"), Vec3(0));
    tokens_.expect("ang");
    return fromRotationVector(axis * (tokens_.number("an angle in degrees") * kDegree));
  }

  SmartBodyJoint::EulerOrder readEulerOrder() {
    if (tokens_.accept("XYZ")) return SmartBodyJoint::EulerOrder::kXyz;
    if (tokens_.accept("YXZ")) return SmartBodyJoint::EulerOrder::kYxz;
    if (tokens_.accept("ZY")) return SmartBodyJoint::EulerOrder::kZy;
    tokens_.expected("XYZ, YXZ or ZY");
  }

  void readJointChannel(SmartBodyJoint& joint) {
    const SmartBodyChannel channel = readChannel(tokens_);
    if (channel.rotation != Rotation::kNone) joint.rotation = channel.rotation;
    if (channel.rotation == Rotation::kQuat) {
      if (tokens_.peek("axis")) readRotation();  // SmartBody reads this value and drops it.
      if (tokens_.accept("frozen")) joint.rotation = Rotation::kNone;
      return;
    }
    if (!channel.isSwing()) {
      const float value = tokens_.number("a number for each channel");
      channel.store(&value, joint.initial);
    } else if (tokens_.accept("axis")) {
      const Vec3 axis{tokens_.number("the swing's axis"), tokens_.number("the swing's axis"), 0};
      tokens_.expect("ang");
      joint.initial.swing = Vec2(unitOr(axis, Vec3(0))) * (tokens_.number("an angle in degrees") * kDegree);
    }
    if (tokens_.accept("free")) return;
    if (!tokens_.accept("lim") && !tokens_.atNumber()) return;
    for (int i = 0; i < 2; ++i) tokens_.number("two limits");
  }

  /// Turns the joint's frame so that a vector lies along the bone before it (pre) or after it (post).
  /// As in SmartBody, it does nothing until the joint has a child.
  void readAlignment(int node) {
    const std::string mode = lowered(tokens_.word("the kind of alignment"));
    const bool alongOwnBone = mode == "pre" || mode == "preinv" || mode == "prepost";
    const bool alongChildBone = mode == "post" || mode == "postinv" || mode == "prepost";
    if (!alongOwnBone && !alongChildBone) tokens_.reject("align takes pre, post, prepost, preinv or postinv");
    const Vec3 vector = tokens_.vector("three numbers to align");
    if (firstChild_[node] == kNoNode) return;

    SmartBodyJoint& joint = joints_[node];
    const bool keepsRestPose = mode.ends_with("inv");
    if (alongOwnBone) {
      const Quat turn = rotationBetween(joint.prerot * vector, joint.offset);
      joint.prerot = turn * joint.prerot;
      if (keepsRestPose) joint.postrot = glm::conjugate(turn) * joint.postrot;
    }
    if (alongChildBone) {
      const Quat turn = rotationBetween(vector, joint.postrot * joints_[firstChild_[node]].offset);
      joint.postrot = glm::conjugate(turn) * joint.postrot;
      if (keepsRestPose) joint.prerot = turn * joint.prerot;
    }
  }

  Tokens tokens_;
  std::vector<Node> nodes_;
  std::vector<SmartBodyJoint> joints_;
  std::vector<int> firstChild_;
  std::vector<std::size_t> depths_;
  std::map<std::string, int> nodeOfName_;
  float scale_ = 1;
};

}  // namespace

SmartBodySkeleton readSk(const std::filesystem::path& path, const FileSource& files) {
  const std::string bytes = readFile(path, kMotionSizeLimit, files);
  SmartBodySkeleton skeleton = SkReader(bytes, toUtf8(path)).read();
  skeleton.model.file = toUtf8(path);
  skeleton.model.metresPerUnit = declaredUnit(bytes);
  checkModel(skeleton.model);
  return skeleton;
}

}  // namespace gestura::impl::inline formats
