#include "gestura/learn.hpp"
#include "gestura/learn_speaker.hpp"
#include "handles.hpp"

using namespace gestura;
using namespace gestura::impl::c;

struct gestura_recording {
  Recording recording;
};

struct gestura_take {
  TakeWriter writer;
  std::vector<JointsState> states;
};

struct gestura_solution {
  SolvedRecording solution;
};

struct gestura_learned_speaker {
  LearnedSpeaker learned;
};

namespace {

const Recording& recordingOf(const gestura_recording* handle) { return given(handle, "recording").recording; }

JointsState recordedBody(const gestura_recording* recording, int32_t frame, int32_t index) {
  std::vector<JointsState> bodies = recordingOf(recording).frame(frame);
  return std::move(bodies[indexIn(bodies.size(), index, "body")]);
}

void writeTrackedJoints(std::span<const TrackedJoint> joints, std::span<gestura_tracked_joint> room) {
  for (std::size_t i = 0; i < room.size(); ++i) {
    std::ranges::copy(joints[i].position, room[i].position);
    std::ranges::copy(joints[i].orientation, room[i].orientation);
    room[i].state = static_cast<std::int32_t>(joints[i].state);
  }
}

const SolvedRecording& solutionOf(const gestura_solution* handle) {
  return given(handle, "solution").solution;
}

RecordingOptions recordingOptionsOf(const gestura_recording_options* options) {
  const gestura_recording_options fields = fieldsOf(options, "options");
  return {.device = fields.device == nullptr ? std::nullopt : std::optional(fields.device->device),
          .columns = textOrEmpty(fields.columns),
          .metresPerUnit = fields.metres_per_unit,
          .secondsPerUnit = fields.seconds_per_unit,
          .rate = fields.rate,
          .orientations = pathOf(textOrEmpty(fields.orientations)),
          .onWarning = addWarning};
}

LearnOptions learnOptionsOf(const gestura_learn_options* options) {
  const gestura_learn_options fields = fieldsOf(&given(options, "options"), "options");
  return {
      .lexeme = textOf(fields.lexeme, "lexeme"),
      .description = textOrEmpty(fields.description),
      .words = textsOf(fields.words, fields.word_count, "words"),
      .hand = textOrEmpty(fields.hand),
      .handShape = textOrEmpty(fields.hand_shape),
      .sync = syncOf(fields.sync, fields.sync_count),
      .from = fields.from,
      .to = fields.to == 0 ? std::nullopt : std::optional(fields.to),
      .pick = fields.pick,
      .whole = fields.whole != 0,
      .posture = fields.posture != 0,
      .mirror = fields.mirror != 0,
      .character = fields.character == nullptr ? std::nullopt : std::optional(fields.character->host.rig()),
      .take = textOrEmpty(fields.take),
      .source = loadOptionsOf(fields.source)};
}

std::vector<SpeakerTake> speakerTakesOf(const gestura_speaker_take* takes, std::int32_t count) {
  std::vector<SpeakerTake> all;
  for (std::int32_t i = 0; i < count; ++i) {
    const std::size_t stride = given(takes, "takes").struct_size;
    const gestura_speaker_take fields = fieldsOf(
        reinterpret_cast<const gestura_speaker_take*>(reinterpret_cast<const char*>(takes) + i * stride),
        "takes");
    const bool isSolved = fields.solution != nullptr;
    all.push_back({.file = pathOf(isSolved ? textOrEmpty(fields.path) : textOf(fields.path, "path")),
                   .take = textOrEmpty(fields.take),
                   .recording = isSolved ? std::optional(fields.solution->solution) : std::nullopt,
                   .body = fields.body,
                   .audioFile = pathOf(textOrEmpty(fields.audio)),
                   .audioStart = fields.audio_start});
  }
  return all;
}

void tell(const std::vector<Learned>& learned, std::int32_t* count) {
  if (count != nullptr) *count = static_cast<std::int32_t>(learned.size());
}

}  // namespace

gestura_status gestura_recording_load(const char* path, const gestura_recording_options* options,
                                      gestura_recording** recording) {
  return created(recording, [&] {
    return gestura_recording{Recording::load(pathOf(textOf(path, "path")), recordingOptionsOf(options))};
  });
}

gestura_status gestura_recording_parse(const void* bytes, size_t size,
                                       const gestura_recording_options* options,
                                       gestura_recording** recording) {
  return created(recording, [&] {
    return gestura_recording{Recording::parse(bytesOf(bytes, size, "bytes"), recordingOptionsOf(options))};
  });
}

void gestura_recording_free(gestura_recording* recording) { delete recording; }

gestura_status gestura_recording_device(const gestura_recording* recording, gestura_device** device) {
  return created(device, [&] { return gestura_device{recordingOf(recording).device()}; });
}

int32_t gestura_recording_frame_count(const gestura_recording* recording) {
  return guarded([&] { return recordingOf(recording).frameCount(); });
}

int32_t gestura_recording_body_count(const gestura_recording* recording, int32_t frame) {
  return guarded([&] { return recordingOf(recording).frame(frame).size(); });
}

gestura_status gestura_recording_body(const gestura_recording* recording, int32_t frame, int32_t index,
                                      gestura_body* body, gestura_tracked_joint* joints,
                                      int32_t joint_capacity) {
  return guarded([&] {
    const JointsState seen = recordedBody(recording, frame, index);
    const std::span room = roomFor(seen.joints.size(), joints, joint_capacity, "joints");
    gestura_body fields{0,
                        joints,
                        seen.time,
                        seen.id,
                        static_cast<std::int32_t>(room.size()),
                        static_cast<std::int32_t>(seen.state)};
    std::ranges::copy(seen.position, fields.position);
    std::ranges::copy(seen.floorPlane, fields.floor_plane);
    fill(body, fields, "body");
    writeTrackedJoints(seen.joints, room);
  });
}

