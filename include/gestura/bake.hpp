#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gestura/detail.hpp"
#include "gestura/error.hpp"

namespace gestura {

struct PrunedGesture {
  std::string id;  ///< As in the plan.
  std::string lexeme;
  std::string reason;
};

/// Stopped: the bake ended before that row was done.
enum class BakeStatus { Stopped, Baked, Unchanged, Failed };

/// What became of one row of a manifest. An unchanged one has the warnings and gestures of its last bake.
struct BakedRow {
  int line = 0;
  std::string id;
  std::vector<std::filesystem::path> outputs;  ///< Absolute.
  BakeStatus status = BakeStatus::Stopped;
  std::string error;
  std::vector<std::string> warnings;
  std::vector<PrunedGesture> pruned;
};

struct BakeOptions {
  /// For what a row leaves empty: a column's name and one value, as in {"character", "anna.vrm"}. A column
  /// that takes a list may come several times. Paths count from the working folder.
  std::vector<std::pair<std::string, std::string>> defaults;

  int jobs = 1;                  ///< Rows under way at once. With 1, no thread is started.
  bool force = false;            ///< Bakes unchanged rows too.
  bool strict = false;           ///< A row with a warning fails.
  std::filesystem::path report;  ///< A .csv or .json to write, if not empty.

  /// These three are called on any of the threads, one at a time. If one throws, the bake stops and throws
  /// that. `onWarning` hears once of each problem with the manifest, a character or a pack.
  WarningHandler onWarning;
  std::function<void(const BakedRow& row, std::size_t done, std::size_t total)> onRow;
  std::function<bool()> shouldStop;  ///< Asked before each row. Those under way are finished.

  /// Has the work done elsewhere: it carries an order to any BakeWorker, and returns the answer. Up to `jobs`
  /// threads call it at once. If it throws, that row fails.
  std::function<std::string(const std::string& order)> dispatch;

  /// Dispatches only the speaking. The embedded voice speaks one text at a time in each process.
  bool dispatchVoiceOnly = false;

  /// If not empty, a .glb that gets a clip for each row, named by its id, as saveLibrary writes it. Rows then
  /// need no output.
  std::filesystem::path library;
  bool ownClips = false;  ///< The library keeps the clips that the character came with.
};

/// Bakes each row of a manifest, in CSV or JSON Lines, as docs/baking.md describes. A row that fails does not
/// stop the others. Throws Error for a manifest that cannot be read, or for bad options.
std::vector<BakedRow> bake(const std::filesystem::path& manifest, const BakeOptions& options = {});

/// The far end of BakeOptions::dispatch, in any process that has the same version of Gestura. It needs a
/// temporary folder and no other disk. It keeps characters and packs loaded, so that they are not sent again.
/// Several threads may use it at once.
class BakeWorker {
 public:
  BakeWorker();

  /// Whatever goes wrong is told in the answer.
  std::string answer(std::string_view order) const;

 private:
  std::shared_ptr<impl::Baker> baker_;
};

}  // namespace gestura
