#include "gesture/learn/passages.hpp"

#include "core/linear.hpp"
#include "gesture/asset/keypoint_motion.hpp"
#include "gesture/asset/trace.hpp"

namespace gestura::impl::inline gesture {
namespace {

// Lengths are metres for the standard adult.
constexpr float kSamePlace = 0.12F;
constexpr float kHighestRest = 0.55F;  ///< Above a hanging hand. Crossed arms are lower, and the chin higher.
constexpr Seconds kShortestRest = 0.4;  ///< A hand that is home for less is repeating its stroke.
constexpr Seconds kShortestPause = 0.3;
constexpr Seconds kShortestGesture = 0.15;
constexpr Seconds kLongPassage = 6;  ///< Beyond this, it may be several gestures with no rest between.

/// Frames, both ends included.
struct Run {
  int first;
  int last;
};

/// The stretches of `range` that satisfy `test`, joined across gaps of less than `gap` frames.
template <typename Test>
std::vector<Run> runsOf(Run range, int gap, int shortest, Test test) {
  std::vector<Run> runs;
  for (int i = range.first; i <= range.last; ++i) {
    if (!test(i)) continue;
    if (runs.empty() || i - runs.back().last > gap) runs.push_back({i, i});
    runs.back().last = i;
  }
  std::erase_if(runs, [&](Run run) { return run.last - run.first < shortest; });
  return runs;
}

/// From 0 to 1, by frame.
std::vector<float> walkingIn(const HumanMotion& motion) {
  std::vector<Vec3> hips;
  hips.reserve(motion.frames.size());
  for (const BoneFrames& frames : motion.frames) hips.push_back(across(frames[kHips].position, kY));
  hips = smoothed(hips, 0.3F * motion.fps);
  std::vector<float> walking(hips.size());
  for (std::size_t i = 1; i < hips.size(); ++i)
    walking[i] = glm::distance(hips[i], hips[i - 1]) * motion.fps / motion.performer->size();
  walking = smoothed(walking, 0.5F * motion.fps);
  for (float& speed : walking) speed = easeBetween(0.12, 0.3, speed);
  return walking;
}

class Splitter {
 public:
  explicit Splitter(const HumanMotion& motion)
      : trace_(traceHands(motion)),
        hanging_(hangingHands(*motion.performer)),
        walking_(walkingIn(motion)),
        rest_(restIn(all())) {}

  std::vector<Passage> split() const {
    std::vector<Passage> passages;
    const float largest = farthest(all(), rest_);
    for (const Passage& outing : outings(all(), rest_)) {
      if (isSettlingIn(outing, largest)) continue;
      for (const Passage& part : splitAtSecondRest(outing)) splitAtPauses(part, passages);
    }
    for (Passage& passage : passages) shortenLastHold(passage);
    return passages;
  }

  Passage whole(Run range) const {
    // With no movement to tell rest from gesture, a pose is whatever does not hang.
    const bool still = std::max(spread(kLeft, all()), spread(kRight, all())) < kLeastTravel;
    return passageOf(range, still ? hanging_ : rest_);
  }

 private:
  using Rest = PerSide<Vec3>;

  Run all() const { return {0, trace_.last()}; }
  bool isLong(const Passage& passage) const {
    return passage.last - passage.first > trace_.frames(kLongPassage);
  }
  float quiet() const { return 0.07F + trace_.jitter; }

  float meanSpeed(Run range) const {
    return trace_.length({range.first, range.first, range.last}) * trace_.fps /
           static_cast<float>(std::max(1, range.last - range.first));
  }

  float spread(Side side, Run range) const {
    const std::vector<Vec3>& path = trace_.paths[side];
    float most = 0;
    for (int i = range.first; i <= range.last; ++i)
      most = std::max(most, glm::distance(path[i], path[range.first]));
    return most;
  }

