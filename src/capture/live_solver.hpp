#pragma once

#include "capture/calibrate/live_calibrator.hpp"
#include "capture/face/face_reader.hpp"
#include "capture/filter/channel_filter.hpp"
#include "capture/filter/flips.hpp"
#include "capture/filter/live_filter.hpp"
#include "capture/hand/hand_reader.hpp"
#include "capture/solve/clear_arms.hpp"
#include "capture/solve/pose_solver.hpp"
#include "capture/solve/seen.hpp"

namespace gestura::impl::inline capture {

/// A tracked pose on a character, in the form that gestures blend with.
struct LivePose {
  HumanPose trunk;
  PerSide<ArmPose> arms;
  FaceReading face;
  Seen shown;       ///< How much of each part replaces the character's own.
  float torso = 1;  ///< Likewise.
};

/// One person's frames, solved onto one character as they come. `device` and `target` outlive it.
class LiveSolver {
 public:
  LiveSolver(const Device& device, const Physique& target, Seconds patience);

  /// Allocates nothing.
  const LivePose& solve(Sighting sighting);

  /// The next frame is of somebody else.
  void changePerformer();

  LiveCalibrator& calibrator() { return calibrator_; }
  const LiveCalibrator& calibrator() const { return calibrator_; }

 private:
  /// All that carries over from one frame to the next, and is void after a gap.
  struct Flow {
    FootingTracker footing;
    LiveFilter filter;
    PerSide<std::array<LivePin, 2>> pins;
    PoseSolver solver;
    LiveArmClearer clearer;
  };

  LivePose followPerformer(const Sighting& sighting, float seconds);
  void followHandsAndFace(const Sighting& sighting, const PerSide<std::optional<FingerAngles>>& hands,
                          float seconds, LivePose& pose);
  void restart();

  const Device* device_;
  const Physique* target_;
  LiveCalibrator calibrator_;
  PalmReader palms_;
  FlipGuard flips_;
  HandReader hands_;
  FaceReader faces_;
  PerSide<LiveChannels<FingerAngles>> fingers_;
  LiveChannels<FaceReading> face_;
  float closeUp_ = 0;  ///< From 0 to 1: how far the last frames have been close-ups,
  float standIn_ = 0;  ///< and have had no body.
  Flow flow_;
  std::optional<Seconds> time_;
  std::optional<LivePose> pose_;
  std::optional<LivePose> left_;  ///< The pose before a restart, while the new flow fades in.
  float sinceRestart_ = 0;
};

}  // namespace gestura::impl::inline capture
