#include "formats/pack/learned_pack.hpp"

#include <thread>

#include "formats/pack/json_edit.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {
namespace fs = std::filesystem;

using test::errorOf;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

TEST(JsonListEditor, KeepsCommentsLayoutAndLineEnds) {
  JsonListEditor editor(
      "\xEF\xBB\xBF// mine\r\n{\"list\": [\r\n\t{\"a\": \"]\\\"}\" /* , */}, // one\r\n\t2 // two\r\n]}");
  editor.append("list", {{"b", {1, 2}}});
  editor.update("list", 0, {{"a", true}});
  EXPECT_EQ(editor.text(),
            "\xEF\xBB\xBF// mine\r\n{\"list\": [\r\n\t{\"a\": true /* , */}, // one\r\n\t2, // two\r\n"
            "\t{\r\n\t  \"b\": [1, 2]\r\n\t}\r\n]}");
  editor.remove("list", 2);
  editor.remove("list", 0);
  EXPECT_EQ(editor.text(), "\xEF\xBB\xBF// mine\r\n{\"list\": [\r\n\t // one\r\n\t2 // two\r\n]}");
}

TEST(JsonListEditor, AgreesWithTheParserWhateverTheLayout) {
  for (const char* text : {"{}", "{ // c\n}", R"({"list":[]})", R"({"list":[{}],"z":{"list":[1]}})",
                           R"({"list":1,"l\u0069st"/*:*/:/*[*/[{"a":-1e3/*,*/}/**/,/***/null]})",
                           "{\r\"list\": [ // c\r{\"a\": [[], {}] // d\r}\r]\r}"}) {
    Json expected = parseJson(text, "");
    JsonListEditor editor(text);
    const auto check = [&] { EXPECT_EQ(parseJson(editor.text(), editor.text()), expected); };
    editor.append("list", {{"a", "x,\n\"y\""}});
    expected["list"].push_back({{"a", "x,\n\"y\""}});
    editor.update("list", 0, {{"a", 1}, {"b", {{"c", 2}}}});
    expected["list"][0].update({{"a", 1}, {"b", {{"c", 2}}}});
    check();
    while (!expected["list"].empty()) {
      const std::size_t index = expected["list"].size() / 2;
      editor.remove("list", index);
      expected["list"].erase(index);
      check();
    }
  }
}

class LearnedPack : public testing::Test {
 protected:
  /// Each of `clips` stands for a gesture's bytes.
  std::vector<StoredEntry> store(Lesson lesson, const std::vector<std::string>& clips) {
    for (const std::string& lexeme : lexemesFor(file, lesson.lexeme, clips.size()))
      lesson.entries.push_back(
          {lexeme, clips[lesson.entries.size()], "sheet", {0, 1, 2, 3, 4, 5, 6}, Hands::Left});
    return storeLesson(file, lesson, warnings.handler());
  }

  Json gestures() const { return parseJson(scratch.read("pack/pack.json"), "").at("gestures"); }

  std::vector<std::string> lexemes() const {
    std::vector<std::string> names;
    for (const Json& gesture : gestures())
      names.push_back(gesture.is_string() ? gesture : gesture.at("lexeme"));
    return names;
  }

  void edit(const std::string& from, const std::string& to) {
    std::string text = scratch.read("pack/pack.json");
    scratch.write("pack/pack.json", text.replace(text.find(from), from.size(), to));
  }

  std::vector<fs::path> files() const { return test::filesIn(scratch.path(), {".vrma", ".png"}); }

  test::Scratch scratch;
  fs::path file = scratch.path("pack/pack.json");
  test::Warnings warnings;
};

TEST_F(LearnedPack, LearningAgainReplacesTheMotionAndKeepsEdits) {
  store({"HI", "a.bvh", false, "", {"hello"}}, {"one", "two", "three"});
  EXPECT_THAT(lexemes(), ElementsAre("HI", "HI_2", "HI_3"));
  edit("\"HI_3\"", "\"POINT\"");
  edit("\"name\": \"hi\",", "\"name\": \"hi\", /* mine */ \"mirror\": true,");
  edit("Learned from a.bvh.", "Greets.");

  EXPECT_TRUE(store({"hi", "b.bvh"}, {"four"}).at(0).replaced);
  EXPECT_THAT(lexemes(), ElementsAre("HI", "POINT"));
  const Json hi = gestures()[0];
  EXPECT_EQ(scratch.read("pack/" + hi["clip"].get<std::string>()), "four");
  EXPECT_EQ(hi["words"], Json::array({"hello"}));
  EXPECT_EQ(hi["description"], "Greets.");
  EXPECT_EQ(hi["hand"], "RIGHT_HAND");
  EXPECT_THAT(files(), SizeIs(4));

  const std::string text = scratch.read("pack/pack.json");
  EXPECT_THAT(text, HasSubstr("/* mine */"));
  store({"hi", "b.bvh"}, {"four"});
  EXPECT_EQ(scratch.read("pack/pack.json"), text);
  EXPECT_THAT(files(), SizeIs(4));
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("removes HI_2, which came from a.bvh")));
}