  /// A rest is low, lasts long, and is where the motion starts or ends.
  Vec3 likeliestRest(Side side, Run range) const {
    constexpr int kMostSamples = 400;
    const std::vector<Vec3>& path = trace_.paths[side];
    const int step = 1 + (range.last - range.first) / kMostSamples;
    std::vector<Vec3> samples;
    for (int i = range.first; i <= range.last; i += step) samples.push_back(path[i]);
    const auto score = [&](Vec3 place) {
      const auto near = [&](Vec3 other) {
        return easeBetween(1.5F * kSamePlace, 0, glm::distance(place, other));
      };
      float dwell = 0;
      for (const Vec3 other : samples) dwell += near(other) / static_cast<float>(samples.size());
      return dwell + 0.4F * (near(path[range.first]) + near(path[range.last])) - 1.5F * place.y;
    };
    return std::ranges::max(samples, {}, score);
  }

  Rest restIn(Run range) const {
    Rest rest;
    for (const Side side : kSides) {
      rest[side] = likeliestRest(side, range);
      // A hand that stays put while the other gestures is at rest however high it is, as on a microphone.
      const bool parked = spread(side, range) < kSamePlace && spread(opposite(side), range) > 2 * kSamePlace;
      if (rest[side].y - hanging_[side].y > kHighestRest && !parked) rest[side] = hanging_[side];
    }
    return rest;
  }

  /// Arms swing in a walk, so there only height counts.
  float away(Side side, int frame, const Rest& rest) const {
    const Vec3 offset = trace_.paths[side][frame] - rest[side];
    return std::lerp(glm::length(offset), std::max(0.0F, offset.y - kSamePlace), walking_[frame]);
  }
  float away(int frame, const Rest& rest) const {
    return std::max(away(kLeft, frame, rest), away(kRight, frame, rest));
  }

  float farthest(Run range, const Rest& rest) const {
    float most = 0;
    for (int i = range.first; i <= range.last; ++i) most = std::max(most, away(i, rest));
    return most;
  }

  Passage passageOf(Run range, const Rest& rest) const {
    const float raised = std::max(kSamePlace, 0.4F * farthest(range, rest));
    Passage passage{range.first, range.last};
    for (const Side side : kSides) {
      passage.beginsRaised[side] = away(side, range.first, rest) > raised;
      passage.endsRaised[side] = away(side, range.last, rest) > raised;
    }
    return passage;
  }

  /// The first quiet frame from `from` towards `limit`, or else the slowest within a second.
  int settled(int from, int limit) const {
    limit = std::clamp(limit, from - trace_.frames(1), from + trace_.frames(1));
    const auto speeds = trace_.speed.begin();
    const float slowest =
        *std::min_element(speeds + std::min(from, limit), speeds + std::max(from, limit) + 1);
    return firstFrom(from, limit, [&](int i) { return speeds[i] <= std::max(slowest, quiet()); });
  }

  std::vector<Passage> outings(Run range, const Rest& rest) const {
    const float out = std::max(std::min(0.35F * farthest(range, rest), 1.2F * kSamePlace),
                               kLeastTravel + 0.3F * trace_.jitter);
    const std::vector<Run> runs = runsOf(range, trace_.frames(kShortestRest), trace_.frames(kShortestGesture),
                                         [&](int i) { return away(i, rest) > out; });
    const int margin = trace_.frames(0.1);
    std::vector<Passage> passages;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const int earliest = i > 0 ? (runs[i - 1].last + runs[i].first) / 2 : range.first;
      const int latest = i + 1 < runs.size() ? (runs[i].last + runs[i + 1].first) / 2 : range.last;
      passages.push_back(passageOf({std::max(earliest, settled(runs[i].first, earliest) - margin),
                                    std::min(latest, settled(runs[i].last, latest) + margin)},
                                   rest));
    }
    return passages;
  }

