#pragma once

#include "capture/input/sighting.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline capture {

/// One person in a recording, under however many ids.
struct Person {
  std::vector<std::uint64_t> ids;   ///< In order of appearance.
  std::vector<Sighting> sightings;  ///< Timed from the recording's first frame.
};

/// The most seen first, and no phantoms.
std::vector<Person> findPeople(const Recording& recording, bool mirror, const WarningHandler& onWarning);

}  // namespace gestura::impl::inline capture
