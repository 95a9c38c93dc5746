#include "formats/script/bml.hpp"

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/script/behavior_reader.hpp"
#include "formats/script/json_markup.hpp"
#include "formats/script/time_ref.hpp"
#include "formats/script/xml.hpp"
#include "formats/user_text.hpp"
#include "speech/text/fenced_script.hpp"
#include "speech/timing/estimate.hpp"

namespace gestura::impl::inline formats {
namespace {

/// By sync point, with the other dialects' names.
constexpr std::array<std::string_view, kSyncPointCount> kTimeAttributes{
    "start", "ready attackPeak", "strokeStart", "stroke", "strokeEnd stroke_stop", "relax", "end stop"};

bool isWrapper(const Markup& element) {
  return element.is("act") || element.is("bml") || element.is("required");
}

/// With those that will be skipped.
std::size_t behaviorsIn(const Markup& parent) {
  std::size_t count = 0;
  for (const Markup& child : parent.children) {
    if (!child.name.empty() && !child.is("constraint")) count += isWrapper(child) ? behaviorsIn(child) : 1;
  }
  return count;
}

class BlockReader {
 public:
  BlockReader(const std::string& file, const WarningHandler& warnings, const AudioSource& audio)
      : warnings_(warnings), audio_(audio), block_{.file = file} {}

  Block read(const Markup& document) && {
    if (std::ranges::all_of(document.children, &std::string::empty, &Markup::name))
      fail({block_.file, 1}, "holds no BML; a script looks like <gesture lexeme=\"WAVE\"/>");
    kBehaviorLimit.check(behaviorsIn(document), {block_.file}, "the script");
    readChildren(document, false);
    nameTheUnnamed();
    addEquations();
    block_.behaviors.shrink_to_fit();  // A character keeps its blocks for as long as they play.
    block_.equations.shrink_to_fit();
    return std::move(block_);
  }

 private:
  /// An equation whose subject may not have its id yet.
  struct Pending {
    std::optional<std::size_t> behavior;
    Equation equation;
    Location where;
  };

  void complain(Trouble trouble, const std::string& behavior, const Location& where, std::string message,
                bool fatal = false) {
    if (fatal) message += "; nothing of the block plays";
    warn(warnings_, where, message);
    block_.problems.push_back({trouble, behavior, where.line, std::move(message), fatal});
  }

  void readChildren(const Markup& parent, bool required) {
    for (const Markup& child : parent.children) {
      if (child.name.empty()) {
        const std::string_view text = trimmed(child.text);
        if (text.empty()) continue;
        const std::string excerpt = legible(text.substr(0, std::min<std::size_t>(text.find('\n'), 30)));
        if (parent.name.empty())
          fail(child.where, fmt::format("malformed XML: text outside any tag: \"{}\"", excerpt));
        complain(Trouble::ParsingFailure, "", child.where,
                 fmt::format("ignored the text \"{}\"; is a \"<\" missing?", excerpt));
      } else if (isWrapper(child)) {
        if (child.is("act")) dialect_ = Dialect::SmartBody;
        if (child.is("bml")) readBlockAttributes(child);
        readChildren(child, required || child.is("required"));
      } else if (child.is("constraint")) {
        readConstraint(child, required);
      } else if (!child.is("participant")) {
        addBehavior(child, required);
      }
    }
  }

  void readBlockAttributes(const Markup& bml) {
    if (std::exchange(seenBlock_, true))
      fail(bml.where, "a script holds one <bml> block; put the next in its own file");
    Attributes attributes(bml);
    const std::string space = attributes.text("xmlns");
    if (space.find("mindmakers") != std::string::npos || !attributes.text("character").empty())
      dialect_ = Dialect::Greta;
    block_.id = attributes.text("id");
    if (block_.id.empty() && space == kBmlNamespace && dialect_ == Dialect::Standard)
      complain(Trouble::ParsingFailure, "", bml.where, "a block of BML 1.0 must have an id", true);
    block_.character = attributes.text("characterId character");
    block_.style = applied({}, readStyle(attributes));
    block_.appendAfter = attributes.list("appendAfter");
    block_.chunkAfter = attributes.list("chunkAfter");
    block_.interrupt = attributes.list("interrupt");
    block_.onStart = attributes.list("onStart");
    block_.preplan = attributes.flag("preplan");
    readComposition(attributes.text("composition"), attributes.where("composition"));
    attributes.text("reaction_type reaction_duration social_attitude");
    for (const auto& [where, message] : attributes.unread())
      complain(Trouble::CustomAttributeNotSupported, "", where, message);
  }

