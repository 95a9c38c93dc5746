#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/pack/clip_performers.hpp"
#include "formats/pack/keypoint_json.hpp"
#include "formats/pack/pack_builder.hpp"
#include "formats/pack/phrasebook_file.hpp"
#include "formats/pack/read_pack.hpp"
#include "formats/size_limit.hpp"
#include "gesture/asset/idle.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr std::string_view kClipKeys = "name clip take skeleton mapping sync noise learned";
constexpr std::string_view kInnerPoints = "ready strokeStart stroke strokeEnd relax";
constexpr std::string_view kEntryKeys =
    "version lexeme type style posture map description words answers offends secondChoice";

/// Scripts are read without the spaces around a name, so packs must be too.
std::string nameOr(const JsonField& field, const std::string& key, std::string_view fallback = "") {
  const std::string name = field[key] ? field[key].name() : "";
  return name.empty() ? std::string(fallback) : name;
}

std::string requiredName(const JsonField& field, const std::string& key) {
  std::string name = nameOr(field, key);
  if (name.empty()) field[key].required().reject("must not be empty");
  return name;
}

Hands readHands(const JsonField& field) {
  const std::optional<Hands> hands = handsNamed(field.text());
  if (!hands) field.reject("must be LEFT_HAND, RIGHT_HAND or BOTH_HANDS");
  return *hands;
}

ClipMarks marksOf(const JsonField& field, ClipMarks marks) {
  if (const JsonField sync = field["sync"]) {
    sync.allowOnly(kInnerPoints);
    marks.sync = {};
    for (const auto& [key, time] : sync.members())
      marks.sync[*syncPointNamed(key) - kReady] = time.number(0, kLatestTime);
  }
  const JsonField noise = field["noise"];

  noise.allowOnly("joints scale frequency");
  if (const JsonField scale = noise["scale"]) marks.noiseScale = scale.number(0, 1);
  if (const JsonField frequency = noise["frequency"]) marks.noiseFrequency = frequency.number(-1, 1);
  if (const JsonField joints = noise["joints"]) {
    marks.noiseJoints.clear();
    for (const JsonField& joint : joints.items(kListLimit)) marks.noiseJoints.push_back(joint.name());
  }
  return marks;
}

Retiming readRetiming(const JsonField& field) {
  field.allowOnly("name pack sync");
  Retiming retiming{requiredName(field, "name"), nameOr(field, "pack")};
  const JsonField sync = field["sync"].required();
  sync.allowOnly(kInnerPoints);
  for (int point = kReady; point <= kRelax; ++point)
    retiming.sync[point] = sync[kSyncNames[point]].number(retiming.sync[point - 1], kLatestTime);
  return retiming;
}

Speaker speakerOf(const JsonField& field) {
  std::string keys = "name description posture phrases learned";
  for (const SpeakerDial& dial : kSpeakerDials) keys += fmt::format(" {}", dial.name);
  field.allowOnly(keys);
  Speaker speaker{requiredName(field, "name"), std::string(field["description"].textOr()),
                  nameOr(field, "posture")};
  for (const SpeakerDial& dial : kSpeakerDials)
    speaker.*dial.value = field[dial.name].numberOr(speaker.*dial.value, dial.least, dial.most);
  return speaker;
}

class JsonPackReader {
 public:
  JsonPackReader(const std::filesystem::path& file, const FileSource& files, const WarningHandler& warnings)
      : folder_(file.parent_path()),
        files_(files),
        warnings_(warnings),
        document_(parse(file)),
        root_(document_, toUtf8(file)),
        builder_(nameOr(root_, "name", files.isOnDisk() ? folderName(file) : "pack"), warnings),
        performers_(files, warnings) {}

  Pack read() && {
    checkPackRoot(root_);
    readEach("postures", &JsonPackReader::readPosture);
    for (const JsonField& animation : root_["animations"].items(kPackItemLimit)) {
      animation.allowOnly(kClipKeys);
      if (!readClip(animation, false))
        builder_.warnOfMissingClip(animation["clip"].text(), animation.where());
    }
    readEach("gestures", &JsonPackReader::readGesture);
    readEach("speakers", &JsonPackReader::readSpeaker);
    Pack pack = std::move(builder_).finish();
    pack.speakers = std::move(speakers_);
    for (const JsonField& retiming : root_["retimed"].items(kPackItemLimit))
      pack.retimings.push_back(readRetiming(retiming));
    return pack;
  }

