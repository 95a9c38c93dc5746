#include "gestura/bake.hpp"

#include <fmt/core.h>

#include <atomic>
#include <numeric>
#include <set>
#include <thread>

#include "bake/baker.hpp"
#include "bake/clashes.hpp"
#include "bake/library.hpp"
#include "bake/manifest/digest.hpp"
#include "bake/remote_baker.hpp"
#include "bake/report.hpp"
#include "core/diagnostics.hpp"
#include "formats/file.hpp"

namespace gestura {
namespace impl {
namespace {

constexpr int kMostJobs = 4096;

BakeFiles filesOf(const std::filesystem::path& manifest, const BakeOptions& options) {
  if (!options.report.empty()) checkReportFormat(options.report);
  if (options.ownClips && options.library.empty())
    throw Error("only a library can be told to keep a character's own clips");
  const auto nameOf = [](const std::filesystem::path& file) { return file.empty() ? "" : fullName(file); };
  const std::string name = fullName(isPipe(manifest) ? "piped" : manifest);
  return {name, name + ".baked", nameOf(options.report), nameOf(options.library)};
}

Options checkedDefaults(const BakeOptions& options) {
  if (options.jobs < 1 || options.jobs > kMostJobs)
    throw Error(fmt::format("the number of jobs is {} and must be from 1 to {}", options.jobs, kMostJobs));
  Options defaults = defaultOptions(options.defaults);
  Settings trial;
  defaults.applyText(trial);
  return defaults;
}

std::optional<BakedLibrary> libraryOf(const BakeFiles& files, const BakeOptions& options) {
  if (files.library.empty()) return std::nullopt;
  return BakedLibrary(files.library, checkedDefaults(options).isOn("animation_only"), options.ownClips);
}

/// One run over a manifest.
class Batch {
 public:
  Batch(const std::filesystem::path& manifest, const BakeOptions& options)
      : options_(options),
        files_(filesOf(manifest, options)),
        folder_(files_.manifest.substr(0, files_.manifest.rfind('/'))),
        library_(libraryOf(files_, options)),
        rows_(readManifest(manifest, checkedDefaults(options), library_.has_value(),
                           [this](const std::string& text) { warnOfManifest(text); })),
        jobs_(rows_.size()),
        ledger_(toPath(files_.ledger)),
        remote_(options.dispatch, options.jobs) {
    if (library_) library_->enrol(rows_);
    results_.reserve(rows_.size());
    for (const ManifestRow& row : rows_) {
      BakedRow& result = results_.emplace_back(BakedRow{row.line, row.cells.text("id")});
      for (const std::string& output : row.cells.outputs()) {
        if (output != row.cells.text("clip") && output != row.cells.text("clip_sound"))
          result.outputs.push_back(toPath(output));
      }
    }
  }

  std::vector<BakedRow> run() && {
    std::vector<std::size_t> order(rows_.size());
    std::iota(order.begin(), order.end(), 0);
    forEach(order, &Batch::scan);
    refuseClashes(rows_, jobs_, files_);
    if (!stopping_) {
      sortByRepertoire(order);
      forEach(order, &Batch::bakeRow);
    }
    if (!options_.report.empty())
      writeFile(options_.report, bakeReport(options_.report, rows_, results_, folder_));
    if (library_ && std::ranges::count(results_, BakeStatus::Stopped, &BakedRow::status) == 0) {
      for (const std::string& warning : library_->write(rows_, jobs_, results_, baker_, ledger_))
        warnOnce(warning);
    }
    if (escaped_) std::rethrow_exception(escaped_);
    return std::move(results_);
  }

 private:
  void warnOfManifest(const std::string& message) const {
    if (options_.strict) throw Error(message);
    warn(options_.onWarning, {}, message);
  }

  /// Calls the host, which hears one thing at a time, and nothing after it has thrown.
  template <typename Call>
  void callHost(Call call) {
    const std::lock_guard lock(hostMutex_);
    try {
      if (!escaped_) call();
    } catch (...) {
      escaped_ = std::current_exception();
      stopping_ = true;
    }
  }

  bool isStopping() {
    callHost([&] { stopping_ = stopping_ || (options_.shouldStop && options_.shouldStop()); });
    return stopping_;
  }

  void forEach(const std::vector<std::size_t>& order, void (Batch::*step)(std::size_t)) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
      for (std::size_t i = next++; i < order.size() && !isStopping(); i = next++) (this->*step)(order[i]);
    };
    std::vector<std::thread> threads;
    while (threads.size() + 1 < std::min<std::size_t>(options_.jobs, order.size())) {
      try {
        threads.emplace_back(work);
      } catch (const std::system_error&) {
        break;  // The system has no more to give, and those that began will do.
      }
    }
    work();
    for (std::thread& thread : threads) thread.join();
  }

