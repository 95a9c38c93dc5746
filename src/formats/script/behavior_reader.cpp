#include "formats/script/behavior_reader.hpp"

#include <fmt/core.h>

#include "behavior/vocabulary.hpp"
#include "core/text.hpp"
#include "formats/script/greta.hpp"
#include "formats/script/style_text.hpp"

namespace gestura::impl::inline formats {
namespace {

using Action = decltype(Behavior::action);

class BehaviorReader {
 public:
  BehaviorReader(const Markup& element, Attributes& attributes, const ReadingContext& context)
      : element_(element), attributes_(attributes), context_(context), name_(plainName(element.name)) {}

  std::optional<Behavior> read() {
    std::optional<Action> action = readAction();
    if (!action) return std::nullopt;
    Behavior behavior{.action = std::move(*action)};
    auto* gesture = std::get_if<GestureBehavior>(&behavior.action);
    if (gesture != nullptr || name_ == "animation") behavior.style = applied({}, readStyle(attributes_));
    const Markup* greta = bestDescription(element_, "gretabml");
    if (greta != nullptr) applyGretaDescription(*greta, behavior);
    if (gesture != nullptr && gesture->name.empty() && gesture->lexeme.empty() && gesture->type.empty())
      complain("lexeme", "the gesture has no lexeme, type or name, so any gesture may play");
    if (greta != nullptr || context_.dialect == Dialect::Greta) readGretaNames(greta, behavior);
    if (name_ != "speech") complainOfChildren();
    return behavior;
  }

 private:
  std::optional<Action> readAction() {
    const bool shift = name_.ends_with("shift");
    if (name_ == "gesture") return readGesture();
    if (name_ == "pointing") return readPointing();
    if (name_ == "shoulder") return readShrug();
    if (name_ == "animation")
      return AnimationBehavior{required("name"), attributes_.number("speed", 0.05, 20).value_or(1)};
    if (name_ == "phrase") return PhraseBehavior{readStyle(attributes_)};
    if (name_ == "body" || name_ == "torso") return readTorso();
    if (name_ == "posture" || name_ == "postureshift") return readPosture(shift);
    if (name_ == "head") return readHead();
    if (name_ == "gaze" || name_ == "gazeshift" || name_ == "headdirectionshift") return readGaze(shift);
    if (name_ == "face" || name_ == "faceshift" || name_ == "facelexeme" || name_ == "facefacs")
      return readFace(shift);
    if (name_ == "speech") return readSpeech(element_, attributes_, context_);
    if (name_ == "wait") return WaitBehavior{attributes_.seconds("duration max-wait").value_or(0)};
    if (name_ == "activate") return ActivateBehavior{required("target")};
    if (name_ == "interrupt" && !attributes_.text("target").empty())
      return InterruptBehavior{required("target"), attributes_.list("include"), attributes_.list("exclude")};
    if (name_ == "locomotion")
      return skip(Trouble::BehaviorNotSupported, "Gestura does not walk; move the character yourself");
    if (element_.name.find(':') != std::string::npos)
      return skip(Trouble::CustomBehaviorNotSupported, "this extension is not supported");
    const std::vector<std::string> known{
        "gesture", "pointing",  "animation",          "posture", "postureShift", "head",
        "gaze",    "gazeShift", "headDirectionShift", "face",    "faceShift",    "faceLexeme",
        "speech",  "wait",      "constraint"};
    return skip(Trouble::BehaviorNotSupported,
                "there is no such behaviour" + suggestion(element_.name, known, 1));
  }

  void complain(std::string_view attribute, const std::string& message) const {
    context_.complain(Trouble::ParsingFailure, attributes_.where(attribute), message);
  }

  std::nullopt_t skip(Trouble trouble, std::string_view why) const {
    context_.complain(trouble, element_.where, fmt::format("skipped <{}>: {}", element_.name, why));
    return std::nullopt;
  }

  std::string required(std::string_view attribute) {
    std::string value = attributes_.text(attribute);
    if (value.empty())
      fail(element_.where, fmt::format("the attribute {} is missing", split(attribute).front()));
    return value;
  }

  /// Calls `visit` with the attributes of each child of that plain name.
  template <typename Visit>
  void readChildren(std::string_view name, Visit visit) {
    childrenRead_.push_back(name);
    kListLimit.check(
        std::ranges::count_if(element_.children, [&](const Markup& child) { return child.is(name); }),
        element_.where);
    for (const Markup& child : element_.children) {
      if (!child.is(name)) continue;
      Attributes attributes(child);
      visit(attributes);
      for (const auto& [where, message] : attributes.unread())
        context_.complain(Trouble::ParsingFailure, where, message);
    }
  }

