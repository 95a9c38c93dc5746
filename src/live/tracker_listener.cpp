#include "live/tracker_listener.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

#include "live/osc/osceleton.hpp"
#include "live/osc/udp.hpp"
#include "live/osc/vmc_decoder.hpp"

namespace gestura::live {
namespace {

/// OSC carries no token, so only loopback may go without a list.
osc::UdpSocket socketFor(const StreamAddress& address, const std::vector<osc::IpAddress>& senders) {
  const osc::IpAddress host = osc::resolveHost(address.host).front();
  if (senders.empty() && !host.isLoopback) {
    throw Error(fmt::format("{} is open to other machines, so name the tracker's with --sender HOST",
                            address.text()));
  }
  return osc::UdpSocket::listeningOn(host, address.port);
}

std::vector<osc::IpAddress> resolveAll(const std::vector<std::string>& hosts) {
  std::vector<osc::IpAddress> all;
  for (const std::string& host : hosts) std::ranges::copy(osc::resolveHost(host), std::back_inserter(all));
  return all;
}

}  // namespace

struct TrackerListener::State {
  State(const StreamAddress& wanted, const std::vector<std::string>& hosts, FrameHandler frameHandler,
        WarningHandler warningHandler)
      : address(wanted),
        senders(resolveAll(hosts)),
        socket(socketFor(wanted, senders)),
        device(
            Device::load(wanted.protocol == StreamProtocol::Vmc ? osc::kVmcDevice : osc::kOsceletonDevice)),
        onFrame(std::move(frameHandler)),
        onWarning(std::move(warningHandler)) {
    address.port = socket.port();
    const auto pass = [this](std::span<const JointsState> bodies) { deliver(bodies); };
    if (wanted.protocol == StreamProtocol::Vmc) {
      decoder = std::make_unique<osc::VmcDecoder>(pass);
    } else {
      decoder = std::make_unique<osc::OsceletonDecoder>(pass);
    }
  }

  void deliver(std::span<const JointsState> bodies) {
    try {
      onFrame(device, bodies);
    } catch (const std::exception& error) {
      if (std::exchange(lastFailure, error.what()) != error.what()) warn(error.what());
    }
  }

  void warn(const std::string& message) const {
    try {
      if (onWarning) onWarning(address.text() + ": " + message);
    } catch (const std::exception&) {
      return;  // Nothing that arrives may be fatal.
    }
  }

  void take(const osc::Datagram& datagram) {
    if (!senders.empty() && std::ranges::count(senders, datagram.from) == 0) {
      if (!std::exchange(toldOfStranger, true))
        warn(fmt::format("packets from {0} are dropped; to hear them, add --sender {0}", datagram.from.text));
      return;
    }
    const std::string_view fault = decoder->receive(datagram.bytes, datagram.arrival);
    if (fault.empty() || std::ranges::count(toldFaults, fault) > 0) return;
    toldFaults.push_back(fault);
    warn(fmt::format("dropped {}; this is said only once", fault));
  }

  void run() {
    constexpr int kPatience = 25;  // Milliseconds.
    while (!stopping) {
      if (const std::optional<osc::Datagram> datagram = socket.receive(kPatience)) {
        take(*datagram);
        decoder->passTime(datagram->arrival);
      } else {
        decoder->passTime(osc::steadySeconds());
      }
    }
    // What has already arrived still counts.
    const double end = osc::steadySeconds();
    for (auto datagram = socket.receive(0); datagram && datagram->arrival < end; datagram = socket.receive(0))
      take(*datagram);
  }

  StreamAddress address;
  std::vector<osc::IpAddress> senders;
  osc::UdpSocket socket;
  Device device;
  FrameHandler onFrame;
  WarningHandler onWarning;
  std::unique_ptr<osc::FrameDecoder> decoder;

  std::string lastFailure;
  std::vector<std::string_view> toldFaults;
  bool toldOfStranger = false;

  std::atomic<bool> stopping = false;
  std::thread thread;
};

TrackerListener::TrackerListener(const StreamAddress& address, const std::vector<std::string>& senders,
                                 FrameHandler onFrame, WarningHandler onWarning)
    : state_(std::make_unique<State>(address, senders, std::move(onFrame), std::move(onWarning))) {
  if (osc::resolveHost(address.host).front().isLoopback && !senders.empty() &&
      std::ranges::none_of(state_->senders, &osc::IpAddress::isLoopback)) {
    state_->warn(fmt::format("no other machine can reach this address; listen on {}",
                             StreamAddress{address.protocol, "0.0.0.0", address.port}.text()));
  }
  state_->thread = std::thread(&State::run, state_.get());
}

TrackerListener::~TrackerListener() {
  state_->stopping = true;
  state_->thread.join();
}

StreamAddress TrackerListener::address() const { return state_->address; }

}  // namespace gestura::live
