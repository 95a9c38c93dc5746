#include "formats/pack/learned_pack.hpp"

#include <fmt/core.h>

#include <functional>
#include <thread>

#include "core/random.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/pack/json_edit.hpp"
#include "formats/pack/read_pack.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {
namespace {
namespace fs = std::filesystem;

constexpr std::string_view kClipFolder = "learned/";
constexpr std::string_view kClipExtension = ".vrma";
constexpr std::string_view kPhrasesExtension = ".phrases";
constexpr char kMotionMark = '~';  ///< Before the number that sets a motion's name apart from another's.
constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz0123456789_-";

/// How the name of a clip that is learned as `lexeme` begins.
std::string clipPrefix(std::string_view lexeme) {
  constexpr std::size_t kLongestHint = 32;
  std::string hint;
  for (const char c : lowered(lexeme)) {
    const bool plain = c != '-' && kNameLetters.find(c) != std::string_view::npos;
    if (plain || (!hint.empty() && hint.back() != '_')) hint += plain ? c : '_';
  }
  return fmt::format("{}{}-", kClipFolder, hint.empty() ? "clip" : hint.substr(0, kLongestHint));
}

/// A hint of the lexeme, and a digest that tells this clip from every other in the folder.
std::string clipName(const fs::path& packFile, const std::string& lexeme, const std::string& bytes,
                     std::string_view extension) {
  std::uint64_t digest = 0;
  for (const char c : toUtf8(packFile.filename()) + lowered(lexeme) + bytes)
    digest = scramble(digest + 1 + static_cast<unsigned char>(c));
  return fmt::format("{}{:010x}{}", clipPrefix(lexeme), digest >> 24, extension);
}

/// Only such a file is ever removed.
bool isLearnedClip(std::string_view name, std::string_view extension) {
  return name.starts_with(kClipFolder) && name.ends_with(extension) &&
         name.find_first_not_of(kNameLetters, kClipFolder.size()) == name.size() - extension.size();
}

fs::path sheetOf(fs::path clip) { return clip.replace_extension(".png"); }

std::string descriptionFor(const std::string& source) { return fmt::format("Learned from {}.", source); }

/// What a pack says of a gesture or posture that it already has.
struct Listed {
  std::string name;       ///< Its lexeme, if it is a gesture.
  std::string motion;     ///< As `retimed` names it.
  std::string learnedAs;  ///< Empty unless `learn` made it and may replace it.
  std::string learnedFrom;
  std::string clip;
  bool mirror = false;
  bool describedByHand = false;
  bool inDefaultMap = true;

  bool is(std::string_view wanted) const { return sameIgnoringCase(name, wanted); }

