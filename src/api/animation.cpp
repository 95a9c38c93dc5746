#include "gestura/animation.hpp"

#include "api/access.hpp"
#include "api/convert.hpp"
#include "api/footage.hpp"
#include "api/mp4.hpp"
#include "api/output_formats.hpp"
#include "api/pose_buffers.hpp"
#include "api/render.hpp"
#include "formats/file.hpp"
#include "formats/reports.hpp"
#include "formats/script/feedback_xml.hpp"

namespace gestura {

using impl::Footage;

Animation Animation::render(const Repertoire& repertoire, const std::vector<TimedScript>& scripts,
                            const RenderOptions& options) {
  std::vector sources{impl::Access::sources(repertoire), impl::Access::sources(options.character.settings)};
  for (const TimedScript& timed : scripts) sources.push_back(impl::Access::sources(timed.script));
  return impl::Access::madeFrom(
      impl::combined(std::move(sources)),
      Animation(std::make_shared<const Footage>(impl::renderFootage(repertoire, scripts, options))));
}

Animation Animation::convert(const std::filesystem::path& motion, const ConvertOptions& options) {
  return impl::Access::loaded(
      [&] { return Animation(std::make_shared<const Footage>(impl::convertFootage(motion, options))); },
      {options.character ? impl::Access::sources(*options.character) : nullptr});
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
  return impl::outputFormatOf(file).content == impl::OutputFormat::Video
             ? impl::mp4Bytes(*this, impl::toUtf8(file), options)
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
