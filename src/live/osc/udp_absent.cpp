#include "gestura/error.hpp"
#include "live/osc/udp.hpp"

namespace gestura::live::osc {
namespace {

[[noreturn]] void lackUdp() {
  throw Error("this build has no OSCeleton or VMC streams; build with -DGESTURA_UDP=ON, which needs Boost");
}

}  // namespace

std::vector<IpAddress> resolveHost(const std::string& /*host*/) { lackUdp(); }
UdpSocket UdpSocket::listeningOn(const IpAddress& /*host*/, int /*port*/) { lackUdp(); }
UdpSocket UdpSocket::sendingTo(const std::string& /*host*/, int /*port*/) { lackUdp(); }
int UdpSocket::port() const { lackUdp(); }
std::optional<Datagram> UdpSocket::receive(int /*waitMilliseconds*/) { lackUdp(); }
void UdpSocket::send(std::string_view /*bytes*/) const { lackUdp(); }

}  // namespace gestura::live::osc