  /// One that has been given a lexeme of its own has left its lesson, even if that is LEXEME_2. Its motion
  /// and its clip still bear the name that `learn` gave it.
  bool belongsTo(const std::string& lexeme) const {
    if (learnedAs.empty()) return false;
    if (is(lexeme)) return true;
    const std::string stem = nameKey(lexeme) + "_";
    const std::string key = nameKey(name);
    const bool numbered = key.starts_with(stem) && parseNumber(key.substr(stem.size()));
    const bool renamed = !is(motion.substr(0, motion.rfind(kMotionMark))) && !is(motion);
    return numbered && sameIgnoringCase(learnedAs, lexeme) && !renamed && clip.starts_with(clipPrefix(name));
  }
};

struct Contents {
  std::string text;
  std::string otherFiles;  ///< The text of the entries that are in files of their own.
  std::vector<Listed> gestures;
  std::vector<Listed> postures;
  std::vector<Listed> speakers;     ///< Whose clip is their phrases.
  std::vector<Retiming> retimings;  ///< Without their times.
  bool hasMapping = false;
};

Listed listedOf(const JsonField& field, const std::string& nameKey, bool inPlace) {
  const bool hasPhrases = static_cast<bool>(field["phrases"]);
  Listed listed{.name = std::string(trimmed(field[nameKey].textOr())),
                .motion = std::string(trimmed(field["name"].textOr())),
                .clip = std::string(field[hasPhrases ? "phrases" : "clip"].textOr()),
                .mirror = field["mirror"].flagOr(),
                .inDefaultMap = sameIgnoringCase(field["map"].textOr(kDefaultMap), kDefaultMap)};
  if (const JsonField learned = field["learned"];
      learned && inPlace && isLearnedClip(listed.clip, hasPhrases ? kPhrasesExtension : kClipExtension)) {
    listed.learnedAs = learned["as"].textOr();
    listed.learnedFrom = learned["from"].textOr();
    listed.describedByHand = field["description"].textOr() != descriptionFor(listed.learnedFrom);
  }
  return listed;
}

Contents readContents(const fs::path& file) {
  std::error_code unreadable;
  if (!fs::exists(file, unreadable)) return {fmt::format("{{\n  \"version\": {}\n}}\n", kPackVersion)};
  Contents contents{readFile(file, kPackSizeLimit)};
  const Json document = parseJson(contents.text, toUtf8(file), kJsonValueLimit);
  const JsonField root(document, toUtf8(file));
  checkPackRoot(root);
  contents.hasMapping = !root["mapping"].textOr().empty();
  const auto read = [&](const std::string& list, const std::string& nameKey, std::vector<Listed>& into) {
    for (const JsonField& item : root[list].items(kPackItemLimit)) {
      if (!item.isText()) {
        into.push_back(listedOf(item, nameKey, true));
        continue;
      }
      const fs::path own = pathInPack(file.parent_path(), item.text());
      const std::string text = readFile(own, kPackSizeLimit);
      contents.otherFiles += text;
      kPackSizeLimit.check(contents.otherFiles.size(), {toUtf8(own)}, "the pack");
      into.push_back(
          listedOf(JsonField(parseJson(text, toUtf8(own), kJsonValueLimit), toUtf8(own)), nameKey, false));
    }
  };
  read("gestures", "lexeme", contents.gestures);
  read("postures", "name", contents.postures);
  read("speakers", "name", contents.speakers);
  for (const JsonField& item : root["retimed"].items(kPackItemLimit))
    contents.retimings.push_back({std::string(item["name"].textOr()), std::string(item["pack"].textOr())});
  return contents;
}

void forgetRetimings(const Contents& contents, const std::function<bool(const Retiming&)>& isStale,
                     JsonListEditor& editor) {
  for (std::size_t i = contents.retimings.size(); i-- > 0;) {
    if (isStale(contents.retimings[i])) editor.remove("retimed", i);
  }
}

using ListedFilter = std::function<bool(const Listed&)>;

/// Whether `retiming` is for the motion of one of the pack's own entries that pass `filter`.
bool isFor(const Retiming& retiming, const std::vector<Listed>& known, const ListedFilter& filter) {
  return retiming.pack.empty() && std::ranges::any_of(known, [&](const Listed& old) {
           return sameIgnoringCase(old.motion, retiming.name) && filter(old);
         });
}

/// Of the entries that pass `isGone`, with their sheets, unless `mentions` still names them.
void removeClips(const fs::path& packFile, const std::vector<Listed>& known, const ListedFilter& isGone,
                 const std::string& mentions) {
  for (const Listed& old : known) {
    const fs::path clip = packFile.parent_path() / toPath(old.clip);
    if (!isGone(old) || mentions.find(toUtf8(clip.filename())) != std::string::npos) continue;
    std::error_code problem;
    fs::remove(clip, problem);
    fs::remove(sheetOf(clip), problem);
  }
}

/// The lexeme in lower case, and a number if another gesture's motion has that name.
std::string freeMotionName(const std::vector<Listed>& known, const std::string& lexeme) {
  std::string name = lowered(lexeme);
  const auto hasIt = [&](const Listed& old) { return sameIgnoringCase(old.motion, name); };
  for (int number = 2; std::ranges::any_of(known, hasIt); ++number)
    name = fmt::format("{}{}{}", lowered(lexeme), kMotionMark, number);
  return name;
}

/// Lets programs that learn into one pack take turns. Making a folder is the one step that is atomic on every
/// system. A turn takes milliseconds, so an old folder was left by a program that was killed.
class PackLock {
 public:
  explicit PackLock(const fs::path& packFile) : folder_(fs::path(packFile) += ".lock") {
    using namespace std::chrono_literals;
    std::error_code problem;
    fs::create_directories(folder_.parent_path(), problem);
    // Where no folder can be made, writing the pack fails too, and says why.
    while (!fs::create_directory(folder_, problem) && (!problem || problem == std::errc::file_exists)) {
      const auto made = fs::last_write_time(folder_, problem);
      const bool old = !problem && std::chrono::abs(fs::file_time_type::clock::now() - made) > 5s;
      if (old && !fs::remove(folder_, problem) && problem)
        fail({toUtf8(folder_)}, "is in the way; remove it if nothing else is learning into this pack");
      std::this_thread::sleep_for(10ms);
    }
  }
  ~PackLock() {
    std::error_code absent;
    fs::remove(folder_, absent);
  }
  PackLock(const PackLock&) = delete;
  PackLock& operator=(const PackLock&) = delete;

