#include <fmt/core.h>

#include "behavior/vocabulary.hpp"
#include "body/face/face_lexicon.hpp"
#include "core/text.hpp"
#include "gesture/asset/lookup.hpp"
#include "speech/meaning/word_behaviors.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr int kTagPriority = 2;
constexpr int kMostHints = 20;                 ///< Each spells its way through every pack.
constexpr std::size_t kMostWordsInLexeme = 8;  ///< Where a type follows it.

class TagReader {
 public:
  TagReader(const Tag& tag, const Packs& packs, const WarningHandler& warnings, int& hintsLeft)
      : tag_(tag), packs_(packs), warnings_(warnings), hintsLeft_(hintsLeft), attributes_(tag.attributes) {}

  bool forbids() const {
    return tag_.words.size() == 1 && sameIgnoringCase(tag_.words[0], "NONE") && !named(tag_.words);
  }

  std::optional<Behavior> read(const StyleParser& parseStyle) {
    Behavior behavior{.line = tag_.where.line};
    std::string name = uppered(nameKey(joined(tag_.words, "_")));
    std::ranges::replace(name, '-', '_');
    if (const std::optional<GestureBehavior> gesture = readGesture()) {
      behavior.action = *gesture;
      behavior.style = readStyle(parseStyle);
    } else if (std::ranges::count(kHeadLexemes, name) > 0) {
      behavior.action = HeadBehavior{name, number("repetition", 0.5, 20, 1), amount(0.5)};
    } else if (faceLexeme(name)) {
      behavior.action = FaceBehavior{{{.lexeme = name, .amount = amount(0.7)}}};
    } else if (name == "GAZE" || name == "POINT") {
      const std::string target = take("target");
      if (target.empty()) return leaveOut(fmt::format("it needs a target, as in [{} target=door]", name));
      behavior.action = GazeBehavior{target};
    } else if (const std::string clip =
                   animationNamed(name == "ANIMATION" ? take("name") : joined(tag_.words, " "));
               !clip.empty()) {
      behavior.action = AnimationBehavior{clip, number("speed", 0.1, 10, 1)};
      behavior.style = readStyle(parseStyle);
    } else if (name == "ANIMATION") {
      return leaveOut("it needs the name of a pack's animation, as in [ANIMATION name=dance]");
    } else {
      return leaveOut("there is no such tag" + hint(name));
    }
    for (const auto& attribute : attributes_)
      complain(fmt::format("takes no \"{}\", so that is ignored", attribute.first));
    return behavior;
  }

 private:
  void complain(std::string_view cause) const {
    warn(warnings_, tag_.where, fmt::format("{} {}", tag_.written, cause));
  }

  std::nullopt_t leaveOut(std::string_view cause) const {
    complain(fmt::format("is left out: {}", cause));
    return std::nullopt;
  }

  std::string hint(const std::string& name) {
    if (hintsLeft_-- <= 0) return "";
    std::vector<std::string> names = faceLexemeNames();
    names.insert(names.end(), kHeadLexemes.begin(), kHeadLexemes.end());
    for (const auto& pack : packs_) {
      for (const MapEntry& entry : pack->entries) {
        if (!entry.alias) names.push_back(entry.lexeme);
      }
    }
    return suggestion(name, names);
  }

  bool has(std::string_view name) const {
    return std::ranges::any_of(attributes_, [&](const auto& attribute) { return attribute.first == name; });
  }

  /// Removes an attribute, and gives its last value.
  std::string take(std::string_view name) {
    std::string value;
    std::erase_if(attributes_, [&](const auto& attribute) {
      if (attribute.first == name) value = attribute.second;
      return attribute.first == name;
    });
    return value;
  }

  double number(std::string_view name, double low, double high, double fallback) {
    if (!has(name)) return fallback;
    const std::optional<double> value = parseNumber(take(name));
    if (value && *value >= low && *value <= high) return *value;
    complain(fmt::format("needs a number from {:g} to {:g} for \"{}\", so {:g} is used", low, high, name,
                         fallback));
    return fallback;
  }

  float amount(double fallback) { return static_cast<float>(number("amount", 0, 1, fallback)); }

  /// As its pack spells it. Empty if no pack of the user's has it.
  std::string animationNamed(std::string_view name) const {
    for (const auto& pack : packs_) {
      if (const AssetPtr asset = pack->isBuiltin() ? nullptr : pack->findAsset(name)) return asset->name;
    }
    return "";
  }

