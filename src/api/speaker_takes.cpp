#include "api/speaker_takes.hpp"

#include <fmt/core.h>

#include "api/access.hpp"
#include "api/footage.hpp"
#include "api/recording_state.hpp"
#include "audio/accents.hpp"
#include "audio/listener.hpp"
#include "formats/file.hpp"
#include "formats/model/read_model.hpp"
#include "formats/pack/mapping_file.hpp"
#include "formats/size_limit.hpp"
#include "formats/speech/read_audio.hpp"

namespace gestura::impl {
namespace {

bool hasSound(const SpeakerTake& take) { return !take.audioFile.empty() || !take.audioBytes.empty(); }

/// On the motion's clock. Empty without sound.
Prosody prosodyOfTake(const SpeakerTake& take, Seconds duration, const WarningHandler& warnings) {
  if (!hasSound(take)) return {};
  if (!kTimeLimit.allows(std::abs(take.audioStart))) kTimeLimit.refuse({}, "the start of the audio");
  const std::string name = take.audioFile.empty() ? "the audio" : toUtf8(take.audioFile);
  const Audio audio = take.audioBytes.empty() ? readAudio(readFile(take.audioFile, kAudioSizeLimit), name)
                                              : readAudio(take.audioBytes, name);
  Prosody prosody = hearProsody(listenTo(audio));
  retime(prosody, [&](float time) { return time + static_cast<float>(take.audioStart); });
  std::erase_if(prosody, [&](const Phrase& phrase) { return phrase.end < 0 || phrase.start > duration; });
  if (prosody.empty()) {
    warn(warnings, {name},
         "nobody is heard to speak during the motion, so that is learned without its sound");
  } else if (std::abs(take.audioStart + audio.duration() - duration) > 2 + 0.1 * duration) {
    warn(warnings, {name},
         fmt::format("it ends at {:.1f} s and the motion at {:.1f} s; check that they belong together",
                     take.audioStart + audio.duration(), duration));
  }
  return prosody;
}

/// The share of the frames in which either of that pair of points is tracked.
float trackedShare(const Recording& recording, Point left) {
  float tracked = 0;
  float all = 0;
  for (const BodyFrame& frame : recording.frames) {
    if (frame.state != SkeletonTracking::Tracked) continue;
    bool isSeen = false;
    for (std::size_t i = 0; i < frame.joints.size(); ++i) {
      const std::optional<Point> role = recording.device.joints[i].role;
      isSeen = isSeen || ((role == left || role == onSide(kRight, left)) &&
                          frame.joints[i].state == JointTracking::Tracked);
    }
    tracked += isSeen ? 1 : 0;
    all += 1;
  }
  return tracked / all;
}

Observation observeRecording(const SolvedRecording& solved, int body, bool mirror) {
  const SolutionState& solution = *Access::state(solved);
  const SolvedBody& person = solution.body(body);
  const HumanMotion& motion = person.motion;
  const auto shareOf = [&](auto part) {
    const auto frames =
        std::ranges::count_if(person.seen, [&](const Seen& seen) { return part(seen) > 0.5F; });
    return static_cast<float>(frames) / static_cast<float>(person.seen.size());
  };
  // Hands leave a webcam's view whenever they rest.
  const Visible visible{
      .arms = shareOf([](const Seen& seen) { return std::ranges::max(seen.arm); }) > 0.03F,
      .fingers = shareOf([](const Seen& seen) { return std::ranges::max(seen.fingers); }) > 0.03F,
      .legs = shareOf([](const Seen& seen) { return seen.legs; }) > 0.6F,
      .face = !person.face.empty() && shareOf([](const Seen& seen) { return seen.face; }) > 0.6F,
      .spine = trackedShare(solution.source->recording, kHipPoint) > 0.6F};
  Observation whole = mirror ? observeMotion(mirrored(motion), visible) : observeMotion(motion, visible);
  for (std::size_t i = 0; i < whole.frames.size() && visible.face; ++i)
    whole.frames[i].showFace(person.face[i * person.face.size() / whole.frames.size()]);
  return whole;
}

/// Fingers that a clip leaves alone lie flat, or as the rig was bound.
bool posesFingers(const HumanMotion& motion) {
  const auto bendOf = [](const BoneFrames& at, Side side) {
    return angleBetween(at[onSide(side, kLeftHand)].rotation,
                        at[onSide(side, kLeftIndexIntermediate)].rotation);
  };
  return motion.performer->body.present[kLeftIndexIntermediate] &&
         std::ranges::any_of(motion.frames, [&](const BoneFrames& at) {
           return std::ranges::any_of(kSides, [&](Side side) {
             return bendOf(at, side) > 30 * kDegree ||
                    std::abs(bendOf(at, side) - bendOf(motion.frames[0], side)) > kDegree;
           });
         });
}

std::vector<Observation> observeClips(const SpeakerTake& take, const SpeakerOptions& options) {
  const LoadOptions& load = options.source;
  const std::string name = toUtf8(take.file);
  const Avatar performer =
      take.clipBytes
          ? makeAvatar(readModel(
                take.file,
                {.warn = load.onWarning,
                 .files = FileSource(std::map<std::string, std::string_view>{{name, *take.clipBytes}})}))
          : makeAvatar(readModel(take.file, {load.skeleton, load.onWarning}),
                       {.corrections = readMappingFor(take.file, load.mapping)});
  const Clip& first = findClip(performer.model, take.take, {name});
  std::vector<Observation> clips;
  for (const Clip& clip : performer.model.clips) {
    if (&clip != &first && (!take.take.empty() || hasSound(take))) continue;
    const HumanMotion motion = readMotion(performer, clip, Phrasebook::kFps);
    const Visible visible{.fingers = posesFingers(motion)};
    clips.push_back(options.mirror ? observeMotion(mirrored(motion), visible)
                                   : observeMotion(motion, visible));
  }
  return clips;
}

}  // namespace

Observation observeMotion(const HumanMotion& motion, Visible visible) {
  // A minute at a time, with enough on either side for the fit to settle.
  constexpr std::size_t kChunk = 1800;
  constexpr std::size_t kMargin = 30;
  const Physique& standard = *standardPhysique();
  const std::size_t count = frameCount(motion.duration(), Phrasebook::kFps);
  HumanMotion chunk{.performer = motion.performer, .fps = Phrasebook::kFps, .floor = floorOf(motion)};
  std::vector<HumanPose> poses;
  poses.reserve(count);
  for (std::size_t first = 0; first < count; first += kChunk) {
    const std::size_t from = first - std::min(first, kMargin);
    chunk.frames.clear();
    for (std::size_t i = from; i < std::min(first + kChunk + kMargin, count); ++i) {
      const double place = std::min(static_cast<double>(i) * motion.fps / Phrasebook::kFps,
                                    static_cast<double>(motion.frames.size() - 1));
      const auto before = static_cast<std::size_t>(place);
      const auto past = static_cast<float>(place - std::floor(place));
      BoneFrames& frames = chunk.frames.emplace_back(motion.frames[before]);
      for (std::size_t bone = 0; bone < frames.size() && past > 0; ++bone) {
        const BoneFrame& next = motion.frames[before + 1][bone];
        frames[bone] = {glm::mix(frames[bone].position, next.position, past),
                        blendByChord(frames[bone].rotation, next.rotation, past)};
      }
    }
    const std::vector<HumanPose> fitted = retarget(chunk, standard).poses;
    const auto own = std::span(fitted).subspan(first - from, std::min(kChunk, count - first));
    poses.insert(poses.end(), own.begin(), own.end());
  }
  return observe(standard, poses, visible);
}

std::vector<Observation> readSpeakerTake(const SpeakerTake& take, const SpeakerOptions& options) {
  const WarningHandler& warnings = options.source.onWarning;
  std::vector<Observation> wholes;
  if (take.recording) {
    wholes.push_back(observeRecording(*take.recording, take.body, options.mirror));
  } else if (take.clipBytes || isModelFile(take.file)) {
    wholes = observeClips(take, options);
  } else {
    const SolvedRecording solved(gestura::Recording::load(take.file, {.onWarning = warnings}),
                                 {.fps = Phrasebook::kFps, .onWarning = warnings});
    wholes.push_back(observeRecording(solved, take.body, options.mirror));
  }
  std::vector<Observation> parts;
  for (Observation& whole : wholes) {
    whole.prosody = prosodyOfTake(take, whole.duration(), warnings);
    std::ranges::move(talkingParts(whole), std::back_inserter(parts));
  }
  return parts;
}

}  // namespace gestura::impl