 private:
  fs::path folder_;
};

double milliseconds(Seconds time) { return std::round(time * 1000) / 1000 + 0.0; }

/// The members that follow from the lesson, for a new entry or for `old`.
Json membersOf(const Lesson& lesson, const LearnedEntry& entry, const std::string& clip, const Listed* old) {
  Json members;
  if (!lesson.posture) {
    const bool first = &entry == &lesson.entries.front();
    if (old == nullptr || !old->describedByHand) members["description"] = descriptionFor(lesson.source);
    if (first && !lesson.description.empty()) members["description"] = lesson.description;
    if (first && !lesson.words.empty()) members["words"] = lesson.words;
    members["hand"] = handsName(old != nullptr && old->mirror ? mirrored(entry.hands) : entry.hands);
    for (int point = kReady; point <= kRelax; ++point)
      members["sync"][std::string(kSyncNames[point])] = milliseconds(entry.sync[point]);
  }
  members["clip"] = clip;
  members["learned"] = {
      {"as", lesson.lexeme}, {"from", lesson.source}, {"start", milliseconds(entry.origin)}};
  return members;
}

void checkNamesakes(const std::vector<Listed>& known, const Lesson& lesson, const Location& where,
                    const WarningHandler& warnings) {
  const auto namesake = [&](const Listed& old) {
    return old.is(lesson.lexeme) && old.learnedAs.empty() && old.inDefaultMap;
  };
  if (std::ranges::none_of(known, namesake)) return;
  if (lesson.posture) {
    fail(where,
         fmt::format("it has a posture \"{}\" that was not learned; remove that, or choose another name",
                     lesson.lexeme));
  }
  warn(warnings, where,
       fmt::format(
           "it also has a gesture \"{}\" that was not learned; that one stays, and either may be played",
           lesson.lexeme));
}

/// Learning the same motion again in fewer pieces loses nothing, and needs no warning.
void warnOfRemovals(const std::vector<Listed>& known, const Lesson& lesson, const Location& where,
                    const WarningHandler& warnings) {
  for (const Listed& old : known) {
    const auto renews = [&](const LearnedEntry& entry) { return old.is(entry.lexeme); };
    if (!old.belongsTo(lesson.lexeme) || old.learnedFrom == lesson.source ||
        std::ranges::any_of(lesson.entries, renews))
      continue;
    warn(warnings, where,
         fmt::format("learning {} again removes {}, which came from {}", old.learnedAs, old.name,
                     old.learnedFrom));
  }
}

bool isSameMotion(const Retiming& a, const Retiming& b) {
  return sameIgnoringCase(a.name, b.name) && a.pack == b.pack;
}

void refuseNamesake(const std::vector<Listed>& speakers, const std::string& name, const fs::path& packFile) {
  if (std::ranges::any_of(speakers, [&](const Listed& old) { return old.is(name) && old.learnedAs.empty(); }))
    fail({toUtf8(packFile)},
         fmt::format("it has a speaker \"{}\" that was not learned; remove that, or choose another name",
                     name));
}

/// For a new entry or for `old`.
Json membersOf(const SpeakerLesson& lesson, const std::string& phrases, const Listed* old) {
  const Speaker& speaker = lesson.speaker;
  Json members{{"name", speaker.name}};
  if (old == nullptr || !old->describedByHand) members["description"] = descriptionFor(lesson.source);
  if (!lesson.description.empty()) members["description"] = lesson.description;
  if (old != nullptr || !speaker.posture.empty()) members["posture"] = speaker.posture;
  for (const SpeakerDial& dial : kSpeakerDials) {
    if (std::ranges::count(lesson.fitted, dial.name) > 0 || dial.value == &Speaker::quirks)
      members[std::string(dial.name)] = milliseconds(speaker.*dial.value);
  }
  members["phrases"] = phrases;
  members["learned"] = {{"as", speaker.name}, {"from", lesson.source}};
  return members;
}

}  // namespace

void checkLexeme(std::string_view lexeme, std::string_view what) {
  constexpr std::size_t kLongest = 1000;  // Leaves room within kNameLimit for a number.
  if (lexeme.empty()) fail({}, fmt::format("the {} is empty", what));
  if (lexeme.size() > kLongest) fail({}, fmt::format("the {} is longer than {} bytes", what, kLongest));
  const bool control = std::ranges::any_of(lexeme, [](unsigned char c) { return c < ' '; });
  if (control || parseJson(jsonText(lexeme), "") != lexeme)
    fail({}, fmt::format("the {} must be one line of UTF-8 text", what));
}

