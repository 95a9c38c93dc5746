#include "formats/pack/keypoint_json.hpp"

#include <fmt/core.h>

#include "body/face/face_lexicon.hpp"
#include "core/text.hpp"
#include "formats/json.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr double kLongestGesture = kKeypointTimeLimit.most;
constexpr float kShortestStep = 0.04F;
constexpr float kRounding = 1e-5F;

Vec3 readTriple(const JsonField& field, double limit) {
  const auto [x, y, z] = field.numbers<3>(limit);
  return {x, y, z};
}

/// Words add up, so "forward forward up" is mostly forward.
Vec3 readDirection(const JsonField& field) {
  Vec3 sum(0);
  if (field.isText()) {
    const std::vector<std::string> names{"out", "up", "forward", "in", "down", "back"};
    const std::string words = lowered(field.text());
    for (const std::string_view word : split(words)) {
      const auto index = static_cast<int>(std::ranges::find(names, word) - names.begin());
      if (index == 6) field.reject(fmt::format("unknown direction \"{}\"; use {}", word, joined(names)));
      sum[index % 3] += index < 3 ? 1.0F : -1.0F;
    }
  } else {
    sum = readTriple(field, 100);
  }
  if (glm::length(sum) < 1e-3F) field.reject("points nowhere");
  return glm::normalize(sum);
}

/// What a key leaves out stays as in the key before, except that each is a goal unless it says otherwise.
Keypoint readKey(const JsonField& field, Keypoint key) {
  field.allowOnly(
      "time sync via global at offset paired least most fingertip palm fingers shape elbow shrug chest head "
      "bow");
  key.global = field["global"].flagOr(key.global);
  key.via = field["via"].flagOr();
  if (const JsonField at = field["at"]) {
    const std::optional<Place> place = placeNamed(at.name());
    if (!place)
      at.reject(fmt::format("unknown place \"{}\"{}", at.text(), suggestion(at.text(), placeNames())));
    key.place = *place;
  }
  if (const JsonField shape = field["shape"]) {
    const std::optional<HandShape> named = handShapeNamed(shape.name());
    if (!named)
      shape.reject(fmt::format("unknown hand shape \"{}\"{}", shape.text(),
                               suggestion(shape.text(), handShapeNames())));
    key.shape = *named;
  }
  if (const JsonField offset = field["offset"]) key.offset = readTriple(offset, 1.5);
  if (const JsonField paired = field["paired"]) key.paired = readTriple(paired, 1.5);
  if (const JsonField least = field["least"]) key.least = readTriple(least, 1.5);
  if (const JsonField most = field["most"]) key.most = readTriple(most, 1.5);
  key.fingertip = field["fingertip"].flagOr(key.fingertip);
  if (const JsonField palm = field["palm"]) key.palm = readDirection(palm);
  if (const JsonField fingers = field["fingers"]) key.fingers = readDirection(fingers);
  if (std::abs(glm::dot(key.palm, key.fingers)) > 0.95F)
    field.reject("the palm cannot face along the fingers");
  if (const JsonField elbow = field["elbow"])
    key.elbow = static_cast<float>(elbow.number(-90, 120)) * kDegree;
  key.shrug = field["shrug"].numberOr(key.shrug, -0.5, 1);
  if (const JsonField chest = field["chest"]) key.chest = readTriple(chest, 90) * kDegree;
  if (const JsonField head = field["head"]) key.head = readTriple(head, 90) * kDegree;
  if (const JsonField bow = field["bow"]) key.bow = static_cast<float>(bow.number(-15, 60)) * kDegree;
  return key;
}

