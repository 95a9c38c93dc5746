#include "laban/flourish.hpp"

#include "core/math.hpp"

namespace gestura::impl::inline laban {

Flourish flourishAt(const EffortParameters& parameters, float moves) {
  return {parameters.wristBend * (1 - std::cos(2 * kPi * moves) - parameters.wristExtension),
          parameters.wristTwist * std::sin(parameters.wristFrequency * kPi * moves),
          parameters.elbowTwist * std::sin(parameters.elbowFrequency * kPi * moves),
          parameters.elbowDisplacement * std::sin(2 * kPi * moves)};
}

float squashAt(const EffortParameters& parameters, float t) {
  return parameters.squash * std::sin(kPi * std::pow(saturate(t), 1.6F));
}

float limbVolumeAt(const EffortParameters& parameters, float t) {
  return parameters.limbVolume * std::sin(kPi * saturate(t));
}

}  // namespace gestura::impl::inline laban
