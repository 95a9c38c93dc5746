#include "gestura/recording.hpp"

#include <fmt/core.h>

#include "api/access.hpp"
#include "api/body_frame.hpp"
#include "api/character_state.hpp"
#include "api/footage.hpp"
#include "api/recording_state.hpp"
#include "api/usage.hpp"
#include "capture/solve/lent_legs.hpp"
#include "formats/file.hpp"
#include "formats/recording/capture_report.hpp"
#include "formats/recording/read_recording.hpp"
#include "formats/recording/table/column_pattern.hpp"
#include "formats/recording/take.hpp"
#include "formats/speech/read_audio.hpp"
#include "gestura/character.hpp"

namespace gestura {

struct impl::TakeWriterState {
  std::string file;
  Device device;
  GrowingFile lines;
};

const impl::SolvedBody& impl::SolutionState::body(int index) const {
  if (index < 0 || index >= std::ssize(bodies)) {
    fail({source->recording.file},
         fmt::format("there is no body {}; {}", index,
                     bodies.size() == 1 ? "the only one is 0"
                                        : fmt::format("choose from 0 to {}", bodies.size() - 1)));
  }
  return bodies[index];
}

namespace {

impl::RecordingHints hintsOf(const RecordingOptions& options) {
  impl::checkOptions(options);
  return {options.device ? std::optional(*impl::Access::state(*options.device)) : std::nullopt,
          options.columns,
          options.metresPerUnit,
          options.secondsPerUnit,
          options.rate,
          options.orientations,
          options.onWarning};
}

/// The WAV beside a take. The motion does not need it, so a bad one is only a warning.
std::shared_ptr<const impl::Audio> soundBeside(std::filesystem::path take, const WarningHandler& onWarning) {
  std::error_code absent;
  if (take.extension() != ".jsonl" ||
      !std::filesystem::is_regular_file(take.replace_extension(".wav"), absent))
    return nullptr;
  try {
    return std::make_shared<const impl::Audio>(impl::readAudio(impl::readFile(take), impl::toUtf8(take)));
  } catch (const Error& error) {
    if (onWarning) onWarning(fmt::format("{}; the take has no sound", error.what()));
    return nullptr;
  }
}

std::shared_ptr<impl::RecordingState> stateOf(impl::Recording recording) {
  auto state = std::make_shared<impl::RecordingState>();
  state->recording = std::move(recording);
  state->moments = momentsOf(state->recording);
  return state;
}

/// Where a camera has left the legs out of its picture, the character stands as it does by itself.
void lendSpeakersLegs(const impl::SolvedBody& solved, const Rig& rig, std::span<impl::HumanPose> poses) {
  if (solved.travels ||
      std::ranges::all_of(solved.seen, [](const impl::Seen& seen) { return seen.legs >= 1; }))
    return;
  Character idler(Repertoire(rig, {Pack::builtin()}));
  const impl::CharacterState& state = *impl::Access::state(idler);
  impl::HumanPose standing;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    state.performer.poseAt(state.now, standing);
    lendLegs(state.performer.repertoire().physique().body, standing, 1 - solved.seen[i].legs, poses[i]);
    idler.advance(1.0 / solved.motion.fps);
  }
}

impl::Reel withFaces(const impl::Reel& reel,
                     const std::shared_ptr<const std::vector<impl::FacePose>>& faces) {
  return {reel.name,
          reel.fps,
          reel.size(),
          reel.nodeCount(),
          true,
          [reel, faces](std::size_t frame, std::span<impl::Transform> nodes, impl::FacePose* face) {
            reel.read(frame, nodes);
            if (face != nullptr) *face = (*faces)[frame];
          }};
}

}  // namespace

Recording Recording::load(const std::filesystem::path& file, const RecordingOptions& options) {
  const auto read = [&] {
    const auto state = stateOf(readRecording(file, hintsOf(options)));
    state->sound = soundBeside(file, options.onWarning);
    return Recording(state);
  };
  return impl::Access::loaded(read, {options.device ? impl::Access::sources(*options.device) : nullptr});
}

Recording Recording::parse(std::string_view text, const RecordingOptions& options) {
  return Recording(stateOf(parseRecording(text, "recording", hintsOf(options))));
}

void impl::checkOptions(const RecordingOptions& options) {
  if (!options.columns.empty()) impl::parseColumns(options.columns);
  for (const double value : {options.metresPerUnit, options.secondsPerUnit, options.rate}) {
    if (value != 0 && !(value >= 1e-12 && value <= 1e4))
      throw Error(fmt::format("a recording's units and rate must be from 1e-12 to 10000, not {}", value));
  }
}

