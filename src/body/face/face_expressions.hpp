#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "body/face/face.hpp"
#include "body/model/model.hpp"

namespace gestura::impl::inline body {

/// VRM 1.0's presets: five vowels, three blinks, five emotions, and "neutral".
inline constexpr auto kPresets =
    std::to_array<std::string_view>({"aa", "ih", "ou", "ee", "oh", "blink", "blinkLeft", "blinkRight",
                                     "happy", "angry", "sad", "relaxed", "surprised", "neutral"});
inline constexpr auto kLookPresets =
    std::to_array<std::string_view>({"lookUp", "lookDown", "lookLeft", "lookRight"});

/// Whether the model's range maps turn the gaze into the weights of its look presets.
bool looksByRangeMaps(const Model& model);

/// The bearing of one eye bone for a gaze, with RangeMap::apply; or the other way, with RangeMap::undo.
Vec2 throughRanges(const EyeRanges& ranges, Side side, Vec2 bearing, float (RangeMap::*map)(float) const);

/// The map that gives a look preset its weight.
const RangeMap& rangeOf(const EyeRanges& ranges, std::string_view lookPreset);

/// How some of a VRM's expressions act on each other. Weights are in the order of `add`, and nothing that
/// takes them allocates.
class ExpressionRules {
 public:
  explicit ExpressionRules(const Model& model);

  void add(const Expression& expression);
  std::size_t size() const { return rules_.size(); }

  /// Turns the weights that `face` calls for into those with which a runtime comes nearest to it. An
  /// expression gives way to the speech, blink or look that it would override.
  void adapt(const FacePose& face, std::span<float> weights) const;

  /// Turns the weights that a runtime is given into those that it shows.
  void play(std::span<float> weights) const;

 private:
  /// The first three are in the order of Expression::overrides.
  enum Part : std::uint8_t { kMouth, kBlink, kLook, kEmotion, kOther, kPartCount };
  static constexpr std::array kOverridden{kMouth, kBlink, kLook};

  struct Rule {
    Part part = kOther;
    bool isBinary = false;
    float threshold = 0;  ///< What a binary one must be wanted by to show.
    std::array<Expression::Override, 3> overrides{};
    RangeMap range;     ///< Of a look preset,
    Vec2 direction{0};  ///< and its bearing, if the gaze goes through the range.
  };

  void decideBinaries(std::span<float> weights) const;
  void makeWay(Part part, float need, float room, std::span<float> weights) const;

  /// The share of the part's weights that the overrides leave.
  float shareLeft(Part part, std::span<const float> weights) const;

  std::vector<Rule> rules_;
  std::optional<EyeRanges> eyeRanges_;
  std::array<bool, kPartCount> has_{};
  std::array<bool, kPartCount> hasBinary_{};
};

}  // namespace gestura::impl::inline body
