#pragma once

#include <map>
#include <memory>

#include "bake/manifest/inputs.hpp"
#include "bake/manifest/ledger.hpp"
#include "bake/memo.hpp"

namespace gestura::impl {

/// A column, and a file that it names.
using InputName = std::pair<OptionId, std::string>;

/// A row whose inputs are known.
struct Job {
  Options cells;
  std::map<InputName, std::shared_ptr<const Input>> inputs;

  /// Of all that decides the bytes of its outputs, but for the engine.
  std::uint64_t digest() const;

  /// What tells one loaded character from another; and the same with its packs.
  std::uint64_t rigKey() const;
  std::uint64_t repertoireKey() const;
};

/// What baking a job gives.
struct BakeResult {
  std::vector<std::string> files;  ///< The bytes of each of its outputs. None for a silent clip's sound.
  RowMessages messages;
};

/// Of the release, its built-in data and whether it has a voice.
std::uint64_t engineDigest();

/// Finds the inputs of a row, and checks all that can be without loading them. Throws Error.
Job scanJob(Options cells, Memo<InputName, Input>& scanned);

/// Without the `folder` that the paths in it begin with.
std::string withoutFolder(std::string message, const std::string& folder);

}  // namespace gestura::impl
