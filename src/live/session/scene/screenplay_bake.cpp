#include "live/session/scene/screenplay_bake.hpp"

#include "live/session/limits.hpp"
#include "live/session/scene/scene_commands.hpp"

namespace gestura::live {

// Not inlined, so that a page fetches scenes only when it has one.
[[gnu::noinline, gnu::used]] Animation bakeScreenplay(const RigLibrary& library, const CharacterSetup& setup,
                                                      const JsonField& request, const RenderOptions& render,
                                                      CastRigs& rigs) {
  for (const char* key : {"script", "text", "timings", "audio"}) {
    if (request[key]) request[key].reject("cannot go with \"screenplay\"");
  }
  const WarningHandler& onWarning = render.character.onWarning;
  const Screenplay screenplay = screenplayOf(request, limits::kBakedScreenplayBytes, onWarning);
  for (const auto& [name, rig] : request["cast"].members(impl::kListLimit)) {
    if (std::ranges::count(screenplay.roles(), name, &Role::name) == 0)
      rig.reject("is not in the screenplay");
    rigs[name] = library.find(rig.text());
  }
  ScreenplayOptions options{.packs = library.packs(), .render = render, .speech = setup.speech};
  options.speech.onWarning = onWarning;
  for (const Role& role : screenplay.roles()) {
    LoadedRigPtr& loaded = rigs[role.name];
    if (!loaded) loaded = role.rig.empty() ? setup.loaded : library.find(role.rig);
    options.cast.emplace(role.name, loaded->rig);
  }
  return screenplay.render(options);
}

}  // namespace gestura::live
