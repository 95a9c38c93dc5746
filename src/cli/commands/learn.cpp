#include "gestura/learn.hpp"

#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "api/usage.hpp"
#include "cli/capture/recording_arguments.hpp"
#include "cli/commands.hpp"
#include "gestura/learn_speaker.hpp"

namespace gestura::cli {
namespace {

struct LearnArguments : Arguments {
  std::vector<std::string> motions;
  std::string speaker;
  std::vector<std::string> sounds;
  std::vector<std::string> soundStarts;
  bool json = false;
  std::string pack;
  std::vector<std::string> words;
  std::vector<std::string> marks;
  RecordingArguments recording;
  LearnOptions learning;
};

/// The items of an option that may be repeated, and may list several with commas.
std::vector<std::string> itemsOf(const std::vector<std::string>& lists) {
  std::vector<std::string> items;
  for (const std::string& list : lists) {
    std::istringstream stream(list);
    for (std::string item; std::getline(stream >> std::ws, item, ',');) {
      item.erase(item.find_last_not_of(' ') + 1);
      if (!item.empty()) items.push_back(item);
    }
  }
  return items;
}

void addMark(const std::string& mark, LearnOptions& options) {
  const std::size_t equals = mark.find('=');
  const std::optional<double> time = numberIn(equals == std::string::npos ? "" : mark.substr(equals + 1));
  if (!time) throw UsageError(fmt::format("--sync {}: write POINT=SECONDS, such as stroke=1.2", mark));
  options.sync[mark.substr(0, mark.find_first_of(" ="))] = *time;
}

LearnOptions optionsOf(const LearnArguments& arguments) {
  LearnOptions options = arguments.learning;
  options.words = itemsOf(arguments.words);
  for (const std::string& mark : itemsOf(arguments.marks)) addMark(mark, options);
  asUsage([&] { impl::checkOptions(options); });
  options.take = arguments.take;
  options.source = sourceOptions(arguments);
  if (arguments.options.has("character")) options.character = loadCharacter(arguments);
  return options;
}

void report(const Learned& learned) {
  const std::u8string sheet = learned.sheet.u8string();
  const auto at = [&](const char* point) { return learned.sync.at(point); };
  const std::string what = learned.hand.empty()
                               ? "a posture"
                               : fmt::format("{}, {:.2f} to {:.2f} s, stroke at {:.2f} s", learned.hand,
                                             at("start"), at("end"), at("stroke"));
  fmt::print(stderr, "{} {}: {}; see {}\n", learned.replaced ? "replaced" : "learned", learned.lexeme, what,
             std::string(sheet.begin(), sheet.end()));
}

/// For when every motion is a clip.
void refuseDevice(const LearnArguments& arguments) {
  if (!arguments.recording.device.empty())
    throw UsageError(
        fmt::format("--device is for a tracker's recording, and {} is a clip", arguments.motions[0]));
}

std::vector<SpeakerTake> takesOf(const LearnArguments& arguments, const WarningHandler& onWarning) {
  const std::size_t count = arguments.motions.size();
  if (!arguments.sounds.empty() && arguments.sounds.size() != count)
    throw UsageError(fmt::format(
        "give --audio once for each of the {} takes, in their order, with \"\" for one that has none",
        count));
  if (!arguments.soundStarts.empty() && arguments.soundStarts.size() != arguments.sounds.size())
    throw UsageError("give --audio-start once for each --audio");
  if (std::ranges::all_of(arguments.motions, [](const auto& motion) { return isClipFile(pathOf(motion)); }))
    refuseDevice(arguments);
  const RecordingArguments& given = arguments.recording;
  std::vector<SpeakerTake> takes(count);
  for (std::size_t i = 0; i < count; ++i) {
    SpeakerTake& take =
        takes[i] = {.file = pathOf(arguments.motions[i]), .take = arguments.take, .body = given.body};
    if (!arguments.sounds.empty()) take.audioFile = pathOf(arguments.sounds[i]);
    const std::optional<double> start =
        arguments.soundStarts.empty() ? 0 : numberIn(arguments.soundStarts[i]);
    if (!start)
      throw UsageError(fmt::format("--audio-start: {} is not a number of seconds", arguments.soundStarts[i]));
    take.audioStart = *start;
    if (isClipFile(take.file)) continue;
    take.recording.emplace(Recording::load(take.file, recordingOptions(given, arguments)),
                           SolveOptions{.floorOffset = given.floorOffset, .fps = 30, .onWarning = onWarning});
    printNotes(*take.recording, given.body, arguments.motions[i]);
  }
  return takes;
}

void runForSpeaker(const LearnArguments& arguments) {
  const LearnOptions& own = arguments.learning;
  if (!own.lexeme.empty() || !own.hand.empty() || !own.handShape.empty() || own.from > 0 || own.to ||
      own.pick > 0 || own.whole || own.posture || !arguments.words.empty() || !arguments.marks.empty())
    throw UsageError(
        "--speaker takes none of --lexeme, --words, --hand, --hand-shape, --sync, --from, --to, --pick, "
        "--whole and --posture, which are for a gesture");
  const SpeakerOptions options{arguments.speaker, own.description, own.mirror, sourceOptions(arguments)};
  const LearnedSpeaker learned =
      learnSpeaker(takesOf(arguments, options.source.onWarning), pathOf(arguments.pack), options);
  if (arguments.json) return fmt::print("{}\n", learned.json());
  fmt::print("{} the speaker {} from {:.0f} s of talking: {} phrases, {} strokes\n",
             learned.replaced ? "replaced" : "learned", learned.name, learned.seconds, learned.phrases,
             learned.strokes);
  for (const std::string& sentence : learned.report) fmt::print("  {}\n", sentence);
}

std::vector<Learned> learnMotion(const LearnArguments& arguments) {
  LearnOptions options = optionsOf(arguments);
  const std::filesystem::path motion = pathOf(arguments.motions[0]);
  const RecordingArguments& given = arguments.recording;
  if (isClipFile(motion)) {
    refuseDevice(arguments);
    return learn(motion, pathOf(arguments.pack), options);
  }
  const SolvedRecording solved(Recording::load(motion, recordingOptions(given, arguments)),
                               {.mirror = std::exchange(options.mirror, false),
                                .floorOffset = given.floorOffset,
                                .onWarning = options.source.onWarning});
  printNotes(solved, given.body, arguments.motions[0]);
  return learn(solved, pathOf(arguments.pack), options, given.body);
}

void run(const LearnArguments& arguments) {
  if (!arguments.speaker.empty()) return runForSpeaker(arguments);
  if (arguments.learning.lexeme.empty())
    throw UsageError("--lexeme is required for a gesture, or --speaker for a way of talking");
  if (arguments.motions.size() > 1 || !arguments.sounds.empty() || !arguments.soundStarts.empty() ||
      arguments.json)
    throw UsageError(
        "several takes, --audio and --json are for --speaker; a gesture is learned from one motion");
  const std::vector<Learned> all = learnMotion(arguments);
  for (const Learned& learned : all) report(learned);
  if (all.size() > 1)
    fmt::print(stderr,
               "to keep just one of these {}, learn again with --pick N; to join them, with --whole; for a "
               "way of talking, use --speaker\n",
               all.size());
}

}  // namespace

void addLearn(Program& program) {
  const auto [command, arguments] =
      program.add("learn", "Turn a clip or a recording into gestures of a pack, or into a speaker", run);
  LearnOptions& options = arguments.learning;
  constexpr double kLatest = 1e6;
  command
      .list("motion", arguments.motions, "FILE",
            "BVH, .skm, glTF, GLB, VRMA, FBX, DAE, SMPL's .npz, or a tracker's recording")
      .required();
  command.text("--lexeme", options.lexeme, "NAME", "What BML will call it");
  command
      .text("--speaker", arguments.speaker, "NAME", "Learn a way of talking instead, from one take or more")
      .notEmpty();
  command.list("--audio", arguments.sounds, "FILE", "With --speaker: the sound of each take, in their order");
  command.list("--audio-start", arguments.soundStarts, "SECONDS", "When each sound starts in its take");
  command.flag("--json", arguments.json, "With --speaker: print the report as JSON");
  command.text("--into", arguments.pack, "PACK", "A folder or a pack.json, new or not").notEmpty().required();
  command.list("--words", arguments.words, "WORDS", "Spoken words that call for it, separated by commas");
  command.text("--description", options.description, "TEXT", "One line for gestura list");
  command.text("--hand", options.hand, "HAND", "left, right or both; the default is those that move")
      .notEmpty();
  command.text("--hand-shape", options.handShape, "SHAPE", "Such as open, point or fist").notEmpty();
  command.list("--sync", arguments.marks, "MARKS", "Such as stroke=1.2,relax=2, in seconds of the motion");
  command.number(
      "--from", 0, kLatest, [&](double time) { options.from = time; }, "SECONDS",
      "Leave out what comes before");
  command.number(
      "--to", 0, kLatest, [&](double time) { options.to = time; }, "SECONDS", "Leave out what comes after");
  command.count("--pick", options.pick, 1, 100000, "Learn only the Nth of the gestures found");
  command.flag("--whole", options.whole, "Take the motion as one gesture");
  command.flag("--posture", options.posture, "Add it as an idle posture");
  command.flag("--mirror", options.mirror, "Swap left and right");
  addCharacter(command, arguments);
  addRecording(command, arguments.recording);
  addSource(command, arguments);
}

}  // namespace gestura::cli