  void scan(std::size_t index) {
    ManifestRow& row = rows_[index];
    try {
      if (row.problem.empty()) jobs_[index] = scanJob(row.cells, scanned_);
    } catch (const std::exception& error) {
      row.problem = error.what();
    }
  }

  /// Rows that cannot be baked come first, so that the user hears of them at once.
  void sortByRepertoire(std::vector<std::size_t>& order) const {
    std::vector<std::tuple<bool, std::uint64_t, std::uint64_t>> keys(order.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (rows_[i].problem.empty()) keys[i] = {true, jobs_[i].rigKey(), jobs_[i].repertoireKey()};
    }
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return keys[index]; });
  }

  BakeResult produce(const Job& job) {
    const JobFiles here;
    if (!options_.dispatch) return baker_.bake(job, here);
    if (!options_.dispatchVoiceOnly) return remote_.bake(job);
    return baker_.bake(job, here, [&](std::string_view text) { return remote_.speak(text); });
  }

  void takeMessages(const RowMessages& messages, BakedRow& result) {
    for (const auto& [id, lexeme, reason] : messages.pruned) result.pruned.push_back({id, lexeme, reason});
    if (options_.strict && !messages.sharedWarnings.empty()) throw Error(messages.sharedWarnings.front());
    if (options_.strict && !messages.warnings.empty()) throw Error(messages.warnings.front());
    for (const std::string& warning : messages.warnings)
      result.warnings.push_back(withoutFolder(warning, folder_));
    for (const std::string& warning : messages.sharedWarnings) warnOnce(warning);
  }

  void warnOnce(const std::string& message) {
    callHost([&] {
      if (warned_.insert(message).second) warn(options_.onWarning, {}, withoutFolder(message, folder_));
    });
  }

  BakeStatus bakeJob(const Job& job, BakedRow& result) {
    const std::vector<std::string> outputs = job.cells.outputs();
    const std::uint64_t digest = Digest().add(engine_).add(job.digest()).value();
    if (const auto messages = options_.force ? std::nullopt : ledger_.find(outputs, digest)) {
      takeMessages(*messages, result);
      return BakeStatus::Unchanged;
    }
    const BakeResult baked = produce(job);
    takeMessages(baked.messages, result);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      std::error_code absent;
      if (baked.files[i].empty() && outputs[i] == job.cells.text("clip_sound")) {
        std::filesystem::remove(toPath(outputs[i]), absent);  // The row may have had one before.
      } else {
        writeFile(toPath(outputs[i]), baked.files[i]);
      }
    }
    if (!ledger_.record(outputs, baked.files, digest, baked.messages))
      warnOnce(files_.ledger + ": cannot be written, so the next run will bake these rows again");
    return BakeStatus::Baked;
  }

  void bakeRow(std::size_t index) {
    const ManifestRow& row = rows_[index];
    BakedRow& result = results_[index];
    try {
      if (row.warning) takeMessages({.warnings = {*row.warning}}, result);
      if (!row.problem.empty()) throw Error(row.problem);
      result.status = bakeJob(jobs_[index], result);
      const std::filesystem::path sound = toPath(row.cells.text("clip_sound"));
      if (library_ && std::filesystem::exists(sound)) result.outputs.push_back(sound);
    } catch (const std::exception& error) {
      // To stop, a host may have cut its dispatch short.
      if (options_.dispatch && isStopping()) return;
      result.status = BakeStatus::Failed;
      result.error = withoutFolder(error.what(), folder_);
    }
    callHost([&] {
      if (options_.onRow) options_.onRow(result, ++done_, rows_.size());
    });
  }

  const BakeOptions& options_;
  const BakeFiles files_;
  const std::string folder_;
  const std::uint64_t engine_ = engineDigest();
  const std::optional<BakedLibrary> library_;
  std::vector<ManifestRow> rows_;
  std::vector<Job> jobs_;
  std::vector<BakedRow> results_;
  Memo<InputName, Input> scanned_;
  Ledger ledger_;
  Baker baker_;
  RemoteBaker remote_;

  std::atomic<bool> stopping_ = false;
  std::mutex hostMutex_;  ///< Guards all that follows.
  std::exception_ptr escaped_;
  std::set<std::string> warned_;
  std::size_t done_ = 0;
};

}  // namespace
}  // namespace impl

std::vector<BakedRow> bake(const std::filesystem::path& manifest, const BakeOptions& options) {
  return impl::Batch(manifest, options).run();
}

}  // namespace gestura
