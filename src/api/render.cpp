#include "api/access.hpp"
#include "api/baking.hpp"
#include "api/character_state.hpp"
#include "formats/file.hpp"
#include "formats/reports.hpp"
#include "formats/script/feedback_xml.hpp"

namespace gestura {
namespace {

using impl::checkedFrameCount;
using impl::Footage;
using impl::footageOn;

void requireWholeLock(const impl::Lock& lock, const impl::Plan& plan) {
  for (const auto& entry : lock.gestures) {
    const bool asked = std::ranges::any_of(
        plan.outcomes, [&](const auto& outcome) { return outcome.second.id == entry.first; });
    if (!asked) failLock(lock, entry.first, {}, "the scripts do not ask for it");
  }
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

void bake(const impl::Performer& performer, const ProgressHandler& onProgress, Footage& footage) {
  constexpr double kShortest = 1;
  const std::size_t frames = checkedFrameCount(std::max(footage.plan.duration, kShortest), footage.motion.fps,
                                               footage.model->skeleton);
  footage.motion.frames.reserve(frames);
  footage.faces.resize(frames);
  for (std::size_t frame = 0; frame < frames; ++frame) {
    performer.nodesAt(footage.motion.timeOf(frame), addFrame(footage), &footage.faces[frame]);
    if (onProgress && frame % 256 == 0) onProgress(static_cast<double>(frame) / static_cast<double>(frames));
  }
  if (onProgress) onProgress(1);
  footage.plan.duration = std::max(footage.plan.duration, footage.motion.duration());
}

}  // namespace

Animation Animation::render(const Repertoire& repertoire, const std::vector<TimedScript>& scripts,
                            const RenderOptions& options) {
  const auto& fitted = impl::Access::repertoire(repertoire);
  const impl::CharacterSettings& settings = impl::Access::settings(options.character.settings);
  std::vector<impl::Feedback> feedback;
  impl::Listeners listeners = impl::listenersOf(options.character);
  listeners.feedback = [&feedback, own = listeners.feedback](const impl::Feedback& message) {
    feedback.push_back(message);
    if (own) own(message);
  };
  impl::Performer performer(fitted, settings, listeners);
  std::vector<TimedScript> inOrder = scripts;
  for (const TimedScript& timed : scripts) {
    if (!std::isfinite(timed.time) || timed.time < 0)
      throw Error("the time of a script must be a number of seconds from 0");
    checkedFrameCount(timed.time, options.fps, fitted->avatar().model.skeleton);
  }
  std::ranges::stable_sort(inOrder, {}, &TimedScript::time);
  // A block never changes the past, so all can be planned before any frame is posed.
  for (const TimedScript& timed : inOrder) performer.perform(impl::Access::block(timed.script), timed.time);
  performer.advance(impl::kNever);

  const std::string file = inOrder.empty() ? "" : impl::Access::block(inOrder.front().script).file;
  Footage footage =
      footageOn({fitted, &fitted->avatar()}, impl::toUtf8(impl::toPath(file).stem()), options.fps);
  footage.plan = performer.plan();
  if (settings.lock) requireWholeLock(*settings.lock, footage.plan);
  footage.plan.feedback = std::move(feedback);
  footage.mask = settings.mask;
  footage.soundtrack = soundtrackOf(footage.plan);
  bake(performer, options.onProgress, footage);
  return Animation(std::make_shared<const Footage>(std::move(footage)));
}

std::string Animation::plan() const { return impl::planJson(footage_->plan); }

void Animation::savePlan(const std::filesystem::path& file) const { impl::writeFile(file, plan()); }

std::string Animation::feedback() const {
  std::string lines;
  for (const impl::Feedback& message : footage_->plan.feedback) lines += impl::feedbackXml(message) + "\n";
  return lines;
}

void Animation::saveFeedback(const std::filesystem::path& file) const { impl::writeFile(file, feedback()); }

}  // namespace gestura
