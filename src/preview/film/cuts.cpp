#include "preview/film/cuts.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr Seconds kOpening = 2;          ///< Of the wide shot.
constexpr Seconds kAhead = 0.15;         ///< A cut comes just before its line.
constexpr Seconds kSlightOverlap = 0.2;  ///< Is taken as a change of turn.
constexpr Seconds kLongSilence = 3;
constexpr Seconds kLinger = 1;  ///< On the last speaker, before such a silence.

/// From its start on, the camera should be on the speaker of `line`; or wide, without one.
struct Wish {
  Seconds start;
  const ActorLine* line = nullptr;

  bool isLike(const Wish& other) const {
    if (line == nullptr || other.line == nullptr) return line == other.line;
    return line->speaker == other.line->speaker && line->addressed == other.line->addressed;
  }
};

std::vector<Wish> wishesOf(std::span<const ActorLine> lines, Seconds duration) {
  std::vector<Wish> wishes{{0}};
  const auto add = [&](Seconds start, const ActorLine* line) {
    start = std::max(start, 0.0);
    if (start >= duration) return;
    while (wishes.size() > 1 && wishes.back().start >= start) wishes.pop_back();
    if (const Wish wish{start, line}; !wish.isLike(wishes.back())) wishes.push_back(wish);
  };
  const ActorLine* last = nullptr;  // Of those so far, to end.
  Seconds overlapEnd = 0;
  for (const ActorLine& line : lines) {
    if (last != nullptr && line.start - last->end > kLongSilence) add(last->end + kLinger, nullptr);
    if (last != nullptr && last->speaker != line.speaker && last->end - line.start > kSlightOverlap) {
      overlapEnd = std::max(overlapEnd, std::min(last->end, line.end));
      add(line.start - kAhead, nullptr);
    }
    if (last == nullptr || line.end >= last->end) last = &line;
    add(std::max(line.start - kAhead, overlapEnd), last);
  }
  if (last != nullptr && duration - last->end > kLongSilence) add(last->end + kLinger, nullptr);
  return wishes;
}

/// What is too short for a cut goes wide, and a wide shot takes the time that it lacks from its neighbour.
std::vector<Wish> withoutShortCuts(std::span<const Wish> wishes, Seconds duration) {
  std::vector<Wish> kept{{0}};
  for (std::size_t i = 1; i < wishes.size(); ++i) {
    const Seconds least = kept.size() == 1 ? kOpening : kShortestCut;
    Wish wish{std::max(wishes[i].start, kept.back().start + least), wishes[i].line};
    if ((i + 1 < wishes.size() ? wishes[i + 1].start : duration) - wish.start < kShortestCut)
      wish.line = nullptr;
    if (!wish.isLike(kept.back())) kept.push_back(wish);
  }
  if (kept.size() == 1 || duration - kept.back().start >= kShortestCut) return kept;
  kept.pop_back();
  Seconds start = duration - kShortestCut;
  if (start - kept.back().start < kShortestCut) {
    start = kept.back().start;
    kept.pop_back();
  }
  if (kept.back().line != nullptr) kept.push_back({start});
  return kept;
}

/// A cut between two such would look like a jump.
bool looksAlike(const CameraCut& a, const CameraCut& b) {
  return a.speaker == b.speaker &&
         angleBetween(a.angle.eye - a.angle.target, b.angle.eye - b.angle.target) < 30 * kDegree;
}

}  // namespace

std::vector<CameraCut> planCuts(const Blocking& blocking, std::span<const ActorLine> lines) {
  const Seconds duration = blocking.duration();
  const CameraAngle wide = wideAngle(blocking.during(0, duration));
  const std::vector<Wish> wishes = withoutShortCuts(wishesOf(lines, duration), duration);
  std::vector<CameraCut> cuts;
  const ActorLine* shown = nullptr;  // By the last of them.
  for (std::size_t i = 0; i < wishes.size(); ++i) {
    const Seconds end = i + 1 < wishes.size() ? wishes[i + 1].start : duration;
    const auto cutTo = [&](const ActorLine* line, Seconds start) {
      const auto angle =
          line == nullptr ? std::nullopt
                          : speakerAngle(blocking.during(start, end), line->speaker, line->addressed, wide);
      return angle ? CameraCut{start, line->speaker, *angle} : CameraCut{start, std::nullopt, wide};
    };
    const CameraCut cut = cutTo(wishes[i].line, wishes[i].start);
    if (cuts.empty() || !looksAlike(cut, cuts.back())) {
      cuts.push_back(cut);
      shown = wishes[i].line;
    } else if (const CameraCut longer = cutTo(shown, cuts.back().start); cut.speaker && longer.speaker) {
      cuts.back() = longer;
    }
  }
  return cuts;
}

}  // namespace gestura::impl::inline preview
