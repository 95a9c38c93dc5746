#include "gestura/animation.hpp"

#include <fmt/core.h>

#include <utility>

#include "api/access.hpp"
#include "api/footage.hpp"
#include "formats/file.hpp"
#include "formats/model/read_model.hpp"
#include "formats/pack/mapping_file.hpp"
#include "formats/reports.hpp"
#include "formats/script/style_text.hpp"
#include "gesture/styling.hpp"
#include "stage/performer.hpp"

namespace gestura {
namespace {

using impl::Footage;

/// Refuses what would not fit in memory.
std::size_t checkedFrameCount(double duration, double fps, const impl::Skeleton& skeleton) {
  constexpr double kMostJointFrames = 1e8;
  if (!(fps >= 1 && fps <= 1000))
    throw Error(fmt::format("the frame rate is {} and must be from 1 to 1000", fps));
  const double longest = kMostJointFrames / (fps * skeleton.size());
  if (duration > longest) {
    throw Error(fmt::format(
        "the animation would last {:.0f} s; the limit for this rig at {} frames a second is {:.0f} s",
        duration, fps, longest));
  }
  return impl::frameCount(duration, fps);
}

Footage footageOn(const std::shared_ptr<const impl::Avatar>& avatar, std::string name, double fps) {
  return {
      .model = {avatar, &avatar->model}, .avatar = avatar, .motion = {.name = std::move(name), .fps = fps}};
}

impl::Pose& addFrame(Footage& footage) {
  return footage.motion.frames.emplace_back(footage.model->skeleton.nodes.size());
}

impl::Style styleOf(const ConvertOptions& options) {
  return applied({}, impl::parseStyle(options.effort, options.shape, {}));
}

bool changesMotion(const ConvertOptions& options) {
  return options.character || options.mirror || styleOf(options) != impl::Style{};
}

void requireWholeLock(const impl::Lock& lock, const impl::Plan& plan) {
  for (const auto& entry : lock.gestures) {
    const bool asked = std::ranges::any_of(
        plan.outcomes, [&](const auto& outcome) { return outcome.second.id == entry.first; });
    if (!asked) failLock(lock, entry.first, {}, "the scripts do not ask for it");
  }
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
  const auto& fitted = impl::Access::repertoire(repertoire);
  impl::Performer performer(fitted, impl::Access::settings(options.character.settings),
                            {options.character.onWarning, options.character.onLog});
  std::vector<TimedScript> inOrder = scripts;
  for (const TimedScript& timed : scripts) {
    if (!std::isfinite(timed.time) || timed.time < 0)
      throw Error("the time of a script must be a number of seconds from 0");
    checkedFrameCount(timed.time, options.fps, fitted->avatar().model.skeleton);
  }
  std::ranges::stable_sort(inOrder, {}, &TimedScript::time);
  // A block never changes the past, so all can be planned before any frame is posed.
  for (const TimedScript& timed : inOrder) performer.perform(impl::Access::block(timed.script), timed.time);

  const std::string file = inOrder.empty() ? "" : impl::Access::block(inOrder.front().script).file;
  Footage footage =
      footageOn({fitted, &fitted->avatar()}, impl::toUtf8(impl::toPath(file).stem()), options.fps);
  footage.plan = performer.plan();
  if (const auto& lock = impl::Access::settings(options.character.settings).lock)
    requireWholeLock(*lock, footage.plan);
  constexpr double kShortest = 1;
  const std::size_t frames =
      checkedFrameCount(std::max(footage.plan.duration, kShortest), options.fps, footage.model->skeleton);

  for (std::size_t frame = 0; frame < frames; ++frame) {
    performer.nodesAt(footage.motion.timeOf(frame), addFrame(footage));
  }
  footage.plan.duration = std::max(footage.plan.duration, footage.motion.duration());
  return Animation(std::make_shared<const Footage>(std::move(footage)));
}

Animation Animation::convert(const std::filesystem::path& motion, const ConvertOptions& options) {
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
  return Animation(std::make_shared<const Footage>(std::move(footage)));
}

void Animation::checkFormat(const std::filesystem::path& file) { impl::checkOutputFormat(file); }

void Animation::save(const std::filesystem::path& file, const SaveOptions& options) const {
  impl::writeFile(file, encodeFootage(*footage_, file, options.animationOnly));
}

std::string Animation::plan() const { return impl::planJson(footage_->plan); }

void Animation::savePlan(const std::filesystem::path& file) const { impl::writeFile(file, plan()); }

}  // namespace gestura
