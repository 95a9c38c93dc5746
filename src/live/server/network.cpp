// Beast takes half a minute to compile, so all that touches it is in this one file.
#include "live/server/network.hpp"

#include <fmt/core.h>

#include <utility>  // Boost 1.74's Asio needs it first.

#define BOOST_ASIO_NO_DEPRECATED

#include <atomic>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <set>

#include "live/server/access_check.hpp"
#include "live/server/workload.hpp"
#include "live/session/limits.hpp"

namespace gestura::live {
namespace {
namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// One type for every completion, so that each of Beast's operations is compiled once.
using Done = std::function<void(beast::error_code, std::size_t)>;
using Opened = std::function<void(beast::error_code)>;

/// A connection, which lives as long as an operation or a job refers to it.
class Link {
 public:
  virtual ~Link() = default;
  virtual void sayGoodbye() = 0;
};

/// Slows new connections down while poses wait for the network's thread. Those that are kept waiting stay
/// with the system, and cost nothing.
class AcceptPace {
 public:
  void noteFrame(Clock::duration waited) { lag_ = std::max(lag_, std::min(waited, kLongestPause)); }

  void noteWebSocket() {
    next_ = std::max(next_, Clock::now()) + lag_;
    lag_ -= lag_ / 8;
  }

  Clock::time_point next() const { return next_; }

 private:
  static constexpr Clock::duration kLongestPause = 15ms;

  Clock::duration lag_{0};
  Clock::time_point next_;
};

/// What all connections share. The pools come last, so that their jobs end before anything else does.
struct Context {
  const AccessCheck access;
  Service& service;
  std::atomic<std::size_t> connections = 0;
  std::atomic<std::size_t> uploads = 0;
  asio::io_context io{1};
  std::vector<std::weak_ptr<Link>> links;
  AcceptPace pace;
  std::array<WorkQueue, 3> pools{WorkQueue(threadsOf(Pool::Commands)), WorkQueue(threadsOf(Pool::Bakes)),
                                 WorkQueue(threadsOf(Pool::Uploads))};

  /// Does `job` in its pool, and then `next` on the network's thread.
  void work(Workload load, std::function<void()> job, std::function<void()> next) {
    WorkQueue& queue = pools.at(static_cast<std::size_t>(load.pool));
    queue.add(std::move(load.kind), [this, job = std::move(job), next = std::move(next)]() mutable {
      job();
      job = nullptr;
      onNetwork(std::move(next));
    });
  }

  void onNetwork(std::function<void()> job) { asio::post(io, std::move(job)); }

  void enrol(const std::shared_ptr<Link>& link) {
    std::erase_if(links, [](const std::weak_ptr<Link>& old) { return old.expired(); });
    links.push_back(link);
  }
};

/// Counts something for as long as it lives.
class CountedUse {
 public:
  explicit CountedUse(std::atomic<std::size_t>& count) : count_(count), place_(++count) {}
  ~CountedUse() { --count_; }
  CountedUse(const CountedUse&) = delete;
  CountedUse& operator=(const CountedUse&) = delete;

  bool isBeyond(std::size_t limit) const { return place_ > limit; }

 private:
  std::atomic<std::size_t>& count_;
  std::size_t place_;
};

class WebSocketLink final : public Link, public Peer, public std::enable_shared_from_this<WebSocketLink> {
 public:
  WebSocketLink(Context& context, tcp::socket socket)
      : context_(context), connection_(context.connections), stream_(std::move(socket)) {}

  void open(const http::request<http::string_body>& upgrade) {
    // Frames that wait in the system's buffer only grow stale.
    constexpr int kSendBuffer = 256 << 10;
    beast::error_code ignored;
    stream_.next_layer().set_option(asio::socket_base::send_buffer_size(kSendBuffer), ignored);
    stream_.set_option(websocket::stream_base::timeout{limits::kSilence, limits::kSilence, true});
    stream_.read_message_max(limits::kMessageBytes);
    stream_.auto_fragment(false);
    stream_.async_accept(upgrade, Opened([self = shared_from_this()](beast::error_code error) {
                           if (error) return;
                           self->context_.enrol(self);
                           self->read();
                         }));
  }