Device Recording::device() const {
  return impl::Access::make<Device>(std::shared_ptr<const impl::Device>(state_, &state_->recording.device));
}

int Recording::frameCount() const { return static_cast<int>(state_->moments.size()); }

std::vector<JointsState> Recording::frame(int index) const {
  if (index < 0 || index >= frameCount())
    impl::fail({state_->recording.file}, fmt::format("there is no frame {}: it has {}", index, frameCount()));
  std::vector<JointsState> bodies(state_->moments[index].size());
  std::ranges::transform(state_->moments[index], bodies.begin(), impl::jointsStateOf);
  return bodies;
}

std::string Recording::take() const { return takeText(state_->recording); }

void Recording::saveTake(const std::filesystem::path& file) const { impl::writeFile(file, take(), sources_); }

SolvedRecording::SolvedRecording(const Recording& recording, const SolveOptions& options)
    : sources_(impl::Access::sources(recording)) {
  const auto& source = impl::Access::state(recording);
  const std::vector<impl::BodyFrame>& frames = source->recording.frames;
  // The solved poses take as much room as those of a rig with every bone.
  impl::Skeleton humanoid;
  humanoid.nodes.resize(impl::kBoneCount);
  checkedFrameCount(frames.back().time - frames.front().time, options.fps, humanoid);
  if (options.floorOffset && !(std::abs(*options.floorOffset) <= 100))
    throw Error("the floor offset must be the sensor's height in metres, up to 100");
  const impl::SolveOptions solving{.mirror = options.mirror,
                                   .floorOffset = options.floorOffset,
                                   .fps = static_cast<float>(options.fps),
                                   .onWarning = options.onWarning};
  state_ = std::make_shared<const impl::SolutionState>(
      impl::SolutionState{source, solveRecording(source->recording, solving)});
}

int SolvedRecording::bodyCount() const { return static_cast<int>(state_->bodies.size()); }

Calibration SolvedRecording::calibration(int body) const {
  return publicCalibration(state_->body(body).calibration);
}

Animation SolvedRecording::bake(const Rig& character, int body) const {
  const impl::SolvedBody& solved = state_->body(body);
  const impl::HumanMotion& motion = solved.motion;
  const std::string name = impl::toUtf8(impl::toPath(state_->source->recording.file).stem());
  impl::Footage footage = footageOn(impl::Access::avatar(character));
  checkedFrameCount(motion.duration(), motion.fps, footage.model->skeleton);
  std::vector<impl::HumanPose> poses = retargetCapture(motion, *footage.avatar->physique);
  lendSpeakersLegs(solved, character, poses);
  for (std::size_t i = 0; i < solved.face.size(); ++i) {
    footage.avatar->face.turnEyes(solved.face[i], poses[i]);
    footage.avatar->face.turnJaw(solved.face[i], poses[i]);
  }
  footage.motion = reelOf(footage.avatar, std::move(poses), name, motion.fps);
  if (!solved.face.empty()) footage.motion = withFaces(footage.motion, {state_, &solved.face});
  footage.plan.duration = footage.motion.duration();
  if (const auto& sound = state_->source->sound)
    footage.soundtrack = {{sound, 0, std::min(sound->duration(), footage.plan.duration)}};
  return impl::Access::madeFrom(
      impl::combined({sources_, impl::Access::sources(character)}),
      impl::Access::make<Animation>(std::make_shared<const impl::Footage>(std::move(footage))));
}

std::string SolvedRecording::report(int body) const {
  return captureJson(state_->source->recording, state_->bodies, state_->body(body));
}

void SolvedRecording::saveReport(const std::filesystem::path& file, int body) const {
  impl::writeFile(file, report(body), sources_);
}

TakeWriter::TakeWriter(const std::filesystem::path& file, const Device& device) {
  const impl::Device& profile = *impl::Access::state(device);
  state_ = std::make_unique<impl::TakeWriterState>(impl::TakeWriterState{
      impl::toUtf8(file), profile, {file, takeHeader(profile), impl::Access::sources(device)}});
}

TakeWriter::TakeWriter(TakeWriter&&) noexcept = default;
TakeWriter& TakeWriter::operator=(TakeWriter&&) noexcept = default;
TakeWriter::~TakeWriter() = default;

void TakeWriter::append(std::span<const JointsState> bodies) {
  if (bodies.empty() || !std::isfinite(bodies.front().time))
    impl::fail({state_->file}, "a frame needs a time; for nobody, pass a body that is not tracked");
  std::vector<impl::BodyFrame> frames(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) copyFrame(bodies[i], state_->device, frames[i]);
  state_->lines.append(takeLine(frames));
}

}  // namespace gestura
