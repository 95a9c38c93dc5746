#pragma once

#include <condition_variable>
#include <functional>

#include "bake/job.hpp"
#include "behavior/utterance.hpp"

namespace gestura::impl {

/// The near end of BakeOptions::dispatch. Several threads may use it. Both calls throw Error, and whatever
/// the dispatch throws.
class RemoteBaker {
 public:
  /// `threads` is how many will use it.
  RemoteBaker(std::function<std::string(const std::string&)> dispatch, int threads)
      : dispatch_(std::move(dispatch)), mostDeliveries_(std::max(2, threads / 8)) {}

  /// Sends the character and the packs only if the worker turns out to lack them.
  BakeResult bake(const Job& job);

  Utterance speak(std::string_view text) const;

 private:
  /// Unset if the worker lacks what was left out.
  std::optional<BakeResult> send(const Job& job, bool withShared) const;

  std::function<std::string(const std::string&)> dispatch_;
  int mostDeliveries_;
  std::uint64_t engine_ = engineDigest();
  std::mutex mutex_;
  std::condition_variable delivered_;
  std::map<std::uint64_t, int> deliveries_;  ///< Orders under way that carry each repertoire.
};

}  // namespace gestura::impl