  void sendText(SharedBytes text, bool expendable) override {
    context_.onNetwork([self = shared_from_this(), text = std::move(text), expendable] {
      constexpr std::size_t kBehind = 64 << 10;
      if (self->closed_ || (expendable && self->unsent_ > kBehind)) return;
      if (self->unsent_ > limits::kUnsentBytes) return self->cutOff();
      self->unsent_ += text->size();
      self->texts_.push_back(text);
      self->write();
    });
  }

  void sendFrame(SharedBytes frame) override {
    context_.onNetwork([self = shared_from_this(), frame = std::move(frame), sent = Clock::now()] {
      self->context_.pace.noteFrame(Clock::now() - sent);
      self->frame_ = frame;
      self->write();
    });
  }

  void sayGoodbye() override {
    if (std::exchange(closed_, true)) return;
    stream_.async_close(websocket::close_code::going_away,
                        Opened([self = shared_from_this()](beast::error_code) {}));
  }

 private:
  /// The next message is read only when the last is done, which keeps their order and bounds the backlog.
  void read() {
    stream_.async_read(message_, Done([self = shared_from_this()](beast::error_code error, std::size_t) {
                         Service& service = self->context_.service;
                         if (error) {
                           self->cutOff();
                           return self->context_.work(
                               workloadOfLeaving(), [self, &service] { service.leave(*self); }, [self] {});
                         }
                         const std::string_view message(
                             static_cast<const char*>(self->message_.data().data()), self->message_.size());
                         const auto handle = [self, &service, message] {
                           service.handle(self, message);
                           self->message_ = {};
                         };
                         self->context_.work(workloadOf(message, *self), handle, [self] { self->read(); });
                       }));
  }

  void write() {
    if (closed_ || sending_ || (texts_.empty() && !frame_)) return;
    stream_.text(!texts_.empty());
    if (texts_.empty()) {
      sending_ = std::exchange(frame_, nullptr);
    } else {
      sending_ = texts_.front();
      texts_.pop_front();
      unsent_ -= sending_->size();
    }
    stream_.async_write(asio::buffer(*sending_),
                        Done([self = shared_from_this()](beast::error_code error, std::size_t) {
                          self->sending_ = nullptr;
                          if (error) return self->cutOff();
                          self->write();
                        }));
  }

  void cutOff() {
    closed_ = true;
    texts_.clear();
    beast::error_code ignored;
    stream_.next_layer().close(ignored);
  }

  Context& context_;
  CountedUse connection_;
  websocket::stream<tcp::socket, false> stream_;
  beast::flat_buffer message_;
  std::deque<SharedBytes> texts_;
  std::size_t unsent_ = 0;
  SharedBytes frame_;
  SharedBytes sending_;
  bool closed_ = false;
};

class HttpLink final : public Link, public std::enable_shared_from_this<HttpLink> {
 public:
  HttpLink(Context& context, tcp::socket socket)
      : context_(context), connection_(context.connections), socket_(std::move(socket)), timer_(context.io) {}

  void readHeader() {
    request_ = {};
    upload_.reset();
    parser_.emplace();
    parser_->header_limit(limits::kHeaderBytes);
    parser_->body_limit(limits::kUploadBytes);
    closeAfter(connection_.isBeyond(limits::kConnections) ? 1s : limits::kSilence);
    http::async_read_header(socket_, buffer_, *parser_, then(&HttpLink::admit));
  }

  void sayGoodbye() override {
    beast::error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
  }

 private:
  /// Goes on to `next` unless the operation fails. What `next` throws is the answer.
  Done then(void (HttpLink::*next)()) {
    return [self = shared_from_this(), next](beast::error_code error, std::size_t) {
      const bool isMalformed = error.category() == make_error_code(http::error::bad_method).category() &&
                               error != http::error::end_of_stream;
      if (error && !isMalformed) return self->sayGoodbye();
      try {
        if (error == http::error::body_limit) throw self->tooLarge();
        if (error == http::error::header_limit)
          throw Refusal(HttpStatus::HeaderTooLarge,
                        fmt::format("the header is longer than {} bytes", limits::kHeaderBytes));
        if (error) throw Error("malformed HTTP: " + error.message());
        ((*self).*next)();
      } catch (const std::exception& problem) {
        self->send(errorResponse(problem), false);
      }
    };
  }

