#include "capture/face/face_reader.hpp"

namespace gestura::impl::inline capture {

FacePose withinRange(FacePose face) {
  for (float& shape : face.shapes) shape = saturate(shape);
  float sum = 0;
  for (float& viseme : face.visemes) sum += viseme = std::max(viseme, 0.0F);
  for (float& viseme : face.visemes) viseme /= std::max(sum, 1.0F);
  return face;
}

FacePoints FaceReader::pointsIn(const Sighting& sighting) const {
  const std::vector<Vec3>& given = sighting.source->face.points;
  const Mat3 toSensor = device_->toSensor(sighting.isMirrored);
  FacePoints face;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i] == Vec3(0) || !(glm::dot(given[i], given[i]) < 1e12F)) continue;
    const FacePoint named = device_->face.points[i].role;
    const FacePoint role = sighting.isMirrored ? otherSideOf(named) : named;
    face.at[role] = toSensor * given[i];
    face.has[role] = true;
  }
  return face;
}

void FaceReader::learn(Sighting& sighting) {
  const FaceSample& sample = sighting.source->face;
  std::optional<Quat> head = headTurnOf(sample, device_->toSensor(sighting.isMirrored));
  if (!sample.points.empty()) {
    const FacePoints face = pointsIn(sighting);
    const std::optional<Quat> own = headTurnOf(face);
    if (own && sample.weights.empty()) expressions_.learn(Expressions::measure(face, *own));
    if (!head) head = own;
  }
  if (!head && !fromEars_) return;
  // When the face is lost, the body's points carry on from where it was.
  const TurnEstimate byEars = sighting.headByEars();
  if (head) {
    sighting.head = {*head, kFineTrust};
    const Quat offset = glm::conjugate(byEars.value) * *head;
    if (byEars.trust >= 1) fromEars_ = blendByChord(fromEars_.value_or(offset), offset, 0.05F);
  } else if (fromEars_) {
    sighting.head = {byEars.value * *fromEars_, byEars.trust};
  }
}

std::optional<FaceReading> FaceReader::read(const Sighting& sighting) const {
  const FaceSample& sample = sighting.source->face;
  if (sample.weights.empty()) {
    if (sample.points.empty()) return std::nullopt;
    const FacePoints face = pointsIn(sighting);
    const std::optional<Quat> head = headTurnOf(face);
    if (!head) return std::nullopt;
    return FaceReading{expressions_.read(Expressions::measure(face, *head)),
                       face.has[kIrisPoint] ? 1.0F : 0.0F};
  }
  FaceReading reading;
  for (std::size_t i = 0; i < sample.weights.size(); ++i) {
    if (sample.weights[i] > 0)
      addTo(reading.pose, Term{std::min(sample.weights[i], 1.0F), device_->face.weights[i].meaning});
  }
  if (sighting.isMirrored) reading.pose = mirrored(reading.pose);
  const auto& shapes = reading.pose.shapes;
  const bool looks = std::any_of(&shapes[kEyeLookDownLeft], &shapes[kEyeLookUpRight] + 1,
                                 [](float weight) { return weight > 0; });
  reading.gazing = looks ? 1 : 0;
  return reading;
}

}  // namespace gestura::impl::inline capture
