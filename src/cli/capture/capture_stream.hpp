#pragma once

#include <optional>

#include "cli/arguments.hpp"
#include "gestura/recording.hpp"
#include "live/stream_address.hpp"

namespace gestura::cli {

/// The options of `capture` that concern live streams.
struct StreamArguments {
  std::vector<std::string> senders;
  std::optional<double> seconds;
  std::optional<live::StreamAddress> send;
  std::optional<double> speed;
  bool loop = false;
};

void addStreams(Command command, StreamArguments& streams);

/// Throws UsageError.
live::StreamAddress streamAddressOf(const std::string& text);

/// Writes each frame to every one of `takes` until Ctrl-C, from the first frame that has a body.
void recordStream(const live::StreamAddress& address, const std::vector<std::string>& takes,
                  const StreamArguments& streams);

/// Both send to `streams.send` in real time, until the end or Ctrl-C. An animation is `character`'s.
void replay(const Recording& recording, const StreamArguments& streams);
void replay(const Animation& animation, const Rig& character, const StreamArguments& streams);

/// Whether a recording's own joints can be sent to `streams.send`. Any other must be solved first.
bool canReplayUnsolved(const Recording& recording, const StreamArguments& streams);

}  // namespace gestura::cli
