#pragma once

#include <optional>

#include "gestura/capture.hpp"
#include "live/session/assets/takes.hpp"
#include "live/session/protocol/message.hpp"

namespace gestura::live {

/// The tracker that drives one character, and the recording of it. Its frames come by command or from a
/// stream, and whichever is sending keeps the character.
class Tracking {
 public:
  explicit Tracking(TakeFolder& takes) : takes_(&takes) {}

  /// Follows `character`, which outlives this or the next call, from the next frame.
  void drive(Character& character);

  /// The commands `capture`, `track` and `record`.
  void configure(const JsonField& request);
  void track(const JsonField& request);
  Json record(const JsonField& request);

  void receive(const Device& device, std::span<const JointsState> bodies);

  /// With the last frame's points.
  Json state() const;

 private:
  struct Source {
    Device device;
    std::string profile;  ///< Empty for a built-in device.
    bool commanded = false;
  };

  struct TakeProgress {
    std::string name;
    std::size_t frames = 0;
    double firstTime = 0;
    double duration = 0;
  };

  static Source sourceOf(const JsonField& device);
  void pass(const Source& source, std::span<const JointsState> bodies);
  void start(const Source& source);
  void append(std::span<const JointsState> bodies);
  Json takeState() const;

  TakeFolder* takes_;
  Character* character_ = nullptr;
  std::optional<Source> commanded_;
  LiveCaptureOptions options_;
  BodyParts parts_;
  std::optional<double> floorOffset_;

  std::optional<Source> source_;
  std::optional<Capture> capture_;  ///< Set whenever `source_` is.
  std::optional<double> heardAt_;   ///< On the character's clock.
  std::vector<TrackedJoint> seen_;

  std::optional<TakeFolder::Begun> recording_;
  TakeProgress take_;
};

}  // namespace gestura::live