  void readComposition(const std::string& text, const Location& where) {
    const std::vector<std::string_view> words = split(text, "(), ");
    const std::string name = words.empty() ? "merge" : plainName(words.front());
    if (name == "append" || name == "replace") {
      block_.composition = name == "append" ? Composition::Append : Composition::Replace;
    } else if (name == "appendafter") {
      block_.appendAfter.insert(block_.appendAfter.end(), words.begin() + 1, words.end());
    } else if (name != "merge" && name != "blend") {
      complain(
          Trouble::ParsingFailure, "", where,
          fmt::format("composition=\"{}\" is none of MERGE, APPEND and REPLACE; the block is merged", text));
    }
  }

  void addBehavior(const Markup& element, bool required) {
    kNameLimit.check(element.name.size(), element.where);
    Attributes attributes(element);
    std::string id = attributes.text("id");
    // Greta's planner gives the id of one intention to several behaviours.
    const bool isGretas = dialect_ == Dialect::Greta || bestDescription(element, "gretabml") != nullptr;
    if (isGretas && ids_.contains(id)) {
      complain(Trouble::ParsingFailure, "", attributes.where("id"),
               fmt::format("the id \"{}\" is used twice, so references to it mean the first", id));
      id.clear();
    }
    const bool smartBody = std::ranges::any_of(
        element.attributes, [](const auto& attribute) { return attribute.name.starts_with("sbm:"); });
    std::vector<std::tuple<Trouble, Location, std::string>> complaints;
    std::optional<Behavior> behavior =
        readBehavior(element, attributes,
                     {smartBody ? Dialect::SmartBody : dialect_, audio_,
                      [&](Trouble trouble, const Location& where, const std::string& message) {
                        complaints.emplace_back(trouble, where, message);
                      }});
    for (const auto& [trouble, where, message] : complaints)
      complain(trouble, id, where, message, required && !behavior);
    if (!behavior) {
      skipped_.insert(id);
      return;
    }
    if (!id.empty() && !ids_.emplace(id, block_.behaviors.size()).second)
      fail(attributes.where("id"), fmt::format("the id \"{}\" is used twice", id));
    if (const auto* speech = std::get_if<SpeechBehavior>(&behavior->action))
      addSpeech(*speech, element.where);
    // What is said of it later is mostly that the thing which it names is unknown.
    const int line = attributes.where("name lexeme target").line;
    std::tie(behavior->id, behavior->line, behavior->required) = std::tie(id, line, required);

    for (const SyncPoint point : kSyncPoints) {
      const std::string time = attributes.text(kTimeAttributes[point]);
      if (time.empty()) continue;
      const Location where = attributes.where(kTimeAttributes[point]);
      pending_.push_back(
          {block_.behaviors.size(), {{.point = point}, parseTimeRef(time, where), where.line}, where});
    }
    attributes.text("group");
    attributes.number("priority", -1e9, 1e9);
    for (const auto& [where, message] : attributes.unread())
      complain(Trouble::CustomAttributeNotSupported, id, where, message);
    block_.behaviors.push_back(std::move(*behavior));
  }

  void addSpeech(const SpeechBehavior& speech, const Location& where) {
    spoken_.add(speech.text, speech.utterance ? std::optional(speech.utterance->duration) : std::nullopt,
                where);
    kMarkLimit.check(marks_.size() + speech.marks.size(), where);
    for (const SpeechBehavior::Mark& mark : speech.marks) marks_.emplace(block_.behaviors.size(), mark.id);
  }

  static TimeRef refIn(const Markup& element) {
    Attributes attributes(element);
    const std::string ref = attributes.text("ref");
    if (ref.empty()) fail(element.where, "the attribute ref is missing");
    return parseTimeRef(ref, attributes.where("ref"));
  }

