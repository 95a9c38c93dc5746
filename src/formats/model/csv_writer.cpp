#include <fmt/format.h>

#include "formats/model/decimal.hpp"
#include "formats/model/write_motion.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl::inline formats {

std::string csvText(const Skeleton& skeleton, const BakedMotion& motion, std::span<const int> joints) {
  std::vector<std::string> names;
  names.reserve(joints.size());
  for (const int joint : joints) names.push_back(csvCell(skeleton.label(joint)));
  std::string text = "time,joint,x,y,z\n";
  for (std::size_t frame = 0; frame < motion.frames.size(); ++frame) {
    const std::vector<Vec3> positions = worldPositions(skeleton, motion.frames[frame]);
    const std::string time = fmt::format("{:.6f},", motion.timeOf(frame));
    for (std::size_t i = 0; i < joints.size(); ++i) {
      text.append(time).append(names[i]);
      appendDecimals(text, ',', positions[joints[i]]);
      text += '\n';
    }
  }
  return text;
}

}  // namespace gestura::impl::inline formats
