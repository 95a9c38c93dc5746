#include "live/session/scene/scene_commands.hpp"

#include <fmt/format.h>

#include "live/session/limits.hpp"
#include "live/session/protocol/requests.hpp"

namespace gestura::live {
namespace {

/// A name, or a list of them.
std::string addresseesOf(const JsonField& to) {
  if (!to.isList()) return std::string(to.textOr());
  std::string names;
  for (const JsonField& name : to.items(impl::kListLimit)) names += (names.empty() ? "" : ",") + name.text();
  return names;
}

SceneChanges::Part partOf(const Session& session, const std::string& name, const JsonField& given) {
  checkName(name, "a scene's character");
  SceneChanges::Part part{.name = name, .leaves = !given};
  if (part.leaves) return part;
  given.allowOnly("character position heading to");
  part.namesCharacter = static_cast<bool>(given["character"]);
  part.character = part.namesCharacter ? session.find(given["character"].text()) : session.findIfAny(name);
  constexpr double kFarthest = 1e6;
  if (const JsonField position = given["position"]) part.position = position.numbers<3>(kFarthest);
  if (const JsonField heading = given["heading"]) part.heading = heading.numberOr(0, -kFarthest, kFarthest);
  if (const JsonField to = given["to"]) part.to = addresseesOf(to);
  return part;
}

SceneChanges changesOf(const Session& session, const JsonField& request) {
  request.allowOnly("cast targets");
  SceneChanges changes{.targets = targetsOf(request)};
  for (const auto& [name, given] : request["cast"].members(impl::kListLimit))
    changes.cast.push_back(partOf(session, name, given));
  return changes;
}

double sayLine(LiveScene& scene, const JsonField& request, Json& warnings) {
  request.allowOnly("name text timings audio to mood pause cutsIn");
  if (!request["text"] && !request["audio"]) request.reject(R"(needs "text" or "audio")");
  LineOptions line{.to = addresseesOf(request["to"]),
                   .mood = std::string(request["mood"].textOr()),
                   .cutsIn = request["cutsIn"].flagOr()};
  if (const JsonField pause = request["pause"])
    line.pause = pause.number(-limits::kSeconds, limits::kSeconds);
  return scene.say(request["name"].text(), speechOf(std::string(request["text"].textOr()), request), line,
                   warnings);
}

void subscribeToScene(Session& session, const std::shared_ptr<Peer>& peer, const std::string& name,
                      const JsonField& request) {
  request.allowOnly("state");
  const std::shared_ptr<LiveScene> scene = session.scenes().find(name);
  const bool isWanted = request["state"].flagOr(true);
  session.subscriptions().subscribe(peer, scene->topic(), isWanted ? kPresence : 0);
  if (isWanted) scene->sendDescription(*peer);
}

}  // namespace

Screenplay screenplayOf(const JsonField& request, std::size_t limit, const WarningHandler& onWarning) {
  const std::string& text = request["screenplay"].text();
  checkLength("screenplay", text, limit);
  return Screenplay::parse(text, onWarning);
}

Json rolesOf(const JsonField& request) {
  request.allowOnly("screenplay");
  Json warnings = Json::array();
  const Screenplay screenplay = screenplayOf(request, limits::kScreenplayBytes, collectInto(warnings));
  Json roles = Json::array();
  for (const Role& role : screenplay.roles()) {
    Json described{{"name", role.name},
                   {"rig", role.rig},
                   {"settings", Json::object()},
                   {"seed", std::to_string(roles.size())}};
    for (const auto& [key, value] : role.settings) {
      const bool isOption = key == "seed" || key == "speaker" || key == "effort" || key == "shape";
      (isOption ? described : described["settings"])[key] = value;
    }
    roles.push_back(std::move(described));
  }
  return {{"roles", roles}, {"warnings", warnings}};
}

Json createScene(Session& session, const std::string& name, const JsonField& request, const Peer* owner) {
  return session.scenes().create(name, changesOf(session, request), owner);
}

Json commandScene(Session& session, const std::string& name, std::string_view command,
                  const JsonField& request) {
  const std::shared_ptr<LiveScene> scene = session.scenes().find(name);
  if (command == "set") return session.scenes().change(name, changesOf(session, request));
  if (command == "interrupt") {
    request.allowOnly("");
    scene->interrupt();
    return Json::object();
  }
  Json answer = Json::object();
  Json warnings = Json::array();
  if (command == "say") {
    answer["start"] = sayLine(*scene, request, warnings);
  } else if (command == "play") {
    request.allowOnly("screenplay");
    answer["end"] =
        scene->play(screenplayOf(request, limits::kScreenplayBytes, collectInto(warnings)), warnings);
  } else {
    request.allowOnly("script");
    scene->perform(request, warnings);
  }
  answer["warnings"] = std::move(warnings);
  return answer;
}

// Not inlined, so that a page fetches scenes only when it has one.
[[gnu::noinline, gnu::used]] Json runSceneCommand(Session& session, const std::shared_ptr<Peer>& peer,
                                                  const std::string& type, Json& message) {
  const JsonField request = requestOf(message);
  if (type == "roles") return rolesOf(request);
  const std::string name = request["scene"].text();
  message.erase("scene");
  if (type == "create") {
    const bool isTemporary = request["temporary"].flagOr(false);
    message.erase("temporary");
    return createScene(session, name, request, isTemporary ? peer.get() : nullptr);
  }
  if (type == "remove") {
    request.allowOnly("");
    session.scenes().remove(name);
  } else if (type == "subscribe") {
    subscribeToScene(session, peer, name, request);
  } else if (std::ranges::count(kSceneCommands, type) > 0) {
    return commandScene(session, name, type, request);
  } else {
    throw Error(fmt::format("with \"scene\", \"type\" must be one of create, remove, subscribe, {}",
                            fmt::join(kSceneCommands, ", ")));
  }
  return Json::object();
}

}  // namespace gestura::live
