#pragma once

#include "audio/features.hpp"
#include "body/face/face.hpp"

namespace gestura::impl::inline audio {

/// What is being said in one frame.
struct Guess {
  std::array<float, kVisemeCount> visemes{};  ///< Probabilities.
  float stress = 0;                           ///< That its syllable is stressed, if this is a vowel.
};

/// A small causal convolutional network, which sees the last 0.3 s. tools/hearing/ fits its weights.
class MouthNetwork {
 public:
  /// How many frames before the newest each guess is about. The late one is the better.
  static constexpr std::size_t kEarly = 1;
  static constexpr std::size_t kLate = 8;

  struct Guesses {
    Guess early;
    Guess late;
  };

  Guesses push(const Features& features);

 private:
  static constexpr std::size_t kWidth = 96;
  static constexpr std::size_t kKept = 16;
  static constexpr std::array<std::size_t, 4> kReaches{2, 4, 8, 13};

  std::array<float, 3 * kFeatureCount> recent_{};  ///< Newest first.
  std::vector<std::array<float, kWidth>> past_{kReaches.size() * kKept};
  std::size_t count_ = 0;
};

}  // namespace gestura::impl::inline audio