TEST_F(LearnedPack, AGestureThatIsMerelyCalledLikeAPartStays) {
  store({"HI", "a.bvh"}, {"first"});
  edit("\"lexeme\": \"HI\"", "\"lexeme\": \"HI_2\"");
  store({"HI_3", "b.bvh"}, {"own"});
  store({"HI", "c.bvh"}, {"one", "two", "three"});
  edit("\"HI_5\"", "\"HI_2024\"");
  EXPECT_THAT(learnedLexemes(file, "hi"), ElementsAre("HI", "HI_4"));

  store({"HI", "c.bvh"}, {"again"});
  std::vector<std::string> kept;
  for (const Json& gesture : gestures()) {
    kept.push_back(gesture["lexeme"].get<std::string>() + " " + gesture["name"].get<std::string>() + " " +
                   scratch.read("pack/" + gesture["clip"].get<std::string>()));
  }
  EXPECT_THAT(kept, ElementsAre("HI_2 hi first", "HI_3 hi_3 own", "HI hi~2 again", "HI_2024 hi_5 three"));
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(LearnedPack, RemovingAGestureTakesOnlyWhatIsItsOwn) {
  store({"HI"}, {"one", "two"});
  edit("\"gestures\": [", R"("gestures": [{"lexeme": "BOW", "clip": "bow.bvh"}, // mine)");
  for (const Retiming& retiming : {Retiming{"hi"}, Retiming{"hi", "builtin"}, Retiming{"hi_2"}})
    storeRetiming(file, retiming);

  removeLearnedGesture(file, "hi");
  EXPECT_THAT(lexemes(), ElementsAre("BOW", "HI_2"));
  EXPECT_THAT(learnedLexemes(file), ElementsAre("HI_2"));
  EXPECT_THAT(files(), SizeIs(2));
  EXPECT_THAT(storedRetimings(file),
              ElementsAre(Field(&Retiming::pack, "builtin"), Field(&Retiming::name, "hi_2")));
  EXPECT_THAT(scratch.read("pack/pack.json"), HasSubstr("// mine"));
  for (const char* lexeme : {"HI", "BOW"})
    EXPECT_THAT(errorOf([&] { removeLearnedGesture(file, lexeme); }), HasSubstr("no learned gesture"));

  EXPECT_THAT(errorOf([&] { removeRetiming(file, {"hi"}); }), HasSubstr("holds no sync points"));
  removeRetiming(file, {"HI", "builtin"});
  EXPECT_THAT(storedRetimings(file), ElementsAre(Field(&Retiming::name, "hi_2")));
}

TEST_F(LearnedPack, WhatWasNotLearnedIsNeverTouched) {
  scratch.write("precious.vrma", "");
  scratch.write("pack/hi.json", R"({"lexeme": "HI_2", "clip": "x.bvh"})");
  scratch.write("pack/pack.json",
                R"({"mapping": "m.json", "postures": [{"name": "sit"}], "gestures": ["hi.json",
    {"lexeme": "HI", "clip": "learned/../../precious.vrma", "learned": {"as": "HI"}}]})");
  store({"HI"}, {"one", "two"});
  EXPECT_THAT(lexemes(), ElementsAre("hi.json", "HI", "HI", "HI_3"));
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("also has a gesture \"HI\" that was not learned")));
  EXPECT_EQ(gestures()[2]["mapping"], "");
  EXPECT_TRUE(fs::exists(scratch.path("precious.vrma")));
  EXPECT_THAT(errorOf([&] { store({"SIT", "", true}, {"loop"}); }), HasSubstr("choose another name"));
}

TEST_F(LearnedPack, AClipThatAnotherEntryUsesStays) {
  const fs::path first = store({"HI"}, {"one"}).at(0).clip;
  edit("\"gestures\": [",
       "\"gestures\": [{\"lexeme\": \"YO\", \"clip\": " + gestures()[0]["clip"].dump() + "},");
  store({"HI"}, {"two"});
  EXPECT_TRUE(fs::exists(first));
}

TEST_F(LearnedPack, LexemesAreTextAndSteerNoPath) {
  const std::vector<std::string> names{"../../up", "/etc/x", "a\\b",  "a/b",
                                       "CON",      "挨拶",   "\"},{", std::string(900, 'x')};
  for (const std::string& name : names) {
    checkLexeme(name);
    EXPECT_EQ(store({name}, {"same"}).at(0).clip.parent_path(), scratch.path("pack/learned"));
  }
  EXPECT_EQ(lexemes(), names);
  EXPECT_THAT(files(), SizeIs(2 * names.size()));
  for (const char* name : {"", "two\nlines", "caf\xE9"})
    EXPECT_THAT(errorOf([&] { checkLexeme(name); }), HasSubstr("the lexeme"));
}

TEST_F(LearnedPack, RefusesWhatItCannotAddTo) {
  for (const auto& [text, cause] : {std::pair("{\n\"gestures\": [", "pack.json:2: malformed"),
                                    {R"({"version": 2})", "update Gestura"},
                                    {R"({"scripts": {}})", "unknown key"}}) {
    scratch.write("pack/pack.json", text);
    EXPECT_THAT(errorOf([&] { store({"HI"}, {"one"}); }), HasSubstr(cause));
    EXPECT_EQ(scratch.read("pack/pack.json"), text);
  }
  EXPECT_THAT(files(), IsEmpty());
  scratch.write("brad/gestures.csv", "");
  EXPECT_THAT(errorOf([&] { packFileToEdit(scratch.path("brad")); }),
              AllOf(HasSubstr("SmartBody"), HasSubstr("--pack")));
  EXPECT_THAT(errorOf([&] { packFileToEdit(scratch.write("take.bvh", "")); }), HasSubstr("is not a pack"));
  EXPECT_EQ(packFileToEdit(scratch.path("new/mine.json")), scratch.path("new/mine.json"));
  EXPECT_EQ(packFileToEdit(scratch.path("new")), scratch.path("new/pack.json"));
}

TEST_F(LearnedPack, LessonsAtTheSameTimeAllArrive) {
  {
    std::vector<std::jthread> threads;
    threads.reserve(8);
    for (int i = 0; i < 8; ++i)
      threads.emplace_back([this, i] { store({"G" + std::to_string(i)}, {"clip"}); });
  }
  EXPECT_THAT(lexemes(), SizeIs(8));
}

}  // namespace
}  // namespace gestura::impl
