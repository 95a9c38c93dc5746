#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gestura::impl::inline audio {

/// The rate at which sound is analysed.
inline constexpr int kAnalysisRate = 16000;

/// Brings sound to kAnalysisRate. The result does not depend on how the input is cut, and is not shifted in
/// time.
class Resampler {
 public:
  explicit Resampler(int rate);

  /// Appends to `out`. It holds back half a millisecond.
  void push(std::span<const float> samples, std::vector<float>& out);

 private:
  static constexpr int kPhases = 64;

  int rate_;
  std::size_t taps_;
  std::vector<float> kernels_;  ///< One of `taps_` for each phase.
  std::vector<float> pending_;
  std::int64_t place_ = 0;  ///< Of the next output in `pending_`, in samples times kAnalysisRate.
};

}  // namespace gestura::impl::inline audio
