#include "handles.hpp"

using namespace gestura;
using namespace gestura::impl::c;

struct gestura_scene {
  struct Member {
    std::string name;
    HostRig host;
  };

  Scene scene;
  std::vector<Member> members;
  std::optional<HostRig> space;                ///< Of targets: the rig of the first character.
  std::map<std::string, Position> unplaced{};  ///< Targets that wait for that.

  const HostRig& hostOf(std::string_view name) const {
    const auto found = std::ranges::find(members, name, &Member::name);
    if (found == members.end()) throw Error("the scene has no character \"" + std::string(name) + "\"");
    return found->host;
  }
};

namespace {

Scene& sceneOf(gestura_scene* handle) { return given(handle, "scene").scene; }

Placement placedIn(const HostRig& host, const gestura_placement& placement) {
  return host.toScene({positionOf(placement.position), placement.heading});
}

}  // namespace

gestura_status gestura_scene_create(gestura_scene** scene) {
  return created(scene, [] { return gestura_scene(); });
}

void gestura_scene_free(gestura_scene* scene) { delete scene; }

gestura_status gestura_scene_add(gestura_scene* scene, const char* name, gestura_character* character,
                                 const gestura_placement* placement) {
  return guarded([&] {
    const HostRig& host = given(character, "character").host;
    sceneOf(scene).add(textOf(name, "name"), *character->character,
                       placement == nullptr ? std::nullopt : std::optional(placedIn(host, *placement)));
    scene->members.push_back({name, host});
    if (!scene->space) scene->space = host;
    for (const auto& [target, position] : std::exchange(scene->unplaced, {}))
      scene->scene.setTarget(target, host.target(position));
  });
}

gestura_status gestura_scene_remove(gestura_scene* scene, const char* name) {
  return guarded([&] {
    given(scene, "scene").hostOf(&given(name, "name"));
    scene->scene.remove(name);
    std::erase_if(scene->members, [&](const gestura_scene::Member& member) { return member.name == name; });
  });
}

int32_t gestura_scene_character_count(const gestura_scene* scene) {
  return guarded([&] { return given(scene, "scene").members.size(); });
}

gestura_status gestura_scene_character_name(const gestura_scene* scene, int32_t index, char* buffer,
                                            size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&]() -> const std::string& {
    const auto& members = given(scene, "scene").members;
    return members[indexIn(members.size(), index, "character")].name;
  });
}

gestura_status gestura_scene_place(gestura_scene* scene, const char* name,
                                   const gestura_placement* placement) {
  return guarded([&] {
    const HostRig& host = given(scene, "scene").hostOf(&given(name, "name"));
    scene->scene.place(name, placedIn(host, given(placement, "placement")));
  });
}

gestura_status gestura_scene_placement(const gestura_scene* scene, const char* name,
                                       gestura_placement* placement) {
  return guarded([&] {
    const HostRig& host = given(scene, "scene").hostOf(&given(name, "name"));
    given(placement, "placement") = placementOf(host.fromScene(scene->scene.placement(name)));
  });
}

gestura_status gestura_scene_set_target(gestura_scene* scene, const char* name, const float* position) {
  return guarded([&] {
    const std::optional<HostRig>& space = given(scene, "scene").space;
    if (space) return scene->scene.setTarget(&given(name, "name"), space->target(positionOf(position)));
    Settings().setTarget(&given(name, "name"), positionOf(position));  // Refuses now what would fail later.
    scene->unplaced[name] = positionOf(position);
  });
}

gestura_status gestura_scene_say(gestura_scene* scene, const char* name, const char* text,
                                 const gestura_line_options* line, const gestura_speech_options* options,
                                 double* start) {
  return guarded([&] {
    const gestura_line_options how = fieldsOf(line, "line");
    const gestura_speech_options fields = fieldsOf(options, "options");
    const LineOptions chosen{.to = textOrEmpty(how.to),
                             .mood = textOrEmpty(how.mood),
                             .pause = how.pause == nullptr ? std::nullopt : std::optional(*how.pause),
                             .cutsIn = how.cuts_in != 0};
    const double time =
        sceneOf(scene).say(&given(name, "name"), speechOf(text, fields), chosen, speechOptionsOf(fields));
    if (start != nullptr) *start = time;
  });
}

gestura_status gestura_scene_play(gestura_scene* scene, const gestura_screenplay* screenplay,
                                  const gestura_speech_options* options) {
  return guarded(
      [&] { sceneOf(scene).play(given(screenplay, "screenplay").screenplay, screenplaySpeechOf(options)); });
}

gestura_status gestura_scene_perform(gestura_scene* scene, const gestura_script* script) {
  return guarded([&] { sceneOf(scene).perform(given(script, "script").script); });
}

gestura_status gestura_scene_perform_text(gestura_scene* scene, const char* bml_or_json) {
  return guarded(
      [&] { sceneOf(scene).perform(Script::parse(textOf(bml_or_json, "the script"), addWarning)); });
}

gestura_status gestura_scene_address(gestura_scene* scene, const char* name, const char* to) {
  return guarded([&] { sceneOf(scene).address(&given(name, "name"), textOrEmpty(to)); });
}

gestura_status gestura_scene_interrupt(gestura_scene* scene) {
  return guarded([&] { sceneOf(scene).interrupt(); });
}

gestura_status gestura_scene_advance(gestura_scene* scene, double seconds) {
  return guarded([&] { sceneOf(scene).advance(seconds); });
}

gestura_status gestura_scene_update(gestura_scene* scene) {
  return guarded([&] { sceneOf(scene).update(); });
}

gestura_status gestura_scene_time(const gestura_scene* scene, double* seconds) {
  return guarded([&] { given(seconds, "seconds") = given(scene, "scene").scene.time(); });
}

gestura_status gestura_scene_speaking(const gestura_scene* scene, int32_t* index) {
  return guarded([&] {
    const auto& members = given(scene, "scene").members;
    const auto found = std::ranges::find(members, scene->scene.speaking(), &gestura_scene::Member::name);
    given(index, "index") = found == members.end() ? -1 : static_cast<std::int32_t>(found - members.begin());
    return *index < 0 ? GESTURA_NONE : GESTURA_OK;
  });
}
