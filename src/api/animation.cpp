#include "gestura/animation.hpp"

#include <utility>

#include "api/access.hpp"
#include "api/footage.hpp"
#include "api/mp4.hpp"
#include "api/pose_buffers.hpp"
#include "api/render.hpp"
#include "formats/file.hpp"
#include "formats/model/read_model.hpp"
#include "formats/pack/mapping_file.hpp"
#include "formats/reports.hpp"
#include "formats/script/feedback_xml.hpp"
#include "formats/script/style_text.hpp"
#include "gesture/styling.hpp"

namespace gestura {
namespace {

using impl::checkedFrameCount;
using impl::Footage;

impl::Style styleOf(const ConvertOptions& options) {
  return applied({}, impl::parseStyle(options.effort, options.shape, {}));
}

bool changesMotion(const ConvertOptions& options) {
  return options.character || options.mirror || styleOf(options) != impl::Style{};
}

Footage retargeted(const std::shared_ptr<const impl::Avatar>& source, const impl::Clip& clip,
                   const ConvertOptions& options) {
  Footage footage = footageOn(options.character ? impl::Access::avatar(*options.character) : source,
                              clip.name, options.fps);
  checkedFrameCount(clip.duration, options.fps, footage.model->skeleton);
  impl::HumanMotion motion = readMotion(*source, clip, static_cast<float>(options.fps));
  if (options.mirror) motion = mirrored(motion);
  impl::BodyMotion moved = retarget(motion, *footage.avatar->physique);
  if (const impl::Style style = styleOf(options); style != impl::Style{})
    styleMotion(moved, *footage.avatar->physique, style);
  for (const impl::HumanPose& pose : moved.poses) footage.avatar->rig.apply(pose, addFrame(footage));
  if (moved.fps == motion.fps) return footage;

  const impl::BakedMotion retimed{.fps = moved.fps, .frames = std::exchange(footage.motion.frames, {})};
  const std::size_t frames = checkedFrameCount(retimed.duration(), options.fps, footage.model->skeleton);
  for (std::size_t frame = 0; frame < frames; ++frame)
    addFrame(footage) = retimed.poseAt(footage.motion.timeOf(frame));
  return footage;
}

/// A skeleton need not be a humanoid to change its format.
Footage openSource(const std::filesystem::path& file, const ConvertOptions& options) {
  impl::Model model = impl::readModel(file, {options.source.skeleton, options.source.onWarning});
  const impl::MappingOverride corrections = impl::readMappingFor(file, options.source.mapping);
  try {
    return footageOn(std::make_shared<const impl::Avatar>(makeAvatar(model, {corrections, false})), "",
                     options.fps);
  } catch (const Error& error) {
    if (changesMotion(options) || !corrections.file.empty()) throw;
    placeModel(model, model.metresPerUnit.value_or(1), impl::kNoRotation, impl::Vec3(0));
    return {.model = std::make_shared<const impl::Model>(std::move(model)), .whyNoAvatar = error.what()};
  }
}

}  // namespace

Animation Animation::render(const Repertoire& repertoire, const std::vector<TimedScript>& scripts,
                            const RenderOptions& options) {
  std::vector sources{impl::Access::sources(repertoire), impl::Access::sources(options.character.settings)};
  for (const TimedScript& timed : scripts) sources.push_back(impl::Access::sources(timed.script));
  return impl::Access::madeFrom(
      impl::combined(std::move(sources)),
      Animation(std::make_shared<const Footage>(impl::renderFootage(repertoire, scripts, options))));
}

Animation Animation::convert(const std::filesystem::path& motion, const ConvertOptions& options) {
  const impl::ReadLog log;
  Footage footage = openSource(motion, options);
  const std::shared_ptr<const impl::Model> source = footage.model;
  const bool retargets = changesMotion(options);
  const bool restOnly = source->clips.empty() && options.take.empty() && !retargets;
  const impl::Clip clip = restOnly ? impl::Clip{} : findClip(*source, options.take, {source->file});
  if (retargets) {
    footage = retargeted(footage.avatar, clip, options);
  } else {
    checkedFrameCount(clip.duration, options.fps, source->skeleton);
    footage.motion = bakeClip(source->skeleton, clip, options.fps);
  }
  if (footage.motion.name.empty()) footage.motion.name = impl::toUtf8(motion.stem());
  footage.plan.duration = footage.motion.duration();
  return impl::Access::madeFrom(
      log.sources({options.character ? impl::Access::sources(*options.character) : nullptr}),
      Animation(std::make_shared<const Footage>(std::move(footage))));
}

std::size_t Animation::frameCount() const { return footage_->motion.frames.size(); }
double Animation::fps() const { return footage_->motion.fps; }

std::vector<std::string> Animation::jointNames() const {
  const impl::Skeleton& skeleton = footage_->model->skeleton;
  std::vector<std::string> names(skeleton.nodes.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) names[joint] = skeleton.label(joint);
  return names;
}

int Animation::faceChannelCount() const {
  return footage_->avatar ? static_cast<int>(footage_->avatar->face.channels().size()) : 0;
}

void Animation::pose(std::size_t frame, std::span<JointPose> local, std::span<WorldMatrix> world,
                     std::span<float> face) const {
  if (frame >= frameCount())
    throw Error("there is no frame " + std::to_string(frame) + ": the animation has " +
                std::to_string(frameCount()));
  const impl::PoseBuffers buffers(footage_->model->skeleton, faceChannelCount(), local, world, face);
  maskedPose(*footage_, frame, buffers.local(), face);
  if (!world.empty()) impl::computeWorld(footage_->model->skeleton, buffers.local(), buffers.world());
}

void Animation::save(const std::filesystem::path& file, const SaveOptions& options) const {
  impl::checkOverwrite(file, sources_);  // Before the work of encoding.
  impl::writeFile(file, bytesOf(file, options));
}

std::string Animation::encode(const std::string& extension, const SaveOptions& options) const {
  return bytesOf(impl::toPath("animation" + extension), options);
}

std::string Animation::bytesOf(const std::filesystem::path& file, const SaveOptions& options) const {
  return impl::extensionOf(file) == ".mp4" ? impl::mp4Bytes(*this, impl::toUtf8(file), options)
                                           : encodeFootage(*footage_, file, options);
}

bool Animation::hasSound() const { return !footage_->soundtrack.empty(); }

std::string Animation::plan() const { return impl::planJson(footage_->plan); }

void Animation::savePlan(const std::filesystem::path& file) const { impl::writeFile(file, plan(), sources_); }

std::string Animation::feedback() const {
  std::string lines;
  for (const impl::Feedback& message : footage_->plan.feedback) lines += impl::feedbackXml(message) + "\n";
  return lines;
}

void Animation::saveFeedback(const std::filesystem::path& file) const {
  impl::writeFile(file, feedback(), sources_);
}

}  // namespace gestura
