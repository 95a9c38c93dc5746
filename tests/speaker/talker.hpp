#pragma once

#include "api/access.hpp"
#include "gestura/gestura.hpp"
#include "support/show.hpp"

namespace gestura::test {

inline constexpr std::string_view kParagraphs[] = {
    "Last spring we moved into a house at the edge of the marsh. Nobody had lived there for years, and the "
    "roof leaked in a dozen places. On the first night I heard something huge walking about outside. It "
    "turned out to be a cow, who came back every evening after that.",
    "A lock lifts a boat without any pump. You close the lower gate, let water in from above, and wait until "
    "the two levels are the same. Then the upper gate swings open easily, because nothing presses on it any "
    "more. Going down is just the reverse.",
    "Hello! Thank you for calling. I am sorry, the blue one is not in stock, but we have it in grey, green "
    "and "
    "red. I can send it tomorrow, or you can pick it up here. Which would you like?"};

using Choices = std::vector<std::pair<std::string, std::string>>;

/// A character with the settings that a user would get, but for the voice.
struct Talker {
  gestura::Repertoire repertoire;
  Settings settings;
  Show show;

  explicit Talker(const Choices& choices = {}, Settings base = {},
                  const gestura::Repertoire& on = mannequins())
      : repertoire(on),
        settings(chosen(std::move(base), choices)),
        show(impl::Access::repertoire(repertoire), impl::Access::settings(settings)) {}

  /// Returns when the performance is over.
  double say(std::string_view text, double time = 0) {
    show.performer().perform(
        impl::Access::sharedBlock(Speech(std::string(text)).script(repertoire, settings)), time);
    return show.performer().outline().duration;
  }

  impl::BoneFrames at(double time) const { return boneFrames(show.avatar().rig.body(), show.pose(time)); }

  static const gestura::Repertoire& mannequins() {
    static const gestura::Repertoire kShared(gestura::Rig::mannequin());
    return kShared;
  }

  static Settings chosen(Settings settings, const Choices& choices) {
    settings.set("speech.voice", "false");
    for (const auto& [key, value] : choices) settings.set(key, value);
    return settings;
  }
};

}  // namespace gestura::test
