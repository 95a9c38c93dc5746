#include "live/osc/vmc_face.hpp"

#include <array>
#include <cmath>

#include "live/osc/names.hpp"

namespace gestura::live::osc {
namespace {

constexpr std::string_view kValue = "/VMC/Ext/Blend/Val";

struct Renaming {
  std::string_view vrm1;
  std::string_view vrm0;
};

constexpr auto kPresets = std::to_array<Renaming>({{"aa", "A"},
                                                   {"ih", "I"},
                                                   {"ou", "U"},
                                                   {"ee", "E"},
                                                   {"oh", "O"},
                                                   {"happy", "Joy"},
                                                   {"angry", "Angry"},
                                                   {"sad", "Sorrow"},
                                                   {"relaxed", "Fun"},
                                                   {"surprised", "Surprised"},
                                                   {"neutral", "Neutral"},
                                                   {"blink", "Blink"},
                                                   {"blinkLeft", "Blink_L"},
                                                   {"blinkRight", "Blink_R"},
                                                   {"lookUp", "LookUp"},
                                                   {"lookDown", "LookDown"},
                                                   {"lookLeft", "LookLeft"},
                                                   {"lookRight", "LookRight"}});

/// What a morph may show. The vowels are in the order of the presets.
// clang-format off
enum Trait : std::uint8_t {
  kA, kI, kU, kE, kO, kHiss, kTap, kHush, kPurr, kJawOpen, kStretch, kFunnel, kPucker,
  kSmile, kScowl, kFrown, kStare, kLookUp, kLookDown, kLookLeft, kLookRight, kBlink, kBlinkLeft, kBlinkRight,
  kTraitCount
};
// clang-format on

struct TraitNames {
  std::string_view sounds;   ///< Visemes: alone, or after one of kVisemeWords.
  std::string_view endings;  ///< Of the letters of a name. "*" is either side.
};

constexpr std::array<std::string_view, 5> kVisemeWords{"viseme", "vi", "v", "mth", "mouth"};

/// As ARKit, Oculus, VRChat, VRoid, Character Creator, Autodesk's generator, Daz and MikuMikuDance spell
/// them.
constexpr std::array<TraitNames, kTraitCount> kTraitNames{{
    {"aa a ah", "vopen aeaah あ"},
    {"i ih", "vwide tdih viy い"},
    {"u ou oo", "woo vtighto uwuh vuw vw う"},
    {"e ee eh", "axeh え"},
    {"o oh", "aoah vow お"},
    {"ss sh ff", "fvh vs vf"},
    {"dd nn kk th", "tldn kghng kgh vt vl vk"},
    {"ch", "chj vaffricate shchh"},
    {"rr", "uhooh ver"},
    {"", "jawopen mouthopen mouthopenh openmouth jawdrop"},
    {"", "mouthstretch*"},
    {"", "mouthfunnel mouthfunnelupper* lipspuckerwide"},
    {"", "mouthpucker mouthpurseupper* lipspucker kissh"},
    {"", "smile* smile smilesimple* smilesimple smilecloseh mthfun happy"},
    {"", "browdown* browsdown* browdrop* browmad* browdownh browsqueeze* browsqueeze brwangry angry"},
    {"", "frown* frown mouthsad* mouthsadh sad"},
    {"", "eyewide* eyeswide* eyeswide eyeopenh surprised"},
    {"", "lookup* lookup"},
    {"", "lookdown* lookdown"},
    {"", "lookoutleft lookoutl lookleft"},
    {"", "lookoutright lookoutr lookright"},
    {"", "blink eyesclosed eyeclose まばたき"},
    {"", "blinkleft blinkl closeleft closel closedleft closedl leyecloseh"},
    {"", "blinkright blinkr closeright closer closedright closedr reyecloseh"},
}};

bool shows(const std::string& letters, const TraitNames& names) {
  for (const std::string& sound : partsOf(names.sounds, ' ')) {
    const auto follows = [&](std::string_view word) { return letters.ends_with(std::string(word) + sound); };
    if (!sound.empty() && (letters == sound || std::ranges::any_of(kVisemeWords, follows))) return true;
  }
  return std::ranges::any_of(std::array{"left", "right", "l", "r"}, [&](const char* side) {
    return std::ranges::any_of(partsOf(names.endings, ' ', side),
                               [&](const std::string& ending) { return letters.ends_with(ending); });
  });
}

/// NaN where the rig does not show it.
using Traits = std::array<float, kTraitCount>;

/// A, I, U, E and O. ARKit's shapes are taken apart by the vowels that Gestura makes of them.
std::array<float, 5> vowelsOf(const Traits& traits) {
  const auto of = [&](Trait trait) { return std::fmax(traits[trait], 0.0F); };
  const auto positive = [](float value) { return std::max(value, 0.0F); };
  const float u = positive((0.5F * of(kPucker) - 0.35F * of(kFunnel)) / 0.295F);
  const float o = positive((of(kFunnel) - 0.3F * u) / 0.5F);
  const float jaw = positive(of(kJawOpen) - 0.36F * o - 0.12F * u);
  const float i = std::min(positive((0.3F * of(kStretch) - 0.35F * jaw) / 0.101F), of(kStretch) / 0.5F);
  const float e = positive((of(kStretch) - 0.5F * i) / 0.35F);
  const float a = positive((jaw - 0.3F * e - 0.14F * i) / 0.55F);
  std::array<float, 5> vowels{a + of(kA) + 0.15F * of(kTap),
                              i + of(kI) + 0.4F * of(kHiss) + 0.25F * of(kTap) + 0.35F * of(kHush),
                              u + of(kU) + 0.4F * of(kHush) + 0.5F * of(kPurr), e + of(kE), o + of(kO)};
  const float sum = vowels[kA] + vowels[kI] + vowels[kU] + vowels[kE] + vowels[kO];
  for (float& vowel : vowels) vowel /= std::max(sum, 1.0F);
  return vowels;
}

void addValue(PacketWriter& writer, std::string_view name, float weight) {
  if (!std::isnan(weight)) writer.add(kValue, {name, std::clamp(weight, 0.0F, 1.0F)});
}

float weightAt(std::span<const float> weights, std::size_t channel) {
  return channel < weights.size() ? weights[channel] : NAN;
}

}  // namespace

std::string_view asVrm1Preset(std::string_view name) {
  for (const auto& [vrm1, vrm0] : kPresets) {
    if (sameName(vrm0, name)) return vrm1;
  }
  return name;
}

VmcFace::VmcFace(const std::vector<FaceChannel>& channels) {
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    const std::string& name = channels[channel].name;
    if (channels[channel].target < 0) {
      const auto preset =
          std::ranges::find_if(kPresets, [&](const Renaming& each) { return sameName(each.vrm1, name); });
      expressions_.emplace_back(channel, preset == kPresets.end() ? name : preset->vrm0);
      continue;
    }
    // Before a dot is the name of the mesh's deformer, and after one there may be a side.
    std::string letters = lettersOf(name);
    for (const std::string_view resolution : {"div", "hd"}) {  // Of Daz's meshes.
      if (letters.ends_with(resolution)) letters.erase(letters.rfind(resolution));
    }
    const std::string last = lettersOf(name.substr(name.find_last_of(".:|") + 1));
    const auto trait = std::ranges::find_if(
        kTraitNames, [&](const TraitNames& names) { return shows(letters, names) || shows(last, names); });
    if (trait != kTraitNames.end()) traits_.emplace_back(channel, trait - kTraitNames.begin());
  }
}

