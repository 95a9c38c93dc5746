#include "gestura/learn.hpp"

#include <fmt/core.h>

#include "api/access.hpp"
#include "api/footage.hpp"
#include "api/recording_state.hpp"
#include "api/speaker_takes.hpp"
#include "api/usage.hpp"
#include "body/retarget/retarget.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/read_model.hpp"
#include "formats/pack/learned_clip.hpp"
#include "formats/pack/learned_pack.hpp"
#include "formats/pack/mapping_file.hpp"
#include "formats/pack/read_pack.hpp"
#include "gesture/asset/phases.hpp"
#include "gesture/learn/lesson.hpp"
#include "gesture/repertoire.hpp"
#include "preview/contact_sheet.hpp"
#include "speaker/learn/cutting.hpp"

namespace gestura {
namespace {

using impl::fail;
using impl::kSyncNames;

constexpr float kFps = impl::Gesture::kFps;

impl::FixedTimes marksOf(const std::map<std::string, double>& sync) {
  impl::FixedTimes marks;
  for (const auto& [name, time] : sync) {
    const std::optional<impl::SyncPoint> point = impl::syncPointNamed(name);
    if (!point || point == impl::kStart || point == impl::kEnd)
      fail({},
           fmt::format("\"{}\" cannot be marked; use ready, strokeStart, stroke, strokeEnd or relax", name));
    if (!std::isfinite(time) || time < 0)
      fail({}, fmt::format("{} must be a number of seconds from 0", name));
    if (marks[*point]) fail({}, fmt::format("{} is marked twice", kSyncNames[*point]));
    marks[*point] = time;
  }
  std::optional<impl::SyncPoint> earlier;
  for (const impl::SyncPoint point : impl::kSyncPoints) {
    if (!marks[point]) continue;
    if (earlier && marks[point] < marks[*earlier])
      fail({}, fmt::format("{} must not come before {}", kSyncNames[point], kSyncNames[*earlier]));
    earlier = point;
  }
  return marks;
}

impl::Syllabus syllabusOf(const LearnOptions& options) {
  impl::checkLexeme(impl::trimmed(options.lexeme));
  const impl::Syllabus syllabus{
      {impl::handsNamed(options.hand), impl::handShapeNamed(impl::trimmed(options.handShape)),
       marksOf(options.sync)},
      options.from,
      options.to,
      options.pick,
      options.whole,
      options.posture};
  if (!options.hand.empty() && !syllabus.guidance.hands)
    fail({}, fmt::format("the hand \"{}\" must be left, right or both", options.hand));
  if (!options.handShape.empty() && !syllabus.guidance.handShape) {
    fail({}, fmt::format("unknown hand shape \"{}\"; the shapes are {}", options.handShape,
                         impl::joined(impl::handShapeNames())));
  }
  if (!(options.from >= 0 && options.to.value_or(options.from) >= options.from))
    fail({}, "the part to learn must start at 0 s or later, and not end before it starts");
  if (options.pick < 0) fail({}, "gestures are picked by a number from 1");
  if (options.pick > 0 && (options.whole || options.posture))
    fail({}, "a motion that is taken whole or as a posture has no gestures to pick from");
  if (options.posture && !(options.sync.empty() && options.words.empty() && options.description.empty()))
    fail({}, "a posture has no marks, words or description");
  return syllabus;
}

/// At the times that the pack's `sync` holds.
std::string sheetOf(const impl::LearnedMotion& learned, const std::string& title, bool posture,
                    const impl::Avatar& avatar, const WarningHandler& onWarning) {
  impl::BakedMotion baked{.fps = learned.motion.fps};
  for (const impl::HumanPose& pose : retarget(learned.motion, *avatar.physique).poses)
    avatar.rig.apply(pose, baked.frames.emplace_back(avatar.model.skeleton.nodes.size()));
  impl::SheetStrip strip{title};
  for (const impl::SyncPoint point : impl::kSyncPoints)
    strip.moments.push_back({learned.sync[point], posture ? "" : std::string(kSyncNames[point])});
  return contactSheetPng(avatar.model, avatar.rig, baked, {&strip, 1}, {.onWarning = onWarning});
}

/// Unless the user or the clip has said what the gesture is.
void refuseTalk(const impl::HumanMotion& motion, const impl::Syllabus& syllabus, const std::string& source) {
  if (syllabus.whole || syllabus.posture || syllabus.pick > 0 || syllabus.from > 0 || syllabus.to ||
      syllabus.guidance.marks != impl::FixedTimes{})
    return;
  impl::Observation seen = impl::observeMotion(motion);
  markRaised({}, seen);
  if (looksLikeTalk(seen))
    fail({source},
         "this looks like somebody talking, and not like a gesture; learn their way of talking with "
         "--speaker NAME, "
         "or take a gesture from it with --from and --to, --pick or --whole");
}

std::vector<Learned> teach(impl::HumanMotion motion, const impl::Syllabus& syllabus,
                           const std::string& source, const std::filesystem::path& pack,
                           const LearnOptions& options) {
  const std::filesystem::path packFile = impl::packFileToEdit(pack);
  refuseTalk(motion, syllabus, source);
  if (options.mirror) motion = mirrored(motion);
  const std::vector<impl::LearnedMotion> motions =
      learnFrom(std::move(motion), syllabus, {source}, options.source.onWarning);
  impl::Lesson lesson{.lexeme = std::string(impl::trimmed(options.lexeme)),
                      .source = impl::toUtf8(impl::toPath(source).filename()),
                      .posture = options.posture,
                      .description = options.description,
                      .words = options.words};
  const Rig character = options.character ? *options.character : Rig::mannequin();
  std::vector<Learned> results;
  for (const std::string& lexeme : impl::lexemesFor(packFile, lesson.lexeme, motions.size())) {
    const impl::LearnedMotion& learned = motions[results.size()];
    Learned& result =
        results.emplace_back(Learned{lexeme, std::string(options.posture ? "" : handsName(learned.hands))});
    for (const impl::SyncPoint point : impl::kSyncPoints)
      result.sync[std::string(kSyncNames[point])] = learned.origin + learned.sync[point];
    const std::string title =
        fmt::format("{}   {}   from {:.2f} s of {}", lexeme, options.posture ? "posture" : result.hand,
                    learned.origin, lesson.source);
    lesson.entries.push_back({lexeme, learnedClipBytes(learned.motion),
                              sheetOf(learned, title, options.posture, *impl::Access::avatar(character),
                                      results.size() == 1 ? options.source.onWarning : nullptr),
                              learned.sync, learned.hands, learned.origin});
  }
  const std::vector<impl::StoredEntry> stored = storeLesson(packFile, lesson, options.source.onWarning);
  for (std::size_t i = 0; i < results.size(); ++i) {
    results[i].clip = stored[i].clip;
    results[i].sheet = stored[i].sheet;
    results[i].replaced = stored[i].replaced;
  }
  return results;
}

/// Null if none has a motion of that name.
const impl::Pack* packWith(const Repertoire& repertoire, const std::string& motion) {
  const impl::Packs& packs = impl::Access::repertoire(repertoire)->packs();
  const auto owner =
      std::ranges::find_if(packs, [&](const auto& one) { return one->findAsset(motion) != nullptr; });
  return owner == packs.end() ? nullptr : owner->get();
}

/// Empty if there is no such file.
std::string nameOfPack(const std::filesystem::path& file) {
  return impl::FileSource().has(file) ? impl::readPack(file, {}).name : "";
}

/// Without times, as the pack `file` names that motion.
impl::Retiming retimingFor(const Repertoire& repertoire, const std::string& motion,
                           const std::filesystem::path& file) {
  const impl::Pack* owner = packWith(repertoire, motion);
  if (owner == nullptr) fail({}, fmt::format("no pack has a motion named \"{}\"", motion));
  // A pack that is named after its folder must stay right when that is renamed.
  return {owner->findAsset(motion)->name, owner->name == nameOfPack(file) ? "" : owner->name};
}

}  // namespace

void impl::checkOptions(const LearnOptions& options) { syllabusOf(options); }

std::vector<Learned> learn(const std::filesystem::path& clip, const std::filesystem::path& pack,
                           const LearnOptions& options) {
  impl::Syllabus syllabus = syllabusOf(options);
  const LoadOptions& load = options.source;
  const impl::Avatar performer = makeAvatar(impl::readModel(clip, {load.skeleton, load.onWarning}),
                                            {.corrections = impl::readMappingFor(clip, load.mapping)});
  const impl::Location where{impl::toUtf8(clip)};
  const impl::Clip& take = findClip(performer.model, options.take, where);
  checkedFrameCount(take.duration, kFps, performer.model.skeleton);
  // An animator who marked the clip made it one gesture.
  if (!options.posture && options.sync.empty() && options.from == 0 && !options.to && options.pick == 0) {
    syllabus.guidance.marks = checkedMarks(take, where, load.onWarning);
    syllabus.whole = syllabus.whole || syllabus.guidance.marks != impl::FixedTimes{};
  }
  return teach(readMotion(performer, take, kFps), syllabus, where.file, pack, options);
}

std::vector<Learned> learn(const SolvedRecording& recording, const std::filesystem::path& pack,
                           const LearnOptions& options, int body) {
  const impl::SolutionState& solution = *impl::Access::state(recording);
  impl::Syllabus syllabus = syllabusOf(options);
  syllabus.guidance.tracked = true;
  return teach(solution.body(body).motion, syllabus, solution.source->recording.file, pack, options);
}

void saveSync(const Repertoire& repertoire, const std::string& name,
              const std::map<std::string, double>& sync, const std::filesystem::path& pack) {
  const impl::FixedTimes marks = marksOf(sync);
  const std::filesystem::path file = impl::packFileToEdit(pack);
  impl::Retiming retiming = retimingFor(repertoire, name, file);
  const impl::Seconds end = packWith(repertoire, name)->findAsset(name)->gesture.get().sync[impl::kEnd];
  for (int point = impl::kReady; point <= impl::kRelax; ++point) {
    const std::optional<impl::Seconds> time = marks[point];
    if (!time) fail({}, fmt::format("{} is missing; give all five points", kSyncNames[point]));
    if (*time > end + 1e-3)
      fail({}, fmt::format("{} is after the motion's end, at {:.3f} s", kSyncNames[point], end));
    retiming.sync[point] = *time;
  }
  storeRetiming(file, retiming);
}

void restoreSync(const Repertoire& repertoire, const std::string& name, const std::filesystem::path& pack) {
  const std::filesystem::path file = impl::packFileToEdit(pack);
  removeRetiming(file, retimingFor(repertoire, name, file));
}

std::vector<std::string> retimedMotions(const Repertoire& repertoire, const std::filesystem::path& pack) {
  const std::filesystem::path file = impl::packFileToEdit(pack);
  const std::vector<impl::Retiming> retimings = impl::storedRetimings(file);
  const std::string ownName = retimings.empty() ? "" : nameOfPack(file);
  std::vector<std::string> motions;
  for (const impl::Retiming& retiming : retimings) {
    const impl::Pack* owner = packWith(repertoire, retiming.name);
    if (owner != nullptr && owner->name == (retiming.pack.empty() ? ownName : retiming.pack))
      motions.push_back(owner->findAsset(retiming.name)->name);
  }
  return motions;
}

std::vector<std::string> learnedGestures(const std::filesystem::path& pack) {
  return impl::learnedLexemes(impl::packFileToEdit(pack));
}

std::vector<std::string> gesturesReplacedBy(const std::string& lexeme, const std::filesystem::path& pack) {
  return impl::learnedLexemes(impl::packFileToEdit(pack), std::string(impl::trimmed(lexeme)));
}

void deleteGesture(const std::string& lexeme, const std::filesystem::path& pack) {
  impl::removeLearnedGesture(impl::packFileToEdit(pack), std::string(impl::trimmed(lexeme)));
}

bool isClipFile(const std::filesystem::path& file) { return impl::isModelFile(file); }

}  // namespace gestura
