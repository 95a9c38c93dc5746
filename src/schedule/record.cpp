#include "schedule/record.hpp"

#include <fmt/core.h>

#include <utility>

#include "behavior/order.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline schedule {
namespace {

void describe(const GestureBehavior& gesture, const Record& record, Outcome& outcome) {
  outcome.kind = Outcome::Kind::Gesture;
  outcome.lexeme = record.entry != nullptr ? Name(record.entry->lexeme) : gesture.lexeme;
  outcome.type = record.entry != nullptr ? Name(record.entry->type) : gesture.type;
  outcome.target = gesture.target;
}

void describe(const AnimationBehavior& /*animation*/, const Record& /*record*/, Outcome& outcome) {
  outcome.kind = Outcome::Kind::Animation;
}

void describe(const PostureBehavior& posture, const Record& /*record*/, Outcome& outcome) {
  outcome.kind = Outcome::Kind::Posture;
  std::vector<std::string> names{outcome.animation, posture.stance};
  for (const PostureBehavior::Pose& pose : posture.poses) names.push_back(pose.lexeme);
  std::erase(names, "");
  outcome.animation = joined(names, " ");
}

void describe(const GazeBehavior& gaze, const Record& /*record*/, Outcome& outcome) {
  outcome.target = gaze.target;
}
void describe(const HeadBehavior& head, const Record& /*record*/, Outcome& outcome) {
  outcome.lexeme = head.lexeme;
}

void describe(const FaceBehavior& face, const Record& /*record*/, Outcome& outcome) {
  std::vector<std::string> names;
  names.reserve(face.units.size());
  for (const FaceBehavior::Unit& unit : face.units)
    names.push_back(unit.lexeme.empty() ? fmt::format("AU{}", unit.actionUnit) : unit.lexeme);
  outcome.lexeme = joined(names, " ");
}

void describe(const SpeechBehavior& speech, const Record& record, Outcome& outcome) {
  outcome.utterance = speech.utterance;
  outcome.text = speech.text;
  outcome.marks = record.marks();
}

void describe(const OneOf<PhraseBehavior, WaitBehavior, InterruptBehavior, ActivateBehavior> auto& /*action*/,
              const Record& /*record*/, Outcome& /*outcome*/) {}

}  // namespace

BriefTimes::BriefTimes(const SyncTimes& sync) : stroke_(sync[kStroke]) {
  for (std::size_t i = 0; i < others_.size(); ++i)
    others_[i] = static_cast<float>(sync[i < kStroke ? i : i + 1] - stroke_);
}

bool BriefTimes::isNear(const BriefTimes& other) const {
  constexpr Seconds kNear = 1e-3;
  const Seconds shift = stroke_ - other.stroke_;
  return std::abs(shift) < kNear &&
         std::ranges::equal(
             others_, other.others_, [&](float a, float b) { return std::abs(shift + a - b) < kNear; });
}

std::optional<Seconds> Record::timeOf(const SpeechBehavior::Mark& mark) const {
  const Seconds time = sync[kStart] + timeOfMark(std::get<SpeechBehavior>(behavior->action), mark);
  return interrupted && time > sync[kEnd] + 1e-6 ? std::nullopt : std::optional(time);
}

std::vector<NamedTime> Record::marks() const {
  const auto* speech = as<SpeechBehavior>();
  if (speech == nullptr) return {};
  std::vector<NamedTime> marks;
  for (const SpeechBehavior::Mark& mark : speech->marks) {
    if (const std::optional<Seconds> time = timeOf(mark)) marks.push_back({mark.id, *time});
  }
  std::ranges::stable_sort(marks, {}, &NamedTime::time);
  return marks;
}

Outcome Record::outcome() const {
  Outcome outcome{.kind = Outcome::Kind::Other,
                  .block = source->id,
                  .id = label(),
                  .element = elementOf(*behavior),
                  .points = pointsOf(*behavior),
                  .hand = hand,
                  .animation = asset != nullptr ? asset->name : std::string(nameIn(*behavior)),
                  .pack = pack != nullptr ? pack->name : "",
                  .mirrored = mirrored,
                  .relaxations = relaxations.names(),
                  .status = status,
                  .reason = reason ? *reason : "",
                  .style = styling ? styling->style() : Style{},
                  .sync = sync,
                  .cancelled = cancelled,
                  .interrupted = interrupted};
  std::visit([&](const auto& action) { describe(action, *this, outcome); }, behavior->action);
  return outcome;
}

std::size_t Records::placeOf(int id) const {
  // Ids count up, so there is seldom a gap between this one and the last.
  if (!records_.empty()) {
    const auto back = static_cast<std::size_t>(records_.back().id - id);
    if (id > records_.back().id) return size();
    if (back < size() && records_[size() - 1 - back].id == id) return size() - 1 - back;
  }
  return records_.partitionPoint([&](const Record& record) { return record.id < id; });
}

const Record* Records::find(int id) const {
  const std::size_t place = placeOf(id);
  return place < size() && records_[place].id == id ? &records_[place] : nullptr;
}

void Records::put(std::vector<Record> records) {
  records_.reserve(records.size());
  std::vector<Record> later;  // Last first.
  for (const std::size_t i :
       orderOf(records.size(), [&](auto a, auto b) { return records[a].id < records[b].id; })) {
    const int id = records[i].id;
    if (find(id) != nullptr) {
      edit(id) = std::move(records[i]);
      continue;
    }
    while (!records_.empty() && records_.back().id > id) later.push_back(records_.pop());
    for (; !later.empty() && later.back().id <= id; later.pop_back()) {
      if (later.back().id < id) records_.push(std::move(later.back()));
    }
    records_.push(std::move(records[i]));
  }
  for (; !later.empty(); later.pop_back()) records_.push(std::move(later.back()));
}

void Records::erase(std::span<const int> ids) {
  std::size_t first = 0;
  std::size_t count = 0;
  for (const std::size_t i : orderOf(ids.size(), [&](auto a, auto b) { return ids[a] > ids[b]; })) {
    if (find(ids[i]) == nullptr) continue;
    const std::size_t place = placeOf(ids[i]);
    if (place + 1 != first) records_.erase(first, std::exchange(count, 0));
    first = place;
    ++count;
  }
  records_.erase(first, count);
}

std::string labelIn(const Records& records, int id) {
  const Record* record = records.find(id);
  return record != nullptr ? record->label() : "a withdrawn gesture";
}

}  // namespace gestura::impl::inline schedule
