#include "capture/input/roster.hpp"

namespace gestura::impl::inline capture {
namespace {

/// A frame that is odder than this does not show how large its person is.
constexpr float kMisshapen = 0.18F;

/// The mean metres between two bodies' joints, whichever side the tracker takes for the left.
float poseDistance(const Sighting& a, const Sighting& b) {
  std::array<float, 2> sums{};  // As they are, and with the sides of one swapped.
  float count = 0;
  for (const Point point : {kShoulderPoint, kElbowPoint, kWristPoint, kHipPoint, kKneePoint, kAnklePoint}) {
    if (!a.middle(point).seen() || !b.middle(point).seen()) continue;
    for (const Side side : kSides) {
      sums[0] += glm::distance(a.at(side, point).value, b.at(side, point).value);
      sums[1] += glm::distance(a.at(side, point).value, b.at(opposite(side), point).value);
      ++count;
    }
  }
  return std::ranges::min(sums) / std::max(count, 1.0F);
}

}  // namespace

Roster::Roster(const Device& device, bool mirror, Seconds keptFor)
    : reader_(device, mirror), hipCentred_(device.hipCentred), keptFor_(keptFor) {
  arrivals_.reserve(kMostAtOnce);
}

/// In metres, or nothing if it cannot be the same person.
std::optional<float> Roster::mismatch(const Arrival& arrival, const Seat& seat, Seconds time) const {
  constexpr float kWorthOfAnId = 0.4F;  // Trackers also swap the ids of people who are both in view.
  const float distance = glm::distance(arrival.centre, seat.centre);
  const auto away = static_cast<float>(std::abs(time - seat.seen));
  if (arrival.id != seat.id && !canWalk(distance, away)) return std::nullopt;
  const float unlike =
      arrival.lengths.oddness() < kMisshapen ? arrival.lengths.sizeDifference(seat.build) : 0;
  if (arrival.id != seat.id && unlike > (away < 1 ? 0.25F : kSameSize)) return std::nullopt;
  // Where everybody is at the origin, poses have to tell people apart.
  const float moved = hipCentred_ && arrival.sighting && seat.last
                          ? 4 * poseDistance(*arrival.sighting, *seat.last)
                          : distance;
  const float cost = moved / (1 + away) + 3 * unlike + 0.1F * std::min(away, 3.0F);
  return arrival.id == seat.id ? cost - kWorthOfAnId : cost;
}

void Roster::gather(std::span<const BodyFrame> moment) {
  arrivals_.clear();
  for (const BodyFrame& frame : moment) {
    if (arrivals_.size() == kMostAtOnce) break;
    Arrival arrival{.id = frame.id, .sighting = reader_.read(frame)};
    if (arrival.sighting) {
      arrival.centre = arrival.sighting->centre();
      arrival.lengths = BoneLengths(*arrival.sighting);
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
  if (arrival.newcomer) seat = {};
  seat.taken = seat.present = true;
  seat.id = arrival.id;
  seat.seen = time;
  seat.centre = arrival.centre;
  seat.last = arrival.sighting;
  arrival.real = arrival.sighting && seat.guard.admits(arrival.lengths, time);
  if (arrival.real) seat.build.moveTowards(arrival.lengths, 0.05F);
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

/// A tracker that gives somebody a new id may go on reporting the old one for a moment.
void Roster::dropDoubles() {
  const auto isDouble = [&](const Arrival& arrival) {
    return arrival.seat < 0 && arrival.sighting &&
           std::ranges::any_of(
               seats_,
               [&](const Seat& seat) {
                 return seat.present && seat.last && poseDistance(*arrival.sighting, *seat.last) < 0.1F;
               });
  };
  if (!hipCentred_) std::erase_if(arrivals_, isDouble);
}

/// An empty seat, else one whose owner has gone, else a phantom's. Null if there is none.
Roster::Seat* Roster::seatFor(const Arrival& newcomer, Seconds time) {
  auto seat = std::ranges::find(seats_, false, &Seat::taken);
  if (seat == seats_.end())
    seat = std::ranges::find_if(seats_, [&](const Seat& s) { return std::abs(time - s.seen) > keptFor_; });
  if (seat == seats_.end() && std::isfinite(keptFor_) && newcomer.lengths.oddness() < kMisshapen)
    seat = std::ranges::find_if(seats_, [](const Seat& s) { return s.guard.suspects(); });
  return seat == seats_.end() ? nullptr : &*seat;
}

std::span<const Roster::Arrival> Roster::admit(std::span<const BodyFrame> moment) {
  gather(moment);
  if (arrivals_.empty()) return {};
  const Seconds time = moment.front().time;
  for (Seat& seat : seats_) seat.present = false;
  while (seatLikeliest(time)) {
  }
  dropDoubles();
  for (Arrival& arrival : arrivals_) {
    Seat* seat = arrival.seat < 0 && arrival.sighting ? seatFor(arrival, time) : nullptr;
    if (seat == nullptr) continue;
    for (Arrival& other : arrivals_) {
      if (other.seat == seat - seats_.data()) other.seat = -1;
    }
    arrival.newcomer = true;
    sit(arrival, *seat, time);
  }
  return arrivals_;
}

}  // namespace gestura::impl::inline capture
