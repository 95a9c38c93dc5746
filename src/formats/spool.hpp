#pragma once

#include <vector>

#include "core/sink.hpp"
#include "formats/scratch_file.hpp"

namespace gestura::impl::inline formats {

/// Bytes that are set aside: the first few megabytes in memory, and the rest in a ScratchFile if there can be
/// one. Once it is filled, several threads may read.
class Spool {
 public:
  Spool() = default;

  /// These stay in memory.
  explicit Spool(std::string bytes) : head_(std::move(bytes)), size_(head_.size()) {}

  /// Gives their offset.
  std::uint64_t append(std::string_view bytes);
  void read(std::uint64_t offset, std::span<char> room) const;
  std::uint64_t size() const { return size_; }

  /// As many as there are from `offset`, up to `most`.
  std::string excerpt(std::uint64_t offset, std::size_t most = std::string::npos) const;

 private:
  std::string head_;
  std::unique_ptr<ScratchFile> tail_;
  bool hasSoughtFile_ = false;
  std::uint64_t size_ = 0;
};

/// One of many sequences that grow side by side in a Spool, and are read back one after another.
class Tape {
 public:
  explicit Tape(std::shared_ptr<Spool> spool) : spool_(std::move(spool)) {}

  template <typename Value>
  void add(const Value& value) {
    addAll(std::span(&value, 1));
  }

  template <typename Value>
  void addAll(std::span<Value> values) {
    recent_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    if (recent_.size() >= kBlockSize) setAside();
  }

  /// In bytes.
  std::uint64_t size() const { return spooled_ + recent_.size(); }

  /// What was added at once comes in one piece.
  void play(const Sink& sink) const;

 private:
  static constexpr std::size_t kBlockSize = 16'384;

  struct Block {
    std::uint64_t offset;
    std::size_t size;
  };

  void setAside();

  std::shared_ptr<Spool> spool_;
  std::vector<Block> blocks_;
  std::uint64_t spooled_ = 0;
  std::string recent_;
};

}  // namespace gestura::impl::inline formats
