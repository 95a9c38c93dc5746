#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "boundary.hpp"
#include "gestura/host_rig.hpp"
#include "gestura/recording.hpp"
#include "gestura/scene.hpp"

// The handles that more than one source opens. Those with poses or targets carry their rig, for its space.

struct gestura_rig {
  gestura::HostRig host;
};

struct gestura_repertoire {
  gestura::Repertoire repertoire;
  gestura::HostRig host;
};

struct gestura_settings {
  struct Target {
    std::string name;
    gestura::Position position;
    double time;
  };

  gestura::Settings settings;
  std::vector<Target> targets;  ///< Kept apart until a rig gives their space.
};

struct gestura_script {
  gestura::Script script;
};

struct gestura_screenplay {
  gestura::Screenplay screenplay;
};

struct gestura_character {
  /// What a stream or a capture may add to after the handle is freed.
  struct News {
    std::deque<std::string> feedback;
    std::string lastWord;
  };

  std::shared_ptr<gestura::Character> character;  ///< A crowd keeps it too.
  gestura::HostRig host;
  std::shared_ptr<News> news;
  std::size_t faceChannelCount;  ///< Listing them allocates.
};

struct gestura_animation {
  /// Bytes that did not fit, until the caller comes back with room.
  struct Encoding {
    std::mutex mutex;
    std::pair<std::string, std::int32_t> request;  ///< The extension and the flags.
    std::optional<std::string> bytes;
  };

  gestura::Animation animation;
  std::optional<gestura::HostRig> host;  ///< Unset for a motion on its own skeleton.
  std::unique_ptr<Encoding> waiting = std::make_unique<Encoding>();
  std::map<std::string, gestura::HostRig> cast{};  ///< The rigs that the caller gave to a screenplay's roles.
};

struct gestura_device {
  gestura::Device device;
};

namespace gestura::impl::c {

static_assert(sizeof(gestura_transform) == sizeof(JointPose) &&
              offsetof(gestura_transform, rotation) == offsetof(JointPose, rotation) &&
              sizeof(gestura_matrix) == sizeof(WorldMatrix));

/// The caller's buffers for a pose, checked.
struct PoseRoom {
  PoseRoom(std::size_t joints, std::size_t channels, gestura_transform* local, gestura_matrix* world,
           std::int32_t jointCapacity, float* face, std::int32_t faceCapacity);

  std::span<JointPose> local;
  std::span<WorldMatrix> world;
  std::span<float> face;
};

inline Position positionOf(const float* xyz) { return {given(xyz, "position"), xyz[1], xyz[2]}; }

inline gestura_placement placementOf(const Placement& placement) {
  const auto& [x, y, z] = placement.position;
  return {{x, y, z}, placement.heading};
}

inline double fpsOf(double fps) { return fps == 0 ? RenderOptions().fps : fps; }

inline ReportFormat reportFormatOf(std::int32_t format) {
  return upTo(GESTURA_JSON, format, "format") == GESTURA_JSON ? ReportFormat::Json : ReportFormat::Text;
}

LoadOptions loadOptionsOf(const gestura_load_options* options);
CharacterOptions characterOptionsOf(const gestura_settings* settings, const HostRig& host);
std::vector<gestura::Pack> packsOf(gestura_pack* const* packs,
                                   std::int32_t count);  ///< With none, the built-in one.
Speech speechOf(const char* text, const gestura_speech_options& fields);
std::map<std::string, double> syncOf(const gestura_sync_point* sync, std::int32_t count);

/// Checks each, and reuses the memory of `states`. Returns those that it filled.
std::span<const JointsState> readBodies(const gestura_body* bodies, std::int32_t count,
                                        std::vector<JointsState>& states);
gestura_calibration calibrationOf(const Calibration& found);

inline SpeechOptions speechOptionsOf(const gestura_speech_options& fields) {
  const SpeechRules rules = fields.rules == nullptr ? SpeechRules::builtin()
                            : *fields.rules == '\0' ? SpeechRules::none()
                                                    : SpeechRules::parse(fields.rules);
  return {rules, textsOf(fields.passed_tags, fields.passed_tag_count, "passed_tags"), addWarning};
}

/// For a screenplay, whose lines have their own timings and recordings.
inline SpeechOptions screenplaySpeechOf(const gestura_speech_options* options) {
  const gestura_speech_options fields = fieldsOf(options, "the speech options");
  if (fields.timings != nullptr || fields.wav != nullptr)
    refuse("the speech options", "have timings or a recording, but a screenplay's come with each line");
  return speechOptionsOf(fields);
}

}  // namespace gestura::impl::c
