#include "formats/recording/json/mediapipe_json.hpp"

#include <fmt/core.h>

#include "body/model/motion_limits.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr std::size_t kPoseLandmarks = 33;
constexpr std::size_t kFirstLimbLandmark = 13;
constexpr std::size_t kLeftWristLandmark = 15;
constexpr float kHandDepth = 2.5F;  ///< A hand's depths in the picture come out this much too shallow.

const Json* partOf(const Json& result, const char* key) {
  const Json* part = member(result, {key});
  return part != nullptr && part->is_object() ? part : &result;
}

/// The item of a list, or null.
const Json* itemOf(const Json* list, std::size_t index) {
  return list != nullptr && list->is_array() && index < list->size() ? &(*list)[index] : nullptr;
}

/// The categories of a classification, which some versions wrap.
const Json* categoriesOf(const Json* given) {
  const Json* inner = given != nullptr ? member(*given, {"categories", "classification"}) : nullptr;
  return inner != nullptr ? inner : given;
}

std::string nameOfCategory(const Json& category) {
  const Json* name = member(category, {"categoryName", "category_name", "label"});
  return name != nullptr && name->is_string() ? name->get<std::string>() : "";
}

/// Pairs each of `points` with one of `places`, the nearest first. Gives the place's index, or none if it is
/// far.
std::vector<std::optional<std::size_t>> pairedUp(std::span<const Vec2> points, std::span<const Vec2> places) {
  std::vector<std::tuple<float, std::size_t, std::size_t>> pairs;
  for (std::size_t point = 0; point < points.size(); ++point) {
    for (std::size_t place = 0; place < places.size(); ++place) {
      if (const float apart = glm::distance(points[point], places[place]); apart < 0.25F)
        pairs.emplace_back(apart, point, place);
    }
  }
  std::ranges::sort(pairs);
  std::vector<std::optional<std::size_t>> found(points.size());
  for (const auto& [apart, point, place] : pairs) {
    if (!found[point] && std::ranges::count(found, std::optional(place)) == 0) found[point] = place;
  }
  return found;
}

}  // namespace

MediaPipeJson::MediaPipeJson(const JsonRecord& record, const Json& result)
    : record_(&record),
      pose_(partOf(result, "pose")),
      handResult_(partOf(result, "hands")),
      faceResult_(partOf(result, "face")),
      poses_(listsIn(*pose_, {"poseLandmarks", "pose_landmarks", "landmarks"}, kPoseLandmarks)),
      faces_(listsIn(*faceResult_,
                     {"faceLandmarks", "face_landmarks", "multiFaceLandmarks", "multi_face_landmarks"}, 0)) {
  const auto add = [&](std::initializer_list<const char*> worldKeys,
                       std::initializer_list<const char*> seenKeys, std::optional<Side> side) {
    std::vector<Landmarks> world = listsIn(*handResult_, worldKeys, kHandPointCount);
    std::vector<Landmarks> seen = listsIn(*handResult_, seenKeys, kHandPointCount);
    world.resize(std::max(world.size(), seen.size()));
    seen.resize(world.size());
    for (std::size_t i = 0; i < world.size(); ++i)
      hands_.push_back({std::move(world[i]), std::move(seen[i]), side});
  };
  add({"worldLandmarks", "hand_world_landmarks", "multiHandWorldLandmarks", "multi_hand_world_landmarks"},
      {"landmarks", "hand_landmarks", "multiHandLandmarks", "multi_hand_landmarks"}, {});
  add({"leftHandWorldLandmarks", "left_hand_world_landmarks"}, {"leftHandLandmarks", "left_hand_landmarks"},
      kLeft);
  add({"rightHandWorldLandmarks", "right_hand_world_landmarks"},
      {"rightHandLandmarks", "right_hand_landmarks"}, kRight);
}

void MediaPipeJson::addLists(const Json& given, std::size_t size, std::vector<Landmarks>& lists) const {
  const auto listIn = [](const Json& wrapped) {
    const Json* inner = member(wrapped, {"landmark"});
    return inner != nullptr ? inner : &wrapped;
  };
  const Json& list = *listIn(given);
  if (!list.is_array() || list.empty()) return;
  const auto add = [&](const Json& points) {
    if (!points.is_array() || points.size() < 2 || (size > 0 && points.size() != size)) return;
    if (lists.size() >= 2 * kMostPeople)
      record_->reject(fmt::format("there are more than {} hands or faces", 2 * kMostPeople));
    Landmarks& landmarks = lists.emplace_back();
    for (const Json& point : points) {
      Vec3& place = landmarks.emplace_back(0);
      for (int axis = 0; axis < 3; ++axis) {
        const Json* value =
            point.is_array() ? itemOf(&point, axis) : member(point, {std::array{"x", "y", "z"}[axis]});
        if (value != nullptr) place[axis] = static_cast<float>(record_->number(*value, "a landmark"));
      }
    }
  };
  // A landmark has up to five numbers, so anything longer is a list of them.
  const Json& first = *listIn(list[0]);
  if (!first.is_array() || (first.size() <= 5 && !first.empty())) return add(list);
  for (const Json& points : list) add(*listIn(points));
}

std::vector<MediaPipeJson::Landmarks> MediaPipeJson::listsIn(const Json& result,
                                                             std::initializer_list<const char*> keys,
                                                             std::size_t size) const {
  std::vector<Landmarks> lists;
  if (const Json* given = member(result, keys)) addLists(*given, size, lists);
  return lists;
}

