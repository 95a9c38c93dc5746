#include "formats/device/read_device.hpp"
#include "fuzz/fuzz.hpp"

namespace gestura::fuzz {

void device(std::string_view bytes) {
  require(!impl::parseDevice(bytes, "device.json").joints.empty(), "a device has joints");
}

}  // namespace gestura::fuzz
