#include "audio/mouth_network.hpp"

#include <cstring>
#include <numeric>

#include "core/embedded_file.hpp"

namespace gestura::impl::inline audio {
namespace {

template <std::size_t Outputs>
struct Layer {
  std::array<float, Outputs> bias{};
  std::vector<std::array<float, Outputs>> weights;  ///< By input.

  /// Takes its bytes off the front of `file`. tools/hearing/fit.py gives the format.
  Layer(std::string_view& file, std::size_t inputs) : weights(inputs) {
    std::array<float, Outputs> scale{};
    std::memcpy(scale.data(), file.data(), sizeof scale);
    std::memcpy(bias.data(), file.data() + sizeof scale, sizeof bias);
    file.remove_prefix(sizeof scale + sizeof bias);
    for (std::array<float, Outputs>& row : weights) {
      for (std::size_t i = 0; i < Outputs; ++i) row[i] = scale[i] * static_cast<std::int8_t>(file[i]);
      file.remove_prefix(Outputs);
    }
  }

  /// The inputs are those of `first` and then those of `second`.
  std::array<float, Outputs> operator()(std::span<const float> first,
                                        std::span<const float> second = {}) const {
    std::array<float, Outputs> sums = bias;
    auto row = weights.begin();
    for (const std::span<const float> inputs : {first, second}) {
      for (const float input : inputs) {
        const std::array<float, Outputs>& own = *row++;
        if (input == 0) continue;
        for (std::size_t i = 0; i < Outputs; ++i) sums[i] += input * own[i];
      }
    }
    return sums;
  }
};

Guess guessOf(std::span<const float, kVisemeCount + 1> logits) {
  Guess guess{.stress = 1 / (1 + std::exp(-logits.back()))};
  const float most = std::ranges::max(logits.first<kVisemeCount>());
  for (std::size_t i = 0; i < kVisemeCount; ++i) guess.visemes[i] = std::exp(logits[i] - most);
  const float sum = std::accumulate(guess.visemes.begin(), guess.visemes.end(), 0.0F);
  for (float& share : guess.visemes) share /= sum;
  return guess;
}

}  // namespace

MouthNetwork::Guesses MouthNetwork::push(const Features& features) {
  constexpr std::size_t kAnswers = kVisemeCount + 1;
  struct Weights {
    std::string_view file = mouthFiles().front().content;
    Layer<kWidth> first{file, 3 * kFeatureCount};
    std::array<Layer<kWidth>, kReaches.size()> middle{
        {{file, 2 * kWidth}, {file, 2 * kWidth}, {file, 2 * kWidth}, {file, 2 * kWidth}}};
    Layer<2 * kAnswers> last{file, kWidth};
  };
  static const Weights kWeights;

  std::shift_right(recent_.begin(), recent_.end(), kFeatureCount);
  std::ranges::copy(features, recent_.begin());
  std::array<float, kWidth> state = kWeights.first(recent_);
  for (float& value : state) value = std::max(value, 0.0F);
  for (std::size_t i = 0; i < kReaches.size(); ++i) {
    past_[i * kKept + count_ % kKept] = state;
    const auto added = kWeights.middle[i](state, past_[i * kKept + (count_ + kKept - kReaches[i]) % kKept]);
    for (std::size_t k = 0; k < kWidth; ++k) state[k] += std::max(added[k], 0.0F);
  }
  ++count_;
  const auto logits = kWeights.last(state);
  return {guessOf(std::span(logits).first<kAnswers>()), guessOf(std::span(logits).last<kAnswers>())};
}

}  // namespace gestura::impl::inline audio
