#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "support/files.hpp"

namespace gestura {
namespace {
namespace fs = std::filesystem;

const std::vector<std::string> kLayers{
    "core",  "body",  "laban",   "gesture", "capture", "behavior", "audio", "speech", "speaker", "schedule",
    "frame", "scene", "formats", "preview", "voice",   "api",      "bake",  "live",   "cli"};

std::size_t rankOf(const std::string& layer) { return std::ranges::find(kLayers, layer) - kLayers.begin(); }

struct Include {
  std::string file;
  std::string layer;  ///< The including file's folder in the root that was searched.
  std::string header;
  bool isOurs;

  std::string folder() const { return header.substr(0, header.find('/')); }
  bool isStandard() const { return !isOurs && header.find_first_of("./") == std::string::npos; }
};

std::ostream& operator<<(std::ostream& out, const Include& include) {
  return out << include.file << " includes " << include.header;
}

std::vector<Include> includesUnder(const std::string& folder) {
  const fs::path root = test::sourceRoot() / folder;
  std::vector<Include> includes;
  for (const fs::path& file : test::filesIn(root, {".hpp", ".cpp"})) {
    const fs::path relative = file.lexically_relative(root);
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
      if (!line.starts_with("#include")) continue;
      const std::size_t open = line.find_first_of("\"<");
      const std::string header = line.substr(open + 1, line.find_first_of("\">", open + 1) - open - 1);
      includes.push_back({relative.string(), relative.begin()->string(), header, line[open] == '"'});
    }
  }
  EXPECT_FALSE(includes.empty()) << root;
  return includes;
}

TEST(Layers, IncludeOnlyThoseBeforeThem) {
  for (const Include& include : includesUnder("src")) {
    ASSERT_LT(rankOf(include.layer), kLayers.size()) << include.file << " is in no known layer";
    const bool isPublic = include.folder() == "gestura";
    if (isPublic) {
      EXPECT_TRUE(include.header == "gestura/error.hpp" || rankOf(include.layer) >= rankOf("api")) << include;
    } else if (include.isOurs || rankOf(include.folder()) < kLayers.size()) {
      EXPECT_LE(rankOf(include.folder()), rankOf(include.layer)) << include;
    }
  }
}

TEST(Layers, TheEngineTouchesNoFileXmlOrJson) {
  const std::set<std::string> inputOutput{"filesystem", "fstream", "iostream", "cstdio", "fmt/os.h"};
  const std::set<std::string> libraries{"glm", "fmt", "fast_float", "hwy", "md4c.h", "utf8proc.h"};
  for (const Include& include : includesUnder("src")) {
    if (rankOf(include.layer) > rankOf("scene") || include.isOurs) continue;
    EXPECT_FALSE(inputOutput.contains(include.header)) << include;
    EXPECT_TRUE(include.isStandard() || libraries.contains(include.folder())) << include;
  }
}

/// Layers see the names of those beneath them, so two types of one name would hide or stand in for each
/// other.
TEST(Layers, NoTwoHeadersDefineTheSameType) {
  std::map<std::string, fs::path> homes;
  for (const fs::path& file : test::filesIn(test::sourceRoot() / "src", {".hpp"})) {
    std::ifstream stream(file);
    std::string space;
    for (std::string line; std::getline(stream, line);) {
      std::istringstream words(line);
      std::string keyword;
      std::string name;
      words >> keyword >> name;
      if (name == "class") words >> name;
      if (keyword == "namespace")
        space = line.ends_with("gltf {") ? "gltf::" : name.substr(0, name.rfind("::inline")) + "::";
      const bool isType = keyword == "struct" || keyword == "class" || keyword == "enum";
      if (!isType || line.starts_with(' ') || line.find('{') == std::string::npos) continue;
      const auto [home, isNew] = homes.emplace(space + name, file);
      EXPECT_TRUE(isNew) << name << " is in " << file << " and " << home->second;
    }
  }
  EXPECT_TRUE(homes.contains("gestura::impl::Block"));
}

TEST(Layers, EachOfTheEngineHasItsNamespace) {
  for (const std::string& layer : std::span(kLayers).first(rankOf("api"))) {
    for (const fs::path& file : test::filesIn(test::sourceRoot() / "src" / layer, {".hpp", ".cpp"})) {
      std::ostringstream text;
      text << std::ifstream(file).rdbuf();
      if (text.str().find("\nnamespace gestura") == std::string::npos) continue;
      EXPECT_THAT(text.str(), testing::HasSubstr("namespace gestura::impl::inline " + layer)) << file;
    }
  }
}

TEST(Layers, PublicHeadersNeedOnlyTheStandardLibrary) {
  for (const Include& include : includesUnder("include"))
    EXPECT_TRUE(include.isStandard() || include.folder() == "gestura") << include;
}

TEST(Layers, OneHeaderBringsTheWholeApi) {
  std::set<std::string> brought{"gestura/gestura.hpp"};
  for (const Include& include : includesUnder("include")) {
    if (include.file.ends_with("gestura.hpp")) brought.insert(include.header);
  }
  for (const fs::path& header : test::filesIn(test::sourceRoot() / "include", {".hpp"}))
    EXPECT_THAT(brought, testing::Contains("gestura/" + header.filename().string()));
}

TEST(Layers, BindingsUseOnlyThePublicApi) {
  for (const Include& include : includesUnder("bindings"))
    EXPECT_GT(rankOf(include.folder()), rankOf("bake")) << include;
}

TEST(Layers, ProgramsUseOnlyThePublicApiAndAFewNamedHeaders) {
  const std::set<std::string> shared{"api/options.hpp",  "api/output_formats.hpp",
                                     "api/usage.hpp",    "formats/encodings.hpp",
                                     "formats/json.hpp", "formats/json_field.hpp"};
  for (const Include& include : includesUnder("src")) {
    if (rankOf(include.layer) <= rankOf("bake")) continue;
    if (shared.contains(include.header)) continue;
    EXPECT_GT(rankOf(include.folder()), rankOf("bake")) << include;
  }
}

}  // namespace
}  // namespace gestura
