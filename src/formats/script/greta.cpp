#include "formats/script/greta.hpp"

#include <fmt/core.h>

#include "body/face/face_lexicon.hpp"
#include "core/embedded_file.hpp"
#include "core/text.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"
#include "speech/text/syntax.hpp"

namespace gestura::impl::inline formats {
namespace {

const Markup* childNamed(const Markup& description, std::string_view name) {
  const auto found =
      std::ranges::find_if(description.children, [&](const Markup& child) { return child.is(name); });
  return found == description.children.end() || found->children.empty() ? nullptr : &*found;
}

std::optional<float> valueOf(const Markup& description, std::string_view name) {
  const Markup* child = childNamed(description, name);
  if (child == nullptr) return std::nullopt;
  const std::string& text = child->children.front().text;
  const std::optional<double> value = parseNumber(text);
  if (!value)
    fail(child->where, fmt::format("<{}> is \"{}\" and must be a number", child->name, trimmed(text)));
  return static_cast<float>(std::clamp(*value, -1.0, 1.0));
}

Manner mannerOf(const Markup& description) {
  const auto value = [&](std::string_view name) { return valueOf(description, name).value_or(0); };
  Manner manner;
  manner.effort.time = value("tmp.value");
  manner.effort.weight = value("pwr.value");
  manner.effort.flow = value("ten.value") / 2 - value("fld.value");
  manner.shape.reach = value("spc.value");
  manner.shape.horizontal = value("opn.value") + value("spc.value") / 2;
  return manner;
}

/// "BeatLowBt1" and "BEAT_LOW_BT" both give beat, low and bt.
std::vector<std::string> wordsInName(std::string_view name) {
  std::vector<std::string> words;
  char last = '_';
  for (const char c : name) {
    if (isLetter(c) && (!isLetter(last) || (isLowerCase(last) && isUpperCase(c)))) words.emplace_back();
    if (isLetter(c)) words.back() += lowered({&c, 1});
    last = c;
  }
  return words;
}

/// What a section of the table gives for the most of a name's first words.
std::string lookUpStem(std::string_view section, std::span<const std::string> words) {
  constexpr std::size_t kMostWords = 3;
  static const Json kTable = parseJson(gretaFiles().front().content, "greta.json");
  const auto entries = JsonField(kTable, "greta.json")[section].members();
  for (std::size_t count = std::min(words.size(), kMostWords); count > 0; --count) {
    const std::string stem = " " + joined(words.first(count), "") + " ";
    for (const auto& [own, stems] : entries) {
      if ((" " + stems.text() + " ").find(stem) != std::string::npos) return own;
    }
  }
  return "";
}

bool hasWord(std::span<const std::string> words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

float sizeIn(std::span<const std::string> words) {
  return hasWord(words, "big") ? 1.3F : hasWord(words, "small") ? 0.6F : 1;
}

void renameGesture(std::string_view reference, Behavior& behavior) {
  auto& gesture = std::get<GestureBehavior>(behavior.action);
  const std::string written = gesture.lexeme;
  std::string lexeme = written.substr(written.find('=') + 1);
  const std::vector<std::string> words = wordsInName(lexeme);
  if (words.empty()) return;
  // A rest pose stands among the gestures, and is known by its category.
  if (lowered(reference.empty() ? written : reference).starts_with("rest=")) {
    if (const std::string posture = lookUpStem("postures", words); !posture.empty()) {
      behavior.action = PostureBehavior{.name = posture, .shift = false};
      return;
    }
  }
  for (const auto& [suffix, part, hands] :
       {std::tuple("_l", "lf", Hands::Left), {"_r", "rt", Hands::Right}, {"_b", "bt", Hands::Both}}) {
    const bool isSuffix = lowered(written).ends_with(suffix);
    const std::span<const std::string> later = std::span(words).subspan(1);
    if (isSuffix) lexeme.resize(lexeme.size() - 2);
    if (isSuffix || (!gesture.hand && (hasWord(later, suffix + 1) || hasWord(later, part))))
      gesture.hand = hands;
  }
  gesture.lexeme = lexeme;
  // The table need not have what both call by the same word, such as "past_Ges".
  const std::string own = lookUpStem("gestures", words);
  if (gesture.fallback.empty()) gesture.fallback = own.empty() ? uppered(words[0]) : own;
}

void renameHead(std::string_view reference, HeadBehavior& head) {
  const std::vector<std::string> words = wordsInName(head.lexeme);
  if (words.empty()) return;
  head.amount *= sizeIn(reference.empty() ? words : wordsInName(reference));
  if (words[0] == "neutral") head = {"NOD", 1, 0};
  const std::string own = lookUpStem("heads", words);
  if (own.empty()) {
    if (words[0] == "nod" || words[0] == "shake" || words[0] == "tilt") head.lexeme = uppered(words[0]);
    return;
  }
  head.lexeme = own.substr(own.starts_with('-') ? 1 : 0);
  if (own.starts_with('-') || (own == "TILT" && (hasWord(words, "left") || words[0] == "leftward")))
    head.amount = -head.amount;
}

void renameFace(FaceBehavior::Unit& unit) {
  const std::vector<std::string> words = wordsInName(unit.lexeme);
  if (words.empty() || faceLexeme(unit.lexeme)) return;
  if (const std::optional<double> number =
          words[0] == "au" ? parseNumber(unit.lexeme.substr(2)) : std::nullopt;
      number && *number > 0 && *number < 100) {
    unit = {"", static_cast<int>(*number), unit.side, unit.amount};
  } else if (words[0] == "neutral") {
    unit = {.lexeme = "SMILE", .amount = 0};
  } else if (const std::string own = lookUpStem("faces", words); !own.empty()) {
    unit.lexeme = own;
    unit.amount *= std::min(sizeIn(words), 1.0F);
  }
}

}  // namespace

void readGretaNames(const Markup* description, Behavior& behavior) {
  const Markup* named = description != nullptr ? childNamed(*description, "reference") : nullptr;
  const std::string_view reference = named != nullptr ? trimmed(named->children.front().text) : "";
  if (auto* head = std::get_if<HeadBehavior>(&behavior.action)) {
    renameHead(reference, *head);
  } else if (auto* face = std::get_if<FaceBehavior>(&behavior.action)) {
    std::ranges::for_each(face->units, renameFace);
  } else if (std::holds_alternative<GestureBehavior>(behavior.action)) {
    renameGesture(reference, behavior);
  }
}

std::string gretaLean(std::string_view name) { return lookUpStem("torsos", wordsInName(name)); }

void applyGretaDescription(const Markup& description, Behavior& behavior) {
  const std::optional<float> intensity = valueOf(description, "intensity");
  if (auto* gesture = std::get_if<GestureBehavior>(&behavior.action)) {
    if (const Markup* reference = childNamed(description, "reference");
        reference != nullptr && gesture->lexeme.empty())
      gesture->lexeme = trimmed(reference->children.front().text);
    kNameLimit.check(gesture->lexeme.size(), description.where);
    const Manner manner = mannerOf(description);
    behavior.style = combined(behavior.style, {manner, manner, Manner{manner.effort}});
  } else if (auto* head = std::get_if<HeadBehavior>(&behavior.action)) {
    head->amount *= intensity.value_or(1) * (1 + valueOf(description, "spc.value").value_or(0) / 2);
    head->repetition += std::round(2 * std::max(0.0F, valueOf(description, "rep.value").value_or(0)));
  } else if (auto* face = std::get_if<FaceBehavior>(&behavior.action)) {
    for (FaceBehavior::Unit& unit : face->units) unit.amount = intensity.value_or(unit.amount);
  }
}

}  // namespace gestura::impl::inline formats
