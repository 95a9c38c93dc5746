#include "capture/calibrate/live_calibrator.hpp"

namespace gestura::impl::inline capture {
namespace {

constexpr std::size_t kMostEvidence = 64;  ///< No fewer than a T-stance has.
constexpr Seconds kEvidenceStep = 0.1;

}  // namespace

LiveCalibrator::LiveCalibrator(Seconds patience) : patience_(patience), survey_(kMostEvidence) {
  evidence_.reserve(kMostEvidence);
}

void LiveCalibrator::setState(CalibrationState state) {
  hurried_ = state == CalibrationState::Calibrated && state_ != state;
  if (state == CalibrationState::Calibrated) return;
  state_ = state;
  evidence_.clear();
  watcher_.clear();
  posed_ = false;
  stale_ = true;
}

void LiveCalibrator::forget() {
  const bool wasHurried = hurried_;
  setState(state_ == CalibrationState::None ? state_ : CalibrationState::Detecting);
  hurried_ = wasHurried;
  firstSeen_.reset();
}

void LiveCalibrator::setFloorOffset(std::optional<float> metres) {
  stale_ = stale_ || metres != floorOffset_;
  floorOffset_ = metres;
}

void LiveCalibrator::remember(const Sighting& sighting) {
  if (!evidence_.empty() && sighting.time < evidence_.back().time) evidence_.clear();
  if (evidence_.empty()) {
    detectingSince_ = sighting.time;
  } else if (sighting.time - evidence_.back().time < kEvidenceStep) {
    return;
  }
  if (evidence_.size() == kMostEvidence) evidence_.erase(evidence_.begin());
  evidence_.push_back(sighting);
}

/// It is worth waiting longer for somebody who has legs to stand up.
bool LiveCalibrator::hasWaitedEnough(const Sighting& sighting) const {
  const Seconds waited = sighting.time - detectingSince_;
  if (waited < patience_) return false;
  const auto upright = [](const Sighting& seen) { return standsUpright(seen).value_or(true); };
  return waited >= 2 * patience_ || std::ranges::any_of(evidence_, upright);
}

bool LiveCalibrator::watch(const Sighting& sighting) {
  if (!firstSeen_) firstSeen_ = sighting.time;
  if (state_ != CalibrationState::Calibrated) remember(sighting);
  bool settles = hurried_ || (state_ == CalibrationState::Detecting && hasWaitedEnough(sighting));
  if (state_ != CalibrationState::None && !posed_) {
    if (const std::span<const Sighting> stance = watcher_.watch(sighting); !stance.empty()) {
      evidence_.assign(stance.begin(), stance.end());
      settles = posed_ = true;
    }
  }
  if (!settles && !stale_) return false;

  const Seconds time = settles ? sighting.time - *firstSeen_ : setup_.calibration.time;
  setup_ = calibrate({evidence_, posed_ ? evidence_ : std::span<const Sighting>(), floorOffset_}, survey_);
  setup_.calibration.time = time;
  if (settles) state_ = CalibrationState::Calibrated;
  hurried_ = stale_ = false;
  return true;
}

}  // namespace gestura::impl::inline capture
