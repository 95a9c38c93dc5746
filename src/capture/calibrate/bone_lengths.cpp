#include "capture/calibrate/bone_lengths.hpp"

#include "capture/statistics.hpp"

namespace gestura::impl::inline capture {
namespace {

/// Fewer spans than this say little about a body.
constexpr std::size_t kFewestSpans = 4;

Estimate logLength(const Sighting& sighting, const PointSpan& span) {
  const Estimate bone = between(sighting.points[span.from], sighting.points[span.to]);
  return {kX * std::log(std::max(glm::length(bone.value) / span.metres, 0.01F)), bone.trust};
}

}  // namespace

/// Of the spans that two bodies both have.
class BoneLengths::Differences {
 public:
  Differences(const BoneLengths& a, const BoneLengths& b) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const std::optional<float> first = a.logs_[i];
      const std::optional<float> second = b.logs_[i];
      if (first && second) values_[count_++] = *first - *second;
    }
  }

  bool areEnough() const { return count_ >= kFewestSpans; }
  float median() { return quantile(std::span(values_).first(count_), 0.5F); }

  float meanDistanceFrom(float centre) const {
    float sum = 0;
    for (const float value : std::span(values_).first(count_)) sum += std::abs(value - centre);
    return sum / static_cast<float>(std::max(count_, kFewestSpans));
  }

 private:
  std::array<float, kRigidSpans.size()> values_{};
  std::size_t count_ = 0;
};

BoneLengths::BoneLengths(const Sighting& sighting) {
  for (std::size_t i = 0; i < logs_.size(); ++i) {
    if (const Estimate length = logLength(sighting, kRigidSpans[i]); length.tracked())
      logs_[i] = length.value.x;
  }
}

BoneLengths BoneLengths::usualIn(std::span<const Sighting> sightings) {
  BoneLengths usual;
  Survey survey;
  for (std::size_t i = 0; i < kRigidSpans.size(); ++i) {
    usual.logs_[i] =
        survey.level(sightings, 0.5F, [&](const Sighting& s) { return logLength(s, kRigidSpans[i]); });
  }
  return usual;
}

float BoneLengths::oddness() const {
  BoneLengths adult;
  adult.logs_.fill(0.0F);
  Differences differences(*this, adult);
  return differences.meanDistanceFrom(differences.median());
}

float BoneLengths::changeFrom(const BoneLengths& other) const {
  return Differences(*this, other).meanDistanceFrom(0);
}

float BoneLengths::sizeDifference(const BoneLengths& other) const {
  Differences differences(*this, other);
  return differences.areEnough() ? std::abs(differences.median()) : 0;
}

void BoneLengths::moveTowards(const BoneLengths& other, float share) {
  for (std::size_t i = 0; i < logs_.size(); ++i) {
    if (const std::optional<float> goal = other.logs_[i])
      logs_[i] = std::lerp(logs_[i].value_or(*goal), *goal, share);
  }
}

}  // namespace gestura::impl::inline capture
