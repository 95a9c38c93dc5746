#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace gestura::impl::inline laban {

/// EMOTE's low-level movement parameters. The defaults are neutral.
struct EffortParameters {
  float tension = 0;            ///< Tval: 1 straightens the path and -1 doubles its curves.
  float inflection = 0.5F;      ///< ti: when in a move its speed peaks.
  float timeExponent = 1;       ///< texp.
  float anticipation = 0;       ///< v0.
  float overshoot = 0;          ///< v1.
  float wristBend = 0;          ///< wb, radians.
  float wristExtension = 0;     ///< wx.
  float wristTwist = 0;         ///< wt, radians.
  float wristFrequency = 0;     ///< wf, half turns a move.
  float elbowTwist = 0;         ///< et, radians.
  float elbowFrequency = 0;     ///< ef.
  float elbowDisplacement = 0;  ///< dm, as a share of the elbow's angle.
  float squash = 0;             ///< sq, which also drives the breath.
  float limbVolume = 0;         ///< The share by which the upper arm swells.
  float tempo = 1;              ///< Durations are divided by it.
  float angleSpace = 0;  ///< The weights of interpolating joint angles, and elbow positions, not the wrist's.
  float elbowSpace = 0;
};

struct ParameterInfo {
  std::string_view name;
  float EffortParameters::* member;
  float low;
  float high;
};

/// By the names in the literature.
inline constexpr std::array<ParameterInfo, 17> kParameters{{
    {"Tval", &EffortParameters::tension, -1, 1},
    {"ti", &EffortParameters::inflection, 0.05F, 0.95F},
    {"texp", &EffortParameters::timeExponent, 0.6F, 4},
    {"v0", &EffortParameters::anticipation, -0.1F, 1},
    {"v1", &EffortParameters::overshoot, 0, 1},
    {"wb", &EffortParameters::wristBend, 0, 1},
    {"wx", &EffortParameters::wristExtension, -1, 1},
    {"wt", &EffortParameters::wristTwist, 0, 1},
    {"wf", &EffortParameters::wristFrequency, 0, 4},
    {"et", &EffortParameters::elbowTwist, 0, 1},
    {"ef", &EffortParameters::elbowFrequency, 0, 4},
    {"dm", &EffortParameters::elbowDisplacement, 0, 1},
    {"sq", &EffortParameters::squash, 0, 0.5F},
    {"volume", &EffortParameters::limbVolume, 0, 0.5F},
    {"tempo", &EffortParameters::tempo, 0.25F, 2},
    {"angles", &EffortParameters::angleSpace, 0, 1},
    {"elbow", &EffortParameters::elbowSpace, 0, 1},
}};

/// An expert's own values, in the order of kParameters.
class Overrides {
 public:
  std::optional<float> operator[](std::size_t parameter) const {
    return shares_[parameter] > 0 ? std::optional(values_[parameter] / shares_[parameter]) : std::nullopt;
  }
  void set(std::size_t parameter, float value) {
    values_[parameter] = value;
    shares_[parameter] = 1;
  }

  /// What becomes of the value that the dials give.
  float over(std::size_t parameter, float mapped) const {
    return mapped * (1 - shares_[parameter]) + values_[parameter];
  }

  /// These on top of `lower`.
  Overrides over(Overrides lower) const;
  Overrides towards(const Overrides& other, float amount) const;

  bool operator==(const Overrides&) const = default;

 private:
  std::array<float, kParameters.size()> values_{};  ///< Times their shares.
  std::array<float, kParameters.size()> shares_{};  ///< Between 0 and 1 while one fades in or out.
};

/// Each runs from -1 to 1: Indirect to Direct, Light to Strong, Sustained to Sudden, Free to Bound.
struct Effort {
  float space = 0;
  float weight = 0;
  float time = 0;
  float flow = 0;
  Overrides overrides;

  bool operator==(const Effort&) const = default;
};

EffortParameters parametersOf(const Effort& effort);

/// The five traits, each from -1 to 1: openness, conscientiousness, extraversion, agreeableness, neuroticism.
using Personality = std::array<float, 5>;

/// `loadings` gives each trait's pull on space, weight, time and flow. Each Effort is its strongest pull one
/// way plus its strongest the other way.
Effort effortOf(const Personality& traits, const std::array<Personality, 4>& loadings);

}  // namespace gestura::impl::inline laban