  /// BML's <description> offers an alternative that a realiser is free to pass over.
  void complainOfChildren() const {
    for (const Markup& child : element_.children) {
      if (child.name.empty() || child.is("description") ||
          std::ranges::count(childrenRead_, plainName(child.name)) > 0)
        continue;
      context_.complain(
          Trouble::ParsingFailure, child.where,
          fmt::format("skipped <{}> inside <{}>; end the outer one with \"/>\"", child.name, element_.name));
    }
  }

  GestureBehavior readGesture() {
    GestureBehavior gesture{
        .name = attributes_.text("name"),
        .lexeme = attributes_.text("lexeme"),
        .type = attributes_.text("type"),
        .style = attributes_.text("style"),
        .emotion = attributes_.text("emotion"),
        .priority = static_cast<int>(attributes_.number("priority", -1e9, 1e9).value_or(0)),
        .preStrokeHold = attributes_.seconds("prestroke_hold").value_or(0),
        .postStrokeHold = attributes_.seconds("poststroke_hold").value_or(0),
        .target = attributes_.text("target"),
        .slack = attributes_.number("slack", 0, 10).value_or(0),
        .automatic = attributes_.flag("automatic"),
        .amount = static_cast<float>(attributes_.number("amount", 0, 1).value_or(kPlainAmount)),
        .fallback = attributes_.text("fallback")};
    if (const std::string place = attributes_.text("place"); !place.empty()) {
      gesture.place = placeIn(place).value_or(0);
      if (!placeIn(place)) complain("place", fmt::format("ignored the place \"{}\": use {}", place, kPlaces));
    }
    // SmartBody's generators write a target that SmartBody never reads.
    if (context_.dialect == Dialect::SmartBody && name_ == "gesture") gesture.target = {};
    if (const std::string mode = attributes_.text("mode hand"); !mode.empty()) {
      gesture.hand = handsNamed(mode);
      if (!gesture.hand)
        complain("mode hand",
                 fmt::format("ignored the hand \"{}\": use LEFT_HAND, RIGHT_HAND or BOTH_HANDS", mode));
    }
    NoiseRequest noise;
    if (const std::vector<std::string> joints = attributes_.list("noise_joints joint-range"); !joints.empty())
      noise.joints = noiseJointsNamed(
          joints, {}, [&](const std::string& message) { complain("noise_joints joint-range", message); });
    noise.scale = attributes_.number("noise_scale scale", 0, 1);
    noise.frequency = attributes_.number("noise_frequency frequency", -1, 1);
    gesture.noise = noise;
    return gesture;
  }

  std::optional<Action> readPointing() {
    GestureBehavior gesture = readGesture();
    if (gesture.target.empty()) return skip(Trouble::NoSuchTarget, "it names no target");
    gesture.lexeme = kPointingLexeme;
    return gesture;
  }

  GestureBehavior readShrug() {
    attributes_.text("lexeme side");
    return {.lexeme = "SHRUG"};
  }

  /// SmartBody's names a posture, and Greta's a lean.
  std::optional<Action> readTorso() {
    if (const std::string posture = attributes_.text("posture"); !posture.empty())
      return PostureBehavior{posture};
    const std::string lexeme = lowered(attributes_.text("lexeme"));
    for (const auto& [word, pose] :
         {std::pair("forward", "LEANING_FORWARD"), {"backward", "LEANING_BACKWARD"}}) {
      if (lexeme.find(word) != std::string::npos)
        return PostureBehavior{.poses = {{"WHOLEBODY", pose}}, .shift = false};
    }
    if (const std::string pose = gretaLean(attributes_.text("lexeme")); !pose.empty())
      return PostureBehavior{.poses = {{"WHOLEBODY", pose}}, .shift = false};
    return skip(Trouble::CannotCreateBehavior,
                "it needs a posture, or a lexeme that says forward or backward");
  }

  std::optional<Action> readPosture(bool shift) {
    PostureBehavior posture{attributes_.text("name"), attributes_.text("stance"), {}, shift};
    readChildren("stance", [&](Attributes& stance) { posture.stance = stance.text("type"); });
    readChildren("pose", [&](Attributes& pose) {
      posture.poses.push_back({pose.text("part type"), pose.text("lexeme")});
    });
    if (posture.name.empty() && posture.stance.empty() && posture.poses.empty())
      return skip(Trouble::CannotCreateBehavior, "it has no <stance>, <pose> or name");
    return posture;
  }

  HeadBehavior readHead() {
    attributes_.text("velocity smooth period warp accel pitch decay");
    return {attributes_.text("lexeme type"), attributes_.number("repetition repeats", 0, 1000).value_or(1),
            static_cast<float>(attributes_.number("amount", -2, 2).value_or(0.5))};
  }