fs::path packFileToEdit(const fs::path& pack) {
  std::error_code problem;
  const bool isFolder = fs::is_directory(pack, problem);
  fs::path file = isFolder ? packFileIn(pack) : pack;
  if (extensionOf(file) == ".csv") {
    fail({toUtf8(file)},
         "a SmartBody set cannot hold learned gestures; learn into another folder, and give --pack for both");
  }
  if (extensionOf(file) != ".json") {
    if (!isFolder && fs::exists(pack, problem))
      fail({toUtf8(pack)}, "is not a pack; name a pack.json, or a folder for one");
    file = pack / "pack.json";
  }
  return file;
}

std::vector<std::string> lexemesFor(const fs::path& packFile, const std::string& lexeme, std::size_t count) {
  const std::vector<Listed> known = readContents(packFile).gestures;
  std::vector<std::string> names{lexeme};
  for (int number = 2; names.size() < count; ++number) {
    std::string name = fmt::format("{}_{}", lexeme, number);
    if (std::ranges::none_of(known,
                             [&](const Listed& old) { return old.is(name) && !old.belongsTo(lexeme); }))
      names.push_back(std::move(name));
  }
  return names;
}

std::vector<StoredEntry> storeLesson(const fs::path& packFile, const Lesson& lesson,
                                     const WarningHandler& warnings) {
  const PackLock turn(packFile);
  removeDrafts(packFile.parent_path() / kClipFolder);
  const Contents contents = readContents(packFile);
  const std::vector<Listed>& known = lesson.posture ? contents.postures : contents.gestures;
  const std::string list = lesson.posture ? "postures" : "gestures";
  const auto isReplaced = [&](const Listed& old) { return old.belongsTo(lesson.lexeme); };
  checkNamesakes(known, lesson, {toUtf8(packFile)}, warnings);
  warnOfRemovals(known, lesson, {toUtf8(packFile)}, warnings);
  const auto kept = std::ranges::count_if(known, std::not_fn(isReplaced));
  kPackItemLimit.check(kept + std::ssize(lesson.entries), {toUtf8(packFile)}, "the lesson");
  kListLimit.check(lesson.words.size(), {}, "the number of words");
  for (const std::string& word : lesson.words) kNameLimit.check(word.size(), {}, "a word");

  JsonListEditor editor(contents.text);
  std::vector<StoredEntry> stored;
  std::vector<bool> renewed(known.size());
  std::vector<std::string> motions;  // Of the new entries.
  for (const LearnedEntry& entry : lesson.entries) {
    const std::string name = clipName(packFile, entry.lexeme, entry.vrma, kClipExtension);
    const fs::path clip = packFile.parent_path() / name;
    StoredEntry& files = stored.emplace_back(StoredEntry{clip, sheetOf(clip)});
    writeFile(files.clip, entry.vrma);
    writeFile(files.sheet, entry.sheet);
    for (std::size_t i = 0; i < known.size(); ++i) {
      if (!isReplaced(known[i]) || !known[i].is(entry.lexeme)) continue;
      editor.update(list, i, membersOf(lesson, entry, name, &known[i]));
      renewed[i] = true;
      files.replaced = true;
    }
    if (files.replaced) continue;
    Json members;
    if (!lesson.posture) members["lexeme"] = entry.lexeme;
    members["name"] =
        motions.emplace_back(lesson.posture ? entry.lexeme : freeMotionName(known, entry.lexeme));
    members.update(membersOf(lesson, entry, name, nullptr));
    // The pack's own corrections are for another skeleton.
    if (contents.hasMapping) members["mapping"] = "";
    editor.append(list, members);
  }
  for (std::size_t i = known.size(); i-- > 0;) {
    if (isReplaced(known[i]) && !renewed[i]) editor.remove(list, i);
  }
  const auto isStale = [&](const Retiming& retiming) {
    const auto isItsName = [&](const std::string& motion) { return sameIgnoringCase(motion, retiming.name); };
    return isFor(retiming, known, isReplaced) ||
           (retiming.pack.empty() && std::ranges::any_of(motions, isItsName));
  };
  forgetRetimings(contents, isStale, editor);
  writeFile(packFile, editor.text());
  removeClips(packFile, known, isReplaced, editor.text() + contents.otherFiles);
  return stored;
}

