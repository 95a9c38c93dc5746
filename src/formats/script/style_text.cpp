#include "formats/script/style_text.hpp"

#include <fmt/core.h>

#include "body/face/face_lexicon.hpp"
#include "core/embedded_file.hpp"
#include "core/text.hpp"
#include "formats/json.hpp"

namespace gestura::impl::inline formats {

namespace {

constexpr std::string_view kBetweenWords = " ,;\t\r\n";

constexpr std::array<std::pair<std::string_view, float Effort::*>, 4> kEffortDialNames{
    {{"space", &Effort::space},
     {"weight", &Effort::weight},
     {"time", &Effort::time},
     {"flow", &Effort::flow}}};
constexpr std::array<std::pair<std::string_view, float Shape::*>, 4> kShapeDialNames{
    {{"horizontal", &Shape::horizontal},
     {"vertical", &Shape::vertical},
     {"sagittal", &Shape::sagittal},
     {"reach", &Shape::reach}}};

const Json& styleData() {
  static const Json kData = parseJson(styleFiles().front().content, "styles.json");
  return kData;
}

class StyleReader {
 public:
  explicit StyleReader(const Location& where) : where_(where) {}

  void read(std::string_view text, bool isEffort, std::span<const BodyPart> parts = kBodyParts) {
    std::string tight;  // Without spaces around "=".
    for (const std::string_view piece : split(text, "="))
      tight += (tight.empty() ? "" : "=") + lowered(trimmed(piece));
    for (std::string_view word : split(tight, kBetweenWords)) {
      const std::span<const BodyPart> own = takeParts(word, parts);
      const std::size_t equals = word.find('=');
      if (equals == std::string_view::npos) {
        readPreset(std::string(word), isEffort, own);
        continue;
      }
      for (const BodyPart part : own) {
        if (isEffort) {
          setEffort(part, word.substr(0, equals), word.substr(equals + 1));
        } else {
          setShape(part, word.substr(0, equals), word.substr(equals + 1));
        }
      }
    }
  }

  StyleChange finish() && {
    const Json& table = styleData()["personality"];
    std::array<Personality, 4> loadings;
    for (std::size_t i = 0; i < loadings.size(); ++i)
      loadings[i] = table[std::string(kEffortDialNames[i].first)].get<Personality>();
    for (const BodyPart part : kBodyParts) {
      if (auto& effort = change_.effort[part])
        effort = combined(Manner{*effort}, Manner{effortOf(traits_[part], loadings)}).effort;
    }
    return change_;
  }

 private:
  static std::span<const BodyPart> takeParts(std::string_view& word, std::span<const BodyPart> otherwise) {
    const std::span<const BodyPart> all = kBodyParts;
    for (const auto& [prefix, parts] :
         {std::pair<std::string_view, std::span<const BodyPart>>("left.", all.subspan(kLeftArm, 1)),
          {"right.", all.subspan(kRightArm, 1)},
          {"arms.", all.first(2)},
          {"torso.", all.last(1)}}) {
      if (!word.starts_with(prefix)) continue;
      word.remove_prefix(prefix.size());
      return parts;
    }
    return otherwise;
  }

  float number(std::string_view name, std::string_view text, float low = -1, float high = 1) const {
    const std::optional<double> value = parseNumber(text);
    if (!value || std::abs(*value) > 1e6 || static_cast<float>(*value) < low ||
        static_cast<float>(*value) > high) {
      fail(where_, fmt::format("{} is \"{}\" and must be a number from {:g} to {:g}", name, text, low, high));
    }
    return static_cast<float>(*value);
  }

  void readPreset(const std::string& name, bool isEffort, std::span<const BodyPart> parts) {
    std::vector<std::string> names;
    for (const char* group : {"presets", "moods"}) {
      for (const auto& preset : styleData()[group].items()) {
        names.push_back(preset.key());
        if (preset.key() != name) continue;
        if (isEffort)
          read("space=0 weight=0 time=0 flow=0 " + preset.value().value("effort", ""), true, parts);
        if (!isEffort || preset.value().contains("shape"))
          read("reach=0 " + preset.value().value("shape", ""), false, parts);
        return;
      }
    }
    fail(where_, fmt::format("unknown {} \"{}\"; write values such as {}, with a decimal point, or one of {}",
                             isEffort ? "Effort" : "Shape", name, isEffort ? "time=0.5" : "vertical=0.5",
                             joined(names)));
  }

