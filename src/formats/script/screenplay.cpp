#include "formats/script/screenplay.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/script/style_text.hpp"
#include "formats/user_text.hpp"
#include "scene/party.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr Limit kSpeechCountLimit{10'000, "lines in a screenplay"};

/// With the blanks and quotes that word processors and CJK keyboards give as plain ones.
std::string plainMarks(std::string_view text) {
  static constexpr std::pair<std::string_view, char> kMarks[] = {
      {"\u00A0", ' '}, {"\u202F", ' '}, {"\u3000", ' '}, {"“", '"'}, {"”", '"'},
      {"（", '('},     {"）", ')'},     {"，", ','},     {"−", '-'}, {"\t", ' '}};
  std::string plain;
  while (!text.empty()) {
    const auto* mark =
        std::ranges::find_if(kMarks, [&](const auto& known) { return text.starts_with(known.first); });
    const bool isKnown = mark != std::end(kMarks);
    plain += isKnown ? mark->second : text.front();
    text.remove_prefix(isKnown ? mark->first.size() : 1);
  }
  return plain;
}

std::string unquoted(std::string_view text) {
  text = trimmed(text);
  const bool isQuoted = text.size() > 1 && text.front() == '"' && text.back() == '"';
  return std::string(isQuoted ? text.substr(1, text.size() - 2) : text);
}

/// Takes the next item off `text`. A `separator` within quotes is none.
std::string_view nextItem(std::string_view& text, std::string_view separators) {
  std::size_t end = 0;
  for (bool isQuoted = false;
       end < text.size() && (isQuoted || separators.find(text[end]) == std::string_view::npos); ++end)
    isQuoted ^= text[end] == '"';
  const std::string_view item = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return trimmed(item);
}

/// The first colon outside parentheses, and the offset after it.
std::optional<std::pair<std::size_t, std::size_t>> colonIn(std::string_view line) {
  int depth = 0;
  for (std::size_t i = 0; i < std::min(line.size(), 4 * kNameLimit.most); ++i) {
    const std::string_view rest = line.substr(i);
    depth += rest.starts_with('(') || rest.starts_with("（")   ? 1
             : rest.starts_with(')') || rest.starts_with("）") ? -1
                                                               : 0;
    if (depth <= 0 && (rest.starts_with(':') || rest.starts_with("：")))
      return {{i, i + (rest[0] == ':' ? 1 : 3)}};
  }
  return std::nullopt;
}

class DialogueReader {
 public:
  DialogueReader(const std::string& file, const WarningHandler& onWarning) : onWarning_(onWarning) {
    dialogue_.file = where_.file = file;
  }

  void readLine(std::string_view raw) {
    ++where_.line;
    const std::string marks = plainMarks(raw);
    const std::string_view plain = trimmed(marks);
    if (plain.empty() || plain.starts_with('#') || plain.starts_with("```")) return;
    const std::size_t indent = marks.find_first_not_of(' ');
    if (plain.starts_with('@')) return readHeader(plain.substr(1));
    const auto colon = colonIn(raw);
    const std::string head = colon ? plainMarks(raw.substr(0, colon->first)) : "";
    const bool isOpen = !dialogue_.speeches.empty() && (indent > indent_ || awaitsText());
    if (isOpen && !(colon && findRole(nameIn(head)))) return goOn(trimmed(raw));
    if (colon && isName(nameIn(head))) {
      indent_ = indent;
      return readSpeech(head, raw.substr(colon->second));
    }
    if (plain.starts_with('(') && plain.ends_with(')'))
      return warn(onWarning_, where_,
                  "this direction belongs to nobody, and is left out; start it with # to say so");
    fail(where_,
         "write a line as \"Name: text\"; indent one that goes on from the line above, and start a comment "
         "with #");
  }

  Dialogue finish() {
    if (dialogue_.speeches.empty())
      fail({dialogue_.file}, "there are no lines in it; write each as \"Name: text\"");
    for (auto& [index, items] : directions_) {
      Dialogue::Speech& speech = dialogue_.speeches[index];
      where_.line = speech.line;
      bool namesAddressees = false;
      for (std::string_view rest = items; !rest.empty();)
        readDirection(nextItem(rest, ",;"), namesAddressees, speech);
    }
    for (const Dialogue::Speech& speech : dialogue_.speeches) {
      if (speech.text.empty() && speech.audio.empty() && speech.timings.empty())
        fail({dialogue_.file, speech.line},
             fmt::format("{} has nothing to say; give the text after the colon",
                         dialogue_.roles[speech.role].name));
    }
    return std::move(dialogue_);
  }

 private:
  /// Without its directions, or the marks of a list or of bold type.
  static std::string_view nameIn(std::string_view head) {
    head = head.substr(0, head.find('('));
    head.remove_prefix(std::min(head.find_first_not_of(" *_-"), head.size()));
    return head.substr(0, head.find_last_not_of(" *_") + 1);
  }

