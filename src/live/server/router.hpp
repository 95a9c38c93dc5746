#pragma once

#include "live/server/export_jobs.hpp"
#include "live/server/frame_clock.hpp"
#include "live/server/options.hpp"
#include "live/server/service.hpp"
#include "live/session/commands.hpp"
#include "live/session/exporter.hpp"

namespace gestura::live {

/// The protocol of docs/server.md: it takes each HTTP request and WebSocket message to what carries it out.
class Router final : public Service {
 public:
  Router(Session& session, const FrameClock& clock, const ServerOptions& options);

  bool isSlow(const HttpRequest& request) const override;
  HttpResponse respond(const HttpRequest& request, std::size_t connections) override;
  void handle(const std::shared_ptr<Peer>& peer, std::string_view message) override {
    handleCommand(session_, peer, message);
  }
  void leave(const Peer& peer) override { session_.disconnect(peer); }
  void close() override { exporter_.close(); }

 private:
  struct Call {
    const HttpRequest& request;
    std::vector<std::string> names;  ///< What stands for each "*" of the path.
    std::size_t connections;
  };

  struct Route {
    std::string_view method;
    std::vector<std::string_view> path;
    std::function<HttpResponse(const Call&)> respond;
    bool isSlow = false;
  };

  /// `respond` gives an HttpResponse, Json, or nothing for an empty object.
  void add(std::string_view method, std::vector<std::string_view> path, const auto& respond,
           bool isSlow = false);
  void addPageRoutes(const FrameClock& clock, const ServerOptions& options);
  void addCharacterRoutes();
  void addSceneRoutes();
  void addExportRoutes();
  void addLibraryRoutes();
  void addPackRoutes();

  Session& session_;
  Exporter exporter_;
  ExportJobs exports_;
  std::vector<Route> routes_;
};

}  // namespace gestura::live
