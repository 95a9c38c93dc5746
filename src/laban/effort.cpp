#include "laban/effort.hpp"

#include <algorithm>

namespace gestura::impl::inline laban {

Overrides Overrides::over(Overrides lower) const {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    lower.values_[i] = over(i, lower.values_[i]);
    lower.shares_[i] += (1 - lower.shares_[i]) * shares_[i];
  }
  return lower;
}

Overrides Overrides::towards(const Overrides& other, float amount) const {
  Overrides mixed;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    mixed.values_[i] = values_[i] * (1 - amount) + other.values_[i] * amount;
    mixed.shares_[i] = shares_[i] * (1 - amount) + other.shares_[i] * amount;
  }
  return mixed;
}

EffortParameters parametersOf(const Effort& effort) {
  using std::max;
  using std::min;
  const float direct = max(effort.space, 0.0F);
  const float indirect = max(-effort.space, 0.0F);
  const float strong = max(effort.weight, 0.0F);
  const float light = max(-effort.weight, 0.0F);
  const float sudden = max(effort.time, 0.0F);
  const float sustained = max(-effort.time, 0.0F);
  const float bound = max(effort.flow, 0.0F);
  const float free = max(-effort.flow, 0.0F);

  EffortParameters parameters{
      .tension = direct - indirect + min(indirect, free),
      .inflection =
          0.5F + 0.4F * max(strong, sudden) - 0.4F * max(light, sustained) + 0.8F * min(bound, light),
      .timeExponent = 1 + 2 * sudden + 0.2F * min(strong, sudden) - 0.1F * min(free, sudden) -
                      0.2F * max(strong, min(direct, sustained)) - 0.4F * free - 0.5F * min(indirect, free),
      .anticipation = 0.1F * strong - max(0.06F * min(sustained, strong), 0.1F * min(free, strong)),
      .overshoot = max(0.03F * max(light, sustained), 0.2F * free - 0.1F * min(indirect, free)),
      .wristBend = max({0.6F * indirect, 0.5F * light, 0.4F * free}),
      .wristExtension = -0.3F * light + 0.3F * free - 0.9F * min(strong, free),
      .wristTwist = 0.4F * indirect,
      .wristFrequency = 2 * indirect,
      .elbowTwist = 0.4F * indirect,
      .elbowFrequency = 2 * indirect,
      .elbowDisplacement = 0.4F * indirect,
      .squash = max(0.2F * light, 0.15F * free),
      .limbVolume = 0.1F * max(strong, bound),
      .tempo = (2 + max(sudden, 0.5F * strong) - max({sustained, 0.2F * light, 0.2F * bound})) / 2,
      .angleSpace = free,
      .elbowSpace = (1 - free) * indirect};
  for (std::size_t i = 0; i < kParameters.size(); ++i) {
    float& value = parameters.*kParameters[i].member;
    value = std::clamp(effort.overrides.over(i, value), kParameters[i].low, kParameters[i].high);
  }
  return parameters;
}

Effort effortOf(const Personality& traits, const std::array<Personality, 4>& loadings) {
  const auto pull = [&](const Personality& loading) {
    float highest = 0;
    float lowest = 0;
    for (std::size_t trait = 0; trait < traits.size(); ++trait) {
      highest = std::max(highest, traits[trait] * loading[trait]);
      lowest = std::min(lowest, traits[trait] * loading[trait]);
    }
    return highest + lowest;
  };
  return {pull(loadings[0]), pull(loadings[1]), pull(loadings[2]), pull(loadings[3])};
}

}  // namespace gestura::impl::inline laban