std::vector<Keypoint> readKeys(const JsonField& list) {
  std::vector<Keypoint> keys;
  for (const JsonField& field : list.required().items(kKeypointLimit)) {
    Keypoint key = readKey(field, keys.empty() ? Keypoint{} : keys.back());
    const JsonField when = field["time"];
    if (when.value().is_number()) kKeypointTimeLimit.check(when.value().get<double>(), when.where());
    const auto time = static_cast<float>(when.number(0, kLongestGesture));
    if (time < key.time + kShortestStep - kRounding) {
      when.reject(fmt::format("must be at least {} s after {:g} s", kShortestStep, key.time));
    }
    key.time = time;
    keys.push_back(key);
  }
  if (keys.empty()) list.reject("needs at least one key");
  return keys;
}

FixedTimes readMarks(const JsonField& list, const std::vector<Keypoint>& keys) {
  FixedTimes marks;
  const std::vector<JsonField> fields = list.items();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::string_view names = fields[i]["sync"].textOr();
    for (const std::string_view name : split(names, " ,")) {
      const std::optional<SyncPoint> point = syncPointNamed(name);
      if (!point || *point == kStart || *point == kEnd) {
        fields[i]["sync"].reject(
            fmt::format("\"{}\" must be ready, strokeStart, stroke, strokeEnd or relax", name));
      }
      marks[*point] = keys[i].time;
    }
  }
  return marks;
}

}  // namespace

Keypoint readArmPose(const JsonField& key) { return readKey(key, {}); }

std::shared_ptr<const FacePose> readFace(const JsonField& gesture) {
  if (!gesture["face"] && !gesture["eyes"]) return nullptr;
  FacePose face;
  for (const auto& [name, amount] : gesture["face"].members()) {
    const std::optional<double> unit =
        uppered(name).starts_with("AU") ? parseNumber(name.substr(2)) : std::nullopt;
    const std::optional<FacePose> part =
        unit ? actionUnit(static_cast<int>(std::clamp(*unit, 0.0, 100.0)), {}) : faceLexeme(name);
    if (!part)
      amount.reject(fmt::format("unknown face lexeme or action unit \"{}\"{}", name,
                                suggestion(name, faceLexemeNames())));
    face = weightedSum(Term{1.0F, face}, Term{static_cast<float>(amount.number(0, 1)), *part});
  }
  if (const JsonField eyes = gesture["eyes"]) {
    const auto [left, up] = eyes.numbers<2>(45);
    for (const Side side : kSides) addLook(side, Vec2(left, up) * kDegree, face);
  }
  return std::make_shared<const FacePose>(face);
}

KeypointGesture readKeypoints(const JsonField& gesture) {
  KeypointGesture result{readKeys(gesture["keys"])};
  if (const JsonField other = gesture["otherKeys"]) result.otherKeys = readKeys(other);
  const Seconds first = result.keys.front().time;
  const Seconds last = result.keys.back().time;
  const Seconds lastOfBoth =
      result.otherKeys.empty() ? last : std::max<Seconds>(last, result.otherKeys.back().time);
  constexpr Seconds kUsualRetraction = 0.85;
  const Seconds end = gesture["end"]
                          ? gesture["end"].number(std::floor(1000 * (lastOfBoth + 0.2 + kRounding)) / 1000,
                                                  kLongestGesture + 5)
                          : lastOfBoth + kUsualRetraction;

  const FixedTimes marks = readMarks(gesture["keys"], result.keys);
  const Seconds stroke = marks[kStroke].value_or(marks[kStrokeEnd].value_or(marks[kRelax].value_or(last)));
  const Seconds ready = marks[kReady].value_or(marks[kStrokeStart].value_or(first));
  const Seconds strokeEnd = marks[kStrokeEnd].value_or(marks[kRelax].value_or(last));
  result.sync = {
      0, ready, marks[kStrokeStart].value_or(ready), stroke, strokeEnd, marks[kRelax].value_or(last), end};
  if (!std::ranges::is_sorted(result.sync))
    gesture["keys"].reject(
        "the sync points must follow in the order ready, strokeStart, stroke, strokeEnd, relax");
  return result;
}

}  // namespace gestura::impl::inline formats
