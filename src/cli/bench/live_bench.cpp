#include "cli/bench/live_bench.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>

#include "gestura/capture.hpp"

namespace gestura::cli {
namespace {

constexpr int kFps = 30;
constexpr int kSeconds = 60;

/// Somebody who sways, steps and circles both arms, 2.5 m from the sensor, with a tracker's jitter.
JointsState performerAt(int frame) {
  std::minstd_rand random(frame * 7919 + 1);
  const float time = static_cast<float>(frame) / kFps;
  const float sway = 0.06F * std::sin(1.3F * time);
  JointsState body{.time = time, .id = 1, .joints = std::vector<TrackedJoint>(25)};
  std::uniform_real_distribution<float> jitter(-0.006F, 0.006F);
  const auto place = [&](int joint, float x, float y, float z) {
    body.joints[joint] = {{x + jitter(random), y - 1 + jitter(random), 2.5F - z + jitter(random)},
                          {0.5F, 0.5F, 0.5F, 0.5F}};
  };
  for (const auto& [joint, height] : {std::pair(0, 0.92F), {1, 1.2F}, {20, 1.43F}, {2, 1.5F}, {3, 1.64F}})
    place(joint, sway, height, 0);
  for (const int side : {0, 1}) {
    const float out = side == 0 ? -1 : 1;
    const float lift = 0.8F + 0.6F * std::sin(3 * time + out);
    const float bend = 1 + 0.7F * std::sin(4 * time);
    const float x = sway + out * (0.18F + 0.29F * std::sin(lift));
    const float y = 1.42F - 0.29F * std::cos(lift);
    const auto beyondElbow = [&](int joint, float length, float aside) {
      place(joint, x - out * aside, y - length * std::cos(bend + lift), length * std::sin(bend + lift));
    };
    place(4 + 4 * side, sway + out * 0.18F, 1.42F, 0);
    beyondElbow(5 + 4 * side, 0, 0);
    beyondElbow(6 + 4 * side, 0.26F, 0);
    beyondElbow(7 + 4 * side, 0.34F, 0);
    beyondElbow(21 + 2 * side, 0.42F, 0);
    beyondElbow(22 + 2 * side, 0.33F, 0.05F);
    const float step = std::max(0.0F, 0.1F * out * std::sin(2 * time));
    place(12 + 4 * side, sway + out * 0.09F, 0.91F, 0);
    place(13 + 4 * side, sway / 2 + out * 0.09F, 0.5F + step / 2, 0.03F + 1.6F * step);
    place(14 + 4 * side, out * 0.09F, 0.08F + step, 0);
    place(15 + 4 * side, out * 0.1F, 0.02F + step, 0.12F);
  }
  return body;
}

/// The same person as MediaPipe's Holistic gives them. Each hand pinches half the time, and the face is
/// points.
JointsState holisticAt(int frame) {
  const JointsState kinect = performerAt(frame);
  std::minstd_rand random(frame * 104729 + 1);
  std::uniform_real_distribution<float> jitter(-1, 1);
  const auto near = [&](const std::array<float, 3>& point, float x, float y, float z, float noise) {
    return std::array{point[0] + x + noise * jitter(random), point[1] - y + noise * jitter(random),
                      point[2] - z + noise * jitter(random)};
  };
  // The Kinect's joint for each landmark.
  constexpr std::array kJoints{3, 3,  3,  3,  3,  3,  3,  3,  3,  3,  3,  4,  8,  5,  9,  6, 10,
                               7, 11, 21, 23, 22, 24, 12, 16, 13, 17, 14, 18, 14, 18, 15, 19};
  JointsState body{.time = kinect.time};
  for (const int joint : kJoints) {
    const auto [x, y, z] = kinect.joints[joint].position;
    body.joints.push_back({{-x, -0.09F - y, z - 2.5F}});
  }
  const std::array<float, 3> head = body.joints[0].position;
  body.joints[0].position = near(head, 0, 0, 0.1F, 0);
  const auto time = static_cast<float>(body.time);
  constexpr std::array<std::array<float, 3>, 13> kFace{{{0, 8.3F, 4.5F},
                                                        {0, -2.1F, 6.1F},
                                                        {0, -4, 5.2F},
                                                        {0, -4.5F, 5.4F},
                                                        {2.5F, -4.3F, 4.3F},
                                                        {7.7F, 0.7F, -2.4F},
                                                        {4.4F, 2.7F, 3.2F},
                                                        {1.9F, 2.6F, 3.8F},
                                                        {3.2F, 3.1F, 3.9F},
                                                        {3.2F, 2.2F, 3.8F},
                                                        {3.2F, 2.7F, 3.8F},
                                                        {1.4F, 4.8F, 5.3F},
                                                        {4, 4.9F, 4.5F}}};
  for (const int side : {0, 1}) {
    const float out = side == 0 ? 1 : -1;
    body.joints[7 + side].position = near(head, 0.07F * out, 0, 0, 0);
    for (const auto& [x, y, z] : std::span(kFace).subspan(side == 0 ? 0 : 4))
      body.face.points.push_back(near({}, x * out, y, z, 0.1F));

    // The hand points forwards, palm down.
    std::vector<TrackedJoint>& hand = side == 0 ? body.leftHand : body.rightHand;
    hand.resize(1);
    const float closing = 0.5F + 0.5F * std::sin(2 * time + out);
    for (int finger = 0; finger < 5; ++finger) {
      const auto place = static_cast<float>(finger);
      std::array point =
          near({}, out * (finger == 0 ? -0.02F : 0.02F * place - 0.05F), 0, finger == 0 ? 0.02F : 0.09F, 0);
      for (int joint = 1; joint <= 4; ++joint) {
        hand.push_back({near(point, 0, 0, 0, 0.003F)});
        const float bend = finger == 0 ? 0.7F : 0.8F * closing * static_cast<float>(joint) / place;
        point = near(point, 0, -0.032F * std::sin(bend), 0.032F * std::cos(bend), 0);
      }
    }
  }
  return body;
}

double frameMicroseconds(const Repertoire& repertoire, const char* device,
                         JointsState (*stateAt)(int frame)) {
  Character character(repertoire);
  Capture capture(Device::load(device));
  capture.attach(character);
  std::array<JointsState, kFps> frames;
  std::array<double, kSeconds> means{};
  for (int second = 0; second < kSeconds; ++second) {
    for (int i = 0; i < kFps; ++i) frames[i] = stateAt(second * kFps + i);
    const auto start = std::chrono::steady_clock::now();
    for (const JointsState& frame : frames) {
      capture.pass(frame);
      character.advance(1.0 / kFps);
    }
    means[second] =
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / kFps;
  }
  std::ranges::sort(means);
  return means[kSeconds / 2];
}

}  // namespace

double liveFrameMicroseconds(const Repertoire& repertoire) {
  return frameMicroseconds(repertoire, "kinect-v2", performerAt);
}

double holisticFrameMicroseconds(const Repertoire& repertoire) {
  return frameMicroseconds(repertoire, "mediapipe", holisticAt);
}

}  // namespace gestura::cli
