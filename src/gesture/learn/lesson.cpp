#include "gesture/learn/lesson.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "gesture/asset/trace.hpp"

namespace gestura::impl::inline gesture {
namespace {

constexpr std::size_t kMostGestures = 500;

int lastFrame(const HumanMotion& motion) { return static_cast<int>(motion.frames.size()) - 1; }

/// Some files hold a calibration pose for one frame, and then jump to the take.
int framesBeforeTake(const HumanMotion& motion) {
  constexpr int kLongestJump = 3;  // One frame of a source at 20 a second.
  if (lastFrame(motion) <= kLongestJump) return 0;
  const auto speedInto = [&](int frame) {
    float fastest = 0;
    for (const Side side : kSides) {
      fastest = std::max(fastest, glm::distance(handPoint(*motion.performer, motion.frames[frame - 1], side),
                                                handPoint(*motion.performer, motion.frames[frame], side)));
    }
    return fastest * motion.fps;
  };
  for (int frame = 1; frame <= kLongestJump && speedInto(1) > 0.5F; ++frame) {
    if (speedInto(frame + 1) < speedInto(1) / 3) return frame;
  }
  return 0;
}

/// Leaves the part that was asked for, and returns the time at which that starts.
Seconds crop(HumanMotion& motion, const Syllabus& syllabus, const Location& where) {
  const Seconds end = motion.duration();
  if (syllabus.from > end)
    fail(where, fmt::format("it lasts {:.2f} s, so nothing follows {:g} s", end, syllabus.from));
  const auto frameAt = [&](Seconds time) {
    return static_cast<int>(std::round(std::min(time, end) * motion.fps));
  };
  const int last = frameAt(syllabus.to.value_or(end));
  const int first = std::min(std::max(frameAt(syllabus.from), framesBeforeTake(motion)), last);
  motion.frames.resize(last + 1);
  motion.frames.erase(motion.frames.begin(), motion.frames.begin() + first);
  return first / Seconds(motion.fps);
}

bool movesHead(const HumanMotion& motion) {
  return !takesSteps(motion, 0, lastFrame(motion)) && traceHead(motion).farthest() >= 1.5F * kLeastTravel;
}

/// The passage nearest to the marks, widened to hold them.
Passage markedPassage(const HumanMotion& motion, const std::vector<Passage>& passages,
                      const FixedTimes& marks) {
  std::vector<int> frames;
  for (const std::optional<Seconds>& mark : marks) {
    if (mark) frames.push_back(static_cast<int>(*mark * motion.fps));
  }
  const int centre = marks[kStroke] ? static_cast<int>(*marks[kStroke] * motion.fps) : frames.front();
  const Passage nearest = std::ranges::min(passages, {}, [&](const Passage& passage) {
    return std::max(passage.first - centre, centre - passage.last);
  });
  const auto margin = static_cast<int>(0.2F * motion.fps);
  const int first = std::clamp(frames.front() - margin, 0, nearest.first);
  const int last = std::clamp(frames.back() + margin, nearest.last, lastFrame(motion));
  return first == nearest.first && last == nearest.last ? nearest : passageBetween(motion, first, last);
}

std::vector<Passage> choosePassages(const HumanMotion& motion, const Syllabus& syllabus,
                                    const Location& where) {
  const FixedTimes& marks = syllabus.guidance.marks;
  const bool marked = marks != FixedTimes{};
  std::vector<Passage> passages = syllabus.whole ? std::vector<Passage>() : findPassages(motion);
  if (passages.empty()) {
    if (!syllabus.whole && !marked && !movesHead(motion))
      fail(where,
           "no gesture was found, for the hands never leave their rest; take it with --whole or --posture");
    passages = {passageBetween(motion, 0, lastFrame(motion))};
  }
  if (static_cast<std::size_t>(syllabus.pick) > passages.size()) {
    fail(where, fmt::format("there is no gesture {} to pick; it holds {}", syllabus.pick, passages.size()));
  }
  if (syllabus.pick > 0) passages = {passages[syllabus.pick - 1]};
  if (marked) return {markedPassage(motion, passages, marks)};
  if (passages.size() > kMostGestures) {
    fail(where, fmt::format("it holds {} gestures, and the limit is {}; choose a part with --from and --to",
                            passages.size(), kMostGestures));
  }
  return passages;
}

/// A tracker that loses a hand makes it leap.
void warnOfLeaps(const LearnedMotion& learned, const Location& where, const WarningHandler& warnings) {
  constexpr float kFasterThanGestures = 6;
  const HumanMotion& motion = learned.motion;
  const float longest = kFasterThanGestures * motion.performer->size() / motion.fps;
  for (const Side side : kSides) {
    const std::vector<Vec3> path = wristPath(motion, side);
    const auto leap =
        std::ranges::adjacent_find(path, [&](Vec3 a, Vec3 b) { return glm::distance(a, b) > longest; });
    if (leap == path.end()) continue;
    warn(warnings, where,
         fmt::format(
             "a wrist exceeds {} m/s at {:.2f} s; if that is a fault, leave it out with --from or --to",
             kFasterThanGestures, learned.origin + static_cast<Seconds>(leap - path.begin()) / motion.fps));
    return;
  }
}

}  // namespace

std::vector<LearnedMotion> learnFrom(HumanMotion motion, Syllabus syllabus, const Location& where,
                                     const WarningHandler& warnings) {
  const Seconds start = crop(motion, syllabus, where);
  const auto checkLength = [&](const HumanMotion& learned) {
    if (!kPackClipLimit.allows(learned.duration())) kPackClipLimit.refuse(where, "what would be learned");
  };
  if (syllabus.posture) {
    checkLength(motion);
    if (takesSteps(motion, 0, lastFrame(motion)))
      warn(warnings, where,
           "the feet move, and will slide as the posture loops; choose a part with --from and --to");
    LearnedMotion posture = learnPosture(motion, syllabus.guidance);
    posture.origin = start;
    return {posture};
  }

  constexpr float kShortestMotion = 0.1F;
  constexpr float kPoseHeld = 0.6F;
  if (motion.duration() < kShortestMotion) {
    motion.frames.assign(frameCount(kPoseHeld, motion.fps), BoneFrames(motion.frames.front()));
    syllabus.whole = true;
  }
  for (const SyncPoint point : kSyncPoints) {
    std::optional<Seconds>& mark = syllabus.guidance.marks[point];
    if (!mark) continue;
    const Seconds within = std::clamp<Seconds>(*mark - start, 0, motion.duration());
    if (std::abs(*mark - start - within) > 1 / motion.fps) {
      fail(where, fmt::format("{} ({:g} s) is outside the motion, which runs from {:.2f} to {:.2f} s",
                              kSyncNames[point], *mark, start, start + motion.duration()));
    }
    mark = within;
  }

  std::vector<LearnedMotion> learned;
  for (const Passage& passage : choosePassages(motion, syllabus, where)) {
    learned.push_back(learnGesture(motion, passage, syllabus.guidance));
    learned.back().origin += start;
    checkLength(learned.back().motion);
    warnOfLeaps(learned.back(), where, warnings);
  }
  return learned;
}

}  // namespace gestura::impl::inline gesture
