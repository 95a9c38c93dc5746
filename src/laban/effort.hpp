#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

namespace gestura::impl {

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

/// An expert's own values, in the order of kParameters. Few Efforts have any, so they are kept apart.
class Overrides {
 public:
  std::optional<float> operator[](std::size_t parameter) const {
    return values_ ? (*values_)[parameter] : std::nullopt;
  }
  void set(std::size_t parameter, float value);

  bool empty() const { return !values_; }
  bool operator==(const Overrides& other) const {
    return values_ == other.values_ || (values_ && other.values_ && *values_ == *other.values_);
  }

 private:
  using Values = std::array<std::optional<float>, kParameters.size()>;
  std::shared_ptr<const Values> values_;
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

}  // namespace gestura::impl
