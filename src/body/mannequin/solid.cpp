#include "body/mannequin/solid.hpp"

#include <array>
#include <limits>

namespace gestura::impl::inline body {
namespace {

float signedPower(float x, float exponent) {
  return exponent == 1 ? x : std::copysign(std::pow(std::abs(x), exponent), x);
}

/// Joins the slices at `sectionAt`(0 to 1). The first and the last are single points.
Solid stack(const std::function<Section(float)>& sectionAt, Detail detail) {
  std::vector<Vec2> circle;
  for (int step = 0; step < detail.around; ++step) {
    const float angle = 2 * kPi * static_cast<float>(step) / static_cast<float>(detail.around);
    circle.emplace_back(std::sin(angle), std::cos(angle));
  }
  Solid solid;
  for (int ring = 0; ring <= detail.along; ++ring) {
    const Section section = sectionAt(static_cast<float>(ring) / static_cast<float>(detail.along));
    const Vec3 centre(0, section.y, (section.front + section.back) / 2);
    if (ring == 0 || ring == detail.along) {
      solid.points.push_back(centre);
      continue;
    }
    const float exponent = 1 - section.squareness;
    for (const Vec2 spoke : circle) {
      solid.points.push_back(centre + Vec3(section.halfWidth * signedPower(spoke.x, exponent), 0,
                                           (section.front - centre.z) * signedPower(spoke.y, exponent)));
    }
  }
  const auto corner = [&](int ring, int step) {
    if (ring == detail.along) return static_cast<std::uint32_t>(solid.points.size() - 1);
    return static_cast<std::uint32_t>(ring == 0 ? 0 : 1 + (ring - 1) * detail.around + step % detail.around);
  };
  for (int ring = 0; ring < detail.along; ++ring) {
    for (int step = 0; step < detail.around; ++step) {
      // The diagonals of the two halves lean opposite ways, so that the solid is symmetric.
      const bool leftHalf = 2 * step < detail.around;
      const std::uint32_t a = corner(ring, step), b = corner(ring, step + 1);
      const std::uint32_t c = corner(ring + 1, step + 1), d = corner(ring + 1, step);
      if (a != b) solid.indices.insert(solid.indices.end(), {a, b, leftHalf ? c : d});
      if (c != d) solid.indices.insert(solid.indices.end(), {leftHalf ? a : b, c, d});
    }
  }
  return solid;
}

void addScaled(Section& sum, const Section& section, float weight) {
  sum.y += weight * section.y;
  sum.halfWidth += weight * section.halfWidth;
  sum.back += weight * section.back;
  sum.front += weight * section.front;
  sum.squareness += weight * section.squareness;
}

/// A cubic B-spline that starts and ends on its first and last control point.
Section splineAt(const std::vector<Section>& controls, float amount) {
  const int last = static_cast<int>(controls.size()) - 1;
  const int span = std::min(static_cast<int>(amount * static_cast<float>(last)), last - 1);
  const float t = amount * static_cast<float>(last) - static_cast<float>(span);
  const float s = 1 - t;
  const std::array weights{s * s * s / 6, (3 * t * t * (t - 2) + 4) / 6, (3 * s * s * (s - 2) + 4) / 6,
                           t * t * t / 6};
  Section sum{};
  for (int k = 0; k < 4; ++k) {
    const int index = span + k - 1;
    const int end = std::clamp(index, 0, last);
    addScaled(sum, controls[end], index == end ? weights[k] : 2 * weights[k]);
    if (index != end) addScaled(sum, controls[2 * end - index], -weights[k]);
  }
  return sum;
}

Section poleOf(const Section& section) {
  const float middle = (section.back + section.front) / 2;
  return {section.y, 0, middle, middle, section.squareness};
}

Vec3 bell(Vec3 point, Vec3 centre, Vec3 reach, Vec3 push) {
  const Vec3 offset = (point - centre) / reach;
  const float squared = glm::dot(offset, offset);
  return squared < 9 ? push * std::exp(-squared) : Vec3(0);
}

float cross2(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

}  // namespace

Solid& Solid::warp(const std::function<Vec3(Vec3)>& move) {
  for (Vec3& point : points) point = move(point);
  return *this;
}

Solid& Solid::place(Vec3 position, Quat rotation, Vec3 scale) {
  for (Vec3& point : points) point = position + rotation * (point * scale);
  return *this;
}

Solid& Solid::swell(Vec3 centre, Vec3 reach, Vec3 push) {
  for (Vec3& point : points) point += bell(point, centre, reach, push);
  return *this;
}

Solid& Solid::swellBothSides(Vec3 centre, Vec3 reach, Vec3 push) {
  for (Vec3& point : points)
    point += bell(point, centre, reach, push) + bell(point, mirrored(centre), reach, mirrored(push));
  return *this;
}

std::vector<Vec3> Solid::normals() const {
  std::vector<Vec3> sums(points.size(), Vec3(0));
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    for (std::size_t k = 0; k < 3; ++k) {
      const std::uint32_t corner = indices[first + k];
      const Vec3 a = points[indices[first + (k + 1) % 3]] - points[corner];
      const Vec3 b = points[indices[first + (k + 2) % 3]] - points[corner];
      // Max's weights, which are exact on a sphere however unevenly it is divided.
      const float lengths = glm::dot(a, a) * glm::dot(b, b);
      if (lengths > 1e-24F) sums[corner] += glm::cross(a, b) / lengths;
    }
  }
  for (Vec3& sum : sums) sum = unitOr(sum, kY);
  return sums;
}

Vec3 Solid::frontAt(Vec2 place) const {
  float front = std::numeric_limits<float>::lowest();
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    const Vec3 a = points[indices[first]], b = points[indices[first + 1]], c = points[indices[first + 2]];
    const Vec3 shares(cross2(Vec2(b) - place, Vec2(c) - place), cross2(Vec2(c) - place, Vec2(a) - place),
                      cross2(Vec2(a) - place, Vec2(b) - place));
    const float area = shares.x + shares.y + shares.z;
    if (area <= 0 || std::min({shares.x, shares.y, shares.z}) < -1e-3F * area) continue;
    front = std::max(front, glm::dot(shares, Vec3(a.z, b.z, c.z)) / area);
  }
  return {place, front};
}

