#include "capture/filter/live_filter.hpp"

namespace gestura::impl::inline capture {
namespace {

/// How far a first-order low-pass filter moves towards its input.
float gain(float cutoff, float seconds) {
  const float step = 2 * kPi * cutoff * seconds;
  return step / (1 + step);
}

}  // namespace

void LiveFilter::follow(const CueTraits& traits, const Estimate& measured, float seconds, Channel& channel,
                        Vec3& value) {
  const Vec3 change = measured.value - value;
  // Only a cue without leeway can afford to wait and see whether a jump lasts.
  if (traits.leeway <= 0 && glm::length(change) > 1.3F * traits.spike &&
      channel.doubting < traits.spikeSeconds) {
    channel.doubting += seconds;
    return;
  }
  if (glm::length(change) < traits.spike) channel.doubting = 0;
  channel.velocity += (change / seconds - channel.velocity) * gain(2, seconds);
  const float eagerness = (traits.leeway > 0 ? 80 : 20) / traits.fastest;
  const float cutoff = (0.35F * traits.cutoff + eagerness * glm::length(channel.velocity)) * measured.trust;
  const Vec3 wanted = value + change * gain(cutoff, seconds);
  // A guess is followed slowly, and so at first is the way back to what the tracker sees.
  channel.guessed = measured.trust > kInferredTrust ? channel.guessed * (1 - gain(2.5F, seconds)) : 1;
  const float pace = 1 / (1 + (traits.isLeg ? 30.0F : 15.0F) * channel.guessed);
  value = stepTowards(traits, value, traits.isDirection ? unitOr(wanted, value) : wanted, pace * seconds);
}

const Cues& LiveFilter::next(const Cues& measured, float seconds) {
  for (std::size_t cue = 0; cue < kCueCount; ++cue) {
    const CueTraits traits = traitsOf(cue);
    const Estimate& estimate = measured[cue];
    Channel& channel = channels_[cue];
    Estimate& output = cues_[cue];
    if (first_ && traits.isDirection) output.value = kX;
    if (estimate.seen()) {
      if (channel.started && (output.seen() || !traits.isLeg)) {
        follow(traits, estimate, seconds, channel, output.value);
      } else {
        output.value = estimate.value;
      }
      channel.started = true;
    }
    channel.missing = estimate.seen() ? 0 : channel.missing + seconds;
    channel.share +=
        ((estimate.tracked() ? 1.0F : 0.0F) - channel.share) * (first_ ? 1 : gain(0.2F, seconds));
    const bool present = channel.started && channel.missing < 0.4F;
    const float wanted = traits.isLeg ? easeBetween(0.25, 0.6, channel.share) : present ? 1.0F : 0.0F;
    output.trust =
        first_ ? wanted : std::clamp(wanted, output.trust - 1.5F * seconds, output.trust + 3 * seconds);
  }
  first_ = false;
  return cues_;
}

float LivePin::hold(Vec3& point, float floor, float leeway, float seconds) {
  const bool first = !last_;
  velocity_ += ((point - last_.value_or(point)) / seconds - velocity_) * gain(8, seconds);
  last_ = point;
  // A foot that creeps away is more likely the tracker's error than a step.
  const float tether = glm::length(velocity_) > 10 * leeway ? leeway : 2 * leeway;
  if (place_ && glm::distance(*place_, point) > tether) place_.reset();
  if (place_) {
    offset_ = *place_ - point;
  } else {
    offset_ *= 1 - gain(2.5F, seconds);
    const bool settled = glm::length(offset_) < 0.3F * leeway && glm::length(velocity_) < 5 * leeway;
    if (settled && point.y < floor + kFloorDoubt) place_ = point + offset_;
  }
  point += offset_;
  const float change = first ? 1 : 8 * seconds;
  held_ = saturate(held_ + (place_ ? change : -change));
  return held_;
}

}  // namespace gestura::impl::inline capture