const Json* MediaPipeJson::worldPoses() const {
  if (pose_->is_array()) return pose_;
  if (const Json* named = member(*pose_, {"world", "worldLandmarks", "world_landmarks", "poseWorldLandmarks",
                                          "pose_world_landmarks", "landmark"})) {
    const Json* first = itemOf(named, 0);
    return first != nullptr && first->is_array() && first->size() == kHandPointCount ? nullptr : named;
  }
  // Holistic's script has minified this one key, differently in each version.
  for (auto entry = pose_->begin(); pose_->is_object() && entry != pose_->end(); ++entry) {
    if (entry.key().size() <= 2 && entry->is_array() && entry->size() == kPoseLandmarks) return &*entry;
  }
  return nullptr;
}

bool MediaPipeJson::hasHandsOrFace() const { return !hands_.empty() || !faces_.empty(); }

bool MediaPipeJson::isOutOfPicture(std::size_t person, std::size_t joint) const {
  if (person >= poses_.size() || joint < kFirstLimbLandmark) return false;
  const Vec2 fromMiddle = glm::abs(Vec2(poses_[person][joint]) - 0.5F);
  return std::max(fromMiddle.x, fromMiddle.y) > 0.5F;
}

std::optional<float> MediaPipeJson::aspect() const {
  const Json& frame = record_->value;
  const Json* size = member(frame, {"size"});
  const Json* width = size != nullptr ? itemOf(size, 0) : member(frame, {"width"});
  const Json* height = size != nullptr ? itemOf(size, 1) : member(frame, {"height"});
  const Json* given = member(frame, {"aspect"});
  if (given == nullptr && (width == nullptr || height == nullptr)) return std::nullopt;
  const double ratio = given != nullptr
                           ? record_->number(*given, "aspect")
                           : record_->number(*width, "the width") / record_->number(*height, "the height");
  if (!(ratio >= 0.01 && ratio <= 100))
    record_->reject("the picture's width over its height must be from 0.01 to 100");
  return static_cast<float>(ratio);
}

bool MediaPipeJson::isLabelledLeft(std::size_t hand) const {
  const auto labelIn = [&](std::initializer_list<const char*> keys) {
    const Json* label = categoriesOf(itemOf(member(*handResult_, keys), hand));
    return label != nullptr ? nameOfCategory(label->is_array() && !label->empty() ? label->front() : *label)
                            : "";
  };
  // The older Hands takes every picture for a mirror image.
  return labelIn({"handedness"}) == "Left" || labelIn({"multiHandedness", "multi_handedness"}) == "Right";
}

void MediaPipeJson::addWeights(std::size_t face, const DeviceFace& profile,
                               std::vector<float>& weights) const {
  const Json* all = member(*faceResult_, {"faceBlendshapes", "face_blendshapes"});
  const Json* categories = categoriesOf(itemOf(all, face));
  // Python's Holistic has the one face's alone.
  if (categories != nullptr && !categories->is_array()) categories = all;
  if (categories == nullptr || categories->empty()) return;
  weights.resize(profile.weights.size());
  for (const Json& category : *categories) {
    const int place = profile.weightNamed(nameOfCategory(category));
    const Json* score = member(category, {"score"});
    if (place >= 0 && score != nullptr)
      weights[place] = static_cast<float>(record_->number(*score, "a score"));
  }
}

bool MediaPipeJson::addHandsAndFaces(const Device& device, std::span<BodyFrame> bodies) const {
  const std::optional<float> given = aspect();
  const Vec3 squared(1, 1 / given.value_or(4.0F / 3), 1);
  bool needsAspect = !faces_.empty();

  std::vector<Vec2> wrists;
  std::vector<Vec2> noses;
  for (std::size_t person = 0; person < std::min(poses_.size(), bodies.size()); ++person) {
    for (const Side side : kSides) wrists.emplace_back(poses_[person][kLeftWristLandmark + side]);
    noses.emplace_back(poses_[person][0]);
  }
  // Hands that were found by themselves go to the nearest wrists. Without any, they go by their labels.
  std::vector<Vec2> found;
  found.reserve(hands_.size());
  for (const Hand& hand : hands_) found.push_back(hand.seen.empty() ? Vec2(NAN) : Vec2(hand.seen[0]));
  const std::vector<std::optional<std::size_t>> nearest = pairedUp(found, wrists);
  for (std::size_t i = 0; i < hands_.size() && device.hand.joints.size() == kHandPointCount; ++i) {
    const Hand& hand = hands_[i];
    Side label = hand.side.value_or(isLabelledLeft(i) ? kLeft : kRight);
    if (!bodies[0].hands[label].empty()) label = opposite(label);
    const std::optional<std::size_t> wrist =
        hand.side || wrists.empty() || hand.seen.empty() ? std::optional<std::size_t>(label) : nearest[i];
    if (!wrist || !bodies[*wrist / 2].hands[*wrist % 2].empty()) continue;
    needsAspect = needsAspect || hand.world.empty();
    for (std::size_t point = 0; point < kHandPointCount; ++point) {
      bodies[*wrist / 2].hands[*wrist % 2].push_back(
          {hand.world.empty() ? hand.seen[point] * squared * Vec3(1, 1, kHandDepth) : hand.world[point],
           {},
           JointTracking::Tracked});
    }
  }

  found.clear();
  for (const Landmarks& mesh : faces_) found.emplace_back(mesh[1]);
  std::vector<std::optional<std::size_t>> owners = pairedUp(found, noses);
  if (noses.empty() && !owners.empty()) owners[0] = 0;
  for (std::size_t i = 0; i < faces_.size(); ++i) {
    const std::optional<std::size_t> owner = owners[i];
    if (!owner) continue;
    FaceSample& face = bodies[*owner].face;
    if (device.face.takesPoints(faces_[i].size()))
      device.face.pickPoints(
          faces_[i].size(), [&](std::size_t point) { return faces_[i][point] * squared; }, face.points);
    addWeights(i, device.face, face.weights);
  }
  return given || !needsAspect;
}

}  // namespace gestura::impl::inline formats
