#include "gesture/phases.hpp"

#include <fmt/core.h>

#include "core/linear.hpp"

namespace gestura::impl {
namespace {

/// How far one wrist is from where it began, and how fast it moves, frame by frame.
struct Excursion {
  std::vector<float> distance;
  std::vector<float> speed;
  float farthest = 0;

  Excursion(const HumanMotion& motion, Side side) {
    const std::vector<Vec3> path = smoothed(wristPath(motion, side), 0.03F * motion.fps);
    const std::size_t last = path.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
      distance.push_back(glm::distance(path[i], path[0]));
      speed.push_back(glm::distance(path[std::min(i + 1, last)], path[i > 0 ? i - 1 : 0]) * motion.fps / 2);
    }
    farthest = std::ranges::max(distance);
  }
};

/// The first index from `from` towards `to` that satisfies `test`, else `to`.
template <typename Test>
int firstFrom(int from, int to, Test test) {
  const int step = to >= from ? 1 : -1;
  while (from != to && !test(from)) from += step;
  return from;
}

}  // namespace

std::vector<Vec3> wristPath(const HumanMotion& motion, Side side) {
  std::vector<Vec3> path;
  path.reserve(motion.frames.size());
  for (const BoneFrames& frames : motion.frames) {
    path.push_back(frames[kUpperChest].toLocal(frames[onSide(side, kLeftHand)].position));
  }
  return path;
}

SyncTimes detectPhases(const HumanMotion& motion) {
  const Excursion left(motion, kLeft);
  const Excursion right(motion, kRight);
  const Excursion& wrist = left.farthest > right.farthest ? left : right;
  const Seconds duration = motion.duration();
  if (wrist.farthest < 0.02F * motion.performer->size()) {
    return {0, 0.2 * duration, 0.25 * duration, 0.4 * duration, 0.5 * duration, 0.65 * duration, duration};
  }
  const int last = static_cast<int>(wrist.distance.size()) - 1;
  const auto frames = [&](float seconds) { return static_cast<int>(std::round(seconds * motion.fps)); };
  const auto away = [&](float share) {
    return [&, share](int i) { return wrist.distance[i] >= share * wrist.farthest; };
  };

  // The retraction is the last fall from well out. The stroke is where the last fast move before it arrives.
  const int lastOut = firstFrom(last, 0, away(0.55F));
  const float quiet = 0.12F * std::ranges::max(wrist.speed);
  const int retraction = firstFrom(lastOut, 0, [&](int i) {
    return wrist.speed[i] < quiet || wrist.distance[i - 1] <= wrist.distance[i];
  });
  const int firstOut = std::min(firstFrom(0, last, away(0.6F)), retraction);
  const float fastest = *std::max_element(wrist.speed.begin(), wrist.speed.begin() + retraction + 1);
  const auto isPeak = [&](int i) {
    return i > 0 && i < last && wrist.speed[i] >= wrist.speed[i - 1] && wrist.speed[i] > wrist.speed[i + 1];
  };
  int peak = firstFrom(0, retraction, [&](int i) { return wrist.speed[i] >= fastest; });
  const int accent = firstFrom(std::max(firstOut, std::min(peak + 1, retraction)), retraction,
                               [&](int i) { return isPeak(i) && wrist.speed[i] > 0.45F * fastest; });
  if (accent < retraction && accent - peak < frames(0.8F)) peak = accent;

  const int stroke =
      firstFrom(peak, retraction, [&](int i) { return wrist.speed[i] < 0.25F * wrist.speed[peak]; });
  const int dip = firstFrom(peak, 0, [&](int i) { return i < peak && wrist.speed[i - 1] > wrist.speed[i]; });
  const int strokeStart = std::max({dip, stroke - frames(0.45F), stroke / 3});
  const int strokeEnd = std::max(stroke, firstFrom(retraction, stroke, [&](int i) {
                                   return i <= stroke + frames(0.1F) ||
                                          (i < retraction - frames(0.1F) && wrist.speed[i] > 0.3F * fastest);
                                 }));
  const int ready = std::max(strokeStart * 3 / 4, strokeStart - frames(0.1F));
  const auto time = [&](int frame) { return static_cast<Seconds>(frame) / motion.fps; };
  return {0, time(ready), time(strokeStart), time(stroke), time(strokeEnd), time(retraction), duration};
}

FixedTimes checkedMarks(const Clip& clip, const Location& where, const WarningHandler& warnings) {
  const auto& stored = clip.marks.sync;
  FixedTimes marks;
  if (std::ranges::none_of(stored, [](const auto& mark) { return mark.has_value(); })) return marks;
  if (std::ranges::all_of(stored, [](const auto& mark) { return mark.value_or(0) == 0; })) {
    warn(warnings, where, "its sync marks are all zero; using ones found from the motion");
    return marks;
  }

  std::string fault;
  for (int point = kReady; point <= kRelax; ++point) {
    const std::optional<float> mark = stored[point - kReady];
    if (!mark) continue;
    if (*mark < 0 || *mark > clip.duration + 1 / clip.frameRate) {
      fault =
          fmt::format("{} ({:g} s) is outside the clip ({:.3g} s)", kSyncNames[point], *mark, clip.duration);
    } else {
      marks[point] = std::min(*mark, clip.duration);
    }
  }
  // The stroke is the mark that animators place with most care, so the others give way outwards from it.
  for (const int step : {-1, 1}) {
    int inner = kStroke;
    for (int point = kStroke + step; point > kStart && point < kEnd; point += step) {
      if (!marks[point]) continue;
      if (marks[inner] && (*marks[point] - *marks[inner]) * step < 0) {
        fault = fmt::format("{} ({:.3g} s) is {} {} ({:.3g} s)", kSyncNames[point], *marks[point],
                            step > 0 ? "before" : "after", kSyncNames[inner], *marks[inner]);
        marks[point] = marks[inner];
      }
      inner = point;
    }
  }
  if (!fault.empty())
    warn(warnings, where, "its sync marks are out of order: " + fault + "; moved into order");
  return marks;
}

SyncTimes completeMarks(const FixedTimes& marks, const HumanMotion& motion) {
  SyncTimes sync = detectPhases(motion);
  const Seconds shift = marks[kStroke].value_or(sync[kStroke]) - sync[kStroke];
  for (int point = kReady; point <= kRelax; ++point) {
    Seconds latest = sync[kEnd];
    for (int later = kRelax; later > point; --later) latest = std::min(latest, marks[later].value_or(latest));
    const Seconds guess = std::min(sync[point] + (point == kRelax ? 0 : shift), latest);
    sync[point] = std::clamp(marks[point].value_or(guess), sync[point - 1], sync[kEnd]);
  }
  return sync;
}

}  // namespace gestura::impl
