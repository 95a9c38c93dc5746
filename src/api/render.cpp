#include "api/render.hpp"

#include <set>

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "api/idle_ends.hpp"
#include "api/lead_in.hpp"
#include "core/limits.hpp"
#include "formats/file.hpp"

namespace gestura {
namespace {

using impl::Footage;

std::size_t posedFrameCount(impl::Seconds duration, double fps, const impl::Skeleton& skeleton) {
  return impl::checkedFrameCount(duration, fps, skeleton, impl::kMostPosedJointFrames);
}

void requireWholeLock(const impl::Lock& lock, const impl::Plan& plan) {
  std::set<std::string> asked;
  for (const auto& [cue, outcome] : plan.outcomes) asked.insert(outcome.id);
  for (const auto& entry : lock.gestures) {
    if (!asked.contains(entry.first)) failLock(lock, entry.first, {}, "the scripts do not ask for it");
  }
}

void requireBakeable(const impl::Plan& plan, double fps, const impl::Skeleton& skeleton) {
  impl::kTimeLimit.check(plan.duration, {}, "the length of the performance");
  posedFrameCount(plan.duration, fps, skeleton);
  impl::Seconds activity = 0;
  const auto add = [&](const impl::Outcome& outcome) {
    if (outcome.wasSeen()) activity += outcome.sync[impl::kEnd] - outcome.sync[impl::kStart];
  };
  for (const auto& [cue, outcome] : plan.outcomes) add(outcome);
  for (const impl::Outcome& outcome : plan.others) add(outcome);
  impl::kActivityLimit.check(activity, {}, "the performance");
}

/// Live, its place may come later.
void checkAddressee(const impl::CharacterSettings& settings, const impl::Repertoire& repertoire,
                    const WarningHandler& onWarning) {
  if (settings.lookAt.empty()) return;
  impl::Targets targets(repertoire.avatar().rig.placement());
  for (const impl::TargetKey& key : settings.targets) targets.arriveAt(key.name, key.position, key.time);
  if (!targets.find(settings.lookAt))
    impl::warn(onWarning, {}, "lookAt: " + targets.explainMiss(settings.lookAt));
}

std::vector<impl::Sound> soundtrackOf(const impl::Plan& plan) {
  std::vector<impl::Sound> sounds;
  for (const impl::Outcome& outcome : plan.others) {
    if (!outcome.utterance || !outcome.utterance->audio || !outcome.wasSeen()) continue;
    const impl::Seconds start = outcome.sync[impl::kStart];
    sounds.push_back({outcome.utterance->audio, start, outcome.sync[impl::kEnd] - start});
  }
  return sounds;
}

/// Without its motion.
Footage plannedBy(const impl::Performer& performer) {
  Footage footage = footageOn(performer.repertoire().sharedAvatar());
  footage.plan = performer.plan();
  footage.mask = performer.settings().mask;
  footage.soundtrack = soundtrackOf(footage.plan);
  return footage;
}

/// `poser` points to a Performer or an IdleEnds.
void film(const auto& poser, impl::Seconds duration, double fps, std::string name, Footage& footage) {
  const impl::Skeleton& skeleton = footage.model->skeleton;
  footage.motion = {std::move(name),
                    fps,
                    posedFrameCount(duration, fps, skeleton),
                    skeleton.nodes.size(),
                    true,
                    [poser, fps](std::size_t frame, std::span<impl::Transform> nodes, impl::FacePose* face) {
                      poser->nodesAt(static_cast<double>(frame) / fps, nodes, face);
                    }};
  footage.plan.duration = std::max(duration, footage.motion.duration());
}

impl::Reel baseReelOf(const std::shared_ptr<const impl::IdleEnds>& ends, const impl::Reel& motion) {
  const auto pose = [ends, fps = motion.fps](std::size_t frame, std::span<impl::Transform> nodes,
                                             impl::FacePose*) {
    ends->baseAt(static_cast<double>(frame) / fps, nodes);
  };
  return {"", motion.fps, motion.size(), motion.nodeCount(), false, pose};
}

std::vector<impl::Behavior> openingOf(const std::vector<TimedScript>& scripts, const impl::Plan& plan) {
  std::vector<impl::Behavior> postures;
  for (const TimedScript& timed : scripts) {
    if (timed.time == 0)
      std::ranges::move(openingPostures(impl::Access::block(timed.script), plan),
                        std::back_inserter(postures));
  }
  return postures;
}

}  // namespace

Footage impl::footageOf(const std::shared_ptr<const Performer>& performer, Seconds duration, double fps,
                        std::string name) {
  Footage footage = plannedBy(*performer);
  film(performer, duration, fps, std::move(name), footage);
  return footage;
}

Footage impl::renderFootage(const gestura::Repertoire& repertoire, const std::vector<TimedScript>& scripts,
                            const RenderOptions& options) {
  const auto& fitted = Access::repertoire(repertoire);
  CharacterSettings settings = Access::settings(options.character.settings);
  const ClipSettings& clip = settings.clip;
  settings.mask.lowerBody |= clip.isUpperBody;
  std::vector<Feedback> feedback;
  bool scriptsAreOver = false;
  Listeners listeners = listenersOf(options.character);
  listeners.feedback = [&, own = listeners.feedback](const Feedback& message) {
    if (scriptsAreOver) return;
    feedback.push_back(message);
    if (own) own(message);
  };
  const auto shared = std::make_shared<Performer>(fitted, settings, listeners);
  Performer& performer = *shared;
  checkAddressee(settings, *fitted, options.character.onWarning);
  std::vector<TimedScript> inOrder = scripts;
  for (const TimedScript& timed : scripts) {
    if (!std::isfinite(timed.time) || timed.time < 0)
      throw Error("the time of a script must be a number of seconds from 0");
    kTimeLimit.check(timed.time, {Access::block(timed.script).file}, "the time at which it is sent");
    posedFrameCount(timed.time, options.fps, fitted->avatar().model.skeleton);
  }
  std::ranges::stable_sort(inOrder, {}, &TimedScript::time);
  if (clip.fitsAudio) waitForLeadIn(inOrder, fitted, settings);
  // A block never changes the past, so all can be planned before any frame is posed.
  for (const TimedScript& timed : inOrder) performer.perform(Access::sharedBlock(timed.script), timed.time);
  performer.advance(kNever);
  scriptsAreOver = true;
  requireBakeable(performer.outline(), options.fps, fitted->avatar().model.skeleton);

  const std::string file = inOrder.empty() ? "" : Access::block(inOrder.front().script).file;
  const std::string name = toUtf8(toPath(file).stem());
  Footage footage = plannedBy(performer);
  if (settings.lock) requireWholeLock(*settings.lock, footage.plan);
  footage.plan.feedback = std::move(feedback);
  constexpr Seconds kShortest = 1;
  footage.plan.duration = std::max(footage.plan.duration, kShortest);
  if (clip.fitsAudio) checkLeadIn(footage.plan, clip, options.character.onWarning);
  if (options.idleEnds || clip.fitsAudio || clip.isAdditive) {
    const auto ends = std::make_shared<const IdleEnds>(shared, fitted, footage.plan,
                                                       openingOf(inOrder, footage.plan), options.fps);
    for (const std::string& warning : ends->warningsOf(footage.plan))
      warn(options.character.onWarning, {}, warning);
    film(ends, ends->duration(), options.fps, name, footage);
    if (clip.isAdditive) footage.base = baseReelOf(ends, footage.motion);
  } else {
    film(shared, footage.plan.duration, options.fps, name, footage);
  }
  performer.retire();
  footage.motion = footage.motion.storedIfShort(options.onProgress);
  if (options.onProgress) options.onProgress(1);
  return footage;
}

}  // namespace gestura
