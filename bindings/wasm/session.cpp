// The server's session, called by web/client/local/ in place of a network. One instance is one engine.
#include <map>
#include <optional>

#include "live/session/asset_requests.hpp"
#include "live/session/commands.hpp"
#include "live/session/exporter.hpp"

namespace gestura::live {
namespace {

/// Keeps each text for JavaScript to collect, one a line.
class TextCollector final : public Peer {
 public:
  void sendText(SharedBytes text, bool /*expendable*/) override { (lines += *text) += '\n'; }
  void sendFrame(SharedBytes /*frame*/) override {
  }  // Each character is stepped by itself, and answers its pose.

  std::string lines;
};

/// What every call gives, as five 32-bit numbers. It holds until the next call.
struct Answer {
  std::size_t failed = 0;  ///< If so, the bytes are the error as JSON.
  const char* bytes = nullptr;
  std::size_t size = 0;
  const char* mail = nullptr;
  std::size_t mailSize = 0;
};

class Engine {
 public:
  char* addArgument(std::size_t size) noexcept {
    try {
      return arguments_.emplace_back(size, '\0').data();
    } catch (const std::exception&) {
      arguments_.clear();
      return nullptr;
    }
  }

  const Answer& call() {
    const std::vector<std::string> arguments = std::exchange(arguments_, {});
    return answer([&] { result_ = carryOut(arguments); });
  }

  const Answer& exportFile() {
    const std::vector<std::string> arguments = std::exchange(arguments_, {});
    return answer([&] {
      const Json request = parseMessage(arguments.at(2));
      const ExportedFile file =
          Exporter(session_.value()).exportFile(arguments[0], arguments[1], requestOf(request));
      result_ = jsonText({{"type", file.type}, {"warnings", file.warnings}}) + '\n' + file.bytes;
    });
  }

  const Answer& model() {
    const std::vector<std::string> arguments = std::exchange(arguments_, {});
    return answer([&] { result_ = session_.value().library().find(arguments.at(0))->rig.glb(); });
  }

  const Answer& hear() {
    const std::vector<std::string> arguments = std::exchange(arguments_, {});
    return answer([&] {
      const Json request = parseMessage(arguments.at(1));
      const std::span samples(reinterpret_cast<const float*>(arguments.at(2).data()),
                              arguments[2].size() / sizeof(float));
      result_ = jsonText(session_.value().find(arguments[0])->hear(requestOf(request), samples));
    });
  }

  const Answer& step(std::uint32_t id, double seconds) {
    const std::vector<std::string> arguments = std::exchange(arguments_, {});
    std::span<const JointPose> base;
    if (!arguments.empty())
      base = {reinterpret_cast<const JointPose*>(arguments[0].data()),
              arguments[0].size() / sizeof(JointPose)};
    return answer([&] {
      result_.clear();
      if (const std::shared_ptr<LiveCharacter> character = characterWith(id))
        character->stepBy(seconds, base, result_);
    });
  }

  const Answer& updateScene() {
    const std::vector<std::string> arguments = std::exchange(arguments_, {});
    return answer([&] {
      result_.clear();
      if (const std::shared_ptr<LiveScene> scene = session_.value().scenes().findIfAny(arguments.at(0)))
        scene->tryUpdate();
    });
  }

 private:
  template <typename Work>
  const Answer& answer(Work work) {
    collector_->lines.clear();
    bool failed = false;
    try {
      work();
    } catch (const std::exception& error) {
      failed = true;
      result_ = jsonText(problemOf(error.what()));
    }
    return answer_ = {failed ? 1U : 0U, result_.data(), result_.size(), collector_->lines.data(),
                      collector_->lines.size()};
  }

  std::shared_ptr<LiveCharacter> characterWith(std::uint32_t id) {
    if (!byId_.contains(id)) {
      byId_.clear();
      for (const std::shared_ptr<LiveCharacter>& character : session_.value().characters())
        byId_[character->id()] = character;
    }
    return byId_[id].lock();
  }

  /// Both are paths in the module's own file system. Without a character it has the mannequin.
  std::string open(const std::string& character, std::span<const std::string> packs) {
    Json warnings = Json::array();
    SessionOptions options{.rig = character.empty()
                                      ? Rig::mannequin()
                                      : Rig::load(character, {.onWarning = collectInto(warnings)}),
                           .ownPack = "/own/pack.json",
                           .capacity = {.characters = 100'000, .rigs = 100'000, .rigMegabytes = 2000}};
    for (const std::string& pack : packs) options.packs.push_back(Pack::load(pack, collectInto(warnings)));
    options.packs.push_back(Pack::builtin());
    session_.emplace(std::move(options));
    return jsonText(warnings);
  }

  /// With the first joint's rest, which a page would otherwise need the model, and so the extras, to learn.
  std::string putRig(const std::string& name, const std::string& bytes) {
    Json answer = uploadRig(session_.value(), name, bytes);
    const JointPose root = session_.value().library().find(name)->rig.restPose().front();
    answer["root"] = {{"rotation", root.rotation}, {"scale", root.scale}};
    return jsonText(answer);
  }

  std::string carryOut(const std::vector<std::string>& arguments) {
    const std::string& name = arguments.at(0);
    if (name == "open") return open(arguments.at(1), std::span(arguments).subspan(2));
    Session& session = session_.value();
    const Repertoire repertoire = session.library().find(kDefaultName)->repertoire;
    if (name == "gestures") return repertoire.describe(ReportFormat::Json);
    if (name == "prompt") return repertoire.tagPrompt(arguments.at(1) == "brief");
    if (name == "language") return std::string(SpeechRules::languageOf(arguments.at(1)));
    if (name == "putRig") return putRig(arguments.at(1), arguments.at(2));
    if (name == "removeRig") {
      session.removeRig(arguments.at(1));
    } else {
      handleCommand(session, collector_, arguments.at(1));
    }
    return {};
  }

  std::shared_ptr<TextCollector> collector_ = std::make_shared<TextCollector>();
  std::optional<Session> session_;
  std::map<std::uint32_t, std::weak_ptr<LiveCharacter>> byId_;
  std::vector<std::string> arguments_;
  std::string result_;
  Answer answer_;
};

Engine& engine() {
  static Engine only;
  return only;
}

}  // namespace

/// Room for the next argument of `call`, the first of which says what to do. Null if memory has run out.
extern "C" [[gnu::used]] char* argument(std::size_t size) { return engine().addArgument(size); }
extern "C" [[gnu::used]] const void* call() { return &engine().call(); }

// These four are apart from `call` so that split.mjs can set them aside.
/// Takes a character, a format and a request.
extern "C" [[gnu::used]] const void* exportFile() { return &engine().exportFile(); }
/// Takes a rig's name, and answers it as a GLB.
extern "C" [[gnu::used]] const void* model() { return &engine().model(); }
/// Takes a character, a request of the command "voice" and its samples, as floats. As JSON, they would take
/// longer to read than to listen to.
extern "C" [[gnu::used]] const void* hear() { return &engine().hear(); }
/// Takes a scene's name, once its characters have been stepped.
extern "C" [[gnu::used]] const void* updateScene() { return &engine().updateScene(); }

/// Moves one character's clock on, and answers its part of a frame, if its poses are subscribed to.
/// It may take a base pose.
extern "C" [[gnu::used]] const void* step(std::uint32_t id, double seconds) {
  return &engine().step(id, seconds);
}

}  // namespace gestura::live
