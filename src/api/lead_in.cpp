#include "api/lead_in.hpp"

#include <fmt/core.h>

#include "api/access.hpp"
#include "api/idle_ends.hpp"
#include "formats/clip/clip_extras.hpp"

namespace gestura::impl {
namespace {

constexpr Seconds kSameStart = 1e-4;

}  // namespace

void waitForLeadIn(std::vector<TimedScript>& scripts, const std::shared_ptr<const Repertoire>& repertoire,
                   const CharacterSettings& settings) {
  Performer trial(repertoire, settings);
  for (const TimedScript& timed : scripts) trial.perform(Access::sharedBlock(timed.script), timed.time);
  trial.advance(kNever);
  const Plan plan = trial.outline();
  const std::optional<SpokenSpan> spoken = spokenSpan(plan);
  if (!spoken || spoken->start > settings.clip.leadIn - kSameStart) return;
  // A posture that came later would be moved into, where now it is there from the first frame.
  const auto opensOnPosture = [&](const TimedScript& timed) {
    return timed.time == 0 && !openingPostures(Access::block(timed.script), plan).empty();
  };
  if (std::ranges::any_of(scripts, opensOnPosture)) return;
  for (TimedScript& timed : scripts) timed.time += settings.clip.leadIn - spoken->start;
}

void checkLeadIn(const Plan& plan, const ClipSettings& clip, const WarningHandler& onWarning) {
  const std::optional<SpokenSpan> spoken = spokenSpan(plan);
  if (!spoken || std::abs(spoken->start - clip.leadIn) < kSameStart) return;
  warn(
      onWarning, {},
      fmt::format("the lead-in is {:.3f} s, not {} s, since the script's own times are kept; give its speech "
                  "start=\"{}\"",
                  spoken->start, clip.leadIn, clip.leadIn));
}

}  // namespace gestura::impl
