#include "body/face/face_spellings.hpp"

#include <map>
#include <utility>

#include "core/text.hpp"

namespace gestura::impl::inline body {
namespace {

// In these tables, spaces part the spellings, "+" joins morphs that move together, and ":" gives a gain.
// "*" stands for left or right, "#" for l or r, and "~" for the other side's word.

struct ShapeRow {
  FaceShape shape;  ///< The left of a pair stands for either.
  std::string_view spellings;
};

/// Besides ARKit's own: Character Creator, Autodesk Character Generator (…h), VRoid (brw…, eye…, mth…),
/// VRChat, Mixamo Fuse, Daz Genesis, MikuMikuDance, and last VRM's presets, which move the whole face.
constexpr auto kShapeRows = std::to_array<ShapeRow>({
    {kBrowDownLeft,
     "browdrop* browsdown* browmad* #browdownh+##browdownh browsqueeze* browsqueeze brwangry angry:0.8"},
    {kBrowInnerUp,
     "browinnerupleft+browinnerupright browraiseinnerleft+browraiseinnerright lbrowuph+rbrowuph "
     "browinnerupdownleft+browinnerupdownright browinnerupdown brwsorrow:0.7"},
    {kBrowOuterUpLeft,
     "browraiseouter* browsup* browup* ##browuph browouterupdown* browouterupdown brwsurprised browsup "
     "browup"},
    {kCheekPuff,
     "cheekpuffleft+cheekpuffright cheekblowleft+cheekblowright cheekoutleft+cheekoutright lblowh+rblowh "
     "cheeksballoon"},
    {kCheekSquintLeft, "cheekraise* cheekeyeflex* cheekeyeflex"},
    {kNoseSneerLeft, "nosescrunch* #disgusth:0.7 nosewrinkle nosescrunch"},
    {kEyeBlinkLeft,
     "blink* vrcblink* eyeclose* eyeclosed* eyesclosed* #eyecloseh wink* blink eyesblink eyesclosed eyeclose "
     "まばたき"},
    {kEyeSquintLeft, "squint* #squinth vrclowerlid* lowerlid* eyessquint*"},
    {kEyeWideLeft, "eyeswide* #eyeopenh eyesurprised eyeswide surprised:0.8"},
    {kEyeLookDownLeft, "eyeslookdown lookdown"},
    {kEyeLookInLeft, "eyeslook~:0.5 look~:0.5"},
    {kEyeLookOutLeft, "eyeslook*:0.5 look*:0.5"},
    {kEyeLookUpLeft, "eyeslookup lookup"},
    {kJawForward, "jawfronth jawoutin"},
    {kJawLeft, "ljawh"},
    {kJawRight, "rjawh"},
    {kJawOpen, "mouthopen mouthopenh openmouth jawdrop"},
    {kMouthClose, "mouthcloseupperleft+mouthcloseupperright+mouthcloselowerleft+mouthcloselowerright"},
    {kMouthFunnel,
     "mouthfunnelupleft+mouthfunnelupright+mouthfunneldownleft+mouthfunneldownright "
     "mouthfunnelupperleft+mouthfunnelupperright+mouthfunnellowerleft+mouthfunnellowerright lipspuckerwide"},
    {kMouthPucker,
     "mouthpuckerupleft+mouthpuckerupright+mouthpuckerdownleft+mouthpuckerdownright kissh "
     "mouthpurseupperleft+mouthpurseupperright+mouthpurselowerleft+mouthpurselowerright lipspucker "
     "mouthnarrowleft+mouthnarrowright"},
    {kMouthSmileLeft,
     "smile* #smilecloseh mouthsmilesimple* mouthsmilesimple mthfun smile happy:0.7 relaxed"},
    {kMouthFrownLeft, "frown* mouthsad* #mouthsadh mthangry frown sad:0.8"},
    {kMouthStretchLeft, "mouthcornerback* #lipsideh:0.6"},
    {kMouthRollLower,
     "mouthrollinlowerleft+mouthrollinlowerright mouthrolllowerleft+mouthrolllowerright "
     "lowerlipin mpbdownh"},
    {kMouthRollUpper,
     "mouthrollinupperleft+mouthrollinupperright mouthrollupperleft+mouthrollupperright "
     "upperlipin mpbuph"},
    {kMouthShrugLower, "mouthshruglowerleft+mouthshruglowerright chinh"},
    {kMouthShrugUpper, "mouthshrugupperleft+mouthshrugupperright"},
    {kMouthPressLeft, "mouthpressupper*+mouthpresslower*"},
    {kMouthLowerDownLeft, "mouthdownlower* lowerlipdown* #lipdownh"},
    {kMouthUpperUpLeft, "mouthupupper* upperlipup* liptopupdown* #lipuph"},
    {kTongueOut, "outmiddletgh"},
});

struct VisemeRow {
  std::string_view sounds;  ///< Alone or after any of kVisemePrefixes.
  std::string_view spellings;
};

constexpr std::array<std::string_view, 6> kVisemePrefixes{"viseme", "v", "vi", "", "mth", "mouth"};

constexpr std::array<VisemeRow, kVisemeCount> kVisemeRows{{
    {},  // Silence is the face at rest.
    {"pp", "bmp mbp vexplosive mpbuph+mpbdownh mpbh vm"},
    {"ff", "fv vdentallip fvh vf"},
    {"th", "tdih:0.8"},
    {"dd", "tldn vt tdih:0.8"},
    {"kk", "kghng kgh vk"},
    {"ch", "chj vaffricate shchh vsh"},
    {"ss", "sz vs sh"},
    {"nn", "tldn vleft tdih:0.7"},  // The key of Daz's "vL" takes its letter for a side.
    {"rr", "er ver uhooh:0.6"},
    {"aa a", "vopen aeaah あ visemeah vah viah mthah mouthah ah"},  // Last, since "AO_a_h" ends in it too.
    {"e eh ee", "vwide:0.7 axeh え"},
    {"i ih", "viy vwide tdih い"},
    {"o oh", "vow vtighto:0.8 aoah お"},
    {"u ou oo", "vuw vw woo vtighto uwuh う"},
}};

/// Daz has more visemes than Oculus, so those that sound alike share one.
std::vector<Spelling> blendsOf(Viseme viseme) {
  if (viseme == Viseme::I) return {{{"vih", "viy", "vee"}, 1, {0.5F, 0.25F, 0.25F}}};
  if (viseme == Viseme::U) return {{{"vuw", "vw"}, 1, {0.7F, 0.3F}}};
  return {};
}

bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool isLower(char c) { return c >= 'a' && c <= 'z'; }

std::vector<std::string> wordsOf(std::string_view name) {
  std::string spaced;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    if (i > 0 && isUpper(c) && isLower(name[i - 1])) spaced += ' ';
    spaced += isUpper(c) || isLower(c) || static_cast<unsigned char>(c) >= 0x80 ? c : ' ';
  }
  std::vector<std::string> words;
  for (const std::string_view word : split(spaced)) words.push_back(lowered(word));
  return words;
}

bool isSide(const std::string& word) {
  return word == "l" || word == "r" || word == "left" || word == "right";
}

std::string withSide(std::string_view pattern, bool right) {
  std::string key;
  for (const char c : pattern) {
    if (c == '*' || c == '~') {
      key += right == (c == '*') ? "right" : "left";
    } else {
      key += c != '#' ? c : right ? 'r' : 'l';
    }
  }
  return key;
}

/// A morph for both sides takes half its weight from each shape of a pair.
void addSpellings(std::string_view patterns, bool paired, bool right, std::vector<Spelling>& spellings) {
  for (const std::string_view pattern : split(patterns)) {
    const std::vector<std::string_view> parts = split(pattern, ":");
    Spelling& spelling = spellings.emplace_back();
    for (const std::string_view key : split(parts[0], "+")) spelling.keys.push_back(withSide(key, right));
    if (parts.size() > 1) spelling.gain = static_cast<float>(parseNumber(parts[1]).value_or(1));
    if (paired && pattern.find_first_of("*#~") == std::string_view::npos) spelling.gain /= 2;
  }
}

/// By key. A morph that serves several visemes means the one that takes most of it, and no shape besides.
std::map<std::string, FacePose> meanings() {
  std::map<std::string, FacePose> byKey;
  std::map<std::string, float> gains;
  for (int shape = 0; shape < kFaceShapeCount; ++shape) {
    for (const Spelling& spelling : spellingsOf(static_cast<FaceShape>(shape))) {
      for (const std::string& key : spelling.keys) {
        if (std::exchange(byKey[key].shapes[shape], 1 / static_cast<float>(spelling.keys.size())) == 0)
          gains[key] += spelling.gain;
      }
    }
  }
  for (auto& [key, face] : byKey) face = weightedSum(Term{1 / gains[key], face});
  // What else VRM's presets show, which no shape is routed back to.
  byKey["sad"].shapes[kBrowInnerUp] = 1;
  for (const FaceShape brow : {kBrowInnerUp, kBrowOuterUpLeft, kBrowOuterUpRight})
    byKey["surprised"].shapes[brow] = 1;

  gains.clear();
  for (int viseme = 0; viseme < kVisemeCount; ++viseme) {
    for (const Spelling& spelling : spellingsOf(static_cast<Viseme>(viseme))) {
      for (const std::string& key : spelling.keys) {
        if (!spelling.shares.empty() || spelling.gain <= gains[key]) continue;
        gains[key] = spelling.gain;
        (byKey[key] = {}).visemes[viseme] = 1 / (spelling.gain * static_cast<float>(spelling.keys.size()));
      }
    }
  }
  return byKey;
}

}  // namespace

