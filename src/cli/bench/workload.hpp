#pragma once

#include <string>
#include <vector>

#include "gestura/pack.hpp"
#include "gestura/script.hpp"
#include "gestura/settings.hpp"

namespace gestura::cli {

/// What the benchmark's characters do: gestures with no speaker beneath them, or the default speaker's talk.
class Workload {
 public:
  /// Fits the gestures, which happens once for all characters and belongs to loading.
  Workload(const Repertoire& repertoire, bool talks);

  /// Each seed has an Effort and a Shape of its own.
  Settings settings(unsigned seed) const;

  /// About ten seconds.
  Script block(unsigned seed) const;

 private:
  bool talks_;
  std::vector<std::string> requests_;
  std::vector<Script> speeches_;
};

}  // namespace gestura::cli
