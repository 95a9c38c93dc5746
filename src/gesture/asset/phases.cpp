#include "gesture/asset/phases.hpp"

#include <fmt/core.h>

#include "gesture/asset/trace.hpp"

namespace gestura::impl::inline gesture {
namespace {

/// Reads one gesture as a rise, any number of accents, and a retraction. Everything is in frames.
class PhaseReader {
 public:
  explicit PhaseReader(const Trace& trace) : trace_(trace), speed_(trace.speed), farthest_(trace.farthest()) {
    const std::vector<Move> moves = trace.moves();
    const int firstOut = firstFrom(0, trace.last(), [&](int i) { return isOut(i, 0.6F); });
    const auto rise = std::ranges::lower_bound(moves, firstOut, {}, &Move::end);
    const auto retraction = findRetraction(moves, rise);
    if (retraction == rise) {
      splitUnbroken(*rise);
      return;
    }
    retraction_ = retraction == moves.end() ? Move{trace.last(), trace.last(), trace.last()} : *retraction;
    moves_.push_back(*rise);
    for (const Move& move : std::span(rise + 1, retraction)) {
      if (isAccent(move)) moves_.push_back(move);
    }
  }

  SyncTimes read(std::optional<Seconds> marked) const {
    const std::size_t main = marked ? moveBefore(trace_.frames(*marked)) : mainMove();
    const int stroke = marked ? std::min(trace_.frames(*marked), trace_.last()) : strokeOf(main);
    int strokeStart = std::min(departure(moves_[main], main > 0 ? arrival(main - 1) : 0), stroke);
    int ready = main > 0 ? std::min(arrival(main - 1), strokeStart) : strokeStart;
    if (main == 0) {
      // With no accent, the later part of the rise is the stroke.
      const int leaves = strokeStart;
      strokeStart = std::max(stroke - trace_.frames(0.4), leaves + (stroke - leaves) * 2 / 5);
      ready = std::max(strokeStart - trace_.frames(0.1), leaves + (strokeStart - leaves) * 3 / 4);
    }
    const int settled = std::max(stroke, arrival(moves_.size() - 1));
    const int relax = std::max(settled, departure(retraction_, settled));
    const int strokeEnd = std::clamp(stroke + trace_.frames(0.1), settled, relax);
    const std::array frames{0, ready, strokeStart, stroke, strokeEnd, relax, trace_.last()};
    SyncTimes sync;
    std::ranges::transform(frames, sync.begin(), [&](int frame) { return trace_.time(frame); });
    return sync;
  }

 private:
  using Place = std::vector<Move>::const_iterator;

  bool isOut(int frame, float share) const { return trace_.distance(0, frame) >= share * farthest_; }

  /// The last fall from well out; none if the clip ends there.
  Place findRetraction(const std::vector<Move>& moves, Place rise) const {
    const int lastOut = firstFrom(trace_.last(), 0, [&](int i) { return isOut(i, 0.55F); });
    auto fall = std::ranges::upper_bound(moves, lastOut, {}, &Move::end);
    if (fall == moves.end()) return fall;
    // A fall that stops dead well short of home is a downward stroke, and the retraction comes later.
    const auto fromHome = [&](int frame) { return trace_.distance(frame, trace_.last()); };
    const auto stops = [&](const Move& move) {
      return speed_[move.end] < 0.1F * speed_[move.peak] + trace_.jitter;
    };
    if (const float left = fromHome(fall->end);
        stops(*fall) && left > 0.3F * farthest_ && isOut(fall->end, 0.3F))
      return std::find_if(fall, moves.end(), [&](const Move& move) { return fromHome(move.end) < left / 2; });
    // One that only falters on its way home is part of the retraction.
    while (fall - rise > 1) {
      const Move& before = *(fall - 1);
      const bool homewards = fromHome(before.begin) - fromHome(before.end) > 0.8F * trace_.length(before);
      if (!homewards || speed_[before.end] < 0.4F * speed_[before.peak]) break;
      --fall;
    }
    return fall;
  }

  /// Out and back with no dip in speed, as in a circle: the farthest points stand in for the dips.
  void splitUnbroken(const Move& move) {
    const auto apex = [&](int from, int to) {
      const int step = to > from ? 1 : -1;
      return firstFrom(from, to, [&](int i) {
        return isOut(i, 0.85F) && trace_.distance(0, i + step) <= trace_.distance(0, i);
      });
    };
    const int top = apex(move.begin, move.end);
    const int leaves = std::max(top, apex(move.end, move.begin));
    moves_ = {{move.begin, top, top}};
    if (leaves > top) moves_.push_back({top, top, leaves});
    retraction_ = {leaves, leaves, move.end};
    unbroken_ = true;
  }

