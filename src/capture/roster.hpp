#pragma once

#include <span>

#include "capture/sighting.hpp"

namespace gestura::impl {

/// Follows people through one device's frames by their ids, places and builds, and gives each a seat.
class Roster {
 public:
  /// One of the bodies of a moment.
  struct Arrival {
    std::uint64_t id = 0;
    Vec3 centre{0};
    float build = 0;  ///< Arm and shoulders together, in metres. 0 if unknown.
    std::optional<Sighting> sighting;
    int seat = -1;          ///< -1 if all are taken.
    bool newcomer = false;  ///< The seat was empty, or somebody else's.
  };

  static constexpr std::size_t kMostAtOnce = 64;

  /// A seat goes to a newcomer once its owner has been away for `keptFor`.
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
    float build = 0;
  };

  void gather(std::span<const BodyFrame> moment);
  bool seatLikeliest(Seconds time);
  void sit(Arrival& arrival, Seat& seat, Seconds time);
  static std::optional<float> mismatch(const Arrival& arrival, const Seat& seat, Seconds time);

  SightingReader reader_;
  Seconds keptFor_;
  std::vector<Seat> seats_;
  std::vector<Arrival> arrivals_;
};

}  // namespace gestura::impl
