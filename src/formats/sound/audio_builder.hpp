#pragma once

#include "behavior/utterance.hpp"
#include "formats/scratch_file.hpp"

namespace gestura::impl::inline formats {

/// Makes an Audio a piece at a time. One of more than a few minutes is stored in a ScratchFile, if there can
/// be one.
class AudioBuilder {
 public:
  explicit AudioBuilder(int rate) : audio_{rate} {}

  void append(std::span<const std::int16_t> samples);
  std::size_t size() const { return size_; }
  Seconds duration() const { return static_cast<double>(size_) / audio_.rate; }
  Audio finish();

 private:
  Audio audio_;
  std::unique_ptr<ScratchFile> file_;
  std::size_t size_ = 0;
};

}  // namespace gestura::impl::inline formats
