#include "handles.hpp"

using namespace gestura;
using namespace gestura::impl::c;

namespace {

const Role& roleOf(const gestura_screenplay* handle, std::int32_t index) {
  const std::vector<Role>& roles = given(handle, "screenplay").screenplay.roles();
  return roles[indexIn(roles.size(), index, "role")];
}

CastMember castMemberOf(const gestura_animation* handle, std::int32_t index) {
  const auto& cast = given(handle, "animation").animation.cast();
  return cast[indexIn(cast.size(), index, "character")];
}

}  // namespace

gestura_status gestura_screenplay_load(const char* path, gestura_screenplay** screenplay) {
  return created(screenplay, [&] {
    return gestura_screenplay{Screenplay::load(pathOf(textOf(path, "path")), addWarning)};
  });
}

gestura_status gestura_screenplay_parse(const char* text, gestura_screenplay** screenplay) {
  return created(screenplay,
                 [&] { return gestura_screenplay{Screenplay::parse(textOf(text, "text"), addWarning)}; });
}

void gestura_screenplay_free(gestura_screenplay* screenplay) { delete screenplay; }

int32_t gestura_screenplay_role_count(const gestura_screenplay* screenplay) {
  return guarded([&] { return given(screenplay, "screenplay").screenplay.roles().size(); });
}

gestura_status gestura_screenplay_role_name(const gestura_screenplay* screenplay, int32_t role, char* buffer,
                                            size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] { return roleOf(screenplay, role).name; });
}

gestura_status gestura_screenplay_role_rig(const gestura_screenplay* screenplay, int32_t role, char* buffer,
                                           size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] { return roleOf(screenplay, role).rig; });
}

gestura_status gestura_screenplay_role_settings(const gestura_screenplay* screenplay, int32_t role,
                                                const gestura_settings* base, gestura_settings** settings) {
  return created(settings, [&] {
    gestura_settings own = base == nullptr ? gestura_settings() : *base;
    own.settings = roleOf(screenplay, role).over(own.settings);
    return own;
  });
}

gestura_status gestura_screenplay_render(const gestura_screenplay* screenplay,
                                         const gestura_screenplay_options* options,
                                         gestura_animation** animation) {
  return created(animation, [&] {
    const Screenplay& dialogue = given(screenplay, "screenplay").screenplay;
    const gestura_screenplay_options fields = fieldsOf(options, "options");
    const gestura_render_options render = fieldsOf(fields.render, "the render options");
    const std::vector<std::string> names = textsOf(fields.cast_names, fields.cast_count, "cast_names");
    const std::span rigs = listOf(fields.cast_rigs, fields.cast_count, "cast_rigs");
    ScreenplayOptions chosen{.packs = packsOf(fields.packs, fields.pack_count),
                             .speech = screenplaySpeechOf(fields.speech)};
    std::map<std::string, HostRig> hosts;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const HostRig& host = given(rigs[i], "a rig of the cast").host;
      if (!hosts.emplace(names[i], host).second) refuse("cast_names", "holds one twice");
      chosen.cast.emplace(names[i], host.rig());
    }
    chosen.render = {.character = characterOptionsOf(
                         render.settings, rigs.empty() ? HostRig(Rig::mannequin()) : rigs[0]->host),
                     .fps = fpsOf(render.fps),
                     .idleEnds = render.idle_ends != 0};
    return gestura_animation{.animation = dialogue.render(chosen), .cast = std::move(hosts)};
  });
}

int32_t gestura_animation_cast_count(const gestura_animation* animation) {
  return guarded([&] { return given(animation, "animation").animation.cast().size(); });
}

gestura_status gestura_animation_cast_name(const gestura_animation* animation, int32_t index, char* buffer,
                                           size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] { return castMemberOf(animation, index).name; });
}

gestura_status gestura_animation_cast_member(const gestura_animation* animation, int32_t index,
                                             gestura_placement* placement, gestura_animation** member) {
  return created(member, [&] {
    const CastMember found = castMemberOf(animation, index);
    gestura_animation made{found.animation};
    if (const auto host = animation->cast.find(found.name); host != animation->cast.end())
      made.host = host->second;
    if (placement != nullptr)
      *placement = placementOf(made.host ? made.host->fromScene(found.placement) : found.placement);
    return made;
  });
}
