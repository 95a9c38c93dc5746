#include "gestura/script.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

TEST(ScriptFormatOf, GoesByHowTheTextBegins) {
  for (const char* text : {"<bml/>", " \r\n<Gesture", "<_a", "<?xml", "<!-- a -->", "\xEF\xBB\xBF\t<bml"})
    EXPECT_EQ(scriptFormatOf(text), ScriptFormat::Bml) << text;
  for (const char* text :
       {"{}", R"({"behaviors": [)", "\n{\n  \"id\"", "{ }", "{// A note.\n}", "{id: 1}", "{'id': 1}"})
    EXPECT_EQ(scriptFormatOf(text), ScriptFormat::Json) << text;
  for (const char* text :
       {"", " ", "<", "{ ", "<3 you", "< b", "<-- there", "<<Hi>>", "{name}, hi", "[NOD] Hi"})
    EXPECT_EQ(scriptFormatOf(text), std::nullopt) << text;
}

}  // namespace
}  // namespace gestura