  static bool isName(std::string_view name) {
    return !name.empty() && split(name).size() <= 3 &&
           name.find_first_of(",!?[]<>\"=") == std::string_view::npos;
  }

  bool awaitsText() const {
    return dialogue_.speeches.back().text.empty() && directions_.count(dialogue_.speeches.size() - 1) == 0;
  }

  std::optional<std::size_t> findRole(std::string_view name) const {
    for (std::size_t i = 0; i < dialogue_.roles.size(); ++i) {
      if (sameIgnoringCase(dialogue_.roles[i].name, name)) return i;
    }
    return std::nullopt;
  }

  std::size_t roleNamed(std::string_view name) {
    if (const std::optional<std::size_t> known = findRole(name)) return *known;
    kNameLimit.check(name.size(), where_, "the name");
    kCastLimit.check(dialogue_.roles.size() + 1, where_, name);
    for (const Dialogue::Role& role : dialogue_.roles) {
      if (isMisspelling(name, role.name))
        warn(onWarning_, where_, fmt::format("{} is taken to be another character than {}", name, role.name));
    }
    dialogue_.roles.push_back({std::string(name), where_.line});
    return dialogue_.roles.size() - 1;
  }

  void goOn(std::string_view more) {
    std::string& text = dialogue_.speeches.back().text;
    text.append(text.empty() ? "" : " ").append(more);
  }

  void readSpeech(std::string_view head, std::string_view text) {
    kSpeechCountLimit.check(dialogue_.speeches.size() + 1, where_);
    if (const std::size_t open = head.find('('); open != std::string_view::npos) {
      std::string& items = directions_[dialogue_.speeches.size()] =
          head.substr(open + 1, head.rfind(')') - open - 1);
      // As in "(angry) (to Ben)".
      for (std::size_t at = 0; (at = items.find(") (", at)) != std::string::npos;) items.replace(at, 3, ",");
    }
    // As in "**Anna:** Hello".
    for (const std::string_view bold : {"**", "__"}) {
      if (const std::size_t at = head.find(bold);
          at != std::string_view::npos && at == head.rfind(bold) && text.starts_with(bold))
        text.remove_prefix(2);
    }
    dialogue_.speeches.push_back({roleNamed(nameIn(head)), where_.line, std::string(trimmed(text))});
  }

  double numberOf(std::string_view key, std::string_view value, double least, double most) const {
    const std::optional<double> number = parseNumber(value);
    if (!number || *number < least || *number > most)
      fail(where_, fmt::format("{} is \"{}\" and must be a number from {} to {}", key, value, least, most));
    return *number;
  }

  /// False if it is no character, target or word for everybody.
  bool addAddressee(std::string_view name, Dialogue::Speech& speech) const {
    const auto is = [&](std::string_view other) { return sameIgnoringCase(name, other); };
    if (!findRole(name) && !std::ranges::any_of(dialogue_.targets, is, &Dialogue::Point::name) &&
        !isEverybody(name))
      return false;
    speech.to.append(speech.to.empty() ? "" : ",").append(name);
    return true;
  }

  void readAddressees(std::string names, Dialogue::Speech& speech) const {
    for (const std::string_view word : {" and ", " & "}) {
      for (std::size_t at = 0; (at = names.find(word, at)) != std::string::npos;)
        names.replace(at, word.size(), ",");
    }
    // Another may be a target that the host gives, so it is for the scene to refuse.
    for (const std::string_view name : split(names, ",")) {
      if (!addAddressee(trimmed(name), speech))
        speech.to.append(speech.to.empty() ? "" : ",").append(trimmed(name));
    }
  }

  void readDirection(std::string_view item, bool& namesAddressees, Dialogue::Speech& speech) const {
    if (item.empty()) return;
    if (namesAddressees && addAddressee(item.starts_with("and ") ? item.substr(4) : item, speech)) return;
    const std::size_t end = std::min(item.find_first_of(" =:"), item.size());
    const std::string key = lowered(item.substr(0, end));
    std::string value = unquoted(item.substr(std::min(item.find_first_not_of(" =:", end), item.size())));
    namesAddressees = key == "to";
    if (key == "pause" || key == "overlap") {
      if (value.ends_with('s')) value.pop_back();
      const double usual = key == "pause" ? 1.2 : 0.5;
      speech.pause = (key == "pause" ? 1 : -1) * (value.empty() ? usual : numberOf(key, value, 0, 3600));
    } else if (key == "cuts" || key == "cutting" || key == "cutsin" || key == "interrupts" ||
               key == "interrupting") {
      speech.cutsIn = true;
    } else if (value.empty() && (key == "neutral" || builtinMoods().find(key) != nullptr)) {
      speech.mood = key;
    } else if (key == "to" || key == "mood" || key == "emotion" || key == "audio" || key == "words" ||
               key == "timings") {
      if (value.empty()) fail(where_, fmt::format("\"{}\" needs a value after it", key));
      if (key == "to") return readAddressees(std::move(value), speech);
      (key == "audio"                       ? speech.audio
       : key == "words" || key == "timings" ? speech.timings
                                            : speech.mood) = value;
    } else if (parseNumber(item.substr(0, item.find_first_of("s ")))) {
      fail(where_,
           fmt::format("\"{}\" stands alone; write a number with a point, as in \"pause 0.5\"", item));
    } else {
      warn(onWarning_, where_,
           fmt::format("the direction \"{}\" is left out; there are to, audio, words, pause, overlap, cuts "
                       "in, and the "
                       "moods neutral, {}",
                       item, joined(builtinMoods().names())));
    }
  }

