#include "gestura/rig.hpp"

#include "body/avatar.hpp"
#include "body/mannequin/mannequin.hpp"
#include "formats/model/read_model.hpp"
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
  return Rig(std::make_shared<const impl::Avatar>(
      impl::makeAvatar(impl::readModel(file, {options.skeleton, options.onWarning}),
                       {.corrections = impl::readMappingFor(file, options.mapping)})));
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
