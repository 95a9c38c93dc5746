#include "formats/model/assimp/collada_outline.hpp"

#include <map>

#include "body/model/motion_limits.hpp"
#include "formats/model/assimp/node_graph.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Elements that have names, and refer to each other by them.
class NamedElements {
 public:
  int add(pugi::xml_node element) {
    const auto [entry, isNew] = indices_.emplace(element, graph_.size());
    if (isNew) graph_.emplace_back();
    return entry->second;
  }

  /// The first of a name keeps it.
  void name(pugi::xml_node element, const char* attribute) {
    const std::string_view name = element.attribute(attribute).value();
    if (!name.empty()) named_.emplace(name, add(element));
  }

  void link(pugi::xml_node from, pugi::xml_node to) { link(from, add(to)); }

  void refer(pugi::xml_node from, std::string_view name) {
    const auto found = named_.find(name.substr(name.starts_with('#') ? 1 : 0));
    if (found != named_.end()) link(from, found->second);
  }

  const NodeGraph& graph() const { return graph_; }

 private:
  void link(pugi::xml_node from, int to) {
    const int index = add(from);
    graph_[index].push_back(to);
  }

  std::map<pugi::xml_node, int> indices_;
  std::map<std::string_view, int> named_;
  NodeGraph graph_;
};

void checkElementDepth(pugi::xml_node document, const std::string& file) {
  std::size_t depth = 0;
  for (pugi::xml_node element = document; !element.empty();) {
    if (!element.first_child().empty()) {
      if (!kNodeDepthLimit.allows(depth++)) kNodeDepthLimit.refuse({file});
      element = element.first_child();
      continue;
    }
    for (; !element.empty() && element.next_sibling().empty(); --depth) element = element.parent();
    element = element.next_sibling();
  }
}

/// assimp seeks an instance in the libraries by its id, and then in the scene by its id or name.
void checkInstances(pugi::xml_node document, const std::string& file) {
  const pugi::xpath_node_set nodes = document.select_nodes("//node");
  kNodeLimit.check(nodes.size(), {file});
  NamedElements elements;
  for (const pugi::xpath_node& top : document.select_nodes("/*/library_nodes/node|/*/*/visual_scene"))
    elements.name(top.node(), "id");
  for (const pugi::xpath_node& node : nodes) {
    elements.link(node.parent(), node.node());
    for (const char* attribute : {"id", "name"}) elements.name(node.node(), attribute);
  }
  for (const pugi::xpath_node& instance : document.select_nodes("//instance_node"))
    elements.refer(instance.parent(), instance.node().attribute("url").value());
  checkGraph(elements.graph(), "nodes", file);
}

void checkControllers(pugi::xml_node document, const std::string& file) {
  NamedElements elements;
  for (const pugi::xpath_node& controller : document.select_nodes("//controller"))
    elements.name(controller.node(), "id");
  for (const pugi::xpath_node& use : document.select_nodes("//controller/*[@source]"))
    elements.refer(use.parent(), use.node().attribute("source").value());
  checkGraph(elements.graph(), "controllers", file);
}

/// A sampler names a surface, which names an image.
void checkParameters(pugi::xml_node effect, const std::string& file) {
  const pugi::xpath_node_set parameters = effect.select_nodes("profile_COMMON//newparam");
  NamedElements elements;
  for (const pugi::xpath_node& parameter : parameters) elements.name(parameter.node(), "sid");
  for (const pugi::xpath_node& parameter : parameters) {
    for (const char* path : {"sampler2D/source", "surface/init_from"})
      elements.refer(parameter.node(), parameter.node().first_element_by_path(path).child_value());
  }
  checkGraph(elements.graph(), "effect parameters", file);
}

}  // namespace

void checkColladaOutline(pugi::xml_node document, const std::string& file) {
  checkElementDepth(document, file);
  checkInstances(document, file);
  checkControllers(document, file);
  for (const pugi::xpath_node& effect : document.select_nodes("/*/library_effects/effect"))
    checkParameters(effect.node(), file);
}

}  // namespace gestura::impl::inline formats
