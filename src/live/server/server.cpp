#include "live/server/server.hpp"

#include "live/server/network.hpp"
#include "live/server/router.hpp"
#include "live/server/voice_ahead.hpp"
#include "live/tracker_listener.hpp"
#include "live/vmc_sender.hpp"

namespace gestura::live {
namespace {

SessionOptions withReceivers(SessionOptions session, const std::vector<StreamAddress>& receivers) {
  for (const StreamAddress& receiver : receivers) {
    session.sinks.emplace_back([receiver](const Rig& rig) -> PoseSink {
      return std::bind_front(&VmcSender::send, std::make_shared<VmcSender>(receiver, rig));
    });
  }
  return session;
}

}  // namespace

void serve(const ServerOptions& options, const ReadyHandler& onReady) {
  Session session(withReceivers(options.session, options.receivers));
  const auto patience =
      std::chrono::duration_cast<std::chrono::nanoseconds>(std::chrono::duration<double>(0.3 / options.fps));
  const FrameClock clock(options.fps, [&](std::uint64_t number, double now) {
    session.step(static_cast<std::uint32_t>(number), now, patience);
  });
  constexpr double kVoicingRate = 20;
  const FrameClock voicing(kVoicingRate, [&](std::uint64_t /*number*/, double /*now*/) {
    voiceAhead(session, std::chrono::duration<double>(1 / kVoicingRate));
  });
  Router router(session, clock, options);
  Network network(options.access, router);

  const auto receive = [character = session.find(kDefaultName)](const Device& device,
                                                                std::span<const JointsState> bodies) {
    character->receive(device, bodies);
  };
  std::vector<std::unique_ptr<TrackerListener>> listeners;
  std::vector<StreamAddress> addresses;
  for (const StreamAddress& tracker : options.trackers) {
    listeners.push_back(
        std::make_unique<TrackerListener>(tracker, options.senders, receive, options.session.onWarning));
    addresses.push_back(listeners.back()->address());
  }
  onReady(network.url(), addresses);
  network.run();
  // Connections must not outlive the network, nor be sent to once it has gone.
  session.subscriptions().clear();
}

}  // namespace gestura::live
