#include "formats/script/bml.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/script/style_text.hpp"
#include "formats/script/time_ref.hpp"
#include "formats/script/xml_element.hpp"

namespace gestura::impl {
namespace {

class BmlReader {
 public:
  BmlReader(std::string_view text, const std::string& file, const WarningHandler& warnings)
      : text_(text), warnings_(warnings), block_{.file = file} {
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
      lineEnds_.push_back(at);
  }

  Block read() && {
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(
        text_.data(), text_.size(), pugi::parse_default | pugi::parse_fragment, pugi::encoding_utf8);
    if (!result)
      fail(locate(result.offset),
           fmt::format("malformed XML: {}; is a tag or a quote left open?", lowered(result.description())));
    if (!document.find_child([](pugi::xml_node node) { return node.type() == pugi::node_element; })) {
      fail({block_.file, 1}, "holds no BML; a script looks like <gesture lexeme=\"WAVE\"/>");
    }
    readChildren(document, 0);
    nameTheUnnamed();
    addEquations();
    return std::move(block_);
  }

 private:
  /// An equation whose subject may not have its id yet.
  struct Pending {
    std::optional<std::size_t> behavior;
    ParsedTime subject;
    ParsedTime reference;
    int line;
  };

  Location locate(std::ptrdiff_t offset) const {
    const auto before = std::ranges::lower_bound(lineEnds_, static_cast<std::size_t>(offset));
    return {block_.file, 1 + static_cast<int>(before - lineEnds_.begin())};
  }

  void readChildren(pugi::xml_node parent, int depth) {
    constexpr int kDeepest = 8;
    for (const pugi::xml_node node : parent.children()) {
      const Location where = locate(node.offset_debug());
      if (node.type() != pugi::node_element) {
        const std::string_view text = trimmed(node.value());
        const std::string_view excerpt = text.substr(0, std::min<std::size_t>(text.find('\n'), 30));
        if (depth == 0) fail(where, fmt::format("malformed XML: text outside any tag: \"{}\"", excerpt));
        warn(warnings_, where, fmt::format("ignored the text \"{}\"; is a \"<\" missing?", excerpt));
        continue;
      }
      const std::string name = plainName(node.name());
      XmlElement element(node, where);
      if (name == "act" || name == "bml" || name == "required") {
        if (depth > kDeepest) fail(where, "the wrappers are nested too deeply");
        if (name == "bml") readBlockAttributes(element);
        readChildren(node, depth + 1);
      } else if (name == "constraint") {
        readConstraint(node);
      } else if (name != "participant") {
        readBehavior(name, node, element);
      }
    }
  }

  void readBlockAttributes(XmlElement& element) {
    if (std::exchange(seenBlock_, true))
      fail(element.where(), "a script holds one <bml> block; put the next in its own file");
    block_.id = element.text("id");
    block_.style = applied({}, readStyle(element));
    const std::string composition = element.text("composition");
    if (!composition.empty() && !sameIgnoringCase(composition, "MERGE")) {
      warn(warnings_, element.where(),
           fmt::format("composition=\"{}\" is not supported; the block is merged", composition));
    }
  }

  void readBehavior(const std::string& name, pugi::xml_node node, XmlElement& element) {
    Behavior behavior{element.text("id"), element.where().line};
    if (name == "gesture") {
      behavior.action = readGesture(element);
      behavior.style = applied({}, readStyle(element));
    } else if (name == "animation") {
      behavior.action =
          AnimationBehavior{required(element, "name"), element.number("speed", 0.05, 20).value_or(1)};
      behavior.style = applied({}, readStyle(element));
    } else if (name == "phrase") {
      behavior.action = PhraseBehavior{readStyle(element)};
    } else if ((name == "body" || name == "torso") && !element.text("posture").empty()) {
      behavior.action = PostureBehavior{element.text("posture")};
    } else {
      warn(warnings_, element.where(),
           fmt::format(
               "skipped <{}>: the behaviours are <gesture>, <animation>, <body posture> and <gestura:phrase>",
               node.name()));
      skipped_.insert(behavior.id);
      return;
    }
    if (!behavior.id.empty() && !ids_.insert(behavior.id).second)
      fail(element.where(), fmt::format("the id \"{}\" is used twice", behavior.id));

    for (const SyncPoint point : kSyncPoints) {
      const std::string_view alias = point == kStrokeEnd ? " stroke_stop" : point == kEnd ? " stop" : "";
      const std::string time = element.text(fmt::format("{}{}", kSyncNames[point], alias));
      if (time.empty()) continue;
      pending_.push_back({block_.behaviors.size(),
                          {.ref = {.point = point}},
                          parseTimeRef(time, element.where()),
                          behavior.line});
    }
    element.text("group");
    element.number("priority", -1e9, 1e9);
    element.warnOfUnread(warnings_);
    warnOfChildren(node);
    block_.behaviors.push_back(std::move(behavior));
  }

  /// BML's <description> offers an alternative that a realiser is free to pass over.
  void warnOfChildren(pugi::xml_node behavior) const {
    for (const pugi::xml_node child : behavior.children()) {
      if (child.type() != pugi::node_element || plainName(child.name()) == "description") continue;
      warn(warnings_, locate(child.offset_debug()),
           fmt::format("skipped <{}> inside <{}>; end the outer one with \"/>\"", child.name(),
                       behavior.name()));
    }
  }

