#include "formats/script/block_writer.hpp"

#include <fmt/core.h>

#include <set>

#include "behavior/vocabulary.hpp"
#include "core/text.hpp"
#include "formats/rounding.hpp"
#include "formats/script/style_text.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr auto kLiteral = Markup::Attribute::Type::Literal;

void writeStyle(const StyleChange& change, Markup& element) {
  element.set("gestura:effort", effortText(change)).set("gestura:shape", shapeText(change));
}

void writeStyle(const Style& style, Markup& element) {
  StyleChange change;
  for (const BodyPart part : kBodyParts) {
    if (style[part].effort != Effort{}) change.effort[part] = style[part].effort;
    if (style[part].shape != Shape{}) change.shape[part] = style[part].shape;
  }
  writeStyle(change, element);
}

void write(const GestureBehavior& gesture, Markup& element) {
  const bool pointing = element.is("pointing");
  element.set("name", gesture.name).set("lexeme", pointing ? "" : gesture.lexeme).set("type", gesture.type);
  element.set(pointing ? "target" : "gestura:target", gesture.target);
  element.set("mode", gesture.hand ? handsName(*gesture.hand) : "");
  element.set("gestura:fallback", gesture.fallback);
  element.set("gestura:style", gesture.style).set("gestura:emotion", gesture.emotion);
  for (const auto& [name, value] : {std::pair<std::string_view, double>("gestura:priority", gesture.priority),
                                    {"gestura:prestrokeHold", gesture.preStrokeHold},
                                    {"gestura:poststrokeHold", gesture.postStrokeHold},
                                    {"gestura:slack", gesture.slack},
                                    {"gestura:place", gesture.place}}) {
    if (value != 0) element.set(name, value);
  }
  if (gesture.amount != kPlainAmount) element.set("gestura:amount", gesture.amount);
  if (gesture.automatic) element.set("gestura:automatic", "true", kLiteral);
  std::vector<std::string> joints;
  for (const Bone bone : kBones) {
    if (gesture.noise->joints && (*gesture.noise->joints)[bone]) joints.emplace_back(boneName(bone));
  }
  element.set("gestura:noiseJoints", joints);
  if (gesture.noise->scale) element.set("gestura:noiseScale", *gesture.noise->scale);
  if (gesture.noise->frequency) element.set("gestura:noiseFrequency", *gesture.noise->frequency);
}

void write(const AnimationBehavior& animation, Markup& element) {
  element.name = "gestura:animation";
  element.set("name", animation.name);
  if (animation.speed != 1) element.set("speed", animation.speed);
}

void write(const PostureBehavior& posture, Markup& element) {
  element.set("gestura:name", posture.name);
  if (!posture.stance.empty()) element.add("stance").set("type", posture.stance);
  for (const auto& [part, lexeme] : posture.poses)
    element.add("pose").set("part", part).set("lexeme", lexeme);
}

void write(const PhraseBehavior& phrase, Markup& element) {
  element.name = "gestura:phrase";
  writeStyle(phrase.change, element);
}

void write(const HeadBehavior& head, Markup& element) {
  element.set("lexeme", head.lexeme).set("amount", head.amount);
  if (head.repetition != 1) element.set("repetition", head.repetition);
}

void write(const GazeBehavior& gaze, Markup& element) {
  constexpr std::array kInfluences{"EYES", "HEAD", "SHOULDER", "WAIST", "WHOLE"};
  constexpr std::array kDirections{"UP",   "UPRIGHT",  "RIGHT", "DOWNRIGHT",
                                   "DOWN", "DOWNLEFT", "LEFT",  "UPLEFT"};
  element.set("target", gaze.target)
      .set("influence", gaze.influence ? kInfluences[static_cast<int>(*gaze.influence)] : "");
  if (gaze.offset == Vec2(0)) return;
  const float eighths = std::atan2(-gaze.offset.x, gaze.offset.y) / (45 * kDegree);
  const bool named = std::abs(eighths - std::round(eighths)) < 1e-3F;
  element.set("offsetAngle", std::round(glm::length(gaze.offset) / kDegree * 1000) / 1000.0);
  element.set("offsetDirection",
              named ? kDirections[(std::lround(eighths) + 8) % 8] : fmt::format("POLAR {:g}", 45 * eighths));
}

void write(const FaceBehavior& face, Markup& element) {
  const bool lone = element.is("facelexeme") || element.is("facefacs");
  if (element.is("facefacs")) element.name = "ext:faceFacs";
  for (const FaceBehavior::Unit& unit : face.units) {
    Markup& own = lone ? element : element.add(unit.lexeme.empty() ? "ext:facs" : "lexeme");
    if (unit.lexeme.empty()) own.set("au", unit.actionUnit);
    own.set("lexeme", unit.lexeme)
        .set("side", !unit.side           ? ""
                     : unit.side == kLeft ? "LEFT"
                                          : "RIGHT")
        .set("amount", unit.amount);
  }
}

