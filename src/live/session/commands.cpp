#include "live/session/commands.hpp"

#include <fmt/format.h>

#include "live/session/scene/scene_commands.hpp"

namespace gestura::live {
namespace {

void subscribe(Session& session, const std::shared_ptr<Peer>& peer, const std::string& name,
               const JsonField& request) {
  request.allowOnly("poses feedback sound capture");
  unsigned topics = 0;
  for (const auto& [name, topic] :
       {std::pair{"poses", kPoses}, {"feedback", kFeedback}, {"sound", kSound}, {"capture", kCapture}}) {
    if (request[name].flagOr(topic == kPoses || topic == kFeedback))
      topics |= static_cast<unsigned>(topic | kPresence);
  }
  Subscriptions& subscriptions = session.subscriptions();

  // Poses wait until their ids have been told.
  const bool ofEveryone = name == kEveryone;
  const std::shared_ptr<LiveCharacter> named = ofEveryone ? nullptr : session.find(name);
  subscriptions.subscribe(peer, name, topics & ~static_cast<unsigned>(kPoses));
  if (topics == 0) return;
  for (const std::shared_ptr<LiveCharacter>& character :
       ofEveryone ? session.characters() : std::vector{named})
    character->sendDescription(*peer);
  subscriptions.subscribe(peer, name, topics);
}

Json runCommand(Session& session, const std::shared_ptr<Peer>& peer, Json message) {
  const JsonField request = requestOf(message);
  const std::string type = request["type"].text();
  const std::string character(request["character"].textOr(kDefaultName));
  for (const char* key : {"type", "id", "character"}) message.erase(key);
  if (type == "roles" || message.contains("scene")) return runSceneCommand(session, peer, type, message);
  if (type == "create") {
    const bool isTemporary = request["temporary"].flagOr(false);
    message.erase("temporary");
    return session.create(character, request, isTemporary ? peer.get() : nullptr);
  }
  if (type == "remove") {
    request.allowOnly("");
    session.remove(character);
  } else if (type == "subscribe") {
    subscribe(session, peer, character, request);
  } else if (std::ranges::count(LiveCharacter::commandNames(), type) > 0) {
    return session.find(character)->run(type, request);
  } else {
    throw Error(fmt::format("\"type\" must be one of create, remove, subscribe, roles, {}",
                            fmt::join(LiveCharacter::commandNames(), ", ")));
  }
  return Json::object();
}

}  // namespace

void handleCommand(Session& session, const std::shared_ptr<Peer>& peer, std::string_view message) {
  Json answer;
  try {
    Json command = parseMessage(message);
    if (command.contains("id")) {
      if (command["id"].is_structured()) requestOf(command)["id"].reject("must be a number or text");
      answer["id"] = command["id"];
    }
    Json result = runCommand(session, peer, std::move(command));
    if (answer.empty()) return;
    answer["type"] = "reply";
    answer["result"] = std::move(result);
  } catch (const std::exception& error) {
    answer["type"] = "error";
    answer["error"] = problemOf(error.what());
  }
  peer->sendText(std::make_shared<const std::string>(jsonText(answer)), false);
}

}  // namespace gestura::live
