#pragma once

#include "formats/recording/read_recording.hpp"

namespace gestura::impl::inline formats {

/// A recording as its file has it: in the file's units and order, with NaN for missing times and positions.
struct Draft {
  Recording recording;
  std::vector<int> lines;     ///< Of each frame.
  double metresPerUnit = 0;   ///< 0: judge by the size of the body.
  double secondsPerUnit = 0;  ///< 0: judge by the step from frame to frame.
  std::string clock;          ///< The name of the time's column or key, which may give its unit.
  bool countsFrames = false;  ///< The times are frame numbers.

  /// Throws Error past the limit on frames.
  BodyFrame& add(int line, double time);
};

/// Throws Error if nobody is in it, or its units are in doubt.
Recording finish(Draft draft, const RecordingHints& hints);

/// Digits are the number itself, and any other name is hashed.
std::uint64_t bodyId(std::string_view text);

/// Those joints of `device`, in that order, under the device's own name.
Device withJoints(const Device& device, std::vector<int> joints);

/// The least that can be solved.
bool hasArms(const Device& device);

/// Turns the numbers that a file gives for confidence into states, whatever their scale.
class StateScale {
 public:
  /// `highest` is the greatest in the file. If that is 0, the file has none.
  StateScale(const Device& device, double highest);

  JointTracking operator()(double confidence) const;

 private:
  bool unused_;
  double inferredFrom_;
  double trackedFrom_;
};

}  // namespace gestura::impl::inline formats