  bool offered(const GestureBehavior& gesture) const {
    return !findGesture(packs_, {gesture.lexeme, gesture.type, gesture.hand}).matches.empty();
  }

  /// The words are a lexeme, in one word or several, or a type, or both.
  std::optional<GestureBehavior> named(std::span<const std::string> words) const {
    if (words.empty() || std::ranges::any_of(words, &std::string::empty)) return std::nullopt;
    std::string name = uppered(joined(words, "_"));
    const std::string spaced = uppered(joined(words, " "));
    std::vector<GestureBehavior> readings{
        {.lexeme = spaced}, {.lexeme = name}, {.type = spaced}, {.type = name}};
    std::ranges::replace(name, '-', '_');
    readings.push_back({.lexeme = name});
    std::ranges::replace(name, '_', ' ');
    readings.push_back({.lexeme = name});
    for (std::size_t cut = 1; cut < words.size() && cut <= kMostWordsInLexeme; ++cut) {
      readings.push_back({.lexeme = uppered(joined(words.first(cut), " ")),
                          .type = uppered(joined(words.subspan(cut), " "))});
    }
    if (name == "POINT" && has("target")) return GestureBehavior{.lexeme = "POINT"};
    const auto found =
        std::ranges::find_if(readings, [&](const GestureBehavior& reading) { return offered(reading); });
    return found == readings.end() ? std::nullopt : std::optional(*found);
  }

  std::optional<GestureBehavior> readGesture() {
    std::optional<GestureBehavior> gesture = named(tag_.words);
    std::string hand;
    if (!gesture && tag_.words.size() > 1 && handsNamed(tag_.words.back())) {
      gesture = named(std::span(tag_.words).first(tag_.words.size() - 1));
      hand = tag_.words.back();
    }
    if (!gesture) return std::nullopt;
    for (const char* name : {"mode", "hand"}) hand = has(name) ? take(name) : hand;
    const bool known = offered(*gesture);
    gesture->hand = handsNamed(hand);
    if (!hand.empty() && (!gesture->hand || (known && !offered(*gesture)))) {
      complain(fmt::format("has no form for the hand \"{}\", so it plays with its own", hand));
      gesture->hand.reset();
    }
    if (has("type")) gesture->type = take("type");
    gesture->target = take("target");
    gesture->style = take("style");
    gesture->emotion = take("emotion");
    gesture->postStrokeHold = number("hold", 0, 60, 0);
    gesture->amount = amount(kPlainAmount);
    if (has("place")) {
      const std::optional<float> place = placeIn(take("place"));
      if (!place) complain(fmt::format("needs {} for \"place\", so that is ignored", kPlaces));
      gesture->place = place.value_or(0);
    }
    gesture->priority = kTagPriority;
    return gesture;
  }

  Style readStyle(const StyleParser& parseStyle) {
    const std::string effort = take("effort");
    const std::string shape = take("shape");
    try {
      return parseStyle(effort, shape);
    } catch (const Error& error) {
      complain(fmt::format("plays without its style: {}", error.what()));
      return {};
    }
  }

  const Tag& tag_;
  const Packs& packs_;
  const WarningHandler& warnings_;
  int& hintsLeft_;
  std::vector<std::pair<std::string, std::string>> attributes_;  ///< Those not yet read.
};

}  // namespace

void addTags(std::span<const Tag> tags, const Packs& packs, const StyleParser& parseStyle,
             const WarningHandler& warnings, TaggedLine& line) {
  if (tags.empty()) return;
  const std::vector<Word> words = splitWords(line.spoken);
  int hintsLeft = kMostHints;
  for (const Tag& tag : tags) {
    const auto next = std::ranges::partition_point(
        words, [&](const Word& word) { return word.offset + word.text.size() <= tag.offset; });
    const std::size_t word = std::min<std::size_t>(next - words.begin(), words.size() - 1);
    TagReader reader(tag, packs, warnings, hintsLeft);
    if (reader.forbids()) {
      if (!words.empty()) line.forbidden.push_back(word);
    } else if (std::optional<Behavior> behavior = reader.read(parseStyle); behavior && !words.empty()) {
      line.tagged.push_back({word, std::move(*behavior)});
    }
  }
}

}  // namespace gestura::impl::inline speech
