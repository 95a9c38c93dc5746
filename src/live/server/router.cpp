#include "live/server/router.hpp"

#include <fmt/format.h>

#include <random>

namespace gestura::live {

/// Compiled in from web/ and docs/. The studio is empty in a build without it.
std::string_view studioPage();
std::string_view openApiText();

namespace {

HttpResponse jsonResponse(const Json& json) { return {.body = messageText(json) + "\n"}; }

Json jsonBody(const HttpRequest& request) {
  return request.body.empty() ? Json::object() : parseMessage(request.body);
}

/// The body may be the script itself, a JSON block included.
Json performanceBody(const HttpRequest& request) {
  const Json json = Json::parse(request.body, nullptr, false, true);
  const bool wraps = json.contains("script") || json.contains("text") || json.contains("take");
  return wraps ? jsonBody(request) : Json{{"script", request.body}};
}

/// What stands for each "*" of `pattern`, if the path fits it.
std::optional<std::vector<std::string>> match(const std::vector<std::string_view>& pattern,
                                              const std::vector<std::string>& path) {
  if (pattern.size() != path.size()) return std::nullopt;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (pattern[i] == "*") {
      names.push_back(path[i]);
    } else if (pattern[i] != path[i]) {
      return std::nullopt;
    }
  }
  return names;
}

/// As JSON in ASCII. Clients and proxies refuse a long header, so the last of too many only counts the rest.
std::string warningsHeader(const Json& warnings) {
  constexpr std::size_t kMostBytes = 3000;
  const auto ascii = [](const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
  };
  Json listed = Json::array();
  std::size_t bytes = 0;
  for (const Json& warning : warnings) {
    bytes += ascii(warning).size() + 1;
    if (bytes > kMostBytes) break;
    listed.push_back(warning);
  }
  if (const std::size_t rest = warnings.size() - listed.size(); rest > 0)
    listed.push_back(problemOf(fmt::format("{} more warnings are left out; render lists them all", rest)));
  return ascii(listed);
}

HttpStatus statusOf(const std::exception& error) {
  if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) return refusal->status();
  return dynamic_cast<const Error*>(&error) != nullptr ? HttpStatus::BadRequest : HttpStatus::InternalError;
}

}  // namespace