  static StyleChange readStyle(XmlElement& element) {
    return parseStyle(element.text("effort"), element.text("shape"), element.where());
  }

  static std::string required(XmlElement& element, std::string_view attribute) {
    std::string value = element.text(attribute);
    if (value.empty()) fail(element.where(), fmt::format("the attribute {} is missing", attribute));
    return value;
  }

  GestureBehavior readGesture(XmlElement& element) const {
    GestureBehavior gesture{
        .name = element.text("name"),
        .lexeme = element.text("lexeme"),
        .type = element.text("type"),
        .style = element.text("style"),
        .emotion = element.text("emotion"),
        .priority = static_cast<int>(element.number("priority", -1e9, 1e9).value_or(0)),
        .preStrokeHold = element.number("prestroke_hold", 0, kLongestScript).value_or(0),
        .postStrokeHold = element.number("poststroke_hold", 0, kLongestScript).value_or(0)};
    if (gesture.name.empty() && gesture.lexeme.empty() && gesture.type.empty())
      warn(warnings_, element.where(), "the gesture has no lexeme, type or name, so any gesture may play");
    if (const std::string mode = element.text("mode hand"); !mode.empty()) {
      gesture.hand = handsNamed(mode);
      if (!gesture.hand)
        warn(warnings_, element.where(),
             fmt::format("ignored the hand \"{}\": use LEFT_HAND, RIGHT_HAND or BOTH_HANDS", mode));
    }
    if (const std::string joints = element.text("noise_joints joint-range"); !joints.empty()) {
      const std::vector<std::string_view> words = split(joints, " ,\t\r\n");
      gesture.noise.joints =
          noiseJointsNamed(std::vector<std::string>(words.begin(), words.end()), element.where(), warnings_);
    }
    gesture.noise.scale = element.number("noise_scale scale", 0, 1);
    gesture.noise.frequency = element.number("noise_frequency frequency", -1, 1);
    return gesture;
  }

  void readConstraint(pugi::xml_node constraint) {
    for (const pugi::xml_node rule : constraint.children()) {
      if (rule.type() != pugi::node_element) continue;
      if (plainName(rule.name()) != "synchronize") {
        warn(warnings_, locate(rule.offset_debug()),
             fmt::format("skipped <{}>: the only constraint is <synchronize>", rule.name()));
        continue;
      }
      std::optional<ParsedTime> first;
      for (const pugi::xml_node sync : rule.children()) {
        if (sync.type() != pugi::node_element) continue;
        XmlElement element(sync, locate(sync.offset_debug()));
        const ParsedTime time = parseTimeRef(required(element, "ref"), element.where());
        if (first) pending_.push_back({std::nullopt, time, *first, element.where().line});
        if (!first) first = time;
      }
    }
  }

  void nameTheUnnamed() {
    for (std::size_t i = 0; i < block_.behaviors.size(); ++i) {
      std::string& id = block_.behaviors[i].id;
      if (!id.empty()) continue;
      id = fmt::format("g{}", i);
      while (!ids_.insert(id).second) id += "_";
    }
  }

  /// A skipped behaviour has had its warning.
  bool isUsable(const ParsedTime& time, int line) const {
    if (!time.ref.behavior.empty() && time.ref.block.empty() && skipped_.contains(time.ref.behavior))
      return false;
    if (time.unknownPoint.empty()) return true;
    const std::vector<std::string> names(kSyncNames.begin(), kSyncNames.end());
    warn(warnings_, {block_.file, line},
         fmt::format("ignored a reference to the unknown sync point \"{}:{}\"{}", time.ref.behavior,
                     time.unknownPoint, suggestion(time.unknownPoint, names, 1)));
    return false;
  }

  /// "b1:start" is the start of the block b1, unless a behaviour has that id too.
  void resolveBlockStart(TimeRef& ref) const {
    if (ref.block.empty() && ref.point == kStart && ref.behavior == block_.id && !ids_.contains(ref.behavior))
      ref.behavior.clear();
  }

  void addEquations() {
    for (Pending& pending : pending_) {
      if (pending.behavior) pending.subject.ref.behavior = block_.behaviors[*pending.behavior].id;
      if (!isUsable(pending.subject, pending.line) || !isUsable(pending.reference, pending.line)) continue;
      resolveBlockStart(pending.subject.ref);
      resolveBlockStart(pending.reference.ref);
      block_.equations.push_back({pending.subject.ref, pending.reference.ref, pending.line});
    }
  }

  std::string_view text_;
  const WarningHandler& warnings_;
  Block block_;
  std::vector<std::size_t> lineEnds_;
  std::vector<Pending> pending_;
  std::set<std::string> ids_;
  std::set<std::string> skipped_;
  bool seenBlock_ = false;
};

}  // namespace

Block parseBml(std::string_view text, const std::string& file, const WarningHandler& warnings) {
  return BmlReader(asText(text, file), file, warnings).read();
}

}  // namespace gestura::impl
