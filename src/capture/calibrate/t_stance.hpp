#pragma once

#include <span>

#include "capture/input/sighting.hpp"

namespace gestura::impl::inline capture {

/// Whether the body is stretched from ankles to shoulders. Nothing if the legs are not tracked.
std::optional<bool> standsUpright(const Sighting& sighting);

/// Watches for a T-stance that is held still.
class TStanceWatcher {
 public:
  TStanceWatcher();

  /// The frames of the hold, once it has lasted; otherwise none. Allocates nothing.
  std::span<const Sighting> watch(const Sighting& sighting);

  void clear() { held_.clear(); }

 private:
  bool isStill() const;

  std::vector<Sighting> held_;
};

}  // namespace gestura::impl::inline capture