  /// Drift in a hold is slow, and noise and rebounds are short.
  bool isAccent(const Move& move) const {
    constexpr float kPlainlyVisible = 0.08F;
    return trace_.extent(move) > std::min(0.15F * farthest_, kPlainlyVisible) + 0.05F * trace_.jitter &&
           speed_[move.peak] > 0.15F * speed_[moves_.front().peak];
  }

  /// The first of the strong accents. The rise itself if there is none, or if the hand comes home between.
  std::size_t mainMove() const {
    if (moves_.size() == 1 || unbroken_ || !isOut(moves_[1].end, 0.25F)) return 0;
    const auto vigour = [&](const Move& move) { return speed_[move.peak]; };
    const std::span accents = std::span(moves_).subspan(1);
    const float strongest = vigour(*std::ranges::max_element(accents, {}, vigour));
    const auto strong =
        std::ranges::find_if(accents, [&](const Move& move) { return vigour(move) >= 0.6F * strongest; });
    // After a pause only a brisk move is a stroke; a gentle one adjusts a pose that was already made.
    const bool adjusts = strong == accents.begin() && strongest < 0.35F * vigour(moves_.front()) &&
                         departure(*strong, arrival(0)) - arrival(0) > trace_.frames(0.3);
    return adjusts ? 0 : 1 + (strong - accents.begin());
  }

  std::size_t moveBefore(int frame) const {
    return std::max<std::ptrdiff_t>(std::ranges::upper_bound(moves_, frame, {}, &Move::peak) - moves_.begin(),
                                    1) -
           1;
  }

  /// The first frame from `peak` towards `limit` that has only `share` of the speed above the slowest left.
  int slowed(int peak, int limit, float share) const {
    const float slowest =
        *std::min_element(speed_.begin() + std::min(peak, limit), speed_.begin() + std::max(peak, limit) + 1);
    const float enough = std::max(std::lerp(slowest, speed_[peak], share), 1.5F * trace_.jitter);
    return firstFrom(peak, limit, [&](int i) { return speed_[i] <= enough; });
  }

  /// Where the hand settles. Animators mark this, rather than the peak of speed.
  int arrival(std::size_t index) const {
    const Move& move = moves_[index];
    if (unbroken_) return move.end;
    const int limit = index + 1 < moves_.size() ? moves_[index + 1].begin : retraction_.begin;
    return std::min(slowed(move.peak, limit, 0.05F), slowed(move.peak, limit, 0.25F) + trace_.frames(0.22));
  }

  /// A hand that goes round and round does not settle until it has finished, so it strikes at its first far
  /// side.
  int strokeOf(std::size_t index) const {
    const Move& move = moves_[index];
    const float extent = trace_.extent(move);
    if (index == 0 || trace_.length(move) < 2.5F * extent + trace_.jitter) return arrival(index);
    return firstFrom(move.begin, move.end,
                     [&](int i) { return trace_.distance(move.begin, i) > 0.9F * extent; });
  }

  int departure(const Move& move, int earliest) const {
    return unbroken_ ? move.begin : slowed(move.peak, std::min(earliest, move.peak), 0.1F);
  }

  const Trace& trace_;
  const std::vector<float>& speed_;
  float farthest_;
  std::vector<Move> moves_;  ///< The rise, then the accents.
  Move retraction_;
  bool unbroken_ = false;
};

}  // namespace

SyncTimes detectPhases(const HumanMotion& motion, std::optional<Seconds> stroke) {
  for (const auto traceOf : {traceHands, traceHead}) {
    const Trace trace = traceOf(motion);
    if (trace.farthest() >= kLeastTravel) return PhaseReader(trace).read(stroke);
  }
  const Seconds end = motion.duration();
  const Seconds peak = std::min(stroke.value_or(0.4 * end), end);
  return {0,  0.5 * peak, 0.625 * peak, peak, std::lerp(peak, end, 1 / 6.0), std::lerp(peak, end, 5 / 12.0),
          end};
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
  SyncTimes sync = detectPhases(motion, marks[kStroke]);
  for (int point = kReady; point <= kRelax; ++point) {
    Seconds latest = sync[kEnd];
    for (int later = kRelax; later > point; --later) latest = std::min(latest, marks[later].value_or(latest));
    const Seconds guess = std::min(sync[point], latest);
    sync[point] = std::clamp(marks[point].value_or(guess), sync[point - 1], sync[kEnd]);
  }
  return sync;
}

}  // namespace gestura::impl::inline gesture
