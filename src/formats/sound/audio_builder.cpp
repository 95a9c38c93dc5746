#include "formats/sound/audio_builder.hpp"

#include <utility>

#include "core/lazy.hpp"
#include "formats/sound/wav_writer.hpp"

namespace gestura::impl::inline formats {
namespace {

class SamplesOnDisk final : public StoredSamples {
 public:
  SamplesOnDisk(std::unique_ptr<ScratchFile> file, std::size_t size)
      : file_(std::move(file)), size_(size), all_([this] {
          std::vector<std::int16_t> samples(size_);
          read(0, samples);
          return samples;
        }) {}

  std::size_t size() const override { return size_; }
  const std::vector<std::int16_t>& all() const override { return all_.get(); }

  void read(std::size_t first, std::span<std::int16_t> room) const override {
    file_->read(first * sizeof(std::int16_t), {reinterpret_cast<char*>(room.data()), room.size_bytes()});
  }

 private:
  std::unique_ptr<ScratchFile> file_;
  std::size_t size_;
  Lazy<std::vector<std::int16_t>> all_;
};

}  // namespace

void AudioBuilder::append(std::span<const std::int16_t> samples) {
  constexpr std::size_t kMostInMemory = 4'000'000;
  if (size_ <= kMostInMemory && size_ + samples.size() > kMostInMemory) {
    file_ = ScratchFile::open();
    if (file_) file_->append(pcmBytes(std::exchange(audio_.samples, {})));
  }
  size_ += samples.size();
  if (file_) return file_->append(pcmBytes(samples));
  audio_.samples.insert(audio_.samples.end(), samples.begin(), samples.end());
}

Audio AudioBuilder::finish() {
  if (file_) audio_.stored = std::make_shared<SamplesOnDisk>(std::move(file_), size_);
  return std::move(audio_);
}

}  // namespace gestura::impl::inline formats