void VmcFace::write(std::span<const float> weights, std::optional<float> jawAngle,
                    PacketWriter& writer) const {
  for (const auto& [channel, name] : expressions_) addValue(writer, name, weightAt(weights, channel));
  if (expressions_.empty()) writeMorphs(weights, jawAngle, writer);
  writer.add("/VMC/Ext/Blend/Apply");
}

void VmcFace::writeMorphs(std::span<const float> weights, std::optional<float> jawAngle,
                          PacketWriter& writer) const {
  Traits traits;
  traits.fill(NAN);
  for (const auto& [channel, trait] : traits_)
    traits[trait] = std::fmax(traits[trait], weightAt(weights, channel));

  const auto hasMouth = [&] {
    return std::any_of(traits.begin(), traits.begin() + kSmile, [](float each) { return !std::isnan(each); });
  };
  constexpr float kWidestJaw = 0.35F;
  if (!hasMouth() && jawAngle) traits[kJawOpen] = *jawAngle / kWidestJaw;
  if (hasMouth()) {
    const std::array<float, 5> vowels = vowelsOf(traits);
    for (std::size_t vowel = 0; vowel < vowels.size(); ++vowel)
      addValue(writer, kPresets[vowel].vrm0, vowels[vowel]);
  }

  // A preset moves the whole face, so it is held back a little.
  addValue(writer, "Joy", 0.7F * traits[kSmile]);
  addValue(writer, "Angry", 0.8F * traits[kScowl]);
  addValue(writer, "Sorrow", 0.8F * traits[kFrown]);
  addValue(writer, "Surprised", 0.8F * traits[kStare]);
  addValue(writer, "LookUp", traits[kLookUp]);
  addValue(writer, "LookDown", traits[kLookDown]);
  addValue(writer, "LookLeft", traits[kLookLeft]);
  addValue(writer, "LookRight", traits[kLookRight]);

  // Many avatars cannot close one eye alone.
  const float left = std::fmax(traits[kBlinkLeft], traits[kBlink]);
  const float right = std::fmax(traits[kBlinkRight], traits[kBlink]);
  const float both = std::fmin(left, right);
  addValue(writer, "Blink", both);
  addValue(writer, "Blink_L", left - both);
  addValue(writer, "Blink_R", right - both);
}

}  // namespace gestura::live::osc
