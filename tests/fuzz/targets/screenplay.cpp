#include "fuzz/performing.hpp"
#include "gestura/scene.hpp"

namespace gestura::fuzz {

void screenplay(std::string_view bytes) {
  const Screenplay screenplay = Screenplay::parse(bytes);
  std::vector<Character> cast;
  cast.reserve(screenplay.roles().size());
  Scene scene;
  for (const Role& role : screenplay.roles()) {
    const Settings settings = role.over(Settings().set("speech.voice", "false"));
    scene.add(role.name,
              cast.emplace_back(sharedRepertoire(),
                                CharacterOptions{.settings = settings, .onFeedback = requireOneElement}));
  }
  scene.play(screenplay);
  for (const double step : {0.0, 1.3, 2.1, 60.0, 1e5}) {
    scene.advance(step);
    for (const Character& character : cast) requireFinitePose(character);
  }
}

}  // namespace gestura::fuzz
