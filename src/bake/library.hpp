#pragma once

#include <span>

#include "bake/baker.hpp"
#include "bake/manifest/read_manifest.hpp"
#include "gestura/bake.hpp"

namespace gestura::impl {

/// A bake's library. Each row writes its clip and its sound as two more outputs, so that rows are skipped,
/// spread and resumed as they are without one, and the clips are then joined.
class BakedLibrary {
 public:
  /// `file` is a full name. Throws Error unless it is a GLB's.
  BakedLibrary(std::string file, bool animationOnly, bool ownClips);

  /// Gives each row an id and those outputs, or else a problem: it has no name, shares one, or has another
  /// character than most.
  void enrol(std::span<ManifestRow> rows) const;

  /// Unless it is up to date, or no row has a clip. A row that failed keeps the clip that it had there. Gives
  /// the warnings.
  std::vector<std::string> write(std::span<const ManifestRow> rows, std::span<const Job> jobs,
                                 std::span<const BakedRow> results, Baker& baker, Ledger& ledger) const;

 private:
  void enrol(Options& cells) const;

  std::string file_;
  bool animationOnly_;
  bool ownClips_;
};

}  // namespace gestura::impl
