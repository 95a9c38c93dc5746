#include "live/osc/udp.hpp"

#include <fmt/core.h>

#include <utility>  // Boost 1.74's Asio needs it first.

#define BOOST_ASIO_NO_DEPRECATED

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#ifdef __linux__
#include <linux/sockios.h>
#endif

#include "gestura/error.hpp"

namespace gestura::live::osc {
namespace {

namespace asio = boost::asio;
using asio::ip::udp;
using boost::system::error_code;

IpAddress hostOf(const udp::endpoint& endpoint) {
  asio::ip::address address = endpoint.address();
  if (address.is_v4()) return {address.to_string(), 0, address.is_loopback()};
  const asio::ip::address_v6 v6 = address.to_v6();
  address = asio::ip::address_v6(v6.to_bytes());  // Without its scope.
  if (v6.is_v4_mapped()) address = make_address_v4(asio::ip::v4_mapped, v6);
  return {address.to_string(), static_cast<unsigned>(v6.scope_id()), address.is_loopback()};
}

/// Seconds for which the last packet lay in the system's queue, which only Linux tells. It notes the times
/// from the first call on.
double timeQueued([[maybe_unused]] udp::socket& socket) {
  using std::chrono::system_clock;
#ifdef __linux__
  if (timeval stamp{}; ioctl(socket.native_handle(), SIOCGSTAMP, &stamp) == 0) {
    const auto arrival = system_clock::from_time_t(stamp.tv_sec) + std::chrono::microseconds(stamp.tv_usec);
    // The time of day may have been set meanwhile.
    return std::clamp(std::chrono::duration<double>(system_clock::now() - arrival).count(), 0.0, 10.0);
  }
#endif
  return 0;
}

}  // namespace

std::vector<IpAddress> resolveHost(const std::string& host) {
  asio::io_context context;
  error_code error;
  std::vector<IpAddress> found;
  for (const auto& entry : udp::resolver(context).resolve(host, "", udp::resolver::flags(), error))
    found.push_back(hostOf(entry.endpoint()));
  if (error)
    throw Error(fmt::format("the host \"{}\" was not found: {}; give its IP address", host, error.message()));
  std::ranges::stable_partition(
      found, [](const IpAddress& one) { return asio::ip::make_address(one.text).is_v4(); });
  return found;
}

struct UdpSocket::State {
  asio::io_context context;
  udp::socket socket{context};
  udp::endpoint address;
  std::vector<char> buffer;
};

UdpSocket::UdpSocket(const IpAddress& host, int port) : state_(std::make_shared<State>()) {
  const std::string text = host.scope == 0 ? host.text : fmt::format("{}%{}", host.text, host.scope);
  state_->address = {asio::ip::make_address(text), static_cast<std::uint16_t>(port)};
  error_code error;
  state_->socket.open(state_->address.protocol(), error);
  if (error) throw Error(fmt::format("there is no socket for {}: {}", host.text, error.message()));
  state_->socket.non_blocking(true);
#ifndef _WIN32
  fcntl(state_->socket.native_handle(), F_SETFD, FD_CLOEXEC);  // Or ffmpeg would keep the port.
#endif
}

UdpSocket UdpSocket::listeningOn(const IpAddress& host, int port) {
  UdpSocket made(host, port);
  auto& [context, socket, address, buffer] = *made.state_;
  buffer.resize(1U << 16U);
  error_code error;
  socket.set_option(udp::socket::receive_buffer_size(2'000'000), error);
  if (address.address().is_v6()) socket.set_option(asio::ip::v6_only(false), error);
  timeQueued(socket);
  socket.bind(address, error);
  if (error) {
    throw Error(fmt::format("cannot listen on UDP port {} of {}: {}; {}", port, host.text, error.message(),
                            error == boost::system::errc::address_not_available
                                ? "give an address of this machine, and name the tracker's with --sender"
                                : "stop the program that has the port, or choose another"));
  }
  address = socket.local_endpoint();
  return made;
}

UdpSocket UdpSocket::sendingTo(const std::string& host, int port) {
  if (port == 0) throw Error("nothing can be sent to port 0; give the port on which the receiver listens");
  return {resolveHost(host).front(), port};
}

int UdpSocket::port() const { return state_->address.port(); }

std::optional<Datagram> UdpSocket::receive(int waitMilliseconds) {
  State& state = *state_;
  std::optional<Datagram> datagram;
  udp::endpoint from;
  state.socket.async_receive_from(asio::buffer(state.buffer), from, [&](error_code error, std::size_t size) {
    if (error) return;
    datagram = {{state.buffer.data(), size}, hostOf(from), steadySeconds() - timeQueued(state.socket)};
  });
  state.context.restart();
  if (state.context.run_for(std::chrono::milliseconds(waitMilliseconds)) == 0) {
    state.socket.cancel();
    state.context.run();  // A packet that was already there is still delivered.
  }
  return datagram;
}

void UdpSocket::send(std::string_view bytes) const {
  error_code lost;
  state_->socket.send_to(asio::buffer(bytes.data(), bytes.size()), state_->address, 0, lost);
}

}  // namespace gestura::live::osc