void storeRetiming(const fs::path& packFile, const Retiming& retiming) {
  const PackLock turn(packFile);
  const Contents contents = readContents(packFile);
  JsonListEditor editor(contents.text);
  Json members{{"name", retiming.name}};
  if (!retiming.pack.empty()) members["pack"] = retiming.pack;
  for (int point = kReady; point <= kRelax; ++point)
    members["sync"][std::string(kSyncNames[point])] = milliseconds(retiming.sync[point]);
  editor.append("retimed", members);
  forgetRetimings(contents, std::bind_front(isSameMotion, retiming), editor);
  writeFile(packFile, editor.text());
}

void removeRetiming(const fs::path& packFile, const Retiming& retiming) {
  const PackLock turn(packFile);
  const Contents contents = readContents(packFile);
  JsonListEditor editor(contents.text);
  forgetRetimings(contents, std::bind_front(isSameMotion, retiming), editor);
  if (editor.text() == contents.text)
    fail({toUtf8(packFile)}, fmt::format("it holds no sync points for \"{}\"", retiming.name));
  writeFile(packFile, editor.text());
}

void removeLearnedGesture(const fs::path& packFile, const std::string& lexeme) {
  const PackLock turn(packFile);
  const Contents contents = readContents(packFile);
  const std::vector<Listed>& known = contents.gestures;
  const auto isGone = [&](const Listed& old) { return old.is(lexeme) && !old.learnedAs.empty(); };
  if (std::ranges::none_of(known, isGone))
    fail({toUtf8(packFile)}, fmt::format("it has no learned gesture \"{}\"", lexeme));
  JsonListEditor editor(contents.text);
  for (std::size_t i = known.size(); i-- > 0;) {
    if (isGone(known[i])) editor.remove("gestures", i);
  }
  forgetRetimings(contents, [&](const Retiming& retiming) { return isFor(retiming, known, isGone); }, editor);
  writeFile(packFile, editor.text());
  removeClips(packFile, known, isGone, editor.text() + contents.otherFiles);
}

std::vector<std::string> learnedLexemes(const fs::path& packFile, const std::optional<std::string>& lesson) {
  std::vector<std::string> lexemes;
  for (const Listed& old : readContents(packFile).gestures) {
    if (lesson ? old.belongsTo(*lesson) : !old.learnedAs.empty()) lexemes.push_back(old.name);
  }
  return lexemes;
}

void checkSpeakerName(const fs::path& packFile, const std::string& name) {
  refuseNamesake(readContents(packFile).speakers, name, packFile);
}

bool storeSpeaker(const fs::path& packFile, const SpeakerLesson& lesson) {
  const PackLock turn(packFile);
  removeDrafts(packFile.parent_path() / kClipFolder);
  const Contents contents = readContents(packFile);
  const std::vector<Listed>& known = contents.speakers;
  const std::string& name = lesson.speaker.name;
  refuseNamesake(known, name, packFile);
  const auto isReplaced = [&](const Listed& old) { return old.is(name); };
  const auto old = std::ranges::find_if(known, isReplaced);
  const std::string phrases = clipName(packFile, name, lesson.phrases, kPhrasesExtension);
  JsonListEditor editor(contents.text);
  if (old == known.end()) {
    kPackItemLimit.check(known.size() + 1, {toUtf8(packFile)}, "the speaker");
    editor.append("speakers", membersOf(lesson, phrases, nullptr));
  } else {
    editor.update("speakers", old - known.begin(), membersOf(lesson, phrases, &*old));
  }
  writeFile(packFile.parent_path() / phrases, lesson.phrases);
  writeFile(packFile, editor.text());
  removeClips(packFile, known, isReplaced, editor.text() + contents.otherFiles);
  return old != known.end();
}

void removeLearnedSpeaker(const fs::path& packFile, const std::string& name) {
  const PackLock turn(packFile);
  const Contents contents = readContents(packFile);
  const auto isGone = [&](const Listed& old) { return old.is(name) && !old.learnedAs.empty(); };
  const auto old = std::ranges::find_if(contents.speakers, isGone);
  if (old == contents.speakers.end())
    fail({toUtf8(packFile)}, fmt::format("it has no learned speaker \"{}\"", name));
  JsonListEditor editor(contents.text);
  editor.remove("speakers", old - contents.speakers.begin());
  writeFile(packFile, editor.text());
  removeClips(packFile, contents.speakers, isGone, editor.text() + contents.otherFiles);
}

std::vector<std::string> learnedSpeakerNames(const fs::path& packFile) {
  std::vector<std::string> names;
  for (const Listed& old : readContents(packFile).speakers) {
    if (!old.learnedAs.empty()) names.push_back(old.name);
  }
  return names;
}

std::vector<Retiming> storedRetimings(const fs::path& packFile) { return readContents(packFile).retimings; }

}  // namespace gestura::impl::inline formats
