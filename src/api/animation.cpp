#include "gestura/animation.hpp"

#include "api/access.hpp"
#include "api/cast/cast_files.hpp"
#include "api/cast/cast_reports.hpp"
#include "api/cast/spoken_lines.hpp"
#include "api/convert.hpp"
#include "api/footage.hpp"
#include "api/mp4.hpp"
#include "api/output_formats.hpp"
#include "api/pose_buffers.hpp"
#include "api/render.hpp"
#include "api/usage.hpp"
#include "formats/file.hpp"
#include "formats/reports.hpp"
#include "formats/script/feedback_xml.hpp"

namespace gestura {

using impl::Footage;

namespace {

void saveReport(const Animation& animation, const std::filesystem::path& file,
                std::string (Animation::*report)() const) {
  const auto& cast = impl::Access::cast(animation);
  const impl::Sources& sources = impl::Access::sources(animation);
  if (!cast || !impl::namesEachCharacter(file)) return impl::writeFile(file, (animation.*report)(), sources);
  const std::vector<std::filesystem::path> files = memberFiles(*cast, file);
  for (std::size_t index = 0; index < files.size(); ++index)
    impl::writeFile(files[index], (cast->given[index].animation.*report)(), sources);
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
  return impl::Access::loaded(
      [&] { return Animation(std::make_shared<const Footage>(impl::convertFootage(motion, options))); },
      {options.character ? impl::Access::sources(*options.character) : nullptr});
}

Animation Animation::together(std::vector<CastMember> cast, std::vector<SpokenLine> lines, std::string name) {
  std::vector<impl::Sources> sources;
  sources.reserve(cast.size());
  for (const CastMember& member : cast) sources.push_back(member.animation.sources_);
  auto all = std::make_shared<const impl::CastFootage>(
      impl::castFootageOf(std::move(cast), std::move(lines), std::move(name)));
  Animation animation(all->members.front().footage);
  animation.cast_ = std::move(all);
  animation.sources_ = impl::combined(std::move(sources));
  return animation;
}

std::vector<CastMember> Animation::cast() const { return cast_ ? cast_->given : std::vector<CastMember>(); }

std::vector<SpokenLine> Animation::lines() const {
  return cast_ ? cast_->lines : impl::spokenLinesOf(footage_->plan);
}

std::size_t Animation::frameCount() const { return cast_ ? cast_->frameCount : footage_->motion.size(); }
double Animation::fps() const { return footage_->motion.fps; }

std::vector<std::string> Animation::jointNames() const {
  if (cast_) return castJointNames(*cast_);
  const impl::Skeleton& skeleton = footage_->model->skeleton;
  std::vector<std::string> names(skeleton.nodes.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) names[joint] = skeleton.label(joint);
  return names;
}

int Animation::faceChannelCount() const {
  if (cast_) return castFaceChannelCount(*cast_);
  return footage_->avatar ? static_cast<int>(footage_->avatar->face.channels().size()) : 0;
}

void Animation::pose(std::size_t frame, std::span<JointPose> local, std::span<WorldMatrix> world,
                     std::span<float> face) const {
  if (frame >= frameCount())
    throw Error("there is no frame " + std::to_string(frame) + ": the animation has " +
                std::to_string(frameCount()));
  if (cast_) return castPose(*cast_, frame, local, world, face);
  const impl::PoseBuffers buffers(footage_->model->skeleton, faceChannelCount(), local, world, face);
  maskedPose(*footage_, frame, buffers.local(), face);
  if (!world.empty()) impl::computeWorld(footage_->model->skeleton, buffers.local(), buffers.world());
}

void Animation::save(const std::filesystem::path& file, const SaveOptions& options) const {
  if (cast_ && impl::namesEachCharacter(file)) return saveEachMember(*cast_, file, options, sources_);
  const SaveOptions named = impl::namedAfter(file, options);
  impl::streamFile(file, [&](const impl::Sink& sink) { write(sink, file, named); }, sources_);
}

std::string Animation::encode(const std::string& extension, const SaveOptions& options) const {
  return impl::bytesFrom(
      [&](const impl::Sink& sink) { write(sink, impl::toPath("animation" + extension), options); });
}

void Animation::write(const impl::Sink& sink, const std::filesystem::path& file,
                      const SaveOptions& options) const {
  impl::checkOptions(options, file);
  if (impl::outputFormatOf(file).content == impl::OutputFormat::Video) {
    const auto sound = [&](const impl::Sink& wav) { write(wav, "sound.wav", {}); };
    return impl::writeMp4(sink, *this, hasSound() ? impl::Writer(sound) : nullptr, impl::toUtf8(file),
                          options);
  }
  if (cast_) return writeCast(sink, *cast_, file, options);
  writeFootage(sink, *footage_, file, options);
}

bool Animation::hasSound() const { return !(cast_ ? castSoundtrack(*cast_) : footage_->soundtrack).empty(); }

std::string Animation::plan() const { return cast_ ? castPlanJson(*cast_) : impl::planJson(footage_->plan); }

void Animation::savePlan(const std::filesystem::path& file) const {
  saveReport(*this, file, &Animation::plan);
}

std::string Animation::feedback() const {
  if (cast_) return castFeedback(*cast_);
  std::string lines;
  for (const impl::Feedback& message : footage_->plan.feedback) lines += impl::feedbackXml(message) + "\n";
  return lines;
}

void Animation::saveFeedback(const std::filesystem::path& file) const {
  saveReport(*this, file, &Animation::feedback);
}

}  // namespace gestura
