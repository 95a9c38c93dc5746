#include "capture/solve_recording.hpp"
#include "formats/device/read_device.hpp"
#include "formats/recording/capture_report.hpp"
#include "formats/recording/read_recording.hpp"
#include "formats/recording/take.hpp"
#include "fuzz/use_model.hpp"

namespace gestura::fuzz {

/// A recording. After a form feed may come a device's profile, and after another the layout of its columns.
void recording(std::string_view bytes) {
  const auto [text, rest] = splitAt(bytes, '\f');
  const auto [profile, columns] = splitAt(rest, '\f');
  impl::RecordingHints hints{.columns = std::string(columns)};
  if (!profile.empty()) hints.device = impl::parseDevice(profile, "device.json");
  const impl::Recording recorded = impl::parseRecording(text, "recording", hints);
  takeText(recorded);

  constexpr double kLongestSolved = 0.5;  // Seconds. More would only be slower.
  if (recorded.frames.back().time - recorded.frames.front().time > kLongestSolved) return;
  const std::vector<impl::SolvedBody> bodies = solveRecording(recorded);
  captureJson(recorded, bodies, bodies[0]);
  const impl::Physique& target = *impl::standardPhysique();
  for (const impl::HumanPose& pose : retargetCapture(bodies[0].motion, target)) {
    for (const impl::BoneFrame& bone : boneFrames(target.body, pose))
      require(std::isfinite(glm::length(bone.toWorld(impl::Vec3(1)))), "a solved pose is finite");
  }
}

}  // namespace gestura::fuzz