HttpResponse errorResponse(const std::exception& error) {
  HttpResponse response = jsonResponse({{"error", problemOf(error.what())}});
  response.status = statusOf(error);
  if (response.status == HttpStatus::Unauthorized)
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

Router::Router(Session& session, const FrameClock& clock, const ServerOptions& options)
    : session_(session), exporter_(session) {
  addPageRoutes(clock, options);
  addCharacterRoutes();
  addExportRoutes();
  addLibraryRoutes();
  addPackRoutes();
}

void Router::addPageRoutes(const FrameClock& clock, const ServerOptions& options) {
  const auto studio = [](const Call& /*call*/) {
    if (studioPage().empty())
      throw Refusal(HttpStatus::NotFound,
                    "this build has no studio; build with -DGESTURA_PLAYER=ON, which needs npm");
    return HttpResponse{.type = "text/html; charset=utf-8", .body = std::string(studioPage())};
  };
  std::random_device random;
  const std::string instance = fmt::format("{:08x}{:08x}", random(), random());
  const auto health = [this, &clock, &options, instance](const Call& call) {
    return jsonResponse({{"status", "ok"},
                         {"version", options.version},
                         {"instance", instance},
                         {"characters", session_.characters().size()},
                         {"connections", call.connections},
                         {"frames", clock.frames()},
                         {"lateFrames", clock.lateFrames()}});
  };
  const auto openApi = [](const Call& /*call*/) { return HttpResponse{.body = std::string(openApiText())}; };
  const auto notUpgraded = [](const Call& /*call*/) -> HttpResponse {
    throw Error("/ws is a WebSocket; ask to upgrade");
  };
  routes_.insert(routes_.end(), {{"GET", {}, studio},
                                 {"GET", {"health"}, health},
                                 {"GET", {"openapi.json"}, openApi},
                                 {"GET", {"ws"}, notUpgraded}});
}

void Router::addCharacterRoutes() {
  const auto list = [this](const Call& /*call*/) {
    Json characters = Json::array();
    for (const std::shared_ptr<LiveCharacter>& character : session_.characters()) characters.push_back(character->describe());
    return jsonResponse({{"characters", characters}});
  };
  const auto get = [this](const Call& call) { return jsonResponse(session_.find(call.names[0])->describe()); };
  const auto put = [this](const Call& call) {
    return jsonResponse(session_.create(call.names[0], Value(jsonBody(call.request))));
  };
  const auto remove = [this](const Call& call) {
    session_.remove(call.names[0]);
    return jsonResponse(Json::object());
  };
  const auto render = [this](const Call& call) {
    return jsonResponse(exporter_.render(call.names[0], Value(performanceBody(call.request))));
  };
  routes_.insert(routes_.end(), {{"GET", {"characters"}, list},
                                 {"GET", {"characters", "*"}, get},
                                 {"PUT", {"characters", "*"}, put},
                                 {"DELETE", {"characters", "*"}, remove},
                                 {"POST", {"characters", "*", "render"}, render, true}});
  for (const std::string_view command : LiveCharacter::commandNames()) {
    const auto run = [this, command](const Call& call) {
      const std::shared_ptr<LiveCharacter> character = session_.find(call.names[0]);
      return jsonResponse(character->run(
          command, Value(command == "perform" ? performanceBody(call.request) : jsonBody(call.request))));
    };
    routes_.push_back({"POST", {"characters", "*", command}, run});
  }
}

void Router::addExportRoutes() {
  const auto exportFile = [this](const Call& call) {
    const std::string& format = call.names[1];
    const auto work = [&](const ProgressHandler& onProgress) {
      return exporter_.exportFile(call.names[0], format, Value(performanceBody(call.request)), onProgress);
    };
    const std::string job = call.request.parameter("job");
    ExportedFile file = job.empty() ? work({}) : exports_.run(job, work);
    return HttpResponse{
        .type = std::move(file.type),
        .body = std::move(file.bytes),
        .headers = {{"Content-Disposition", fmt::format("attachment; filename=\"gestura.{}\"", format)},
                    {"Gestura-Warnings", warningsHeader(file.warnings)},
                    {"Access-Control-Expose-Headers", "Gestura-Warnings"}}};
  };
  const auto progress = [this](const Call& call) {
    return jsonResponse({{"done", exports_.progress(call.names[0])}});
  };
  const auto cancel = [this](const Call& call) {
    exports_.cancel(call.names[0]);
    return jsonResponse(Json::object());
  };
  routes_.insert(routes_.end(), {{"POST", {"characters", "*", "export", "*"}, exportFile, true},
                                 {"GET", {"exports", "*"}, progress},
                                 {"DELETE", {"exports", "*"}, cancel}});
}

void Router::addLibraryRoutes() {
  const RigLibrary& library = session_.library();
  const auto rigs = [&library](const Call& /*call*/) { return jsonResponse({{"rigs", library.names()}}); };
  const auto rig = [&library](const Call& call) {
    return jsonResponse(library.find(call.names[0])->description);
  };
  const auto upload = [this](const Call& call) {
    return jsonResponse(exporter_.uploadRig(call.names[0], call.request.body));
  };
  const auto remove = [this](const Call& call) {
    session_.removeRig(call.names[0]);
    return jsonResponse(Json::object());
  };
  const auto model = [&library](const Call& call) {
    return HttpResponse{.type = "model/gltf-binary", .body = library.find(call.names[0])->rig.glb()};
  };
  const auto gestures = [&library](const Call& /*call*/) {
    return HttpResponse{.body = library.find(kDefaultName)->repertoire.describe(ReportFormat::Json)};
  };
  const auto prompt = [&library](const Call& /*call*/) {
    return HttpResponse{.type = "text/plain; charset=utf-8",
                        .body = library.find(kDefaultName)->repertoire.tagPrompt()};
  };
  routes_.insert(routes_.end(), {{"GET", {"rigs"}, rigs},
                                 {"GET", {"rigs", "*"}, rig},
                                 {"PUT", {"rigs", "*"}, upload, true},
                                 {"DELETE", {"rigs", "*"}, remove},
                                 {"GET", {"rigs", "*", "model"}, model},
                                 {"GET", {"gestures"}, gestures},
                                 {"GET", {"prompt"}, prompt}});
}

void Router::addPackRoutes() {
  const auto describe = [this](const Call& /*call*/) { return jsonResponse(exporter_.describePack()); };
  const auto change = [this](Json (Exporter::*work)(const Value&) const) {
    return [this, work](const Call& call) {
      return jsonResponse((exporter_.*work)(Value(jsonBody(call.request))));
    };
  };
  const auto takes = [this](const Call& /*call*/) {
    return jsonResponse({{"takes", session_.takes().names()}});
  };
  const auto take = [this](const Call& call) {
    return HttpResponse{.type = "application/jsonl", .body = session_.takes().open(call.names[0], {}).take()};
  };
  const auto removeTake = [this](const Call& call) {
    session_.takes().remove(call.names[0]);
    return jsonResponse(Json::object());
  };
  routes_.insert(routes_.end(), {{"GET", {"pack"}, describe},
                                 {"POST", {"pack", "sync"}, change(&Exporter::saveSync), true},
                                 {"POST", {"pack", "restore"}, change(&Exporter::restoreSync), true},
                                 {"POST", {"pack", "learn"}, change(&Exporter::learn), true},
                                 {"POST", {"pack", "delete"}, change(&Exporter::deleteGesture), true},
                                 {"GET", {"takes"}, takes},
                                 {"GET", {"takes", "*"}, take, true},
                                 {"DELETE", {"takes", "*"}, removeTake}});
}

bool Router::isSlow(const HttpRequest& request) const {
  const std::vector<std::string> path = request.path();
  return std::ranges::any_of(routes_, [&](const Route& route) {
    return route.isSlow && route.method == request.method && match(route.path, path);
  });
}

HttpResponse Router::respond(const HttpRequest& request, std::size_t connections) {
  const std::vector<std::string> path = request.path();
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  std::vector<std::string_view> methods;
  for (const Route& route : routes_) {
    std::optional<std::vector<std::string>> names = match(route.path, path);
    if (!names) continue;
    methods.push_back(route.method);
    if (route.method != method) continue;
    try {
      return route.respond({request, std::move(*names), connections});
    } catch (const std::exception& error) {
      return errorResponse(error);
    }
  }
  if (methods.empty())
    return errorResponse(
        Refusal(HttpStatus::NotFound, "there is no such route; GET /openapi.json lists them"));
  const std::string allowed = fmt::format("{}", fmt::join(methods, ", "));
  HttpResponse response =
      method == "OPTIONS"
          ? jsonResponse(Json::object())
          : errorResponse(Refusal(HttpStatus::MethodNotAllowed, "this route takes " + allowed));
  response.headers.emplace_back("Allow", allowed);
  return response;
}

}  // namespace gestura::live
