#include "gestura/rig.hpp"

#include "api/access.hpp"
#include "api/pose_buffers.hpp"
#include "body/mannequin/mannequin.hpp"
#include "body/rig/avatar.hpp"
#include "formats/file.hpp"
#include "formats/model/read_model.hpp"
#include "formats/model/write_motion.hpp"
#include "formats/pack/mapping_file.hpp"
#include "formats/reports.hpp"

namespace gestura {
namespace {

void checkJoint(const impl::Skeleton& skeleton, int joint) {
  if (joint < 0 || joint >= skeleton.size()) throw Error("the rig has no joint " + std::to_string(joint));
}

}  // namespace

Rig Rig::mannequin() {
  return Rig(std::make_shared<const impl::Avatar>(impl::makeAvatar(impl::mannequinSkeleton())));
}

Rig Rig::load(const std::filesystem::path& file, const LoadOptions& options) {
  return impl::Access::loaded([&] {
    return Rig(std::make_shared<const impl::Avatar>(
        impl::makeAvatar(impl::readModel(file, {options.skeleton, options.onWarning}),
                         {.corrections = impl::readMappingFor(file, options.mapping)})));
  });
}

Rig Rig::parse(std::string_view bytes, const std::string& name, const WarningHandler& onWarning) {
  const impl::ReadOptions options{.warn = onWarning, .files = impl::FileSource({{name, bytes}})};
  return Rig(std::make_shared<const impl::Avatar>(makeAvatar(readModel(impl::toPath(name), options))));
}

int Rig::jointCount() const { return avatar_->model.skeleton.size(); }

std::string Rig::jointName(int joint) const {
  checkJoint(avatar_->model.skeleton, joint);
  return avatar_->model.skeleton.label(joint);
}

int Rig::jointParent(int joint) const {
  checkJoint(avatar_->model.skeleton, joint);
  return avatar_->model.skeleton.nodes[joint].parent;
}

int Rig::jointNode(int joint) const {
  checkJoint(avatar_->model.skeleton, joint);
  return glbNodeIndex(avatar_->model, joint);
}

int Rig::findBone(std::string_view bone) const {
  const std::optional<impl::Bone> role = impl::boneNamed(bone);
  if (!role)
    throw Error("VRM 1.0 has no bone \"" + std::string(bone) + "\"; write it as in \"leftUpperArm\"");
  return avatar_->rig.bones()[*role];
}

std::vector<JointPose> Rig::restPose() const { return jointPosesOf(avatar_->model.skeleton.restPose()); }
std::vector<JointPose> Rig::tPose() const { return jointPosesOf(avatar_->rig.tPose()); }

std::string Rig::glb() const { return restingGlbBytes(avatar_->model); }

std::vector<FaceChannel> Rig::faceChannels() const {
  std::vector<FaceChannel> channels;
  channels.reserve(avatar_->face.channels().size());
  for (const impl::FaceChannel& channel : avatar_->face.channels()) {
    FaceChannel& listed = channels.emplace_back(FaceChannel{channel.name});
    if (channel.isExpression()) continue;
    listed.joint = avatar_->model.morphs[channel.morph].node;
    listed.target = avatar_->model.morphs[channel.morph].target;
  }
  return channels;
}

std::string Rig::describe(ReportFormat format, const std::string& take) const {
  return format == ReportFormat::Json ? impl::inspectionJson(*avatar_, take)
                                      : impl::inspectionText(*avatar_, take);
}

}  // namespace gestura