  /// A take begins and ends with its performer getting into place, or reaching for the keyboard.
  bool isSettlingIn(const Passage& passage, float largest) const {
    if (passage.first > 0 && passage.last < trace_.last()) return false;
    for (int i = passage.first; i <= passage.last; ++i) {
      const auto isLifted = [&](Side side) {
        return trace_.paths[side][i].y > rest_[side].y + 1.5F * kSamePlace;
      };
      if (std::ranges::any_of(kSides, isLifted) || away(i, rest_) > largest / 2) return false;
    }
    return true;
  }

  /// Where the hand never comes down, nothing says that its hold was meant to be long.
  void shortenLastHold(Passage& passage) const {
    const int arrives = firstFrom(passage.last, passage.first,
                                  [&](int i) { return trace_.distance(i, passage.last) > kSamePlace; });
    const Run surplus{arrives + trace_.frames(1), passage.last};
    const bool raised = passage.endsRaised[kLeft] || passage.endsRaised[kRight];
    if (raised && surplus.first < surplus.last && meanSpeed(surplus) < 1.5F * quiet())
      passage.last = surplus.first;
  }

  /// People also rest with their hands clasped or half raised.
  std::vector<Passage> splitAtSecondRest(const Passage& passage) const {
    if (!isLong(passage)) return {passage};
    const Run inner{passage.first + trace_.frames(1), passage.last - trace_.frames(1)};
    std::vector<Passage> parts = outings(inner, restIn(inner));
    if (parts.size() < 2) return {passage};
    if (parts.front().first == inner.first) {
      parts.front().first = passage.first;
      parts.front().beginsRaised = passage.beginsRaised;
    }
    if (parts.back().last == inner.last) {
      parts.back().last = passage.last;
      parts.back().endsRaised = passage.endsRaised;
    }
    return parts;
  }

  std::vector<Run> pausesIn(const Passage& passage) const {
    const float usual = meanSpeed({passage.first, passage.last});
    return runsOf({passage.first, passage.last}, trace_.frames(0.1), trace_.frames(kShortestPause),
                  [&](int i) { return trace_.speed[i] < std::max(1.5F * quiet(), 0.4F * usual); });
  }

  /// A gesture ends with its hold. The way from there to the next one is only preparation, and is left out.
  void splitAtPauses(Passage passage, std::vector<Passage>& passages) const {
    const auto raisedAt = [&](int frame) { return passageOf({frame, frame}, rest_).beginsRaised; };
    const int shortest = trace_.frames(1);
    const std::vector<Run> pauses = isLong(passage) ? pausesIn(passage) : std::vector<Run>();
    for (std::size_t i = 0; i < pauses.size(); ++i) {
      const Run pause = pauses[i];
      const int moved = firstFrom(pause.last, passage.last, [&](int frame) {
        return trace_.distance(pause.last, frame) > 1.5F * kSamePlace;
      });
      const bool driftsOn = i + 1 < pauses.size() && pauses[i + 1].first < moved;
      const int next = firstFrom(moved, passage.last, [&](int frame) {
        return trace_.speed[frame] < trace_.speed[frame - 1] &&
               trace_.speed[frame] <= trace_.speed[frame + 1];
      });
      if (driftsOn || pause.last - passage.first < shortest || passage.last - next < shortest) continue;
      passages.push_back({passage.first, pause.last, passage.beginsRaised, raisedAt(pause.last)});
      passage.first = next;
      passage.beginsRaised = raisedAt(next);
    }
    passages.push_back(passage);
  }

  Trace trace_;
  Rest hanging_;
  std::vector<float> walking_;
  Rest rest_;
};

}  // namespace

PerSide<Vec3> hangingHands(const Physique& performer) {
  const BoneFrames frames = boneFrames(performer.body, neutralStance(performer.body));
  return {handPoint(performer, frames, kLeft), handPoint(performer, frames, kRight)};
}

std::vector<Passage> findPassages(const HumanMotion& motion) { return Splitter(motion).split(); }

Passage passageBetween(const HumanMotion& motion, int first, int last) {
  return Splitter(motion).whole({first, last});
}

}  // namespace gestura::impl::inline gesture