  void setEffort(BodyPart part, std::string_view name, std::string_view value) {
    Effort& effort = *(change_.effort[part] = change_.effort[part].value_or(Effort{}));
    if (const auto dial =
            std::ranges::find(kEffortDialNames, name, [](const auto& entry) { return entry.first; });
        dial != kEffortDialNames.end()) {
      effort.*dial->second = number(name, value);
      return;
    }
    for (std::size_t i = 0; i < kParameters.size(); ++i) {
      if (!sameIgnoringCase(name, kParameters[i].name)) continue;
      effort.overrides.set(i, number(name, value, kParameters[i].low, kParameters[i].high));
      return;
    }
    const auto traits = styleData()["personality"]["traits"].get<std::vector<std::string>>();
    const auto trait = std::ranges::find(traits, name);
    if (trait == traits.end())
      fail(where_, fmt::format("unknown Effort \"{}\"; the dials are space, weight, time and flow", name));
    traits_[part][trait - traits.begin()] = number(name, value);
  }

  void setShape(BodyPart part, std::string_view name, std::string_view value) {
    const auto dial = std::ranges::find(kShapeDialNames, name, [](const auto& entry) { return entry.first; });
    if (dial == kShapeDialNames.end())
      fail(where_,
           fmt::format("unknown Shape \"{}\"; the dials are horizontal, vertical, sagittal and reach", name));
    Shape& shape = *(change_.shape[part] = change_.shape[part].value_or(Shape{}));
    shape.*dial->second = number(name, value);
  }

  const Location& where_;
  StyleChange change_;
  std::array<Personality, kBodyParts.size()> traits_{};
};

/// `words` gives the assignments of one part's value. Parts that agree share them.
template <typename Value, typename Words>
std::string partsText(const std::array<std::optional<Value>, kBodyParts.size()>& values, Words words) {
  const bool arms = values[kLeftArm] == values[kRightArm];
  const bool all = arms && values[kLeftArm] == values[kTorso];
  const std::array<std::string, kBodyParts.size()> prefixes{all    ? ""
                                                            : arms ? "arms."
                                                                   : "left.",
                                                            "right.", "torso."};
  std::vector<std::string> text;
  for (const BodyPart part : kBodyParts) {
    if (!values[part] || (part == kRightArm && arms) || (part == kTorso && all)) continue;
    for (const std::string& word : words(*values[part])) text.push_back(prefixes[part] + word);
  }
  return joined(text, " ");
}

/// A value of nothing but zeros still has to be named.
template <typename Value, typename Dials>
std::vector<std::string> dialWords(const Value& value, const Dials& dials) {
  std::vector<std::string> words;
  for (const auto& [name, dial] : dials) {
    if (value.*dial != 0 || (value == Value{} && words.empty()))
      words.push_back(fmt::format("{}={}", name, value.*dial));
  }
  return words;
}

}  // namespace

std::string effortText(const StyleChange& change) {
  return partsText(change.effort, [](const Effort& effort) {
    std::vector<std::string> words = dialWords(effort, kEffortDialNames);
    for (std::size_t i = 0; i < kParameters.size(); ++i) {
      if (effort.overrides[i])
        words.push_back(fmt::format("{}={}", kParameters[i].name, *effort.overrides[i]));
    }
    return words;
  });
}

std::string shapeText(const StyleChange& change) {
  return partsText(change.shape, [](const Shape& shape) { return dialWords(shape, kShapeDialNames); });
}

StyleChange parseStyle(std::string_view effort, std::string_view shape, const Location& where) {
  if (effort.empty() && shape.empty()) return {};
  kListLimit.check(split(effort, kBetweenWords).size() + split(shape, kBetweenWords).size(), where,
                   "the style");
  StyleReader reader(where);
  reader.read(effort, true);
  reader.read(shape, false);
  return std::move(reader).finish();
}

Moods builtinMoods() {
  static const Moods kMoods = [] {
    std::map<std::string, Moods::Mood> moods;
    for (const auto& [name, written] : styleData()["moods"].items()) {
      Moods::Mood& mood = moods[name] = {applied({}, parseStyle(name, "", {}))};
      for (const auto& [lexeme, amount] : written["face"].items())
        addTo(mood.face, Term{amount.get<float>(), faceLexeme(lexeme).value()});
      mood.leanings.rate = written["rate"];
      for (const auto& [lexeme, amount] : written["likes"].items()) mood.leanings.likes[lexeme] = amount;
    }
    return moods;
  }();
  return kMoods;
}

}  // namespace gestura::impl::inline formats
