#include <fmt/core.h>

#include "api/access.hpp"
#include "api/body_frame.hpp"
#include "api/character_state.hpp"
#include "capture/input/roster.hpp"
#include "gestura/capture.hpp"
#include "schedule/tracks/capture_feed.hpp"

namespace gestura {
namespace impl {

struct CaptureState {
  /// A character, with what follows its person.
  struct Puppet {
    std::weak_ptr<CharacterState> character;
    std::shared_ptr<CaptureFeed> feed;
    LiveSolver solver;
    std::uint64_t id = 0;
  };

  std::shared_ptr<const Device> device;
  LiveCaptureOptions options;
  Roster roster;
  std::optional<float> floorOffset;
  std::vector<Puppet> puppets;
  std::vector<BodyFrame> frames;

  Puppet& puppet(int number) {
    if (number < 0 || number >= std::ssize(puppets))
      throw Error(fmt::format("this capture has no character {}: {} are attached", number, puppets.size()));
    return puppets[number];
  }
};

}  // namespace impl

namespace {

/// How long a character waits for its person before it follows another.
constexpr double kKeptFor = 1;

}  // namespace

Capture::Capture(const Device& device, const LiveCaptureOptions& options) {
  if (!(options.automaticAfter >= 0)) throw Error("automaticAfter must be a number of seconds from 0");
  const std::shared_ptr<const impl::Device>& profile = impl::Access::state(device);
  state_ = std::make_unique<impl::CaptureState>(
      impl::CaptureState{profile, options, impl::Roster(*profile, options.mirror, kKeptFor)});
}

Capture::~Capture() = default;
Capture::Capture(Capture&&) noexcept = default;
Capture& Capture::operator=(Capture&&) noexcept = default;

int Capture::attach(Character& character, const BodyParts& parts) {
  const std::shared_ptr<impl::CharacterState>& target = impl::Access::state(character);
  const impl::Physique& physique = target->performer.repertoire().physique();
  const impl::Device& device = *state_->device;
  auto feed = std::make_shared<impl::CaptureFeed>(
      physique.body,
      impl::DrivenParts{
          {parts.leftArm, parts.rightArm}, parts.head, parts.torso, parts.legs, parts.fingers, parts.face},
      device.fps);
  state_->puppets.push_back(
      {target, feed, impl::LiveSolver(device, physique, state_->options.automaticAfter)});
  state_->puppets.back().solver.calibrator().setFloorOffset(state_->floorOffset);
  state_->roster.addSeat();
  target->performer.setFeed(std::move(feed));
  return static_cast<int>(state_->puppets.size()) - 1;
}

void Capture::pass(std::span<const JointsState> bodies) {
  if (state_->frames.size() < bodies.size()) state_->frames.resize(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) copyFrame(bodies[i], *state_->device, state_->frames[i]);
  for (const impl::Roster::Arrival& arrival : state_->roster.admit({state_->frames.data(), bodies.size()})) {
    if (arrival.seat < 0) continue;
    impl::CaptureState::Puppet& puppet = state_->puppets[arrival.seat];
    puppet.id = arrival.id;
    const std::shared_ptr<impl::CharacterState> character = puppet.character.lock();
    if (!character || !arrival.sighting) continue;
    if (arrival.newcomer) puppet.solver.changePerformer();
    if (!arrival.real) continue;
    puppet.feed->push(puppet.solver.solve(*arrival.sighting), arrival.sighting->time, character->now);
  }
}

std::optional<std::uint64_t> Capture::bodyId(int character) const {
  const impl::CaptureState::Puppet& puppet = state_->puppet(character);
  const std::shared_ptr<impl::CharacterState> target = puppet.character.lock();
  return target && puppet.feed->isTracking(target->now) ? std::optional(puppet.id) : std::nullopt;
}

void Capture::setCalibrationState(CalibrationState state, int character) {
  if (state > CalibrationState::Calibrated) throw Error("a calibration state is 0, 1 or 2");
  state_->puppet(character).solver.calibrator().setState(static_cast<impl::CalibrationState>(state));
}

CalibrationState Capture::calibrationState(int character) const {
  return static_cast<CalibrationState>(state_->puppet(character).solver.calibrator().state());
}

std::optional<Calibration> Capture::calibration(int character) const {
  if (calibrationState(character) != CalibrationState::Calibrated) return std::nullopt;
  return publicCalibration(state_->puppet(character).solver.calibrator().setup().calibration);
}

void Capture::setSensorFloorOffset(std::optional<double> metres) {
  if (metres && !(std::abs(*metres) <= 100))
    throw Error("the sensor floor offset is in metres, and at most 100");
  if (state_->device->hipCentred) return;
  state_->floorOffset = metres;
  for (impl::CaptureState::Puppet& puppet : state_->puppets)
    puppet.solver.calibrator().setFloorOffset(state_->floorOffset);
}

}  // namespace gestura
