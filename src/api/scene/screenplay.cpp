#include <fmt/core.h>

#include "api/access.hpp"
#include "api/scene/scene_state.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/size_limit.hpp"
#include "schedule/settings.hpp"
#include "voice/embedded_voice.hpp"

namespace gestura {
namespace {

/// Ways of talking that leave a role's character to its lines.
constexpr std::array<std::string_view, 6> kCastSpeakers{"default", "casual",  "presenter",
                                                        "excited", "guarded", "bossy"};

const std::string* valueOf(const std::vector<std::pair<std::string, std::string>>& settings,
                           std::string_view key) {
  const auto found =
      std::ranges::find_if(settings, [&](const auto& own) { return impl::sameIgnoringCase(own.first, key); });
  return found != settings.end() ? &found->second : nullptr;
}

/// Gives each role that lacks the setting the first of `values` that fewest have.
void share(std::string_view key, std::span<const std::string_view> values, std::vector<Role>& roles) {
  for (Role& role : roles) {
    if (valueOf(role.settings, key) != nullptr) continue;
    const auto uses = [&](std::string_view value) {
      return std::ranges::count_if(roles, [&](const Role& other) {
        const std::string* own = valueOf(other.settings, key);
        return own != nullptr && impl::sameIgnoringCase(*own, value);
      });
    };
    role.settings.emplace_back(key, std::ranges::min(values, {}, uses));
  }
}

std::shared_ptr<impl::ScreenplayState> stateOf(std::string_view text, const std::string& file,
                                               const WarningHandler& onWarning) {
  auto state = std::make_shared<impl::ScreenplayState>(
      impl::ScreenplayState{impl::readDialogue(text, file, onWarning)});
  for (const impl::Dialogue::Role& role : state->dialogue.roles) {
    try {
      state->roles.emplace_back(Role{role.name, role.rig, role.settings}).over({});
    } catch (const Error& error) {
      impl::fail({file, role.line}, error.what());
    }
  }
  share("speaker", kCastSpeakers, state->roles);
  share("speech.voice", impl::kVoiceNames, state->roles);
  return state;
}

}  // namespace

Settings Role::over(const Settings& base) const {
  const impl::CharacterSettings& given = impl::Access::settings(base);
  Settings own = base;
  own.setSeed(impl::seedFor(name, given.seed));
  for (const auto& [key, value] : settings) {
    if (key == "seed" || key == "effort" || key == "shape") {
      own.setOptions({{key, value}});
    } else if (given.voice || key != "speech.voice") {
      own.set(key, value);
    }
  }
  return own;
}

Screenplay Screenplay::load(const std::filesystem::path& file, const WarningHandler& onWarning) {
  const impl::ReadLog log;
  auto state = stateOf(impl::readFile(file, impl::kTextSizeLimit), impl::toUtf8(file), onWarning);
  state->folder = file.parent_path();
  state->sources = log.sources();
  return Screenplay(std::move(state));
}

Screenplay Screenplay::parse(std::string_view text, const WarningHandler& onWarning) {
  return Screenplay(stateOf(text, "screenplay", onWarning));
}

const std::vector<Role>& Screenplay::roles() const { return state_->roles; }

}  // namespace gestura
