#include "formats/json_field.hpp"

#include "formats/json.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using test::errorOf;

TEST(JsonField, NamesThePathInEachWording) {
  const Json json = parseJson(R"({"keys": [{"time": "1"}]})", "");
  const auto error = [&](const char* file, JsonField::Wording wording, const char* key) {
    return errorOf([&] { JsonField(json, file, wording)["keys"].at(0)[key].flag(); });
  };
  EXPECT_EQ(error("a", JsonField::Wording::Labelled, "time"), "a: keys[0].time: must be true or false");
  EXPECT_EQ(error("a", JsonField::Wording::Labelled, "via"), "a: keys[0]: \"via\" is missing");
  EXPECT_EQ(error("a", JsonField::Wording::Sentence, "via"), "a: keys[0].via is missing");
  EXPECT_EQ(error("", JsonField::Wording::Request, "time"), "\"keys[0].time\" must be true or false");
}

TEST(JsonField, NullIsAbsentAsAMemberAndWrongAsAnItem) {
  const Json json = parseJson(R"({"a": null, "list": [null]})", "");
  const JsonField root(json, "f");
  EXPECT_TRUE(root["a"].exists());
  EXPECT_EQ(root["a"]["b"].numberOr(2), 2);
  EXPECT_TRUE(root["none"].items().empty());
  EXPECT_EQ(errorOf([&] { root["none"].required(); }), "f: \"none\" is missing");
  EXPECT_EQ(errorOf([&] { root["list"].items()[0]["b"]; }), "f: list[0]: must be an object in { }");
}

TEST(JsonScan, PassesOverStringsAndComments) {
  constexpr std::string_view kJson = R"({"a": [{}, "\"[", /* [ */ [{}]], "b": [{}]} {})";
  EXPECT_EQ(listLength(kJson, "a"), 2U);
  EXPECT_EQ(valueLength(kJson), kJson.size() - 3);
}

}  // namespace
}  // namespace gestura::impl
