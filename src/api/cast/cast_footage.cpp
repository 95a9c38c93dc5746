#include "api/cast/cast_footage.hpp"

#include <fmt/core.h>

#include <set>

#include "api/access.hpp"
#include "api/cast/spoken_lines.hpp"
#include "api/pose_buffers.hpp"
#include "body/model/motion_limits.hpp"
#include "core/text.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl {
namespace {

constexpr Limit kCastLimit{64, "characters in one animation"};

void checkMember(const CastMember& member, double fps) {
  const std::string& name = member.name;
  if (trimmed(name).empty()) throw Error("each character of a cast needs a name");
  kNameLimit.check(name.size(), {}, "the name of a character");
  if (legible(name) != name || name.find_first_of("/\t\r\n") != std::string::npos)
    throw Error(fmt::format("the name \"{}\" must be one line of UTF-8, without a slash", legible(name)));
  if (!member.animation.cast().empty())
    throw Error(fmt::format("{} is a cast of its own; give its members one by one", name));
  if (member.animation.fps() != fps) {
    throw Error(fmt::format("{} has {} frames a second, and the first of the cast {}; bake them alike", name,
                            member.animation.fps(), fps));
  }
  const auto& [position, heading] = member.placement;
  for (const float number : {position[0], position[1], position[2], heading}) {
    if (!(std::abs(number) <= static_cast<float>(kCoordinateLimit.most)))
      throw Error(fmt::format("the placement of {} has {} in it", name, number));
  }
}

void checkSpokenLine(const SpokenLine& line, const std::vector<std::string>& names) {
  if (std::ranges::count(names, line.speaker) == 0) {
    throw Error(fmt::format("a line is spoken by \"{}\", who is not in the cast{}", line.speaker,
                            suggestion(line.speaker, names)));
  }
  if (!(line.start >= 0 && line.end >= line.start))
    throw Error(fmt::format("a line of {} runs from {} s to {} s", line.speaker, line.start, line.end));
  kTimeLimit.check(line.end, {}, "the end of a line");
}

bool wearsFigure(const Model& model) {
  return std::ranges::any_of(
      model.meshes, [](const Mesh& mesh) { return mesh.node == kNoNode && mesh.name == "figure_maple"; });
}

/// The first mannequin stays as it is, and the others' wood is stained.
std::map<std::string, Vec4> stainOf(std::size_t mannequin) {
  constexpr std::array<Vec3, 7> kStains{{{0.30F, 0.50F, 0.72F},
                                         {0.38F, 0.58F, 0.30F},
                                         {0.78F, 0.33F, 0.28F},
                                         {0.54F, 0.40F, 0.70F},
                                         {0.72F, 0.72F, 0.70F},
                                         {0.85F, 0.68F, 0.14F},
                                         {0.20F, 0.60F, 0.56F}}};
  const std::size_t turn = mannequin % (kStains.size() + 1);
  if (turn == 0) return {};
  const Vec3 stain = kStains[turn - 1];
  return {{"maple", Vec4(stain, 1)}, {"walnut", Vec4(0.4F * stain, 1)}};
}

}  // namespace

CastFootage castFootageOf(std::vector<CastMember> cast, std::vector<SpokenLine> lines, std::string name) {
  if (cast.empty()) throw Error("a cast needs at least one character");
  kCastLimit.check(cast.size(), {}, "the cast");
  CastFootage all{.name = name.empty() ? "scene" : std::move(name), .fps = cast.front().animation.fps()};
  std::vector<std::string> names;
  std::set<std::string> keys;
  std::size_t mannequins = 0;
  for (const CastMember& member : cast) {
    checkMember(member, all.fps);
    if (!keys.insert(nameKey(member.name)).second)
      throw Error(fmt::format("two characters of the cast are named \"{}\"", member.name));
    names.push_back(member.name);
    const auto& [position, heading] = member.placement;
    all.members.push_back({member.name,
                           Access::footage(member.animation),
                           {{position[0], position[1], position[2]}, glm::angleAxis(heading, kY)},
                           member.animation.frameCount()});
    if (wearsFigure(*all.members.back().footage->model)) all.members.back().colors = stainOf(mannequins++);
    all.frameCount = std::max(all.frameCount, member.animation.frameCount());
  }
  for (const SpokenLine& line : lines) checkSpokenLine(line, names);
  if (lines.empty()) {
    for (const CastFootage::Member& member : all.members)
      std::ranges::move(spokenLinesOf(member.footage->plan, member.name), std::back_inserter(lines));
  }
  std::ranges::stable_sort(lines, {}, &SpokenLine::start);
  all.lines = std::move(lines);
  all.given = std::move(cast);
  return all;
}

void placedPose(const CastFootage::Member& member, std::size_t frame, std::span<Transform> pose,
                std::span<float> face) {
  maskedPose(*member.footage, member.frameAt(frame), pose, face);
  const Skeleton& skeleton = member.footage->model->skeleton;
  for (int node = 0; node < skeleton.size(); ++node) {
    if (skeleton.nodes[node].parent != kNoNode) continue;
    pose[node].translation = member.place.toWorld(pose[node].translation);
    pose[node].rotation = member.place.rotation * pose[node].rotation;
  }
}

std::vector<std::string> castJointNames(const CastFootage& cast) {
  std::vector<std::string> names;
  for (const CastMember& member : cast.given) {
    for (const std::string& joint : member.animation.jointNames()) names.push_back(member.name + "/" + joint);
  }
  return names;
}

int castFaceChannelCount(const CastFootage& cast) {
  int count = 0;
  for (const CastMember& member : cast.given) count += member.animation.faceChannelCount();
  return count;
}

void castPose(const CastFootage& cast, std::size_t frame, std::span<JointPose> local,
              std::span<WorldMatrix> world, std::span<float> face) {
  std::size_t joints = 0;
  for (const CastFootage::Member& member : cast.members)
    joints += member.footage->model->skeleton.nodes.size();
  if (local.size() < joints || (!world.empty() && world.size() < joints))
    throw Error("a pose needs room for every joint of the cast");
  if (!face.empty() && std::ssize(face) < castFaceChannelCount(cast))
    throw Error("a face needs room for every face channel of the cast");
  for (std::size_t index = 0; index < cast.members.size(); ++index) {
    const Skeleton& skeleton = cast.members[index].footage->model->skeleton;
    const std::size_t channels = face.empty() ? 0 : cast.given[index].animation.faceChannelCount();
    const PoseBuffers buffers(skeleton, channels, local, world, face.first(channels));
    placedPose(cast.members[index], frame, buffers.local(), buffers.face());
    if (!world.empty()) computeWorld(skeleton, buffers.local(), buffers.world());
    local = local.subspan(skeleton.nodes.size());
    world = world.subspan(buffers.world().size());
    face = face.subspan(channels);
  }
}

}  // namespace gestura::impl