  std::optional<Influence> readInfluence() {
    constexpr std::array<std::string_view, 5> kNames{"eyes", "head neck", "shoulder chest",
                                                     "waist torso back", "whole legs"};
    std::optional<Influence> lowest;
    for (const std::string& word : attributes_.list("influence joint-range")) {
      const auto level = std::ranges::find_if(kNames, [&](std::string_view names) {
        return std::ranges::count(split(names), lowered(word)) > 0;
      });
      if (level == kNames.end()) {
        complain("influence joint-range",
                 fmt::format("ignored the influence \"{}\": use EYES, HEAD, SHOULDER, WAIST or WHOLE", word));
      } else {
        lowest = std::max(lowest, std::optional(static_cast<Influence>(level - kNames.begin())));
      }
    }
    return lowest;
  }

  Vec2 readOffset() {
    const std::string direction = lowered(attributes_.text("offsetDirection direction"));
    const bool smartBody = context_.dialect == Dialect::SmartBody && !direction.empty();
    const auto angle =
        static_cast<float>(attributes_.number("offsetAngle angle", -180, 180).value_or(smartBody ? 30 : 0)) *
        kDegree;
    const auto has = [&](std::string_view word) {
      return direction.find(word) != std::string::npos ? 1.0F : 0.0F;
    };
    // "POLAR 90" counts clockwise from up.
    if (const auto polar = direction.starts_with("polar") ? parseNumber(direction.substr(5)) : std::nullopt) {
      const float turn = static_cast<float>(std::fmod(*polar, 360)) * kDegree;
      return Vec2(-std::sin(turn), std::cos(turn)) * angle;
    }
    const Vec2 way(has("left") - has("right"), has("up") - has("down"));
    if (way != Vec2(0)) return glm::normalize(way) * angle;
    if (!direction.empty())
      complain("offsetDirection direction",
               fmt::format("the direction \"{}\" is unknown, so it is RIGHT", direction));
    return {-angle, 0};
  }

  GazeBehavior readGaze(bool shift) {
    attributes_.text(
        "roll priority-joint joint-speed speed-smoothing time-hint fade-in fade-out handle origin");
    // SmartBody's gaze stays until the next.
    const bool lasts = context_.dialect == Dialect::SmartBody && attributes_.text("relax end").empty();
    return {attributes_.text("target target-pos"), readInfluence(), readOffset(), shift || lasts,
            name_ == "headdirectionshift"};
  }

  std::optional<Action> readFace(bool shift) {
    FaceBehavior face{.shift = shift};
    const auto amountIn = [](Attributes& attributes) { return attributes.number("amount", 0, 2); };
    const std::optional<double> whole = amountIn(attributes_);
    const auto addUnit = [&](Attributes& unit, double amount) {
      const std::string side = lowered(unit.text("side"));
      const std::string lexeme = unit.text("lexeme");
      const std::optional<double> number = unit.number("au", 0, 1000);
      if (lexeme.empty() && !number) return;
      face.units.push_back({lexeme.substr(lexeme.find('=') + 1), static_cast<int>(number.value_or(0)),
                            side == "left"    ? std::optional(kLeft)
                            : side == "right" ? std::optional(kRight)
                                              : std::nullopt,
                            static_cast<float>(amount)});
    };
    attributes_.text("type overshoot");
    addUnit(attributes_, whole.value_or(0.5));
    for (const std::string_view child : {"lexeme", "facs"})
      readChildren(
          child, [&](Attributes& unit) { addUnit(unit, amountIn(unit).value_or(0.5) * whole.value_or(1)); });
    if (face.units.empty() && !shift)
      return skip(Trouble::CannotCreateBehavior, "it has no lexeme and no action unit");
    return face;
  }

  const Markup& element_;
  Attributes& attributes_;
  const ReadingContext& context_;
  std::string name_;
  std::vector<std::string_view> childrenRead_;
};

}  // namespace

std::optional<Behavior> readBehavior(const Markup& element, Attributes& attributes,
                                     const ReadingContext& context) {
  return BehaviorReader(element, attributes, context).read();
}

StyleChange readStyle(Attributes& attributes) {
  const std::string_view effort = attributes.longText("effort");
  const std::string_view shape = attributes.longText("shape");
  // Effort is read alone first, so that any fault after that is Shape's.
  if (!effort.empty() && !shape.empty()) parseStyle(effort, "", attributes.where("effort"));
  return effort.empty() && shape.empty() ? StyleChange{}
                                         : parseStyle(effort, shape, attributes.where("shape effort"));
}

const Markup* bestDescription(const Markup& element, std::string_view format) {
  const Markup* best = nullptr;
  double highest = 0;
  for (const Markup& child : element.children) {
    if (!child.is("description")) continue;
    Attributes attributes(child);
    if (lowered(attributes.text("type")).find(format) == std::string::npos) continue;
    const double priority = attributes.number("priority level", -1e9, 1e9).value_or(0);
    if (best == nullptr || priority > highest) std::tie(best, highest) = std::pair(&child, priority);
  }
  return best;
}

}  // namespace gestura::impl::inline formats
