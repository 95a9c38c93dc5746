#include "capture/solve_recording.hpp"

#include <fmt/core.h>

#include "body/model/motion_limits.hpp"
#include "capture/calibrate/performer_body.hpp"
#include "capture/calibrate/t_stance.hpp"
#include "capture/filter/flips.hpp"
#include "capture/filter/smoothing.hpp"
#include "capture/input/people.hpp"
#include "capture/solve/blend_poses.hpp"
#include "capture/solve/carry.hpp"
#include "capture/solve/clear_arms.hpp"
#include "capture/solve/footprints.hpp"
#include "capture/solve/pose_solver.hpp"
#include "core/diagnostics.hpp"

namespace gestura::impl::inline capture {
namespace {

void checkFrames(const Recording& recording) {
  for (std::size_t i = 0; i < recording.frames.size(); ++i) {
    const BodyFrame& frame = recording.frames[i];
    if (!std::isfinite(frame.time) || (i > 0 && frame.time < recording.frames[i - 1].time))
      fail({recording.file}, fmt::format("frame {} is out of order in time", i + 1));
    if (frame.state == SkeletonTracking::Tracked && frame.joints.size() != recording.device.joints.size()) {
      fail({recording.file},
           fmt::format("frame {} has {} joints, and {} has {}; check the device", i + 1, frame.joints.size(),
                       recording.device.name, recording.device.joints.size()));
    }
  }
}

Setup calibrateWhole(std::span<const Sighting> sightings, const Device& device, const SolveOptions& options) {
  Evidence evidence{.sightings = sightings,
                    .floorOffset = device.hipCentred ? std::nullopt : options.floorOffset};
  TStanceWatcher watcher;
  for (std::size_t i = 0; i < sightings.size() && evidence.stance.empty(); ++i)
    evidence.stance = watcher.watch(sightings[i]);
  Survey survey;
  const Setup byPosture = calibrate({.sightings = sightings, .stance = evidence.stance}, survey);
  if (!device.hipCentred) evidence.up = upFromFootprints(sightings, byPosture);
  return calibrate(evidence, survey);
}

std::vector<HumanPose> solvePoses(std::span<const Sighting> sightings, Setup setup, const Device& device,
                                  std::size_t count) {
  PalmReader palms;
  for (const Sighting& sighting : sightings) palms.learn(sighting);
  PerCue<std::vector<CueSample>> samples;
  for (const Sighting& sighting : sightings) {
    const Cues cues = measureCues(sighting, setup, palms);
    for (std::size_t cue = 0; cue < kCueCount; ++cue)
      samples[cue].push_back({sighting.time, cues[cue].value, cues[cue].trust});
  }
  const float jitter =
      std::max(jitterOf(samples[onSide(kLeft, kAnkleCue)]), jitterOf(samples[onSide(kRight, kAnkleCue)]));
  if (!device.hipCentred) setup.footDoubt = footDoubt(sightings, jitter);
  std::vector<Cues> frames(count);
  for (std::size_t cue = 0; cue < kCueCount; ++cue) {
    const std::vector<Estimate> curve =
        smoothCue(traitsOf(cue), std::move(samples[cue]), count, device.noise);
    for (std::size_t i = 0; i < count; ++i) frames[i][cue] = curve[i];
  }

  FootingTracker tracker(device.hipCentred);
  std::vector<Footing> footings;
  footings.reserve(count);
  for (const Cues& cues : frames) footings.push_back(tracker.next(cues, setup.body, 1 / kSolveRate));
  pinFeet(setup.body, footLeeway(jitter), footings);

  PoseSolver solver;
  std::vector<HumanPose> poses;
  poses.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    poses.push_back(solver.solve(frames[i], footings[i], setup, 1 / kSolveRate));
  return poses;
}

HumanMotion resampled(std::span<const HumanPose> poses, const Body& body, Seconds duration, float fps) {
  HumanMotion motion{std::make_shared<const Physique>(performerPhysique(body)), fps};
  const std::size_t count = frameCount(duration, fps);
  motion.frames.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double position =
        std::min(static_cast<double>(i) * kSolveRate / fps, static_cast<double>(poses.size() - 1));
    const auto frame = static_cast<std::size_t>(position);
    const auto past = static_cast<float>(position - std::floor(position));
    motion.frames.push_back(
        boneFrames(body, past > 0 ? blendPoses(poses[frame], poses[frame + 1], past) : poses[frame]));
  }
  return motion;
}

}  // namespace

std::vector<SolvedBody> solveRecording(const Recording& recording, const SolveOptions& options) {
  checkFrames(recording);
  std::vector<Person> people = findPeople(recording, options.mirror, options.onWarning);
  if (people.empty()) {
    fail(
        {recording.file},
        fmt::format("no frame holds a tracked body of human size and shape; check that somebody was in view, "
                    "that the device is {}, and the unit",
                    recording.device.name));
  }
  const Seconds duration = recording.frames.back().time - recording.frames.front().time;
  const double rate = std::max(options.fps, kSolveRate);
  if (duration * rate > kMostSolvedFrames) {
    fail({recording.file},
         fmt::format("it lasts {:.0f} s, and the limit is {:.0f} s; check the unit of its times, or "
                     "split it",
                     duration, kMostSolvedFrames / rate));
  }
  if (const auto room = static_cast<std::size_t>(kMostSolvedFrames / std::max(1.0, duration * rate));
      people.size() > room) {
    warn(options.onWarning, {recording.file},
         fmt::format("only the {} people seen longest of {} are solved; split it to get the others", room,
                     people.size()));
    people.resize(room);
  }

  std::vector<SolvedBody> bodies;
  bodies.reserve(people.size());
  for (Person& person : people) {
    undoFlips(person.sightings);
    const Setup setup = calibrateWhole(person.sightings, recording.device, options);
    const std::vector<HumanPose> poses =
        solvePoses(person.sightings, setup, recording.device, frameCount(duration, kSolveRate));
    bodies.push_back({std::move(person.ids), person.sightings.size(), person.sightings.front().time,
                      person.sightings.back().time, setup.calibration,
                      resampled(poses, setup.body, duration, options.fps)});
    if (options.floorOffset) bodies.back().calibration.sensorHeight = *options.floorOffset;
  }
  return bodies;
}

std::vector<HumanPose> retargetCapture(const HumanMotion& motion, const Physique& target) {
  const Carrier carrier(motion.performer->body, target.body);
  std::vector<HumanPose> poses;
  poses.reserve(motion.frames.size());
  for (const BoneFrames& frames : motion.frames) poses.push_back(carrier.carry(poseOf(frames), frames));
  clearArms(motion, target, poses);
  return poses;
}

}  // namespace gestura::impl::inline capture
