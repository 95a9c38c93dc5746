#include "formats/model/assimp/node_graph.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "body/model/motion_limits.hpp"

namespace gestura::impl::inline formats {

void checkGraph(const NodeGraph& graph, std::string_view what, const std::string& file) {
  std::vector<std::size_t> unvisitedParents(graph.size());
  for (const std::vector<int>& children : graph) {
    for (const int child : children) ++unvisitedParents[child];
  }
  std::vector<int> order;
  std::vector<std::size_t> copies(graph.size());
  std::vector<std::size_t> depths(graph.size(), 1);
  for (int item = 0; item < std::ssize(graph); ++item) {
    if (unvisitedParents[item] > 0) continue;
    order.push_back(item);
    copies[item] = 1;
  }
  const Location where{file};
  std::size_t total = 0;
  for (std::size_t next = 0; next < order.size(); ++next) {
    const int item = order[next];
    total += copies[item];
    kNodeLimit.check(total, where);
    kNodeDepthLimit.check(depths[item], where);
    for (const int child : graph[item]) {
      copies[child] = std::min(copies[child] + copies[item], kNodeLimit.most + 1);
      depths[child] = std::max(depths[child], depths[item] + 1);
      if (--unvisitedParents[child] == 0) order.push_back(child);
    }
  }
  if (order.size() < graph.size())
    fail(where, fmt::format("its {} refer to each other in a cycle; export it again", what));
}

}  // namespace gestura::impl::inline formats