  static Refusal tooLarge() {
    return {HttpStatus::TooLarge,
            fmt::format("an upload may have {} MB, and any other body {} MB",
                        limits::kUploadBytes / limits::kMegabyte, limits::kMessageBytes / limits::kMegabyte)};
  }

  void closeAfter(std::chrono::seconds patience) {
    timer_.expires_after(patience);
    timer_.async_wait(Opened([weak = weak_from_this()](beast::error_code cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->sayGoodbye();
    }));
  }

  void admit() {
    const http::request<http::string_body>& header = parser_->get();
    asio::ip::address local = socket_.local_endpoint().address();
    if (local.is_v6() && local.to_v6().is_v4_mapped())
      local = make_address_v4(asio::ip::v4_mapped, local.to_v6());
    request_ = {.method = std::string(header.method_string()),
                .target = std::string(header.target()),
                .host = std::string(header[http::field::host]),
                .authorization = std::string(header[http::field::authorization]),
                .localAddress = local.to_string()};
    if (header.count(http::field::origin) > 0) request_.origin = std::string(header[http::field::origin]);
    if (header.count(http::field::host) > 1 || header.count(http::field::origin) > 1 ||
        !request_.target.starts_with('/'))
      throw Error("malformed HTTP: a request has a path, one Host and at most one Origin");
    context_.access.check(request_);
    if (connection_.isBeyond(limits::kConnections))
      throw Refusal(HttpStatus::Unavailable,
                    fmt::format("the server has {} connections", limits::kConnections));

    if (websocket::is_upgrade(header) && request_.path() == std::vector<std::string>{"ws"}) {
      timer_.cancel();
      context_.pace.noteWebSocket();
      return std::make_shared<WebSocketLink>(context_, std::move(socket_))->open(header);
    }
    if (isUpload(request_)) {
      if (upload_.emplace(context_.uploads).isBeyond(limits::kUploadsAtOnce))
        throw Refusal(HttpStatus::Unavailable,
                      fmt::format("{} uploads are under way; try again", limits::kUploadsAtOnce));
    } else {
      if (parser_->content_length().value_or(0) > limits::kMessageBytes) throw tooLarge();
      parser_->body_limit(limits::kMessageBytes);
    }
    if (!beast::iequals(header[http::field::expect], "100-continue")) return readBody();
    response_ = {http::status::continue_, header.version()};
    http::async_write(socket_, response_, then(&HttpLink::readBody));
  }

  void readBody() {
    closeAfter(upload_ ? 5 * limits::kSilence : limits::kSilence);
    http::async_read(socket_, buffer_, *parser_, then(&HttpLink::carryOut));
  }

  void carryOut() {
    timer_.cancel();
    request_.body = std::move(parser_->get().body());
    const auto answer = std::make_shared<HttpResponse>();
    const auto self = shared_from_this();
    context_.work(
        workloadOf(request_, context_.service.isSlow(request_)),
        [self, answer] {
          *answer = self->context_.service.respond(self->request_, self->context_.connections);
        },
        [self, answer] { self->send(std::move(*answer), self->parser_->keep_alive()); });
  }

  void send(HttpResponse answer, bool keepAlive) {
    response_ = {static_cast<http::status>(answer.status), 11, std::move(answer.body)};
    response_.set(http::field::content_type, answer.type);
    response_.set(http::field::cache_control, "no-store");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.set("Content-Security-Policy", "frame-ancestors 'none'");
    response_.set("Referrer-Policy", "same-origin");
    for (const auto& [name, value] : answer.headers) response_.set(name, value);
    if (context_.access.isFromGuest(request_)) {
      response_.set(http::field::access_control_allow_origin, request_.origin.value_or(""));
      response_.set(http::field::access_control_allow_methods, "GET, PUT, POST, DELETE");
      response_.set(http::field::access_control_allow_headers, "Authorization, Content-Type");
      response_.set("Access-Control-Allow-Private-Network", "true");
    }
    response_.keep_alive(keepAlive);
    response_.prepare_payload();
    if (request_.method == "HEAD") response_.body().clear();
    request_.body = {};
    upload_.reset();
    closeAfter(5 * limits::kSilence);
    http::async_write(socket_, response_, then(&HttpLink::finish));
  }

