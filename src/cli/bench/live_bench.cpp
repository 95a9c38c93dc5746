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

}  // namespace

double liveFrameMicroseconds(const Repertoire& repertoire) {
  Character character(repertoire);
  Capture capture(Device::load("kinect-v2"));
  capture.attach(character);
  std::array<JointsState, kFps> frames;
  std::array<double, kSeconds> means{};
  for (int second = 0; second < kSeconds; ++second) {
    for (int i = 0; i < kFps; ++i) frames[i] = performerAt(second * kFps + i);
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

}  // namespace gestura::cli
