#include <fmt/format.h>

#include "formats/model/decimal.hpp"
#include "formats/model/write_motion.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl::inline formats {

void writeCsv(const Sink& sink, const Skeleton& skeleton, const Reel& motion, std::span<const int> joints) {
  std::vector<std::string> names;
  names.reserve(joints.size());
  for (const int joint : joints) names.push_back(csvCell(skeleton.label(joint)));
  sink("time,joint,x,y,z\n");
  std::string text;
  for (std::size_t frame = 0; frame < motion.size(); ++frame) {
    text.clear();
    const std::vector<Vec3> positions = worldPositions(skeleton, motion[frame]);
    const std::string time = fmt::format("{:.6f},", motion.timeOf(frame));
    for (std::size_t i = 0; i < joints.size(); ++i) {
      text.append(time).append(names[i]);
      appendDecimals(text, ',', positions[joints[i]]);
      text += '\n';
    }
    sink(text);
  }
}

}  // namespace gestura::impl::inline formats