gestura_status gestura_recording_hand(const gestura_recording* recording, int32_t frame, int32_t index,
                                      int32_t right, gestura_tracked_joint* joints, int32_t joint_capacity) {
  return guarded([&] {
    const JointsState seen = recordedBody(recording, frame, index);
    const std::vector<TrackedJoint>& hand = upTo(1, right, "right") == 0 ? seen.leftHand : seen.rightHand;
    if (hand.empty()) return GESTURA_NONE;
    writeTrackedJoints(hand, roomFor(hand.size(), joints, joint_capacity, "joints"));
    return GESTURA_OK;
  });
}

gestura_status gestura_recording_face(const gestura_recording* recording, int32_t frame, int32_t index,
                                      gestura_tracked_face* face, float* numbers, int32_t number_capacity) {
  return guarded([&] {
    const auto [weights, orientation, points] = recordedBody(recording, frame, index).face;
    given(face, "face") = {};
    if (weights.empty() && points.empty() && orientation == std::array<float, 4>{}) return GESTURA_NONE;
    float* next = roomFor(weights.size() + 3 * points.size(), numbers, number_capacity, "numbers").data();
    *face = {next, next + weights.size(), static_cast<int32_t>(weights.size()),
             static_cast<int32_t>(points.size())};
    std::ranges::copy(orientation, face->orientation);
    next = std::ranges::copy(weights, next).out;
    for (const std::array<float, 3>& point : points) next = std::ranges::copy(point, next).out;
    return GESTURA_OK;
  });
}

gestura_status gestura_recording_take(const gestura_recording* recording, char* buffer, size_t capacity,
                                      size_t* size) {
  return written({buffer, capacity, size}, [&] { return recordingOf(recording).take(); });
}

gestura_status gestura_take_create(const char* path, const gestura_device* device, gestura_take** take) {
  return created(take, [&] {
    return gestura_take{TakeWriter(pathOf(textOf(path, "path")), given(device, "device").device)};
  });
}

void gestura_take_free(gestura_take* take) { delete take; }

gestura_status gestura_take_append(gestura_take* take, const gestura_body* bodies, int32_t count) {
  return guarded([&] { given(take, "take").writer.append(readBodies(bodies, count, take->states)); });
}

gestura_status gestura_solution_create(const gestura_recording* recording,
                                       const gestura_solve_options* options, gestura_solution** solution) {
  return created(solution, [&] {
    const gestura_solve_options fields = fieldsOf(options, "options");
    const auto floor = fields.floor_offset == nullptr ? std::nullopt : std::optional(*fields.floor_offset);
    return gestura_solution{
        SolvedRecording(recordingOf(recording), {fields.mirror != 0, floor, fpsOf(fields.fps), addWarning})};
  });
}

void gestura_solution_free(gestura_solution* solution) { delete solution; }

int32_t gestura_solution_body_count(const gestura_solution* solution) {
  return guarded([&] { return solutionOf(solution).bodyCount(); });
}

gestura_status gestura_solution_calibration(const gestura_solution* solution, int32_t body,
                                            gestura_calibration* calibration) {
  return guarded(
      [&] { fill(calibration, calibrationOf(solutionOf(solution).calibration(body)), "calibration"); });
}

gestura_status gestura_solution_report(const gestura_solution* solution, int32_t body, char* buffer,
                                       size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] { return solutionOf(solution).report(body); });
}

gestura_status gestura_solution_bake(const gestura_solution* solution, int32_t body, const gestura_rig* rig,
                                     gestura_animation** animation) {
  return created(animation, [&] {
    const HostRig& host = given(rig, "rig").host;
    return gestura_animation{solutionOf(solution).bake(host.rig(), body), host};
  });
}

gestura_status gestura_learn_clip(const char* clip, const char* pack, const gestura_learn_options* options,
                                  int32_t* count) {
  return guarded([&] {
    tell(learn(pathOf(textOf(clip, "clip")), pathOf(textOf(pack, "pack")), learnOptionsOf(options)), count);
  });
}

gestura_status gestura_learn_solution(const gestura_solution* solution, int32_t body, const char* pack,
                                      const gestura_learn_options* options, int32_t* count) {
  return guarded([&] {
    tell(learn(solutionOf(solution), pathOf(textOf(pack, "pack")), learnOptionsOf(options), body), count);
  });
}

gestura_status gestura_delete_gesture(const char* lexeme, const char* pack) {
  return guarded([&] { deleteGesture(textOf(lexeme, "lexeme"), pathOf(textOf(pack, "pack"))); });
}

gestura_status gestura_learn_speaker(const gestura_speaker_take* takes, int32_t count, const char* pack,
                                     const gestura_speaker_options* options,
                                     gestura_learned_speaker** learned) {
  const auto learn = [&] {
    const gestura_speaker_options fields = fieldsOf(&given(options, "options"), "options");
    return gestura_learned_speaker{learnSpeaker(speakerTakesOf(takes, count), pathOf(textOf(pack, "pack")),
                                                {textOf(fields.name, "name"), textOrEmpty(fields.description),
                                                 fields.mirror != 0, loadOptionsOf(fields.source)})};
  };
  return learned != nullptr ? created(learned, learn) : guarded([&] { learn(); });
}

gestura_status gestura_learned_speaker_report(const gestura_learned_speaker* learned, char* buffer,
                                              size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] { return given(learned, "learned").learned.json(); });
}

void gestura_learned_speaker_free(gestura_learned_speaker* learned) { delete learned; }

gestura_status gestura_delete_speaker(const char* name, const char* pack) {
  return guarded([&] { deleteSpeaker(textOf(name, "name"), pathOf(textOf(pack, "pack"))); });
}
