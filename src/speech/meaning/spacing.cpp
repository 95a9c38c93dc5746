#include "speech/meaning/spacing.hpp"

#include <ranges>
#include <set>

#include "gesture/asset/lookup.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr Seconds kDistinct = 0.3;  ///< Any closer, and two strokes read as one, even with a hand each.
constexpr Seconds kSearchStep = 0.02;
constexpr int kSearchSteps = 127;
constexpr Seconds kMostLate = 0.48;  ///< After a word's end: 0.5 s after the end of its window.

bool isOneHanded(const StrokeWindow& window) {
  return !window.gesture || window.gesture->moves[kLeft] != window.gesture->moves[kRight];
}

/// Whether a stroke can come at `soonest` or later. If that is only after its word, the window moves there.
bool admit(StrokeWindow& window, Seconds soonest) {
  if (soonest <= window.latest) return true;
  if (!window.limit || soonest > *window.limit) return false;
  window.earliest = window.best = window.latest = std::min(soonest + kSearchStep, *window.limit);
  return true;
}

}  // namespace

StrokeWindow windowOn(const Word& word, Seconds notBefore) {
  // Both ends keep a frame inside the window. A stroke looks right at the stressed vowel, or else at
  // about the first.
  constexpr Seconds kMostAhead = 0.18;
  constexpr Seconds kMargin = 0.02;
  constexpr Seconds kMostBehind = 0.45;
  const Seconds length = word.end - word.start;
  const Seconds earliest = std::max(word.start - kMostAhead, notBefore);
  const Seconds vowel = word.accent && word.accent->strength > 0 ? word.accent->time
                                                                 : word.start + std::min(0.25 * length, 0.1);
  const Seconds latest = std::min(word.end - kMargin, std::max({word.start + kMostBehind, vowel, earliest}));
  return {earliest, std::min(std::max(vowel, earliest), latest), latest};
}

Spacing::Spacing(const Repertoire& repertoire, const PlanSettings& settings, Onset onset, Seconds wait)
    : BaseMotion({}),
      repertoire_(repertoire),
      settings_(settings),
      onset_(onset),
      wait_(wait),
      posture_(repertoire.idle(*repertoire.firstPosture().loop, 0).loop) {}

Playback Spacing::playbackOf(const StrokeWindow& window) const {
  return {{window.gesture, plain_, 1, window.gesture->moves}, {window.gesture->sync}, {}, 0, 0};
}

Seconds Spacing::timeToStroke(const Moving<ArmOutline>& from, const Playback& next, Side side,
                              Join join) const {
  PlanSettings settings = settings_;
  if (join == Join::Whole) settings.enableTransitionToStroke = false;
  const Linker linker(repertoire_.physique(), *this, settings, side);
  const auto isTooSoon = [&](int steps) {
    return !linker.route({next.sync()[kStroke] - steps * kSearchStep, from, next.sync()[kEnd]}, next);
  };
  const auto all = std::views::iota(0, kSearchSteps);
  return kSearchStep * static_cast<double>(std::ranges::partition_point(all, isTooSoon) - all.begin());
}

Seconds Spacing::timeToReach(const StrokeWindow& window) const {
  const Playback next = playbackOf(window);
  Seconds reached = 0;
  for (const Side side : kSides) {
    if (!next.moves()[side]) continue;
    const ArmOutline from = onset_ == Onset::FromReady
                                ? next.outline(side, next.sync()[kReady]).pose
                                : outlineOf(repertoire_.physique().body, side, armAt(side, 0));
    reached = std::max(reached, timeToStroke({from}, next, side, Join::Partial));
  }
  return reached;
}

StrokeWindow Spacing::windowOf(const GestureBehavior& gesture, const Word& word) const {
  const std::vector<Match> matches =
      findGesture(repertoire_.packs(), {gesture.lexeme, gesture.type, gesture.hand}).matches;
  StrokeWindow window = windowOn(word, onset_ == Onset::Delayed ? -1 : -wait_);
  if (!matches.empty())
    window.gesture = repertoire_.gesture({matches.front().entry->asset.get(), matches.front().mirror()});
  if (window.gesture && onset_ != Onset::Delayed && window.earliest <= kSearchSteps * kSearchStep) {
    const StrokeWindow reached = windowOn(word, timeToReach(window) - wait_);
    window = {reached.earliest, reached.best, reached.latest, window.gesture};
  }
  window.priority = gesture.priority;
  if (!gesture.automatic) window.limit = word.end + kMostLate;
  admit(window, window.earliest);
  return window;
}

