#include <fmt/core.h>

#include <algorithm>

#include "cli/capture/capture_stream.hpp"
#include "cli/interruption.hpp"
#include "live/osc/osceleton.hpp"
#include "live/osc/unity_bones.hpp"
#include "live/osc/vmc_decoder.hpp"
#include "live/vmc_sender.hpp"

namespace gestura::cli {
namespace {

namespace osc = live::osc;

/// Calls `send` with each frame, and its seconds since the start, when that time comes.
void play(const std::vector<double>& times, const StreamArguments& streams,
          const std::function<void(std::size_t frame, double time)>& send) {
  const double speed = streams.speed.value_or(1);
  const double duration = times.back() - times.front();
  const double lap =
      duration + (times.size() > 1 ? duration / static_cast<double>(times.size() - 1) : 1 / 30.0);
  const Interruption interruption;
  fmt::print(stderr, "sending {:.1f} s to {}{}\n", duration / speed, streams.send->text(),
             streams.loop ? ", again and again; Ctrl-C stops" : "");
  const double start = osc::steadySeconds();
  std::size_t sent = 0;
  for (; streams.loop || sent < times.size(); ++sent) {
    const std::size_t laps = sent / times.size();
    const std::size_t frame = sent % times.size();
    const double time = (static_cast<double>(laps) * lap + times[frame] - times.front()) / speed;
    if (!interruption.waitUntil(start + std::min(time, streams.seconds.value_or(time)))) break;
    if (streams.seconds && time > *streams.seconds) break;
    send(frame, time);
  }
  fmt::print(stderr, "sent {} frame{}\n", sent, sent == 1 ? "" : "s");
}

void playAsOsceleton(const Device& device, const std::vector<double>& times, const StreamArguments& streams,
                     const std::function<std::vector<JointsState>(std::size_t frame)>& bodiesAt) {
  osc::OsceletonEncoder encoder(device);
  for (std::size_t frame = 0; frame < times.size(); ++frame) encoder.keepInView(bodiesAt(frame));
  const osc::UdpSocket socket = osc::UdpSocket::sendingTo(streams.send->host, streams.send->port);
  osc::PacketWriter writer;
  const auto send = [&](double time, const std::vector<JointsState>& bodies) {
    writer.clear();
    encoder.write(time, bodies, writer);
    for (const std::string& packet : writer.packets()) socket.send(packet);
  };
  play(times, streams, [&](std::size_t frame, double time) { send(time, bodiesAt(frame)); });
  send(0, {});
}

/// The character's joint for each of the device `vmc`'s, or -1.
std::vector<int> jointsAs(const Rig& character, const Device& device) {
  std::vector<int> joints(device.jointCount());
  for (int joint = 0; joint < device.jointCount(); ++joint) {
    std::string name = device.jointName(joint);
    if (name.ends_with("Palm")) name.replace(name.size() - 4, 4, "MiddleProximal");
    const auto bone = std::ranges::find(osc::unityBones(), name, &osc::UnityBoneFacts::name);
    joints[joint] = bone == osc::unityBones().end() ? -1 : character.findBone(bone->vrmName);
  }
  return joints;
}

JointsState pointsAt(const std::vector<int>& joints, const std::vector<WorldMatrix>& world) {
  JointsState body{.id = 1};
  for (const int joint : joints) {
    body.joints.push_back(joint < 0 ? TrackedJoint{.state = JointTracking::NotTracked}
                                    : TrackedJoint{{world[joint][12], world[joint][13], world[joint][14]}});
  }
  return body;
}

}  // namespace

bool canReplayUnsolved(const Recording& recording, const StreamArguments& streams) {
  return streams.send->protocol == live::StreamProtocol::Osceleton &&
         osc::OsceletonEncoder(recording.device()).knowsJoints();
}

void replay(const Recording& recording, const StreamArguments& streams) {
  const auto bodiesAt = [&](std::size_t frame) { return recording.frame(static_cast<int>(frame)); };
  std::vector<double> times(recording.frameCount());
  for (std::size_t frame = 0; frame < times.size(); ++frame) times[frame] = bodiesAt(frame).front().time;
  playAsOsceleton(recording.device(), times, streams, bodiesAt);
}

void replay(const Animation& animation, const Rig& character, const StreamArguments& streams) {
  std::vector<double> times(animation.frameCount());
  for (std::size_t frame = 0; frame < times.size(); ++frame)
    times[frame] = static_cast<double>(frame) / animation.fps();
  std::vector<JointPose> local(character.jointCount());
  if (streams.send->protocol == live::StreamProtocol::Osceleton) {
    const Device device = Device::load(osc::kVmcDevice);
    const std::vector<int> joints = jointsAs(character, device);
    std::vector<WorldMatrix> world(local.size());
    playAsOsceleton(device, times, streams, [&](std::size_t frame) {
      animation.pose(frame, local, world);
      return std::vector{pointsAt(joints, world)};
    });
    return;
  }
  live::VmcSender sender(*streams.send, character);
  play(times, streams, [&](std::size_t frame, double time) {
    animation.pose(frame, local);
    sender.send(time, local, {});
  });
}

}  // namespace gestura::cli