  void finish() {
    const bool keepAlive = std::exchange(response_, {}).keep_alive();
    if (keepAlive) return readHeader();
    beast::error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    closeAfter(2s);
    drain();
  }

  /// Closing with unread input would reset the connection, and the client would lose its answer.
  void drain() {
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(limits::kHeaderBytes), then(&HttpLink::drain));
  }

  Context& context_;
  CountedUse connection_;
  std::optional<CountedUse> upload_;
  tcp::socket socket_;
  asio::steady_timer timer_;
  beast::flat_buffer buffer_{4 * limits::kHeaderBytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpRequest request_;
  http::response<http::string_body> response_;
};

}  // namespace

class Network::Listener {
 public:
  Listener(const AccessOptions& access, Service& service) : context_{AccessCheck(access), service} {
    beast::error_code error;
    const tcp::endpoint endpoint(
        asio::ip::make_address(access.host == "localhost" ? "127.0.0.1" : access.host, error),
        static_cast<unsigned short>(access.port));
    if (error)
      throw Error(fmt::format("\"{}\" is not an IP address, such as 127.0.0.1 or 0.0.0.0", access.host));
    if (!endpoint.address().is_loopback() && access.token.empty()) {
      throw Error(
          fmt::format("other machines can reach {}, so it needs a token; give --token or set GESTURA_TOKEN",
                      access.host));
    }
    try {
      acceptor_ = tcp::acceptor(context_.io, endpoint);
    } catch (const boost::system::system_error& failure) {
      throw Error(fmt::format("cannot listen on {} port {}: {}; choose another with --host or --port",
                              access.host, access.port, failure.code().message()));
    }
  }

  std::string url() const {
    const tcp::endpoint endpoint = acceptor_.local_endpoint();
    const std::string address = endpoint.address().to_string();
    const std::string host = endpoint.address().is_unspecified() ? "localhost"
                             : endpoint.address().is_v6()        ? "[" + address + "]"
                                                                 : address;
    return fmt::format("http://{}:{}/", host, endpoint.port());
  }

  void run() {
    signals_.async_wait([this](beast::error_code, int) { context_.io.stop(); });
    accept();
    context_.io.run();

    signals_.clear();  // A second signal ends the program at once.
    acceptor_.close();
    pause_.cancel();
    context_.service.close();
    for (const std::weak_ptr<Link>& link : context_.links) {
      if (const auto open = link.lock()) open->sayGoodbye();
    }
    context_.io.restart();
    context_.io.run_for(1s);
    for (WorkQueue& queue : context_.pools) queue.stop();
  }

 private:
  void acceptAt(Clock::time_point time) {
    pause_.expires_at(time);
    pause_.async_wait(Opened([this](beast::error_code) { accept(); }));
  }

  void accept() {
    acceptor_.async_accept([this](beast::error_code error, tcp::socket socket) {
      if (!acceptor_.is_open()) return;
      if (error) return acceptAt(Clock::now() + 100ms);  // Out of descriptors, most likely.
      // A few beyond the limit are told so.
      if (context_.connections < 2 * limits::kConnections) {
        socket.set_option(tcp::no_delay(true), error);
        const auto link = std::make_shared<HttpLink>(context_, std::move(socket));
        context_.enrol(link);
        link->readHeader();
      }
      if (context_.pace.next() > Clock::now()) return acceptAt(context_.pace.next());
      accept();
    });
  }

  Context context_;
  tcp::acceptor acceptor_{context_.io};
  asio::steady_timer pause_{context_.io};
  asio::signal_set signals_{context_.io, SIGINT, SIGTERM};
};

Network::Network(const AccessOptions& access, Service& service)
    : listener_(std::make_unique<Listener>(access, service)) {}
Network::~Network() = default;

std::string Network::url() const { return listener_->url(); }
void Network::run() { listener_->run(); }

}  // namespace gestura::live