Seconds Spacing::onOneArm(const StrokeWindow& first, const StrokeWindow& second, Join join) const {
  if (!first.gesture || !second.gesture) return kDistinct;
  const auto [known, isNew] = gaps_.try_emplace({first.gesture.get(), second.gesture.get(), join}, kDistinct);
  if (!isNew) return known->second;
  const Playback last = playbackOf(first);
  const Playback next = playbackOf(second);
  for (const Side side : kSides) {
    // Outlines are all of a left arm, so one-handed gestures compare whichever hands they have.
    const Side former = !last.moves()[side] && isOneHanded(second) ? opposite(side) : side;
    if (!next.moves()[side] || !last.moves()[former]) continue;
    const Departure from = departureFrom(last, former, join == Join::Partial);
    known->second = std::max(known->second,
                             from.time - last.sync()[kStroke] + timeToStroke(from.outline, next, side, join));
  }
  return known->second;
}

Seconds Spacing::gapBetween(std::span<const StrokeWindow> windows, std::size_t from, std::size_t to,
                            Join join) const {
  if (to == from + 2 && (join == Join::Whole || !isOneHanded(windows[from + 1]))) return kDistinct;
  const bool handEach =
      join == Join::Partial && to == from + 1 && isOneHanded(windows[from]) && isOneHanded(windows[to]);
  return handEach ? kDistinct : onOneArm(windows[from], windows[to], join);
}

Seconds Spacing::soonest(std::span<const StrokeWindow> windows, std::span<const Seconds> times, std::size_t i,
                         Join join) const {
  Seconds time = windows[i].earliest;
  for (std::size_t before = i - std::min<std::size_t>(i, 2); before < i; ++before)
    time = std::max(time, times[before] + gapBetween(windows, before, i, join));
  return time;
}

bool Spacing::fit(std::span<const StrokeWindow> windows, Join join) const {
  std::vector<Seconds> times(windows.size());
  for (std::size_t i = 0; i < windows.size(); ++i) {
    times[i] = soonest(windows, times, i, join);
    if (times[i] > windows[i].latest) return false;
  }
  return true;
}

std::vector<StrokeWindow> Spacing::uncrowded(std::span<const StrokeWindow> onWords) const {
  std::vector<StrokeWindow> windows(onWords.begin(), onWords.end());
  std::set<int, std::greater<>> priorities;
  for (const StrokeWindow& window : windows) {
    if (window.limit) priorities.insert(window.priority);
  }
  for (const int priority : priorities) {
    std::vector<StrokeWindow> kept;
    std::vector<Seconds> times;
    for (StrokeWindow& window : windows) {
      if (!window.limit || window.priority < priority) continue;
      kept.push_back(window);
      const Seconds time = soonest(kept, times, times.size(), Join::Partial);
      if (window.priority > priority || admit(window, time)) {
        times.push_back(std::clamp(time, std::min(window.earliest, window.latest), window.latest));
      } else {
        kept.pop_back();
      }
    }
  }
  return windows;
}

std::vector<Seconds> Spacing::strokeTimes(std::span<const StrokeWindow> onWords) const {
  const std::vector<StrokeWindow> windows = uncrowded(onWords);
  const auto latestBefore = [&](std::span<const Seconds> later, std::size_t i, Join join, Seconds time) {
    for (std::size_t after = i + 1; after < std::min(i + 3, windows.size()); ++after)
      time = std::min(time, later[after] - gapBetween(windows, i, after, join));
    return std::max(time, windows[i].earliest);
  };
  // Backwards, strokes give way by coming early, which looks better than coming late. Forwards, they take
  // whatever room is still missing.
  std::vector<Seconds> latest(windows.size());
  std::vector<Seconds> times(windows.size());
  for (std::size_t i = windows.size(); i-- > 0;) {
    latest[i] = latestBefore(latest, i, Join::Partial, windows[i].latest);
    times[i] = latestBefore(times, i, Join::Whole, windows[i].best);
  }
  for (std::size_t i = 0; i < windows.size(); ++i) {
    const Seconds roomy = std::max(times[i], soonest(windows, times, i, Join::Whole));
    const Seconds needed = std::max(times[i], soonest(windows, times, i, Join::Partial));
    times[i] = std::min(
        {roomy <= latest[i] ? roomy : std::max(needed, windows[i].best), latest[i], windows[i].latest});
  }
  return times;
}

}  // namespace gestura::impl::inline speech
