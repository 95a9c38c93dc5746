#include "capture/input/people.hpp"

#include <fmt/core.h>

#include <limits>
#include <set>

#include "body/model/motion_limits.hpp"
#include "capture/input/roster.hpp"
#include "core/diagnostics.hpp"

namespace gestura::impl::inline capture {
namespace {

constexpr std::size_t kFewestSightings = 5;  ///< Beside somebody else, fewer are a tracker's ghost.

/// In order of appearance.
std::vector<Person> followBodies(const Recording& recording, bool mirror, const WarningHandler& onWarning) {
  Roster roster(recording.device, mirror, std::numeric_limits<Seconds>::infinity());
  for (std::size_t i = 0; i < kMostPeople; ++i) roster.addSeat();
  std::vector<Person> people(kMostPeople);
  std::set<std::pair<int, std::uint64_t>> seatsAndIds;
  const std::vector<BodyFrame>& frames = recording.frames;
  bool overflows = false;
  for (auto first = frames.begin(); first != frames.end();) {
    const auto end =
        std::find_if(first, frames.end(), [&](const BodyFrame& frame) { return frame.time != first->time; });
    for (const Roster::Arrival& arrival : roster.admit({first, end})) {
      overflows = overflows || arrival.seat < 0;
      if (arrival.seat < 0 || !arrival.sighting) continue;
      Person& person = people[arrival.seat];
      if (seatsAndIds.emplace(arrival.seat, arrival.id).second) person.ids.push_back(arrival.id);
      person.sightings.emplace_back(*arrival.sighting).time -= frames.front().time;
    }
    first = end;
  }
  if (overflows)
    warn(onWarning, {recording.file},
         fmt::format("only the first {} people are solved; split it to get the others", kMostPeople));
  return people;
}

/// Whether `later` was seen wholly within an absence of `earlier`, who could have got there.
bool fillsAbsence(const Person& earlier, const Person& later) {
  const Sighting& first = later.sightings.front();
  const auto next = std::ranges::lower_bound(earlier.sightings, first.time, {}, &Sighting::time);
  if (next == earlier.sightings.begin()) return false;
  if (next != earlier.sightings.end() && next->time <= later.sightings.back().time) return false;
  const Sighting& last = *std::prev(next);
  return canWalk(glm::distance(last.centre(), first.centre()), first.time - last.time);
}

/// The roster judges a new id by its first frame, which is often the tracker's worst. All its frames may show
/// somebody who was there before. Leaves the later of the two without sightings.
void joinReturns(std::vector<Person>& people) {
  std::vector<BoneLengths> builds;
  builds.reserve(people.size());
  for (Person& later : people) {
    const BoneLengths& build = builds.emplace_back(BoneLengths::usualIn(later.sightings));
    for (std::size_t i = 0; i + 1 < builds.size() && !later.sightings.empty(); ++i) {
      Person& earlier = people[i];
      if (build.sizeDifference(builds[i]) > kSameSize || !fillsAbsence(earlier, later)) continue;
      earlier.sightings.insert(
          std::ranges::lower_bound(earlier.sightings, later.sightings.front().time, {}, &Sighting::time),
          later.sightings.begin(), later.sightings.end());
      const std::set<std::uint64_t> known(earlier.ids.begin(), earlier.ids.end());
      std::ranges::copy_if(later.ids, std::back_inserter(earlier.ids),
                           [&](std::uint64_t id) { return !known.contains(id); });
      later = {};
    }
  }
}

}  // namespace

std::vector<Person> findPeople(const Recording& recording, bool mirror, const WarningHandler& onWarning) {
  std::vector<Person> people = followBodies(recording, mirror, onWarning);
  for (Person& person : people) dropPhantoms(person.sightings);
  joinReturns(people);
  std::ranges::stable_sort(people, std::greater{},
                           [](const Person& person) { return person.sightings.size(); });
  const std::size_t fewest = std::clamp<std::size_t>(people.front().sightings.size(), 1, kFewestSightings);
  std::erase_if(people, [&](const Person& person) { return person.sightings.size() < fewest; });
  return people;
}

}  // namespace gestura::impl::inline capture