 private:
  Json parse(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, kPackSizeLimit, files_);
    kPackSizeLimit.check(bytesRead_ += bytes.size(), {toUtf8(file)}, "the pack");
    return parseJson(bytes, toUtf8(file), kJsonValueLimit);
  }

  /// An item is written in place, or is the name of a file that holds it.
  void readEach(const std::string& key, void (JsonPackReader::*readItem)(const JsonField&)) {
    for (const JsonField& item : root_[key].items(kPackItemLimit)) {
      if (!item.isText()) {
        (this->*readItem)(item);
        continue;
      }
      const std::filesystem::path file = pathOf(item.name());
      const Json own = parse(file);
      (this->*readItem)(JsonField(own, toUtf8(file)));
    }
  }

  std::filesystem::path pathOf(const std::string& name) const { return pathInPack(folder_, name); }

  /// The clip's own, or else the pack's.
  std::filesystem::path sharedPath(const JsonField& clip, const std::string& key) const {
    return pathOf(nameOr(clip[key] ? clip : root_, key));
  }

  /// Null if the file is missing.
  AssetPtr readClip(const JsonField& field, bool isGesture) {
    const std::filesystem::path file = pathOf(field["clip"].name());
    if (!files_.has(file)) return nullptr;
    const std::shared_ptr<const Avatar> performer =
        performers_.of(file, sharedPath(field, "skeleton"), sharedPath(field, "mapping"));
    const std::string take(field["take"].textOr());
    kNameLimit.check(take.size(), field.where(), "take");
    const Clip& clip = findClip(performer->model, take, field.where());
    const std::string name = nameOr(field, "name", take.empty() ? toUtf8(file.stem()) : take);
    return builder_.addClip(name, performer, clip, marksOf(field, clip.marks), {toUtf8(file)}, isGesture);
  }

  void readSpeaker(const JsonField& field) {
    Speaker& speaker = speakers_.emplace_back(speakerOf(field));
    const std::filesystem::path file = pathOf(nameOr(field, "phrases"));
    if (file.empty()) return;
    if (!files_.has(file)) {
      return warn(warnings_, field.where(),
                  fmt::format("\"{}\" is missing; the speaker makes up its beats", field["phrases"].text()));
    }
    const std::string bytes = readFile(file, kPhrasebookSizeLimit, files_);
    kPackPhrasesLimit.check(phraseBytes_ += bytes.size(), field.where(), "the pack");
    speaker.phrases = readPhrasebook(bytes, toUtf8(file));
  }

  void readPosture(const JsonField& field) {
    const bool recorded = static_cast<bool>(field["clip"]);
    field.allowOnly(recorded ? kClipKeys : "name left right seated");
    const std::string name = requiredName(field, "name");
    WrittenPosture written{.seated = field["seated"].flagOr()};
    for (const Side side : kSides) {
      if (const JsonField arm = field[side == kLeft ? "left" : "right"])
        written.arms[side] = readArmPose(arm);
    }
    builder_.addPosture(name, recorded ? readClip(field, false) : writtenPosture(name, written).loop,
                        field.where());
  }

  void readGesture(const JsonField& field) {
    field.requireVersion(kPackVersion);
    const bool written = static_cast<bool>(field["keys"]);
    if (!written && !field["clip"]) field.reject("a gesture needs either \"clip\" or \"keys\"");
    field.allowOnly(fmt::format("{} {}", kEntryKeys,
                                written ? "name hands keys otherKeys end addressed face eyes"
                                        : fmt::format("{} hand mirror", kClipKeys)));
    MapEntry entry{.lexeme = requiredName(field, "lexeme"),
                   .type = nameOr(field, "type"),
                   .style = nameOr(field, "style"),
                   .posture = nameOr(field, "posture"),
                   .map = nameOr(field, "map", kDefaultMap),
                   .description = std::string(field["description"].textOr())};
    entry.offends = field["offends"].textOr();
    entry.secondChoice = field["secondChoice"].flagOr();
    for (const JsonField& word : field["words"].items(kListLimit))
      entry.words.push_back(lowered(word.name()));
    kPackWordLimit.check(words_ += entry.words.size(), field.where(), "the pack");
    if (!entry.posture.empty()) builder_.addPosture(entry.posture, nullptr, field.where());
    if (written) {
      addWritten(field, entry);
      return;
    }
    if (const JsonField hand = field["hand"]) entry.hand = readHands(hand);
    entry.mirror = field["mirror"].flagOr();
    entry.asset = readClip(field, true);
    if (entry.asset) {
      addEntry(field, entry);
    } else {
      builder_.warnOfMissingClip(field["clip"].text(), field.where());
    }
  }

  /// With an alias for each SmartBody request that it answers.
  void addEntry(const JsonField& field, MapEntry entry) {
    builder_.addEntry(entry, field.where());
    entry.alias = true;
    entry.description.clear();
    entry.words.clear();
    for (const JsonField& answer : field["answers"].items(kListLimit)) {
      const std::string request = answer.name();
      const std::vector<std::string_view> words = split(request);
      if (words.size() != 2) answer.reject("must be a lexeme and a type, such as \"DEICTIC YOU\"");
      entry.lexeme = words[0];
      entry.type = words[1];
      builder_.addEntry(entry, answer.where());
    }
  }

  AssetPtr assetOf(const JsonField& field, const std::string& name,
                   const std::shared_ptr<const KeypointGesture>& written, bool bothHands,
                   const std::shared_ptr<const FacePose>& face) const {
    FixedTimes marks;
    std::ranges::copy(written->sync, marks.begin());
    const auto at = [&](float amount) {
      const auto source = [written, bothHands, amount](std::optional<float>) {
        return performKeypoints(written->at(amount), bothHands, standardPhysique());
      };
      auto made = std::make_shared<Asset>(name, source, marks, NoiseRequest{},
                                          [written](float time) { return written->globalAt(time); });
      made->isVaried = root_["varied"].flagOr();
      made->isAddressed = field["addressed"].flagOr();
      made->hasDegrees = written->hasDegrees();
      made->face = face;
      return made;
    };
    constexpr int kSteps = 8;
    const std::shared_ptr<Asset> plain = at(kPlainAmount);
    for (int step = 0; step <= kSteps && plain->hasDegrees; ++step)
      plain->degrees.push_back(2 * step == kSteps ? nullptr : at(static_cast<float>(step) / kSteps));
    return plain;
  }

  void addWritten(const JsonField& field, MapEntry entry) {
    const auto written = std::make_shared<const KeypointGesture>(readKeypoints(field));
    kKeypointLimit.check(keypoints_ += written->keys.size() + written->otherKeys.size(), field.where());
    const std::shared_ptr<const FacePose> face = readFace(field);
    std::vector<Hands> offered{Hands::Right, Hands::Left};
    if (const JsonField hands = field["hands"]) {
      offered.clear();
      for (const JsonField& item : hands.items(kListLimit)) {
        if (std::ranges::count(offered, readHands(item)) == 0) offered.push_back(readHands(item));
      }
      if (offered.empty()) hands.reject("needs at least one entry");
    }
    std::array<AssetPtr, 2> assets;  // With one hand, and with both.
    for (const Hands hands : offered) {
      const bool both = hands == Hands::Both;
      AssetPtr& asset = assets[both ? 1 : 0];
      if (!asset) {
        asset = assetOf(field, nameOr(field, "name", lowered(entry.lexeme)), written, both, face);
        builder_.addAsset(asset);
      }
      entry.asset = asset;
      entry.hand = hands;
      entry.mirror = hands == Hands::Left;
      entry.secondChoice = entry.secondChoice || hands != offered.front();
      addEntry(field, entry);
    }
  }

  std::filesystem::path folder_;
  const FileSource& files_;
  const WarningHandler& warnings_;
  std::size_t bytesRead_ = 0;
  std::size_t phraseBytes_ = 0;
  std::size_t keypoints_ = 0;
  std::size_t words_ = 0;
  Json document_;
  JsonField root_;
  PackBuilder builder_;
  ClipPerformers performers_;
  std::vector<Speaker> speakers_;
};

}  // namespace

void checkPackRoot(const JsonField& root) {
  root.requireVersion(kPackVersion);
  root.allowOnly(
      "version name description skeleton mapping varied postures speakers animations gestures retimed");
}

std::filesystem::path pathInPack(const std::filesystem::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return name.empty() ? std::filesystem::path() : folder / toPath(name);
}

Pack readJsonPack(const std::filesystem::path& file, const WarningHandler& warnings,
                  const FileSource& files) {
  return JsonPackReader(file, files, warnings).read();
}

}  // namespace gestura::impl::inline formats
