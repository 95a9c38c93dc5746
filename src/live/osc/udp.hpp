#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gestura::live::osc {

struct IpAddress {
  std::string text;    ///< IPv4 mapped into IPv6 is written as IPv4.
  unsigned scope = 0;  ///< The interface of a link-local address.
  bool isLoopback = false;

  bool operator==(const IpAddress& other) const { return text == other.text; }
};

/// At least one, with IPv4 first, since few OSC programs know IPv6. Throws Error.
std::vector<IpAddress> resolveHost(const std::string& host);

inline double steadySeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Datagram {
  std::string_view bytes;  ///< Until the next is received.
  IpAddress from;
  double arrival = 0;  ///< When the system got it, as steadySeconds() counts.
};

/// Copies share the socket.
class UdpSocket {
 public:
  /// Both throw Error.
  static UdpSocket listeningOn(const IpAddress& host, int port);
  static UdpSocket sendingTo(const std::string& host, int port);

  /// With 0, a listener gets one that the system chose.
  int port() const;

  std::optional<Datagram> receive(int waitMilliseconds);

  /// Never waits. What cannot be sent is lost.
  void send(std::string_view bytes) const;

 private:
  struct State;
  UdpSocket(const IpAddress& host, int port);

  std::shared_ptr<State> state_;
};

}  // namespace gestura::live::osc
