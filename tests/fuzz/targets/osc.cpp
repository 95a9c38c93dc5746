#include "fuzz/performing.hpp"
#include "gestura/capture.hpp"
#include "live/osc/osceleton.hpp"
#include "live/osc/vmc_decoder.hpp"

namespace gestura::fuzz {
namespace {

template <typename Decoder>
void trackWith(const Device& device, std::string_view bytes) {
  Character character = mutePerformer();
  Capture capture(device, {.automaticAfter = 0});
  capture.attach(character);
  double last = -1;
  Decoder decoder([&](std::span<const JointsState> bodies) {
    require(!bodies.empty() && bodies.front().time > last, "a frame has a body and a later time");
    last = bodies.front().time;
    try {
      capture.pass(bodies);
    } catch (const Error&) {
      require(false, "capture takes whatever a decoder hands over");
    }
    requireFinitePose(character);
  });
  const auto byte = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(bytes[at]); };
  while (bytes.size() >= 3) {
    const std::string_view packet = bytes.substr(3, 256 * byte(1) + byte(2));
    character.advance(static_cast<double>(byte(0)) / 1000);
    decoder.receive(packet, character.time());
    bytes.remove_prefix(3 + packet.size());
  }
  decoder.passTime(character.time() + 1);
}

}  // namespace

/// Each packet follows a byte for the milliseconds since the last, and two for its size, the high one first.
void osc(std::string_view bytes) {
  static const Device kOpenNi = Device::load(live::osc::kOsceletonDevice);
  static const Device kVmc = Device::load(live::osc::kVmcDevice);
  trackWith<live::osc::OsceletonDecoder>(kOpenNi, bytes);
  trackWith<live::osc::VmcDecoder>(kVmc, bytes);
}

}  // namespace gestura::fuzz
