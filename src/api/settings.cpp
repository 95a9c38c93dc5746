#include "gestura/settings.hpp"

#include <fmt/core.h>

#include "api/character_state.hpp"
#include "core/text.hpp"
#include "formats/model/read_model.hpp"
#include "formats/pack/mapping_file.hpp"
#include "formats/script/plan_lock.hpp"
#include "formats/script/style_text.hpp"
#include "formats/source_files.hpp"
#include "voice/embedded_voice.hpp"

namespace gestura {
namespace {

/// Copies of a Settings share their values until one changes.
template <typename Change>
void edit(std::shared_ptr<const impl::CharacterSettings>& shared, Change change) {
  auto changed = std::make_shared<impl::CharacterSettings>(*shared);
  change(*changed);
  shared = std::move(changed);
}

}  // namespace

Settings::Settings()
    : settings_(std::make_shared<const impl::CharacterSettings>(impl::CharacterSettings{
          .moods = impl::builtinMoods(), .voice = impl::embeddedVoice(), .speaker = impl::Speaker().name})) {}

Settings& Settings::set(std::string_view key, std::string_view value) {
  edit(settings_, [&](auto& settings) { impl::assignSetting(settings, key, value); });
  return *this;
}

Settings& Settings::setStyle(std::string_view effort, std::string_view shape) {
  edit(settings_, [&](auto& settings) {
    settings.style = applied(*settings.style, impl::parseStyle(effort, shape, {}));
  });
  return *this;
}

Settings& Settings::setTarget(std::string_view name, const Position& position, double time) {
  if (!std::isfinite(time) || time < 0)
    throw Error("the time of a target must be a number of seconds from 0");
  const impl::TargetKey key{std::string(name), impl::checkedTarget(name, position), time};
  edit(settings_, [&](auto& settings) {
    settings.targets.insert(std::ranges::upper_bound(settings.targets, time, {}, &impl::TargetKey::time),
                            key);
  });
  return *this;
}

Settings& Settings::setTarget(std::string_view assignment) {
  const std::size_t equals = std::min(assignment.find('='), assignment.size());
  const std::string_view place = assignment.substr(std::min(equals + 1, assignment.size()));
  const std::size_t at = place.find('@');
  const std::optional<double> time =
      at == std::string_view::npos ? 0 : impl::parseNumber(place.substr(at + 1));
  const std::vector<std::string_view> numbers = impl::split(place.substr(0, at), ",");
  Position position{};
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    const std::optional<double> metres =
        numbers.size() == 3 ? impl::parseNumber(numbers[axis]) : std::nullopt;
    if (!metres || !time || std::ranges::count(place, ',') != 2)
      throw Error(fmt::format("the target \"{}\" must be one NAME=X,Y,Z in metres, such as door=1,1.5,-2",
                              assignment));
    position[axis] = static_cast<float>(std::clamp(*metres, -1e30, 1e30));
  }
  return setTarget(impl::trimmed(assignment.substr(0, equals)), position, *time);
}

/// This and the next are never inlined, so that bindings/wasm/split.mjs can set them aside.
[[gnu::noinline, gnu::used]] Settings& Settings::lockPlan(const std::filesystem::path& plan) {
  const impl::ReadLog log;
  edit(settings_,
       [&](auto& settings) { settings.lock = std::make_shared<const impl::Lock>(impl::readLock(plan)); });
  sources_ = log.sources({sources_});
  return *this;
}

[[gnu::noinline, gnu::used]] Settings& Settings::setOver(const std::filesystem::path& clip,
                                                         std::string_view take) {
  const impl::ReadLog log;
  auto over = std::make_shared<impl::BaseClip>();
  const impl::Model model = impl::readModel(clip, {});
  over->clip = findClip(model, std::string(take), {model.file});
  over->performer =
      std::make_shared<const impl::Avatar>(makeAvatar(model, {impl::readMappingFor(clip, {}), false}));
  edit(settings_, [&](auto& settings) { settings.over = std::move(over); });
  sources_ = log.sources({sources_});
  return *this;
}

Settings& Settings::setSeed(std::uint64_t seed) {
  edit(settings_, [&](auto& settings) { settings.seed = seed; });
  return *this;
}

}  // namespace gestura
