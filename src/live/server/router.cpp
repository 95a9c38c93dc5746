#include "live/server/router.hpp"

#include <fmt/format.h>

#include <random>

#include "live/server/holistic.hpp"
#include "live/session/asset_requests.hpp"
#include "live/session/scene/scene_commands.hpp"
#include "live/session/take_requests.hpp"

namespace gestura::live {

/// Compiled in from web/ and docs/. The studio is empty in a build without it.
std::string_view studioPage();
std::string_view openApiText();

namespace {

constexpr bool kSlow = true;

HttpResponse jsonResponse(const Json& json) { return {.body = jsonText(json) + "\n"}; }

Json jsonBody(const HttpRequest& request) {
  return request.body.empty() ? Json::object() : parseMessage(request.body);
}

/// The body may be the script itself, a JSON block included.
Json performanceBody(const HttpRequest& request) {
  try {
    Json json = parseJson(request.body, "");
    if (json.contains("script") || json.contains("text") || json.contains("audio") || json.contains("take") ||
        json.contains("screenplay"))
      return json;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is text, or BML.
  }
  return {{"script", request.body}};
}

/// The body may be the screenplay itself.
Json screenplayBody(const HttpRequest& request) {
  const std::size_t first = request.body.find_first_not_of(" \t\r\n");
  if (first != std::string::npos && request.body[first] == '{') return parseMessage(request.body);
  return {{"screenplay", request.body}};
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
  addSceneRoutes();
  addExportRoutes();
  addLibraryRoutes();
  addPackRoutes();
}

void Router::add(std::string_view method, std::vector<std::string_view> path, const auto& respond,
                 bool isSlow) {
  const auto asResponse = [respond](const Call& call) {
    using Result = decltype(respond(call));
    if constexpr (std::is_void_v<Result>) {
      respond(call);
      return jsonResponse(Json::object());
    } else if constexpr (std::is_same_v<Result, Json>) {
      return jsonResponse(respond(call));
    } else {
      return respond(call);
    }
  };
  routes_.push_back({method, std::move(path), asResponse, isSlow});
}

void Router::addPageRoutes(const FrameClock& clock, const ServerOptions& options) {
  add("GET", {}, [](const Call&) {
    if (studioPage().empty())
      throw Refusal(HttpStatus::NotFound,
                    "this build has no studio; build with -DGESTURA_PLAYER=ON, which needs npm");
    return HttpResponse{.type = "text/html; charset=utf-8", .body = std::string(studioPage())};
  });
  // Never as a script, so that the page's policy need not let this server's files run.
  add("GET", {"holistic", "*"}, [files = HolisticFiles(options.holistic)](const Call& call) {
    return HttpResponse{.type = "application/octet-stream", .body = files.read(call.names[0])};
  });
  std::random_device random;
  const std::string instance = fmt::format("{:08x}{:08x}", random(), random());
  add("GET", {"health"}, [this, &clock, &options, instance](const Call& call) {
    return Json{{"status", "ok"},
                {"version", options.version},
                {"instance", instance},
                {"characters", session_.characters().size()},
                {"connections", call.connections},
                {"frames", clock.frames()},
                {"lateFrames", clock.lateFrames()}};
  });
  add("GET", {"openapi.json"}, [](const Call&) { return HttpResponse{.body = std::string(openApiText())}; });
  add("GET", {"ws"}, [](const Call&) { throw Error("/ws is a WebSocket; ask to upgrade"); });
}

void Router::addCharacterRoutes() {
  add("GET", {"characters"}, [this](const Call&) {
    Json characters = Json::array();
    for (const auto& character : session_.characters()) characters.push_back(character->describe());
    return Json{{"characters", characters}};
  });
  add("GET", {"characters", "*"},
      [this](const Call& call) { return session_.find(call.names[0])->describe(); });
  add("PUT", {"characters", "*"},
      [this](const Call& call) { return session_.create(call.names[0], requestOf(jsonBody(call.request))); });
  add("DELETE", {"characters", "*"}, [this](const Call& call) { session_.remove(call.names[0]); });
  const auto render = [this](const Call& call) {
    return exporter_.render(call.names[0], requestOf(performanceBody(call.request)));
  };
  add("POST", {"characters", "*", "render"}, render, kSlow);
  for (const std::string_view command : LiveCharacter::commandNames()) {
    add("POST", {"characters", "*", command}, [this, command](const Call& call) {
      const auto bodyOf = command == "perform" ? performanceBody : jsonBody;
      return session_.find(call.names[0])->run(command, requestOf(bodyOf(call.request)));
    });
  }
}

void Router::addSceneRoutes() {
  SceneList& scenes = session_.scenes();
  add("GET", {"scenes"}, [&](const Call&) {
    Json states = Json::array();
    for (const std::shared_ptr<LiveScene>& scene : scenes.all()) states.push_back(scene->describe());
    return Json{{"scenes", states}};
  });
  add("GET", {"scenes", "*"}, [&](const Call& call) { return scenes.find(call.names[0])->describe(); });
  add("PUT", {"scenes", "*"}, [this](const Call& call) {
    return createScene(session_, call.names[0], requestOf(jsonBody(call.request)));
  });
  add("DELETE", {"scenes", "*"}, [&](const Call& call) { scenes.remove(call.names[0]); });
  for (const std::string_view command : kSceneCommands) {
    const auto bodyOf = command == "perform" ? performanceBody
                        : command == "play"  ? screenplayBody
                                             : jsonBody;
    add("POST", {"scenes", "*", command}, [this, command, bodyOf](const Call& call) {
      return commandScene(session_, call.names[0], command, requestOf(bodyOf(call.request)));
    });
  }
  add("POST", {"roles"}, [](const Call& call) { return rolesOf(requestOf(screenplayBody(call.request))); });
}

void Router::addExportRoutes() {
  const auto exportFile = [this](const Call& call) {
    const std::string& format = call.names[1];
    const auto work = [&](const ProgressHandler& onProgress) {
      return exporter_.exportFile(call.names[0], format, requestOf(performanceBody(call.request)),
                                  onProgress);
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
  add("POST", {"characters", "*", "export", "*"}, exportFile, kSlow);
  add("GET", {"exports", "*"},
      [this](const Call& call) { return Json{{"done", exports_.progress(call.names[0])}}; });
  add("DELETE", {"exports", "*"}, [this](const Call& call) { exports_.cancel(call.names[0]); });
}

void Router::addLibraryRoutes() {
  const RigLibrary& rigs = session_.library();
  add("GET", {"rigs"}, [&](const Call&) { return Json{{"rigs", rigs.names()}}; });
  add("GET", {"rigs", "*"},
      [&](const Call& call) { return jsonResponse(rigs.find(call.names[0])->description); });
  const auto upload = [this](const Call& call) {
    return uploadRig(session_, call.names[0], call.request.body);
  };
  add("PUT", {"rigs", "*"}, upload, kSlow);
  add("DELETE", {"rigs", "*"}, [this](const Call& call) { session_.removeRig(call.names[0]); });
  add("GET", {"rigs", "*", "model"}, [&](const Call& call) {
    return HttpResponse{.type = "model/gltf-binary", .body = rigs.find(call.names[0])->rig.glb()};
  });
  add("GET", {"gestures"}, [&](const Call&) {
    return HttpResponse{.body = rigs.find(kDefaultName)->repertoire.describe(ReportFormat::Json)};
  });
  const auto prompt = [&](bool isBrief) {
    return [&rigs, isBrief](const Call&) {
      return HttpResponse{.type = "text/plain; charset=utf-8",
                          .body = rigs.find(kDefaultName)->repertoire.tagPrompt(isBrief)};
    };
  };
  add("GET", {"prompt"}, prompt(false));
  add("GET", {"prompt", "brief"}, prompt(true));
}

void Router::addPackRoutes() {
  const auto change = [this](Json (*work)(Session&, const JsonField&)) {
    return [this, work](const Call& call) { return work(session_, requestOf(jsonBody(call.request))); };
  };
  add("GET", {"pack"}, [this](const Call&) { return describePack(session_); });
  add("POST", {"pack", "sync"}, change(saveSync), kSlow);
  add("POST", {"pack", "restore"}, change(restoreSync), kSlow);
  add("POST", {"pack", "learn"}, change(learn), kSlow);
  add("POST", {"pack", "speaker"}, change(learnSpeaker), kSlow);
  add("POST", {"pack", "delete"}, change(deleteLearned), kSlow);
  add("GET", {"takes"}, [this](const Call&) { return Json{{"takes", session_.takes().names()}}; });
  const auto take = [this](const Call& call) {
    return HttpResponse{.type = "application/jsonl", .body = session_.takes().open(call.names[0], {}).take()};
  };
  add("GET", {"takes", "*"}, take, kSlow);
  add("DELETE", {"takes", "*"}, [this](const Call& call) { session_.takes().remove(call.names[0]); });
  add("POST", {"takes"}, [this](const Call& call) { return uploadTake(session_, call.request.body); }, kSlow);
  add("PUT", {"takes", "*", "sound"},
      [this](const Call& call) { uploadTakeSound(session_, call.names[0], call.request.body); });
  add("GET", {"takes", "*", "sound"}, [this](const Call& call) {
    return HttpResponse{.type = "audio/wav", .body = takeSound(session_, call.names[0])};
  });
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
