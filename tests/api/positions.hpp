#pragma once

#include <array>
#include <cmath>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace gestura::test {

/// The rows after the header of a CSV without quotes.
inline std::vector<std::vector<std::string>> csvRows(const std::string& text) {
  std::vector<std::vector<std::string>> rows;
  std::istringstream lines(text.substr(text.find('\n') + 1));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
  }
  return rows;
}

/// A CSV output, by joint and frame.
class Positions {
 public:
  explicit Positions(const std::string& csv) {
    for (const auto& row : csvRows(csv))
      paths_[row.at(1)].push_back({std::stod(row.at(2)), std::stod(row.at(3)), std::stod(row.at(4))});
  }

  const std::vector<std::array<double, 3>>& operator[](const std::string& joint) const {
    return paths_.at(joint);
  }

 private:
  std::map<std::string, std::vector<std::array<double, 3>>> paths_;
};

inline double distance(const std::array<double, 3>& a, const std::array<double, 3>& b) {
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

}  // namespace gestura::test
