#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/model/smartbody/smartbody_channel.hpp"

namespace gestura::impl::inline formats {

/// What the reader of a .skm or BVH file finds in it that needs no skeleton. The views are of its bytes.
struct MotionOutline {
  std::string_view header;  ///< All that comes before the number of frames.
  std::vector<double> times;
  std::vector<std::string_view> rows;  ///< The numbers of each frame.

  // Only a .skm has these.
  std::vector<std::pair<std::string, SmartBodyChannel>> channels;  ///< Each with its joint.
  std::map<int, double> sync;                                      ///< By the index in ClipMarks::sync.
  std::vector<std::pair<std::string_view, std::string_view>> metadata;
};

/// Both check the whole file, and throw Error.
MotionOutline outlineSkm(std::string_view bytes, const std::string& file);
MotionOutline outlineBvh(std::string_view bytes, const std::string& file);

/// Reads the first words of a .skm. Empty if the motion has no name.
std::string_view readSkmName(Tokens& tokens);

}  // namespace gestura::impl::inline formats
