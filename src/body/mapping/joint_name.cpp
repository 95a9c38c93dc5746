#include "body/mapping/joint_name.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "core/text.hpp"

namespace gestura::impl::inline body {
namespace {

struct Keywords {
  Part part;
  std::string_view whole;   ///< Match a whole word.
  std::string_view within;  ///< Match anywhere in the name's letters.
};

// The first match wins, so "forearm" precedes "arm" and "forefoot" precedes "foot".
constexpr Keywords kKeywords[] = {
    {Part::Control, "ik ctrl mch pole prop socket item hair wing wings tail cape",
     "control target slot weapon attach footsteps skirt sleeve ponytail twintail"},
    {Part::Tip, "end tip nub leaf top site", ""},
    {Part::Twist, "roll", "twist"},
    {Part::Metacarpal, "palm carpal meta", "metacarp fingerbase inhand"},
    {Part::Finger, "ring", "finger thumb index pinky"},
    {Part::Toes, "ball", "toe forefoot"},
    {Part::Foot, "", "foot ankle"},
    {Part::Hand, "", "hand wrist"},
    {Part::LowerArm, "radius ulna fore", "forearm lowerarm lowarm loarm armlower elbow"},
    {Part::Clavicle, "clav", "clavic collar scapula"},
    {Part::UpperArm, "arm humerus bicep", "upperarm uparm armupper"},
    {Part::Shoulder, "", "shoulder shldr"},
    {Part::UpperLeg, "femur", "thigh upleg upperleg legupper"},
    {Part::LowerLeg, "shin tibia", "calf knee lowerleg lowleg loleg leglower"},
    {Part::Leg, "leg", ""},
    {Part::Hips, "hip hips", "pelvis"},
    {Part::Neck, "", "neck"},
    {Part::Head, "head", "skull"},
    {Part::Jaw, "jaw", ""},
    {Part::Spine, "back", "spine chest abdomen torso waist thorax"},
};

constexpr std::array<std::string_view, kFingerCount> kFingerWords{"thumb", "index", "middle mid", "ring",
                                                                  "little pinky pinkie"};

/// MikuMikuDance's standard names. A word precedes those that it contains.
constexpr std::pair<std::u8string_view, std::string_view> kJapanese[] = {
    {u8"左", "left"},     {u8"右", "right"},     {u8"足ＩＫ", "foot ik"}, {u8"ＩＫ", "ik"},
    {u8"ダミー", "prop"}, {u8"髪", "hair"},      {u8"スカート", "skirt"}, {u8"袖", "sleeve"},
    {u8"下半身", "hips"}, {u8"腰", "hips"},      {u8"上半身", "spine"},   {u8"手捩", "forearm twist"},
    {u8"捩", "twist"},    {u8"手首", "wrist"},   {u8"足首", "ankle"},     {u8"つま先", "toes"},
    {u8"足先", "toes"},   {u8"首", "neck"},      {u8"頭", "head"},        {u8"目", "eye"},
    {u8"肩", "clavicle"}, {u8"腕", "arm"},       {u8"ひじ", "elbow"},     {u8"肘", "elbow"},
    {u8"親指", "thumb"},  {u8"人差指", "index"}, {u8"人指", "index"},     {u8"中指", "middle"},
    {u8"薬指", "ring"},   {u8"小指", "little"},  {u8"ひざ", "knee"},      {u8"膝", "knee"},
    {u8"足", "thigh"},    {u8"先", "tip"},
};

std::string inEnglish(std::string_view name) {
  std::string result(name);
  if (std::ranges::none_of(name, [](unsigned char c) { return c >= 0x80; })) return result;
  for (const auto& [japanese, english] : kJapanese) {
    const std::string bytes(japanese.begin(), japanese.end());
    const std::size_t at = result.find(bytes);
    if (at != std::string::npos) result.replace(at, bytes.size(), " " + std::string(english) + " ");
  }
  return result;
}

bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool isLower(char c) { return c >= 'a' && c <= 'z'; }

/// Lower-case runs of letters, cut at case changes: "JtUpperArmALf" gives jt upper arm a lf.
std::vector<std::string> wordsOf(std::string_view name) {
  name = name.substr(name.find_last_of(":|") + 1);
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool letter = isUpper(name[i]) || isLower(name[i]);
    const bool begins =
        isUpper(name[i]) && i > 0 && (isLower(name[i - 1]) || (i + 1 < name.size() && isLower(name[i + 1])));
    if ((!letter || begins) && !words.back().empty()) words.emplace_back();
    if (letter) words.back() += lowered(name.substr(i, 1));
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

/// Whether any word of `list`, which single spaces separate, passes the test.
template <typename Test>
bool anyListed(std::string_view list, Test test) {
  for (std::size_t start = 0, end = 0; start < list.size(); start = end + 1) {
    end = start;
    while (end < list.size() && list[end] != ' ') ++end;
    if (test(list.substr(start, end - start))) return true;
  }
  return false;
}

bool listed(std::string_view list, std::string_view word) {
  return anyListed(list, [&](std::string_view other) { return other == word; });
}

bool isKeyword(std::string_view word) {
  if (listed("middle eye", word)) return true;
  return std::ranges::any_of(kKeywords, [&](const Keywords& entry) {
    return entry.part != Part::Control && (listed(entry.whole, word) || listed(entry.within, word));
  });
}

/// Removes the side from `words`, whether it stands alone ("L", "Rt") or is run in ("leftarm", "lfemur").
std::optional<Side> takeSide(std::vector<std::string>& words) {
  for (const Side side : kSides) {
    const auto alone = std::ranges::find_if(words, [&](const std::string& word) {
      return listed(side == kLeft ? "l left lf lt" : "r right rt", word);
    });
    if (alone == words.end()) continue;
    words.erase(alone);
    return side;
  }
  for (std::string& word : words) {
    for (const Side side : kSides) {
      const std::string_view full = side == kLeft ? "left" : "right";
      if (word.starts_with(full)) {
        word.erase(0, full.size());
      } else if (word.ends_with(full) && isKeyword(word.substr(0, word.size() - full.size()))) {
        word.erase(word.size() - full.size());
      } else if (word.starts_with(full[0]) && !isKeyword(word) && isKeyword(word.substr(1))) {
        word.erase(0, 1);
      } else {
        continue;
      }
      return side;
    }
  }
  return std::nullopt;
}

bool anyWord(std::span<const std::string> words, std::string_view list) {
  return std::ranges::any_of(words, [&](const std::string& word) { return listed(list, word); });
}

/// Ends in "eye", but for words that only say what kind of node it is: SMPL-X has "left_eye_smplhf".
bool namesEye(std::span<const std::string> words) {
  while (!words.empty() && listed("smplhf smplx smpl joint jnt jt bone bind bn skin def", words.back()))
    words = words.first(words.size() - 1);
  const std::string letters = joined(words, "");
  return letters.ends_with("eye") || letters.ends_with("eyeball");
}

void readHandle(std::span<const std::string> words, JointName& name) {
  if (!anyWord(words, "ik ctrl control target") || anyWord(words, "pole hint root parent mch")) return;
  const std::string letters = joined(words, "");
  if (letters == "ikhandgun" && !name.side) name.side = kRight;
  if (!name.side) return;
  name.onJoint = listed("ikhand ikhandgun ikfoot", letters);
  name.handles = anyWord(words, "toe toes ball") ? Part::Toes
                 : anyWord(words, "foot ankle")  ? Part::Foot
                 : anyWord(words, "hand wrist")  ? Part::Hand
                                                 : Part::Unknown;
  if (name.finger || anyWord(words, "finger fingers")) name.handles = Part::Unknown;
}

}  // namespace

JointName readJointName(std::string_view name) {
  std::vector<std::string> words = wordsOf(inEnglish(name));
  JointName result{.side = takeSide(words)};
  const std::string letters = joined(words, "");
  const auto hasWord = [&](std::string_view list) { return anyWord(words, list); };
  const auto hasLetters = [&](std::string_view list) {
    return anyListed(list, [&](std::string_view key) { return letters.find(key) != letters.npos; });
  };

  for (int finger = 0; finger < kFingerCount && result.side; ++finger) {
    if (hasWord(kFingerWords[finger])) result.finger = finger;
  }
  const auto matches = [&](const Keywords& entry) {
    return hasWord(entry.whole) || hasLetters(entry.within) || (entry.part == Part::Finger && result.finger);
  };
  const auto* match = std::ranges::find_if(kKeywords, matches);
  if (match != std::end(kKeywords)) result.part = match->part;
  if (result.part == Part::Twist) {
    match = std::find_if(match + 1, std::end(kKeywords), matches);
    const bool ofLimb =
        match != std::end(kKeywords) && match->part != Part::Hand && match->part != Part::Foot;
    if (ofLimb) result.twists = match->part;
  }
  if (result.part == Part::Control) readHandle(words, result);
  if (result.side && namesEye(words)) result.part = Part::Eye;
  if (result.side && result.part == Part::Hips && hasWord("hip") && !hasWord("joint"))
    result.part = Part::UpperLeg;
  return result;
}

}  // namespace gestura::impl::inline body