std::vector<std::string> nameKeys(std::string_view name) {
  // Daz runs this prefix into the name.
  constexpr std::string_view kControl = "ectrl";
  if (const std::size_t at = lowered(name).find(kControl);
      at == 0 || (at != std::string::npos && !isLower(name[at - 1]) && !isUpper(name[at - 1])))
    name.remove_prefix(at + kControl.size());
  std::vector<std::string> words;
  const std::vector<std::string_view> parts = split(name, ".:|");
  for (auto part = parts.rbegin(); part != parts.rend() && std::ranges::all_of(words, isSide); ++part) {
    const std::vector<std::string> before = wordsOf(*part);
    words.insert(words.begin(), before.begin(), before.end());
  }
  // Daz's marks of a mesh's resolution, and of a corrective shape.
  if (words.size() > 1 && (words.back() == "div" || words.back() == "hd")) words.pop_back();
  if (std::ranges::count(words, "cbs") > 0) return {joined(words, "")};
  if (words.size() > 1 && std::ranges::count_if(words, isSide) == 1) {
    const auto side = std::ranges::find_if(words, isSide);
    *side = side->front() == 'l' ? "left" : "right";
    std::rotate(side, side + 1, words.end());
  }
  // One word is too little to go by after a prefix: "Hair_A" is no vowel.
  std::vector<std::string> keys{joined(words, "")};
  for (std::size_t first = 1; first + 2 <= words.size(); ++first)
    keys.push_back(joined(std::span(words).subspan(first), ""));
  return keys;
}

