#include "gesture/plan/linker.hpp"

#include <fmt/core.h>

#include "gesture/asset/keypoint.hpp"
#include "gesture/plan/detour.hpp"

namespace gestura::impl::inline gesture {
namespace {

constexpr Seconds kSearchStep = 1.0 / 60;
constexpr Seconds kLongestHold = 0.9;   ///< Unless a script asks for more, the hand then sinks.
constexpr Seconds kShortestRest = 0.2;  ///< For less, people do not let the hand come all the way down.
constexpr std::array kShares{0.22, 0.33, 0.5, 0.67, 0.78};  ///< Of a move, where it is checked for clearance.

Seconds strokeEntry(const Playback& playback) {
  return std::max(playback.sync()[kStrokeStart], playback.warp().preparation().end);
}

/// Squeezed too much, a clip's own preparation jerks where a plain move would not.
bool isHurried(const Playback& playback) {
  const SyncTimes& own = playback.gesture().sync;
  return playback.timing().shortfall > 0 ||
         playback.warp().preparation().length() < 0.85 * own[kReady] / playback.styled().tempo;
}

TravelEnd endAt(const Moving<ArmPose>& arm) {
  return {.own = Counted(arm), .distance = glm::length(arm.pose.wrist)};
}

}  // namespace

Departure departureFrom(const Playback& playback, Side side, bool early) {
  const Seconds time = early ? playback.earliestLeave() : playback.sync()[kStrokeEnd];
  return {time, playback.outline(side, time), playback.sync()[kEnd], &playback};
}

Linker::Linker(const Physique& physique, const BaseMotion& base, const PlanSettings& settings, Side side)
    : physique_(physique),
      base_(base),
      settings_(settings),
      side_(side),
      limits_(settings, physique.size()),
      shoulder_(shoulderInChest(physique.body, side, Vec3(0))) {}

Moving<ArmOutline> Linker::outline(const Moving<ArmPose>& arm) const {
  return movingAt(
      [&](Seconds time) {
        return outlineOf(physique_.body, side_,
                         weightedSum(Term{1.0F, arm.pose}, Term{static_cast<float>(time), arm.velocity}));
      },
      0);
}

Departure Linker::restingDeparture(Seconds time) const {
  return {time, {outlineOf(physique_.body, side_, base_.armAt(side_, time))}, time};
}

Travel<ArmOutline> Linker::sketch(const Departure& from, const Playback& next, Seconds arrive) const {
  Travel<ArmOutline> travel{{from.time, from.time, arrive}, from.outline, next.outline(side_, arrive)};
  travel.detour.wrist = arcBetween(travel.from.pose.wrist - shoulder_, travel.to.pose.wrist - shoulder_);
  return travel;
}

Seconds Linker::shortestByHead(const Travel<ArmOutline>& travel) const {
  const Volume::End head = sectionAt(physique_.volumes[kHeadVolume], 0.5F);
  const Vec3 centre = physique_.body.joint[kHead] - physique_.body.joint[kUpperChest] + head.centre;
  const float reach = 1.35F * std::max(head.radii.x, head.radii.z) + 0.8F * physique_.body.handLength(side_);
  const Vec3 from = travel.from.pose.wrist;
  const Vec3 to = travel.to.pose.wrist;
  const bool leaves = glm::distance(from, centre) < reach;
  const bool reaches = glm::distance(to, centre) < reach;
  if (glm::distance(from, to) < 0.03F * physique_.size()) return 0;
  return leaves && reaches ? 0.6 : leaves || reaches ? 0.4 : 0;
}

bool Linker::isPossible(const Travel<ArmOutline>& travel) const {
  return travel.arrive - travel.leave >= shortestByHead(travel) && exertionOf(travel).within(limits_);
}

std::optional<Seconds> Linker::earliestArrival(const Departure& from, const Playback& next,
                                               bool allowLate) const {
  const auto reaches = [&](Seconds arrive) {
    const Seconds duration = arrive - from.time;
    if (duration < SpeedLimits::kShortestMove) return false;
    if (glm::distance(from.outline.pose.wrist, next.wrist(side_, arrive)) > limits_.meanSpeed * duration)
      return false;
    return isPossible(sketch(from, next, arrive));
  };
  const Seconds ready = next.warp().preparation().end;
  const bool waitsAtReady = next.timing().fixed[kReady] || next.warp().holds()[0].length() > 0;
  if (waitsAtReady && reaches(ready)) return ready;
  const Seconds entry = strokeEntry(next);
  if (reaches(entry)) return entry;
  if (!allowLate) return std::nullopt;
  const Seconds stroke = next.sync()[kStroke];
  const Seconds first = std::max(entry, from.time);
  for (auto step = static_cast<int>((stroke - first) / kSearchStep); step >= 0 && stroke > first; --step) {
    if (reaches(stroke - step * kSearchStep)) return stroke - step * kSearchStep;
  }
  return std::nullopt;
}

std::optional<Route> Linker::route(const Departure& from, const Playback& next) const {
  const Seconds start = next.sync()[kStart];
  const bool atRest = from.restsAt <= from.time;
  const bool late = settings_.enableTransitionToStroke;
  if (from.restsAt > start && !atRest) {
    const std::optional<Seconds> arrive = earliestArrival(from, next, late);
    return arrive ? std::optional(Route{Route::Kind::Direct, *arrive}) : std::nullopt;
  }

  const bool pinned =
      next.timing().fixed[kStart] || (from.after != nullptr && from.after->timing().fixed[kEnd]);
  if (!atRest && !pinned && start - from.restsAt < kShortestRest) {
    if (const auto arrive = earliestArrival(from, next, false)) return Route{Route::Kind::Direct, *arrive};
  }
  const bool inTime = start >= from.restsAt;
  if (isHurried(next) || !inTime) {
    const Departure resting = restingDeparture(std::max(start, from.restsAt));
    if (const auto arrive =
            earliestArrival(resting, next, late && !(inTime && next.timing().fixed[kStart]))) {
      return Route{Route::Kind::HurryFromRest, *arrive};
    }
  }
  return inTime ? std::optional(Route{Route::Kind::OwnPreparation, start}) : std::nullopt;
}

std::string Linker::obstacle(const Departure& from, const Playback& next) const {
  const Seconds arrive = settings_.enableTransitionToStroke ? next.sync()[kStroke] : strokeEntry(next);
  const Travel<ArmOutline> travel = sketch(from, next, arrive);
  const Exertion needed = exertionOf(travel);
  const std::string_view arm = side_ == kLeft ? "left" : "right";
  if (needed.duration < 0.005) {  // It would read as no time at all.
    return fmt::format("the {} arm is busy until {:.2f} s and is needed at {:.2f} s", arm, from.time, arrive);
  }
  const std::string move = fmt::format("the {} wrist would have {:.2f} s to travel {:.2f} m", arm,
                                       needed.duration, needed.distance);
  const double speed = needed.distance / needed.duration;
  if (speed > limits_.meanSpeed)
    return fmt::format("{}: {:.2f} m/s against a limit of {:.2f}", move, speed, limits_.meanSpeed);
  if (needed.duration < SpeedLimits::kShortestMove)
    return fmt::format("{}, and no move takes under {} s", move, SpeedLimits::kShortestMove);
  if (const Seconds shortest = shortestByHead(travel); needed.duration < shortest)
    return fmt::format("{}, and that close to the head a move takes {} s", move, shortest);
  if (needed.peakSpeed > limits_.peakSpeed) {
    return fmt::format("{}: a peak of {:.2f} m/s against a limit of {:.2f}", move, needed.peakSpeed,
                       limits_.peakSpeed);
  }
  if (needed.peakAcceleration > limits_.peakAcceleration) {
    return fmt::format("{}: {:.0f} m/s² against a limit of {:.0f}", move, needed.peakAcceleration,
                       limits_.peakAcceleration);
  }
  return fmt::format("{} and turn {:.0f} degrees, which takes {:.2f} s", move, needed.turn / kDegree,
                     limits_.shortestTurn(needed.turn));
}

Seconds Linker::preferredLeave(const Departure& from, const Playback& next,
                               const Travel<ArmOutline>& travel) const {
  if (from.after == nullptr) return from.time;
  const Playback& held = *from.after;
  if (held.timing().fixed[kRelax]) return held.sync()[kRelax];
  if (next.timing().fixed[kStart]) return next.sync()[kStart];
  const bool hasSunk = held.gesture().raisedShare < 1 && from.time >= held.sync()[kStrokeEnd];
  if (hasSunk) return from.time;
  if (!settings_.matchingSpeed) return held.sync()[kRelax];

  // Both hands of a two-handed pair leave together, at the pace of the one with farther to go.
  float distance = glm::distance(travel.from.pose.wrist, travel.to.pose.wrist);
  const Side other = opposite(side_);
  if (held.moves()[other] && next.moves()[other]) {
    distance =
        std::max(distance, glm::distance(held.wrist(other, from.time), next.wrist(other, travel.arrive)));
  }
  const auto& phases = next.gesture().phases;
  const Seconds stroke = std::max(next.sync()[kStrokeEnd] - next.sync()[kStrokeStart], 0.05);
  const double speed = std::max((phases[kStrokeStart].path + phases[kStroke].path) / stroke, 0.05);
  constexpr Seconds kBriskest = 0.35;  // Even a short way takes this long, for the hand to turn and reshape.
  constexpr Seconds kSlowest = 1.0;
  const Seconds leave = travel.arrive - std::clamp(distance / speed, kBriskest, kSlowest);
  return held.warp().holds()[1].length() > 0 ? std::max(leave, held.sync()[kRelax]) : leave;
}

TravelEnd Linker::endOn(const Playback& playback, Seconds time, Seconds restTime, Vec3& wrist) const {
  const Warp& warp = playback.warp();
  const Track<ArmPose>& track = playback.gesture().arms[side_];
  const auto mixAt = [&](Seconds at) { return playback.mixAt(side_, warp.at(at)); };
  TravelEnd end{.moment = warp.at(time)};
  end.moment.time = std::max(end.moment.time, 0.0F);
  wrist = track.at(mixAt(time)).wrist;
  if (playback.isNearRest(time) ||
      std::ranges::any_of(warp.holds(), [&](Interval hold) { return hold.contains(time); })) {
    const ArmPose rest = base_.armAt(side_, restTime);
    const auto added = [&](Seconds at) {
      return weightedSum(Term{1.0F, playback.plainArm(side_, at, mixAt(at), &rest)},
                         Term{-1.0F, track.at(mixAt(at))});
    };
    end.own = Counted(movingAt(added, time));
    wrist += end.own->pose.wrist;
  }
  end.distance = glm::length(wrist);
  return end;
}

Segment Linker::shape(const Departure& from, const CuePtr& held, const Moving<ArmPose>* leaving,
                      const CuePtr& next, Route route) const {
  const Playback& playback = next->playback;
  Segment segment{route.arrive, playback.sync()[kEnd], route.arrive, next, route.arrive};
  if (route.kind == Route::Kind::OwnPreparation) return segment;

  const bool fromRest = route.kind == Route::Kind::HurryFromRest;
  const Departure departure =
      fromRest ? restingDeparture(std::max(playback.sync()[kStart], from.restsAt)) : from;
  Travel<ArmOutline> travel = sketch(departure, playback, route.arrive);
  const Vec3 arc = travel.detour.wrist;
  travel.leave = std::clamp(preferredLeave(departure, playback, travel), travel.begin, travel.arrive);
  const bool asked = departure.after != nullptr &&
                     (departure.after->warp().holds()[1].length() > 0 || playback.timing().fixed[kStart]);
  const bool tooLong = !asked && travel.leave - travel.begin > kLongestHold;
  if (tooLong) travel.leave = travel.begin + kLongestHold / 2;
  const bool sinks = !fromRest && (tooLong || travel.arrive - travel.leave > 1.2);

  segment.start = travel.begin;
  segment.leave = travel.leave;
  segment.kind = fromRest ? Segment::Kind::FromRest : sinks ? Segment::Kind::Sinking : Segment::Kind::Direct;
  Vec3 fromWrist(0);
  Vec3 toWrist(0);
  segment.to = endOn(playback, travel.arrive, travel.begin, toWrist);
  if (!fromRest) {
    segment.held = held;
    segment.from =
        leaving != nullptr ? endAt(*leaving) : endOn(held->playback, travel.begin, travel.begin, fromWrist);
    if (leaving != nullptr) fromWrist = leaving->pose.wrist;
  }
  const ArmPose rest = fromRest || sinks ? base_.armAt(side_, travel.begin) : ArmPose{};
  segment.length = glm::distance(fromRest ? rest.wrist : fromWrist, toWrist);
  // The segment's own weights take this much off both ends.
  const Vec3 middle = sinks ? (fromWrist + toWrist) * (Segment::kSinkDepth / 2) : Vec3(0);
  segment.detour = sinks ? arc + rest.wrist * Segment::kSinkDepth : arc;
  curveAroundBody(segment, rest);

  travel.detour.wrist = segment.detour - middle;
  fitWithinLimits(travel, arc);
  segment.leave = travel.leave;
  segment.detour = travel.detour.wrist + middle;
  return segment;
}

void Linker::curveAroundBody(Segment& segment, const ArmPose& rest) const {
  const bool isAlone = !segment.cue || !segment.cue->playback.moves()[opposite(side_)];
  const bool touchesRest = segment.kind == Segment::Kind::FromRest || segment.kind == Segment::Kind::ToRest;
  const ArmPose other = isAlone && touchesRest ? base_.armAt(opposite(side_), segment.leave) : ArmPose{};
  const Trunk trunk(physique_.body, base_.standingAt(segment.leave));
  const auto passingAt = [&](double share) {
    const Seconds time = std::lerp(segment.leave, segment.arrive, share);
    return Passing{segment.travelled(side_, time, &rest, nullptr, physique_.body.armLength(side_)),
                   segment.times().weightsAt(time).detour, trunk, isAlone && touchesRest ? &other : nullptr};
  };
  widenDetour(physique_, side_,
              touchesRest ? std::span<const double>(kShares) : std::span(kShares).subspan(1, 3),
              std::cref(passingAt), segment.detour);
}

void Linker::curveAroundBody(Playback& playback, Playback::Detours& detours) const {
  const FittedGesture& gesture = playback.gesture();
  for (const int end : {0, 1}) {
    const Interval phase = end == 0 ? playback.warp().preparation() : playback.warp().retraction();
    const Seconds atRest = end == 0 ? phase.start : phase.end;
    const std::vector<ArmPose>& own = gesture.arms[side_].frames;
    const HumanPose stance = base_.standingAt(atRest);
    const Bone thigh = onSide(side_, kLeftUpperLeg);
    const ArmPose rest = base_.armAt(side_, atRest);
    const float apart = glm::distance(rest.wrist, (end == 0 ? own.front() : own.back()).wrist) / gesture.size;
    Playback::Detour& detour = detours[side_][end];
    detour.straightness = std::max(rest.hosted, easeBetween(0.1, 0.18, apart));
    // A Shape that sinks and retreats draws the hand through the thigh.
    const BasisRow& shape = playback.styled().styling->planned.arms[side_].wrist;
    if (detour.straightness == 0 && shape[kShapeBases + 1] + shape[kShapeBases + 2] > -0.9F &&
        angleBetween(stance.rotation[thigh], gesture.stance.rotation[thigh]) < 20 * kDegree)
      continue;
    detour.shift = arcBetween(gesture.frameAt(side_, end == 0 ? kReady : kRelax).wrist, rest.wrist) *
                   detour.straightness;
    ArmPose other;
    Trunk trunk;
    const auto passingAt = [&](double share) {
      const Seconds time = std::lerp(phase.start, phase.end, share);
      const float near = playback.nearnessToRest(time);
      playback.setDetours(detours);
      const Side side = opposite(side_);
      other = playback.moves()[side] ? playback.arm(side, time, base_) : base_.armAt(side, time);
      TorsoOffset torso;
      playback.addTorso(time, base_.phrasing(), 1, torso);
      torso.hips = torso.turns[kHips] = Vec3(0);  // The legs make up for these.
      HumanPose bent = stance;
      addOffset(torso, 0, bent);
      trunk = {physique_.body, bent};
      return Passing{playback.arm(side_, time, base_), 4 * near * (1 - near), trunk, &other};
    };
    widenDetour(physique_, side_, kShares, std::cref(passingAt), detour.shift);
    playback.setDetours(detours);
  }
}

/// Gives up the hold, and then the detour, until the move is within the limits, as it is known to be with no
/// hold and along its `arc`.
void Linker::fitWithinLimits(Travel<ArmOutline>& travel, Vec3 arc) const {
  const auto fits = [&] { return isPossible(travel); };
  while (travel.leave > travel.begin && !fits()) {
    const Seconds step = std::max(2 * kSearchStep, 0.1 * (travel.arrive - travel.leave));
    travel.leave = std::max(travel.begin, travel.leave - step);
  }
  if (travel.leave > travel.begin) return;
  for (int halving = 0; halving < 3; ++halving) {
    if (fits()) return;
    travel.detour.wrist = (travel.detour.wrist + arc) / 2.0F;
  }
  travel.detour.wrist = arc;
}

Seconds Linker::timeToRest(const ArmOutline& from, Seconds time) const {
  const float distance = glm::distance(from.wrist, restingDeparture(time).outline.pose.wrist);
  return std::max(0.6, 2.2 * limits_.shortestMove(distance));
}

Segment Linker::returnToRest(const Moving<ArmPose>& leaving, Seconds time, Seconds arrive) const {
  const ArmPose rest = base_.armAt(side_, arrive);
  Segment segment{.start = time,
                  .end = arrive,
                  .arrive = arrive,
                  .leave = time,
                  .from = endAt(leaving),
                  .detour = arcBetween(leaving.pose.wrist, rest.wrist),
                  .length = glm::distance(leaving.pose.wrist, rest.wrist),
                  .kind = Segment::Kind::ToRest};
  curveAroundBody(segment, rest);
  return segment;
}

}  // namespace gestura::impl::inline gesture