  Vec3 positionOf(std::string_view key, std::string_view value, bool mayBeOnFloor) const {
    const std::vector<std::string_view> numbers = split(value, ",");
    if (numbers.size() != 3 && (numbers.size() != 2 || !mayBeOnFloor))
      fail(where_, fmt::format("{} is \"{}\" and must be {} in metres", key, value,
                               mayBeOnFloor ? "X,Z or X,Y,Z" : "X,Y,Z"));
    const auto metres = [&](std::string_view text) {
      return static_cast<float>(numberOf(key, text, -1e4, 1e4));
    };
    return {metres(numbers.front()), numbers.size() == 3 ? metres(numbers[1]) : 0, metres(numbers.back())};
  }

  /// Its name, and then KEY=VALUE. A value runs to the next key, so it needs no quotes for its spaces.
  void readHeader(std::string_view rest) {
    std::vector<std::pair<std::string, std::string>> fields{{"", ""}};
    std::string tight(rest);
    for (const std::string_view loose : {" =", "= "}) {
      for (std::size_t at = 0; (at = tight.find(loose, at)) != std::string::npos; at -= at > 0 ? 1 : 0)
        tight.replace(at, 2, "=");
    }
    kNameLimit.check(tight.size() / 8, where_, "the header");
    for (rest = tight; !rest.empty();) {
      std::string_view word = nextItem(rest, " ");
      if (const std::size_t equals = word.find('='); equals < word.find('"')) {
        fields.emplace_back(word.substr(0, equals), "");
        word.remove_prefix(equals + 1);
      }
      fields.back().second.append(" ").append(word);
    }
    for (auto& [key, value] : fields) {
      value.erase(value.find_last_not_of(key.empty() ? " :" : " ,;") + 1);
      value = unquoted(value);
    }
    const std::string name = fields.front().second;
    if (!isName(name)) fail(where_, "write a header as in \"@Anna rig=anna.vrm speaker=shy\"");
    if (fields.size() == 2 && sameIgnoringCase(fields[1].first, "at")) {
      kListLimit.check(dialogue_.targets.size() + 1, where_, "the number of targets");
      return dialogue_.targets.push_back({name, positionOf("at", fields[1].second, false)});
    }
    Dialogue::Role& role = dialogue_.roles[roleNamed(name)];
    role.line = where_.line;
    for (const auto& [key, value] : std::span(fields).subspan(1)) readField(key, value, role);
  }

  void readField(const std::string& written, const std::string& value, Dialogue::Role& role) const {
    const std::string key = lowered(written);
    kListLimit.check(role.settings.size() + 1, where_, "the header");
    if (key == "rig" || key == "character") {
      role.rig = sameIgnoringCase(value, "mannequin") ? "" : value;
    } else if (key == "posture") {
      role.posture = value;
    } else if (key == "place") {
      role.place = positionOf(key, value, true);
    } else if (key == "facing") {
      role.facing = static_cast<float>(numberOf(key, value, -360, 360)) * kDegree;
    } else {
      const bool isOption = key == "seed" || key == "effort" || key == "shape" || key == "speaker";
      role.settings.emplace_back(key == "voice"  ? "speech.voice"
                                 : key == "mood" ? "emotion"
                                 : isOption      ? key
                                                 : written,
                                 value);
    }
  }

  const WarningHandler& onWarning_;
  Dialogue dialogue_;
  Location where_;
  std::size_t indent_ = 0;                         ///< Of the last speech.
  std::map<std::size_t, std::string> directions_;  ///< By speech. They are read once every name is known.
};

}  // namespace

Dialogue readDialogue(std::string_view bytes, const std::string& file, const WarningHandler& onWarning) {
  kTextSizeLimit.check(bytes.size(), {file}, "the screenplay");
  DialogueReader reader(file, onWarning);
  for (std::string_view text = asUtf8(bytes, file); !text.empty();) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    reader.readLine(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return reader.finish();
}

}  // namespace gestura::impl::inline formats