std::vector<Spelling> spellingsOf(FaceShape shape) {
  const bool right = shape > 0 && isLeftOfPair(static_cast<FaceShape>(shape - 1));
  const auto left = static_cast<FaceShape>(shape - (right ? 1 : 0));
  const bool paired = isLeftOfPair(left);
  const std::string name = lowered(shapeName(left));
  const std::string stem = paired ? name.substr(0, name.size() - std::string_view("left").size()) : name;

  std::vector<Spelling> spellings;
  if (paired) addSpellings(stem + "*", paired, right, spellings);
  addSpellings(stem, paired, right, spellings);
  const auto row = std::ranges::find(kShapeRows, left, &ShapeRow::shape);
  if (row != kShapeRows.end()) addSpellings(row->spellings, paired, right, spellings);
  if (paired) std::ranges::stable_partition(spellings, [](const Spelling& each) { return each.gain > 0.5F; });
  return spellings;
}

std::vector<Spelling> spellingsOf(Viseme viseme) {
  const VisemeRow& row = kVisemeRows[static_cast<int>(viseme)];
  std::vector<Spelling> spellings = blendsOf(viseme);
  for (const std::string_view prefix : kVisemePrefixes) {
    for (const std::string_view sound : split(row.sounds))
      spellings.push_back({{std::string(prefix).append(sound)}});
  }
  addSpellings(row.spellings, false, false, spellings);
  return spellings;
}

std::optional<FacePose> meaningOf(std::string_view name) {
  static const std::map<std::string, FacePose> kMeanings = meanings();
  for (const std::string& key : nameKeys(name)) {
    if (const auto found = kMeanings.find(key); found != kMeanings.end()) return found->second;
  }
  return std::nullopt;
}

}  // namespace gestura::impl::inline body
