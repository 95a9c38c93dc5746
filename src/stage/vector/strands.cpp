#include "stage/vector/strands.hpp"

namespace gestura::impl {

std::vector<int> inStrands(const Skeleton& skeleton, int count) {
  const std::vector<std::vector<int>> children = skeleton.childLists();
  std::vector<int> waiting;  // Their parents are done.
  for (int node = 0; node < skeleton.size(); ++node) {
    if (skeleton.nodes[node].parent == kNoNode) waiting.push_back(node);
  }
  std::vector<int> order;
  std::vector<int> step(count, kNoNode);
  while (!waiting.empty() || std::ranges::count(step, kNoNode) < count) {
    for (int& node : step) {
      if (node != kNoNode || waiting.empty()) continue;
      node = waiting.back();
      waiting.pop_back();
    }
    for (const int node : step) order.push_back(node != kNoNode ? node : std::ranges::max(step));
    for (int& node : step) {
      if (node == kNoNode) continue;
      const std::vector<int>& next = children[node];
      node = next.empty() ? kNoNode : next.front();
      if (!next.empty()) waiting.insert(waiting.end(), next.begin() + 1, next.end());
    }
  }
  return order;
}

}  // namespace gestura::impl