Solid Solid::frontPatch(Vec2 low, Vec2 high) const {
  Solid patch{points};
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    const Vec2 a = points[indices[first]], b = points[indices[first + 1]], c = points[indices[first + 2]];
    const Vec2 overlap =
        glm::min(high, glm::max(a, glm::max(b, c))) - glm::max(low, glm::min(a, glm::min(b, c)));
    if (overlap.x >= 0 && overlap.y >= 0 && cross2(b - a, c - a) > 0)
      patch.indices.insert(patch.indices.end(), &indices[first], &indices[first] + 3);
  }
  return patch;
}

Solid loft(const std::vector<Section>& sections, Detail detail) {
  std::vector<Section> controls{poleOf(sections.front())};
  controls.insert(controls.end(), sections.begin(), sections.end());
  controls.push_back(poleOf(sections.back()));
  return stack([&](float amount) { return splineAt(controls, amount); }, detail);
}

Solid ball(Detail detail) {
  return stack(
      [](float amount) {
        const float radius = std::sin(kPi * amount);
        return Section{-std::cos(kPi * amount), radius, -radius, radius};
      },
      detail);
}

Solid dome(Detail detail) {
  const float base = 1 / static_cast<float>(detail.along);
  return stack(
      [base](float amount) {
        const float angle = kPi / 2 * saturate((amount - base) / (1 - base));
        return Section{std::sin(angle), std::cos(angle), -std::cos(angle), std::cos(angle)};
      },
      detail);
}

Quat frameFromYZ(Vec3 y, Vec3 zHint) {
  constexpr Quat kYToXAndZToY{0.5F, -0.5F, -0.5F, -0.5F};
  return frameFromXY(y, zHint) * kYToXAndZToY;
}

}  // namespace gestura::impl::inline body
