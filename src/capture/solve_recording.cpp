#include "capture/solve_recording.hpp"

#include <fmt/core.h>

#include "body/model/motion_limits.hpp"
#include "capture/calibrate/performer_body.hpp"
#include "capture/calibrate/t_stance.hpp"
#include "capture/face/face_reader.hpp"
#include "capture/filter/channel_filter.hpp"
#include "capture/filter/flips.hpp"
#include "capture/filter/smoothing.hpp"
#include "capture/hand/hand_reader.hpp"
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

/// Frames at kSolveRate, or none of what was never seen.
struct HandsAndFace {
  PerSide<std::vector<Followed<FingerAngles>>> fingers;
  std::vector<Followed<FaceReading>> face;
};

/// Also settles the palms and the head of the sightings.
HandsAndFace readHandsAndFace(std::span<Sighting> sightings, const Device& device, std::size_t count) {
  const bool hasAny =
      std::ranges::any_of(sightings, [](const Sighting& s) { return s.source->hasHandsOrFace(); });
  HandReader hands(device);
  FaceReader faces(device);
  std::vector<Seconds> times;
  PerSide<std::vector<std::optional<FingerAngles>>> fingers;
  for (Sighting& sighting : sightings) {
    const PerSide<std::optional<FingerAngles>> angles = hands.read(sighting);
    if (!hasAny) continue;
    faces.learn(sighting);
    times.push_back(sighting.time);
    for (const Side side : kSides) fingers[side].push_back(angles[side]);
  }
  std::vector<std::optional<FaceReading>> readings(times.size());
  for (std::size_t i = 0; i < times.size(); ++i) readings[i] = faces.read(sightings[i]);
  HandsAndFace smooth{.face = smoothChannels<FaceReading>(kFaceTraits, times, readings, {}, count)};
  for (const Side side : kSides) {
    smooth.fingers[side] = smoothChannels<FingerAngles>(fingerTraits(device.noise), times, fingers[side],
                                                        relaxedAngles(), count);
  }
  return smooth;
}

void setFingers(Side side, const HandShape& shape, HumanPose& pose) {
  for (int i = 0; i < kFingerBoneCount; ++i)
    pose.rotation[fingerBone(side, 0, i)] = asSide(side, fromRotationVector(shape[i]));
}

HandShape fingersOf(Side side, const HumanPose& pose) {
  HandShape shape;
  for (int i = 0; i < kFingerBoneCount; ++i)
    shape[i] = toRotationVector(asSide(side, pose.rotation[fingerBone(side, 0, i)]));
  return shape;
}

/// `seen` has a place for each frame.
std::vector<HumanPose> solvePoses(std::span<const Sighting> sightings, const HandsAndFace& details,
                                  Setup setup, const Device& device, std::span<Seen> seen) {
  const std::size_t count = seen.size();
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
  for (std::size_t i = 0; i < count; ++i) {
    HumanPose& pose = poses.emplace_back(solver.solve(frames[i], footings[i], setup, 1 / kSolveRate));
    seen[i] = seenIn(frames[i]);
    if (!details.face.empty()) seen[i].face = details.face[i].trust;
    for (const Side side : kSides) {
      if (details.fingers[side].empty()) continue;
      seen[i].fingers[side] = details.fingers[side][i].trust;
      setFingers(side, shapeOf(details.fingers[side][i].value, setup.body, side), pose);
    }
  }
  return poses;
}

/// Fills in the frames of `solved`, at its motion's rate.
void resample(std::span<const HumanPose> poses, std::span<const Followed<FaceReading>> face,
              std::span<const Seen> seen, Seconds duration, SolvedBody& solved) {
  HumanMotion& motion = solved.motion;
  const std::size_t count = frameCount(duration, motion.fps);
  motion.frames.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double position =
        std::min(static_cast<double>(i) * kSolveRate / motion.fps, static_cast<double>(poses.size() - 1));
    const auto frame = static_cast<std::size_t>(position);
    const auto past = static_cast<float>(position - std::floor(position));
    const std::size_t next = past > 0 ? frame + 1 : frame;
    motion.frames.push_back(boneFrames(
        motion.performer->body, past > 0 ? blendPoses(poses[frame], poses[next], past) : poses[frame]));
    solved.seen.push_back(blend(seen[frame], seen[next], past));
    if (!face.empty())
      solved.face.push_back(withinRange(blend(face[frame].value.pose, face[next].value.pose, past)));
  }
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
    std::vector<Seen> seen(frameCount(duration, kSolveRate));
    const HandsAndFace details = readHandsAndFace(person.sightings, recording.device, seen.size());
    const Setup setup = calibrateWhole(person.sightings, recording.device, options);
    const std::vector<HumanPose> poses = solvePoses(person.sightings, details, setup, recording.device, seen);
    bodies.push_back({std::move(person.ids),
                      person.sightings.size(),
                      person.sightings.front().time,
                      person.sightings.back().time,
                      setup.calibration,
                      {std::make_shared<const Physique>(performerPhysique(setup.body)), options.fps}});
    resample(poses, details.face, seen, duration, bodies.back());
    bodies.back().travels =
        !recording.device.hipCentred && std::ranges::any_of(person.sightings, &Sighting::isPlaced);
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
  for (HumanPose& pose : poses) {
    for (const Side side : kSides) {
      HandShape shape = fingersOf(side, pose);
      const HandShape performed = shape;
      keepPinches(target.body, side, pinchGaps(motion.performer->body, side, shape), shape);
      if (shape != performed) setFingers(side, shape, pose);
    }
  }
  return poses;
}

}  // namespace gestura::impl::inline capture
