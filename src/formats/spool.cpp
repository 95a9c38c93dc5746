#include "formats/spool.hpp"

#include <utility>

namespace gestura::impl::inline formats {

std::uint64_t Spool::append(std::string_view bytes) {
  constexpr std::size_t kInMemory = 8'000'000;
  if (size_ + bytes.size() > kInMemory && !std::exchange(hasSoughtFile_, true)) tail_ = ScratchFile::open();
  if (tail_) {
    tail_->append(bytes);
  } else {
    head_ += bytes;
  }
  return std::exchange(size_, size_ + bytes.size());
}

void Spool::read(std::uint64_t offset, std::span<char> room) const {
  const std::size_t near =
      offset < head_.size() ? head_.copy(room.data(), room.size(), static_cast<std::size_t>(offset)) : 0;
  if (near < room.size()) tail_->read(offset + near - head_.size(), room.subspan(near));
}

std::string Spool::excerpt(std::uint64_t offset, std::size_t most) const {
  std::string bytes(static_cast<std::size_t>(std::min<std::uint64_t>(most, size_ - offset)), '\0');
  read(offset, bytes);
  return bytes;
}

void Tape::setAside() {
  blocks_.push_back({spool_->append(recent_), recent_.size()});
  spooled_ += recent_.size();
  recent_.clear();
}

void Tape::play(const Sink& sink) const {
  std::string bytes;
  for (const Block& block : blocks_) {
    bytes.resize(block.size);
    spool_->read(block.offset, bytes);
    sink(bytes);
  }
  sink(recent_);
}

}  // namespace gestura::impl::inline formats
