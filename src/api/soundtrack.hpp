#pragma once

#include "api/footage.hpp"
#include "preview/player.hpp"

namespace gestura::impl {

int highestRate(std::span<const Sound> sounds);

/// Sounds in one. It is mixed a block at a time, as it is read.
class Soundtrack {
 public:
  /// `sounds` must outlive it. Silence makes it last `atLeast` so long.
  Soundtrack(std::span<const Sound> sounds, Seconds atLeast, int rate);

  int rate() const { return rate_; }
  std::size_t size() const { return size_; }

  void read(std::size_t first, std::span<std::int16_t> samples) const;

  /// Calls `take` with block after block of all its samples.
  template <typename Take>
  void play(const Take& take) const {
    std::vector<std::int16_t> block;
    for (std::size_t first = 0; first < size_; first += block.size()) {
      block.resize(std::min<std::size_t>(65'536, size_ - first));
      read(first, block);
      take(std::span<const std::int16_t>(block));
    }
  }

 private:
  void add(const Sound& sound, std::ptrdiff_t first, std::span<std::int16_t> mix) const;

  std::span<const Sound> sounds_;
  int rate_;
  std::size_t size_ = 0;
};

/// As a WAV file, at the highest of their rates.
void writeSoundtrack(const Sink& sink, std::span<const Sound> sounds, Seconds atLeast);

/// MP3, or in a build that cannot write it, WAV. `sounds` must outlive it.
PlayerSound playerSound(std::span<const Sound> sounds, Seconds atLeast);

}  // namespace gestura::impl
