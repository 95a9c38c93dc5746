#pragma once

#include <span>

#include "capture/input/phantoms.hpp"

namespace gestura::impl::inline capture {

/// The most that two measurements of one person differ in size.
inline constexpr float kSameSize = 0.1F;

inline bool canWalk(float metres, Seconds seconds) { return metres <= 0.5 + 1.5 * seconds; }

/// Follows people through one device's frames by their ids, places and builds, and gives each a seat.
class Roster {
 public:
  /// One of the bodies of a moment.
  struct Arrival {
    std::uint64_t id = 0;
    Vec3 centre{0};
    BoneLengths lengths;
    std::optional<Sighting> sighting;
    int seat = -1;          ///< -1 if all are taken.
    bool newcomer = false;  ///< The seat was empty, or somebody else's.
    bool real = false;      ///< As far as the frames until now show, the sighting is no phantom.
  };

  static constexpr std::size_t kMostAtOnce = 64;

  /// A seat goes to a newcomer once its owner has been away for `keptFor`, or proves a phantom. If that is
  /// infinite, it never does.
  Roster(const Device& device, bool mirror, Seconds keptFor);

  void addSeat() { seats_.emplace_back(); }

  /// The bodies that were seen together. The result lasts until the next call, and nothing is allocated.
  std::span<const Arrival> admit(std::span<const BodyFrame> moment);

 private:
  struct Seat {
    bool taken = false;
    bool present = false;  ///< In the moment being admitted.
    std::uint64_t id = 0;
    Seconds seen = 0;
    Vec3 centre{0};
    BoneLengths build;
    std::optional<Sighting> last;
    PhantomGuard guard;
  };

  void gather(std::span<const BodyFrame> moment);
  bool seatLikeliest(Seconds time);
  void sit(Arrival& arrival, Seat& seat, Seconds time);
  void dropDoubles();
  Seat* seatFor(const Arrival& newcomer, Seconds time);
  std::optional<float> mismatch(const Arrival& arrival, const Seat& seat, Seconds time) const;

  SightingReader reader_;
  bool hipCentred_;
  Seconds keptFor_;
  std::vector<Seat> seats_;
  std::vector<Arrival> arrivals_;
};

}  // namespace gestura::impl::inline capture