  void readConstraint(const Markup& constraint, bool required) {
    for (const Markup& rule : constraint.children) {
      if (rule.name.empty()) continue;
      const Relation relation = rule.is("before")  ? Relation::NoLater
                                : rule.is("after") ? Relation::NoEarlier
                                                   : Relation::Same;
      if (relation == Relation::Same && !rule.is("synchronize")) {
        complain(
            Trouble::ParsingFailure, "", rule.where,
            fmt::format("skipped <{}>: the constraints are <synchronize>, <before> and <after>", rule.name),
            required);
        continue;
      }
      std::optional<TimeRef> first;
      if (relation != Relation::Same || !Attributes(rule).text("ref").empty()) first = refIn(rule);
      for (const Markup& sync : rule.children) {
        if (sync.name.empty()) continue;
        const TimeRef time = refIn(sync);
        if (first) kConstraintLimit.check(++constraints_, sync.where);
        if (first)
          pending_.push_back({std::nullopt, {time, *first, sync.where.line, relation, required}, sync.where});
        if (!first) first = time;
      }
    }
  }

  void nameTheUnnamed() {
    for (std::size_t i = 0; i < block_.behaviors.size(); ++i) {
      if (!block_.behaviors[i].id.empty()) continue;
      std::string id = fmt::format("g{}", i);
      while (!ids_.emplace(id, i).second) id += "_";
      block_.behaviors[i].id = id;
    }
  }

  /// Settles whether `ref` means a mark, a sync point or the start of this block. False if it means nothing.
  bool resolve(TimeRef& ref, const Pending& pending, bool vital) {
    if (ref.behavior.empty()) return true;
    const bool here = ref.block.empty() || ref.block == block_.id;
    const auto owner = here ? ids_.find(ref.behavior) : ids_.end();
    const auto* speech =
        owner == ids_.end() ? nullptr : std::get_if<SpeechBehavior>(&block_.behaviors[owner->second].action);
    const std::string subject = pending.behavior ? block_.behaviors[*pending.behavior].id : "";
    if (here && owner == ids_.end() && skipped_.contains(ref.behavior)) {
      // The skipped behaviour has had its warning.
      if (vital)
        complain(Trouble::ImpossibleToSchedule, subject, pending.where,
                 fmt::format("a required part depends on {}, which is skipped", ref.behavior), true);
      return false;
    }
    const std::optional<SyncPoint> point = pointNamed(ref.mark);
    if (point && (speech == nullptr || !marks_.contains({owner->second, ref.mark}))) {
      ref.point = *point;
      ref.mark = {};
    }
    if (ref.block.empty() && ref.behavior == block_.id && owner == ids_.end() && point == kStart)
      ref.behavior = {};
    if (ref.mark.empty() || speech != nullptr || !here) return true;
    const std::vector<std::string> names(kSyncNames.begin(), kSyncNames.end());
    complain(Trouble::ImpossibleToSchedule, subject, pending.where,
             fmt::format("ignored a reference to the unknown sync point \"{}:{}\"{}", ref.behavior, ref.mark,
                         suggestion(ref.mark, names, 1)),
             vital);
    return false;
  }

  void addEquations() {
    for (Pending& pending : pending_) {
      Equation& equation = pending.equation;
      const bool vital =
          equation.required || (pending.behavior && block_.behaviors[*pending.behavior].required);
      if (pending.behavior) equation.subject.behavior = block_.behaviors[*pending.behavior].id;
      if ((pending.behavior || resolve(equation.subject, pending, vital)) &&
          resolve(equation.reference, pending, vital))
        block_.equations.push_back(equation);
    }
  }

  const WarningHandler& warnings_;
  const AudioSource& audio_;
  Block block_;
  Dialect dialect_ = Dialect::Standard;
  std::vector<Pending> pending_;
  std::map<std::string, std::size_t> ids_;  ///< With the place of each behaviour.
  std::set<std::string> skipped_;
  std::multiset<std::pair<std::size_t, std::string>> marks_;  ///< With the place of their speech.
  SpeechSize spoken_;
  std::size_t constraints_ = 0;
  bool seenBlock_ = false;
};

}  // namespace

Block parseBml(std::string_view text, const std::string& file, const WarningHandler& warnings,
               const AudioSource& audio) {
  kScriptSizeLimit.check(text.size(), {file});
  text = asText(text, file);
  const std::optional<FencedCode> fenced = opensWithScript(text) ? std::nullopt : fencedCodeIn(text);
  if (fenced) text = fenced->code;
  if (fenced && fenced->isAmongWords)
    warn(warnings, {file}, "the script in the fence is played, and the words around it are not spoken");
  const bool json = trimmed(text).find_first_of("{[/") == 0;  // It may open with a comment.
  Markup document = json ? Markup() : parseXml(text, file);
  if (json) document.children.push_back(parseJsonBlock(text, file));
  return BlockReader(file, warnings, audio).read(document);
}

}  // namespace gestura::impl::inline formats
