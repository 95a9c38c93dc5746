#include "api/access.hpp"
#include "api/baking.hpp"
#include "formats/file.hpp"
#include "formats/reports.hpp"
#include "stage/performer.hpp"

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

std::string Animation::plan() const { return impl::planJson(footage_->plan); }

void Animation::savePlan(const std::filesystem::path& file) const { impl::writeFile(file, plan()); }

}  // namespace gestura
