#pragma once

#include "api/access.hpp"
#include "api/body_frame.hpp"
#include "api/character_state.hpp"
#include "capture/figures.hpp"
#include "gestura/capture.hpp"

namespace gestura::test {

inline const Repertoire& repertoire() {
  static const Repertoire kRepertoire(Rig::mannequin(), {Pack::builtin()});
  return kRepertoire;
}

inline std::vector<JointsState> statesOf(const impl::Recording& recording) {
  std::vector<JointsState> states;
  for (const impl::BodyFrame& frame : recording.frames) {
    states.push_back(jointsStateOf(frame));
    states.back().time -= recording.frames[0].time;
  }
  return states;
}

inline impl::BoneFrames bonesOf(Character& character) {
  const impl::CharacterState& state = *impl::Access::state(character);
  impl::HumanPose pose;
  state.performer.poseAt(state.now, pose);
  return boneFrames(state.performer.repertoire().physique().body, pose);
}

struct Studio {
  Character character;
  Capture capture;

  explicit Studio(const BodyParts& parts = {}, const std::string& device = "kinect-v2",
                  const LiveCaptureOptions& options = {}, const Repertoire& of = repertoire(),
                  const Settings& settings = {})
      : character(of, {settings}), capture(Device::load(device), options) {
    capture.attach(character, parts);
  }

  /// Passes each state when it is due, and returns the pose at each step.
  Frames run(const std::vector<JointsState>& states, double seconds, int fps = 60) {
    Frames frames;
    std::size_t next = 0;
    for (int step = 0; step <= seconds * fps; ++step) {
      for (; next < states.size() && states[next].time <= (step + 1e-3) / fps; ++next)
        capture.pass(states[next]);
      frames.push_back(bonesOf(character));
      character.advance(1.0 / fps);
    }
    return frames;
  }
};

/// The poses of a character that follows `recording` live.
inline Frames followedLive(const impl::Recording& recording, const Repertoire& of = repertoire()) {
  const std::vector<JointsState> states = statesOf(recording);
  return Studio({}, recording.device.name, {}, of).run(states, states.back().time);
}

}  // namespace gestura::test
