#include "capture/roster.hpp"

namespace gestura::impl {
namespace {

float buildOf(const Sighting& sighting) {
  float sum = glm::length(sighting.line(kShoulderPoint).value);
  for (const Side side : kSides) {
    for (const Estimate& bone :
         {sighting.bone(side, kShoulderPoint, kElbowPoint), sighting.bone(side, kElbowPoint, kWristPoint)}) {
      if (!bone.tracked()) return 0;
      sum += glm::length(bone.value);
    }
  }
  return sum;
}

}  // namespace

Roster::Roster(const Device& device, bool mirror, Seconds keptFor)
    : reader_(device, mirror), keptFor_(keptFor) {
  arrivals_.reserve(kMostAtOnce);
}

/// In metres, or nothing if it cannot be the same person.
std::optional<float> Roster::mismatch(const Arrival& arrival, const Seat& seat, Seconds time) {
  constexpr float kWalkingSpeed = 1.5F;
  constexpr float kWorthOfAnId = 0.4F;  // Trackers also swap the ids of people who are both in view.
  const float distance = glm::distance(arrival.centre, seat.centre);
  const float unlike = arrival.build > 0 && seat.build > 0 ? std::abs(arrival.build / seat.build - 1) : 0;
  const auto away = static_cast<float>(std::abs(time - seat.seen));
  const float cost = distance / (1 + away) + 3 * unlike + 0.1F * std::min(away, 3.0F);
  if (arrival.id == seat.id) return cost - kWorthOfAnId;
  if (distance > 0.5F + kWalkingSpeed * away || unlike > (away < 1 ? 0.25F : 0.1F)) return std::nullopt;
  return cost;
}

void Roster::gather(std::span<const BodyFrame> moment) {
  arrivals_.clear();
  for (const BodyFrame& frame : moment) {
    if (arrivals_.size() == kMostAtOnce) break;
    Arrival arrival{.id = frame.id, .sighting = reader_.read(frame)};
    if (arrival.sighting) {
      const Estimate pelvis = arrival.sighting->pelvis();
      arrival.centre = pelvis.seen() ? pelvis.value : arrival.sighting->middle(kShoulderPoint).value;
      arrival.build = buildOf(*arrival.sighting);
    } else if (frame.state == SkeletonTracking::PositionOnly && std::isfinite(glm::length(frame.position))) {
      arrival.centre = reader_.toSensor(frame.position);
    } else {
      continue;
    }
    const bool repeats = std::ranges::any_of(arrivals_, [&](const Arrival& other) {
      return other.id == arrival.id && glm::distance(other.centre, arrival.centre) < 0.3F;
    });
    if (!repeats) arrivals_.push_back(arrival);
  }
}

void Roster::sit(Arrival& arrival, Seat& seat, Seconds time) {
  const float known = arrival.newcomer ? 0 : seat.build;
  const float build = known > 0 && arrival.build > 0 ? std::lerp(known, arrival.build, 0.05F)
                                                     : std::max(known, arrival.build);
  seat = {true, true, arrival.id, time, arrival.centre, build};
  arrival.seat = static_cast<int>(&seat - seats_.data());
}

bool Roster::seatLikeliest(Seconds time) {
  Arrival* bestArrival = nullptr;
  Seat* bestSeat = nullptr;
  float least = 0;
  for (Arrival& arrival : arrivals_) {
    for (Seat& seat : seats_) {
      if (arrival.seat >= 0 || !seat.taken || seat.present) continue;
      const std::optional<float> cost = mismatch(arrival, seat, time);
      if (!cost || (bestSeat != nullptr && *cost >= least)) continue;
      bestArrival = &arrival;
      bestSeat = &seat;
      least = *cost;
    }
  }
  if (bestSeat != nullptr) sit(*bestArrival, *bestSeat, time);
  return bestSeat != nullptr;
}

std::span<const Roster::Arrival> Roster::admit(std::span<const BodyFrame> moment) {
  gather(moment);
  if (arrivals_.empty()) return {};
  const Seconds time = moment.front().time;
  for (Seat& seat : seats_) seat.present = false;
  while (seatLikeliest(time)) {
  }
  for (Arrival& arrival : arrivals_) {
    if (arrival.seat >= 0 || !arrival.sighting) continue;
    auto seat = std::ranges::find(seats_, false, &Seat::taken);
    if (seat == seats_.end()) {
      seat = std::ranges::find_if(seats_,
                                  [&](const Seat& other) { return std::abs(time - other.seen) > keptFor_; });
    }
    if (seat == seats_.end()) continue;
    arrival.newcomer = true;
    sit(arrival, *seat, time);
  }
  return arrivals_;
}

}  // namespace gestura::impl