void write(const SpeechBehavior& speech, Markup& element) {
  // Text at both ends, even if empty, keeps the indenting out of it.
  Markup text{"text"};
  std::size_t written = 0;
  for (const SpeechBehavior::Mark& mark : speech.marks) {
    text.children.push_back({.text = speech.text.substr(written, mark.offset - written)});
    written = mark.offset;
    Markup& sync = text.add("sync").set("id", mark.id);
    if (mark.time) sync.set("time", *mark.time);
  }
  text.children.push_back({.text = speech.text.substr(written)});
  element.children.push_back(std::move(text));
  if (speech.beats) element.set("gestura:beats", "true", kLiteral);
  if (!speech.utterance) return;
  std::vector<std::string> times;
  times.reserve(speech.utterance->words.size());
  for (const Word& word : speech.utterance->words)
    times.push_back(decimalText(word.start) + " " + decimalText(word.end));
  element.set("gestura:duration", speech.utterance->duration).set("gestura:wordTimes", joined(times));
  if (!speech.utterance->hasGivenVisemes) return;
  times.clear();
  for (const VisemeSpan& span : speech.utterance->visemes)
    times.push_back(
        fmt::format("{} {} {}", visemeName(span.viseme), decimalText(span.start), decimalText(span.end)));
  element.set("gestura:visemes", joined(times));
}

void write(const WaitBehavior& wait, Markup& element) { element.set("duration", wait.duration); }

void write(const InterruptBehavior& interrupt, Markup& element) {
  element.name = "bmla:interrupt";
  element.set("target", interrupt.target).set("include", interrupt.include).set("exclude", interrupt.exclude);
}

void write(const ActivateBehavior& activate, Markup& element) {
  element.name = "bmla:activate";
  element.set("target", activate.target);
}

void writeTime(std::string_view attribute, const TimeRef& ref, Markup& element) {
  if (ref.behavior.empty()) {
    element.set(attribute, ref.offset);
    return;
  }
  const std::string offset =
      rounded(ref.offset) == 0 ? "" : (ref.offset > 0 ? "+" : "") + decimalText(ref.offset);
  element.set(attribute,
              fmt::format("{}{}{}:{}{}", ref.block, ref.block.empty() ? "" : ":", ref.behavior,
                          ref.mark.empty() ? kSyncNames[ref.point] : std::string_view(ref.mark), offset));
}

Markup constraintOf(const Equation& equation) {
  constexpr std::array kRules{"synchronize", "before", "after"};
  Markup constraint{"constraint"};
  Markup& rule = constraint.add(kRules[static_cast<int>(equation.relation)]);
  writeTime("ref", equation.reference, equation.relation == Relation::Same ? rule.add("sync") : rule);
  writeTime("ref", equation.subject, rule.add("sync"));
  return constraint;
}

void gatherPrefixes(const Markup& element, std::set<std::string>& prefixes) {
  const auto note = [&](const std::string& name) { prefixes.insert(name.substr(0, name.find(':') + 1)); };
  note(element.name);
  for (const Markup::Attribute& attribute : element.attributes) note(attribute.name);
  for (const Markup& child : element.children) gatherPrefixes(child, prefixes);
}

}  // namespace

Markup blockMarkup(const Block& block, const std::map<std::string, std::string>& recordings) {
  constexpr std::array kCompositions{"", "APPEND", "REPLACE"};
  Markup bml{"bml"};
  bml.set("id", block.id)
      .set("characterId", block.character)
      .set("composition", kCompositions[static_cast<int>(block.composition)]);
  bml.set("bmla:appendAfter", block.appendAfter).set("bmla:chunkAfter", block.chunkAfter);
  bml.set("bmla:interrupt", block.interrupt).set("bmla:onStart", block.onStart);
  bml.set("bmla:preplan", block.preplan ? "true" : "", kLiteral);
  writeStyle(block.style, bml);

  // A behaviour's first plain equation for each point becomes its attribute, and any other a constraint.
  std::map<std::pair<std::string_view, SyncPoint>, const Equation*> own;
  for (const Equation& equation : block.equations) {
    const TimeRef& subject = equation.subject;
    if (equation.relation == Relation::Same && !equation.required && subject.block.empty() &&
        subject.mark.empty() && subject.offset == 0)
      own.try_emplace({subject.behavior, subject.point}, &equation);
  }
  std::set<const Equation*> written;
  for (const Behavior& behavior : block.behaviors) {
    Markup& element =
        (behavior.required ? bml.add("required") : bml).add(elementOf(behavior)).set("id", behavior.id);
    std::visit([&](const auto& action) { write(action, element); }, behavior.action);
    if (const auto file = recordings.find(behavior.id); file != recordings.end())
      element.set("gestura:audio", file->second);
    writeStyle(behavior.style, element);
    for (const auto& [name, point] : pointsOf(behavior)) {
      const auto equation = own.find({behavior.id, point});
      if (equation == own.end()) continue;
      writeTime(name, equation->second->reference, element);
      written.insert(equation->second);
    }
  }
  for (const Equation& equation : block.equations) {
    if (!written.contains(&equation))
      (equation.required ? bml.add("required") : bml).children.push_back(constraintOf(equation));
  }

  std::set<std::string> prefixes;
  gatherPrefixes(bml, prefixes);
  // BML 1.0 demands an id, so a block without one is not given its namespace.
  bml.set("xmlns", block.id.empty() ? "" : kBmlNamespace);
  for (const auto& [prefix, uri] : {std::pair<std::string, std::string_view>("gestura", kOwnNamespace),
                                    {"bmla", kAsapNamespace},
                                    {"ext", "http://www.bml-initiative.org/bml/coreextensions-1.0"}}) {
    if (prefixes.contains(prefix + ":")) bml.set("xmlns:" + prefix, uri);
  }
  return bml;
}

}  // namespace gestura::impl::inline formats
