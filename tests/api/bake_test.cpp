#include "gestura/bake.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <sstream>

#include "api/positions.hpp"
#include "formats/model/gltf/glb.hpp"
#include "formats/sound/wav_writer.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {
namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kWave = R"(<gesture lexeme="WAVE" stroke="1"/>)";
constexpr const char* kKnock = R"({"lexeme": "KNOCK", "keys": [
  {"time": 0.8, "sync": "ready strokeStart", "at": "chest", "offset": [0.2, 0.14, 0.2], "shape": "fist"},
  {"time": 1.1, "sync": "stroke strokeEnd relax", "offset": [0.2, 0.11, 0.31]}]})";

class Bake : public testing::Test {
 protected:
  Bake() {
    options.onWarning = warnings.handler();
    scratch.write("wave.bml", kWave);
  }

  /// A letter for each row: Baked, Unchanged, Failed or Stopped.
  std::string run(const std::string& manifest = "", const std::string& name = "lines.csv") {
    if (!manifest.empty()) scratch.write(name, manifest);
    rows = bake(scratch.path(name), options);
    std::string letters;
    for (const BakedRow& row : rows) letters += "SBUF"[static_cast<int>(row.status)];
    return letters;
  }

  void append(const std::string& name, const std::string& more = " ") {
    scratch.write(name, scratch.read(name) + more);
  }

  /// A character, a recording, and a pack with a gesture in a file of its own and a clip.
  void writeAssets() {
    const Animation hello =
        Animation::render(Repertoire(Rig::mannequin()), {{Script::parse(kWave)}}, {.fps = 10});
    hello.save(scratch.path("rigs/anna.bvh"));
    hello.save(scratch.path("pack/clips/hail.bvh"));
    scratch.write("pack/knock.json", kKnock);
    scratch.write("pack/pack.json", R"({"version": 1, "gestures": ["knock.json",
      {"lexeme": "HAIL", "clip": "clips/hail.bvh"}, {"lexeme": "LATER", "clip": "later.bvh"}]})");
    scratch.write("words.json", R"({"words": [{"word": "Hello", "start": 0.9, "end": 1.3}]})");
  }

  test::Scratch scratch;
  test::Warnings warnings;
  BakeOptions options{.defaults = {{"fps", "5"}}};
  std::vector<BakedRow> rows;
};

TEST_F(Bake, GivesTheBytesOfRenderingEachRowAlone) {
  writeAssets();
  options.defaults.insert(options.defaults.end(),
                          {{"effort", "time=-1"}, {"settings", "emotion=sad"}, {"targets", "door=9,1,9"}});
  ASSERT_EQ(run("text,timings,character,packs,style,seed,settings,targets,output,plan,idle_ends\n"
                "[POINT target=door] Hello,words.json,rigs\\anna.bvh,pack,\"weight=1, vertical = 0.5\",7,"
                "restraint=0.2|emotion=angry,\"door=1,1.5,2\",out/a.glb | out/a.csv,out/a.json,yes\n"),
            "B");
  const Repertoire repertoire(Rig::load(scratch.path("rigs/anna.bvh")),
                              {Pack::load(scratch.path("pack")), Pack::builtin()});
  Settings settings;
  settings.setStyle("weight=1", "vertical=0.5").setSeed(7).set("restraint", "0.2").set("emotion", "angry");
  settings.setTarget("door", {1, 1.5, 2});
  const Script script = Speech("[POINT target=door] Hello")
                            .loadTimings(scratch.path("words.json"))
                            .script(repertoire, settings);
  const Animation alone = Animation::render(repertoire, {{script}}, {{settings}, 5, {}, true});
  EXPECT_TRUE(scratch.read("out/a.glb") == alone.encode(".glb", {.name = "a"}));
  EXPECT_TRUE(scratch.read("out/a.csv") == alone.encode(".csv"));
  EXPECT_EQ(scratch.read("out/a.json"), alone.plan());
}

TEST_F(Bake, GivesEachRowASeedOfItsOwn) {
  options.defaults.emplace_back("settings", "speech.voice=off");
  scratch.write("hold.bml", R"(<gesture lexeme="OFFER" stroke="1" relax="4"/>)");
  std::vector<std::string> lines{"a,Hmm,,,a.csv\n",   "b,Hmm,,,b.csv\n",      ",Hmm,,,c.csv\n",
                                 ",Hmm,,,d.csv\n",    ",Hmm ,,7,e.csv\n",     "b,Hmm,,7,f.csv\n",
                                 ",[] Hmm,,,g.csv\n", "h,,hold.bml,,h.csv\n", "i,,hold.bml,,i.csv\n"};
  const auto baked = [&] {
    std::string manifest = "id,text,script,seed,output\n";
    for (const std::string& line : lines) manifest += line;
    EXPECT_EQ(run(manifest), "BBBBBBBBB");
    std::map<char, std::string> files;
    for (const char name : std::string("abcdefghi"))
      files[name] = scratch.read(std::string(1, name) + ".csv");
    return files;
  };
  options.force = true;
  const std::map<char, std::string> first = baked();
  for (const char* pair : {"ab", "ac", "ce", "cg", "hi"})
    EXPECT_TRUE(first.at(pair[0]) != first.at(pair[1])) << pair;
  for (const char* pair : {"cd", "ef"}) EXPECT_TRUE(first.at(pair[0]) == first.at(pair[1])) << pair;
  std::ranges::reverse(lines);
  EXPECT_TRUE(baked() == first);
  options.defaults.emplace_back("seed", "1");
  for (const auto& [name, bytes] : baked())
    EXPECT_EQ(bytes == first.at(name), name == 'e' || name == 'f') << name;
}

TEST_F(Bake, TakesManifestsAsPeopleSaveThem) {
  options.defaults = {{"settings", "speech.voice=off"}, {"tags_only", "yes"}};
  ASSERT_EQ(run("text,seed,fps,effort,output\n\"Well, \"\"you\"\"\nknow\",3,2.5,time=1,a.csv\n"), "B");
  for (const auto& [name, text, line] : std::vector<std::tuple<std::string, std::string, int>>{
           {"lines.csv",
            "\xEF\xBB\xBFScene 1;;;\r\n;;;\r\n Output ;TEXT;Seed;FPS;Style;Notes\r\n\r\n"
            "a.csv;\"Well, \"\"you\"\"\r\nknow\";3,0;2,5;time=1;x\r\n;;;\r\n",
            5},
           {"lines.tsv",
            "text\tseed\tfps\teffort\toutput\r\"Well, \"\"you\"\"\rknow\"\t3.0\t2.50\ttime=1\ta.csv", 2},
           {"lines.jsonl",
            "\xEF\xBB\xBF\r\n{\"Text\": \"Well, \\\"you\\\"\\nknow\", \"seed\": 3, \"fps\": 2.5, \"audio\": "
            "null, "
            "\"style\": {\"effort\": {\"time\": 1}}, \"output\": [\"a.csv\"], \"_by\": {}, \"version\": "
            "1}\r\n",
            2}}) {
    const std::string clean = scratch.read("a.csv");
    fs::remove(scratch.path("a.csv"));
    ASSERT_EQ(run(text, name), "B") << name << rows[0].error;
    EXPECT_TRUE(scratch.read("a.csv") == clean) << name;
    EXPECT_EQ(rows[0].line, line) << name;
  }
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Bake, ExplainsAManifestThatItCannotRead) {
  const auto errorOf = [&](const std::string& text, const std::string& name = "lines.csv") {
    return test::errorOf([&] { run(text, name); });
  };
  EXPECT_THAT(errorOf("text,file\nHi,a.glb\n"),
              HasSubstr("lines.csv:1: found no header row with the columns output"));
  EXPECT_THAT(errorOf("text,output\n\n"), HasSubstr("has no rows"));
  EXPECT_THAT(errorOf("text,output\nHi,a.glb\nCaf\xE9,b.glb\n"),
              HasSubstr("lines.csv:3: the text is not UTF-8"));
  EXPECT_THAT(errorOf("output,\"text\na.glb,Hi\n"), HasSubstr("lines.csv:1: a quote in the header"));
  EXPECT_THAT(errorOf("PK\x03\x04", "lines.xlsx"), HasSubstr("CSV UTF-8"));
  EXPECT_THAT(errorOf("[{}]", "lines.json"), HasSubstr("on each line"));
  EXPECT_THAT(errorOf(std::string(600'000, '\n')), HasSubstr("500,000 lines"));
  options.defaults = {{"output", "a.glb"}};
  EXPECT_THAT(errorOf("text,output\nHi,a.glb\n"), HasSubstr("can have a default"));
}

TEST_F(Bake, WarnsOfWhatItPassesOver) {
  const std::string manifest = "script,charcter,output\n# Scene 1\n#1 fan,,b.csv\nwave.bml,anna.vrm,a.csv\n";
  EXPECT_EQ(run(manifest), "B");
  EXPECT_THAT(warnings.messages,
              ElementsAre(HasSubstr("did you mean character?"), HasSubstr("lines.csv:3: left out")));
  options.strict = true;
  EXPECT_THAT(test::errorOf([&] { run(); }), HasSubstr("charcter"));
}

TEST_F(Bake, AStraySeparatorOrQuoteFailsItsRowAlone) {
  options.defaults.emplace_back("settings", "speech.voice=off");
  ASSERT_EQ(run("id,output,text\n1,a.csv,Yes\n2,b.csv,Well, no\n3,c.csv,\"So long\n4,d.csv,Wait\n"
                "5,e.csv,\"Oh, I\nsee\"\n6,f.csv,\"Bye\n7,g.csv,Go\n"),
            "BFFBBFB");
  EXPECT_EQ(rows[1].id + " on " + std::to_string(rows[1].line), "2 on 3");
  EXPECT_THAT(rows[1].error, HasSubstr("holds a comma in double quotes"));
  EXPECT_THAT(rows[2].error, HasSubstr("a quote is never closed"));
  EXPECT_EQ(rows[5].line, 8);
  EXPECT_THAT(rows[5].error, HasSubstr("a quote is never closed"));
  EXPECT_FALSE(fs::exists(scratch.path("b.csv")));
  ASSERT_EQ(run("text;output\nWait; no;h.csv\nYes, sir;i.csv\n"), "FB");
  EXPECT_THAT(rows[0].error, HasSubstr("holds a semicolon"));
}

TEST_F(Bake, AQuotedHashBeginsARow) {
  ASSERT_EQ(run("id,script,output\n\"# Scene 1, the shop\",,\n\"#7\",wave.bml,a.csv\n\"# 8\",wave.bml,b.csv\n"
                "# 9,wave.bml,c.csv\n"),
            "BB");
  EXPECT_EQ(rows[0].id + rows[1].id, "#7# 8");
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Bake, WarnsOfALineThatRunsOnIntoTheNotes) {
  options.defaults.emplace_back("settings", "speech.voice=off");
  const auto warningsOf = [&](const std::string& manifest) {
    EXPECT_THAT(run(manifest), testing::AnyOf("B", "U")) << manifest;
    return rows.at(0).warnings;
  };
  for (const char* manifest :
       {"output,text,notes\na.csv,Yes, sir\n", "output,text,notes\na.csv,Yes,Sam,\n",
        "output,text,notes\na.csv,Yes,sir.\n", "output,text,_by\na.csv,It is 1,000 each\n",
        "output, text, comment\na.csv, Yes, Sam!\n", "output;text;id\na.csv;Wait; no\n",
        "output,text,style,notes\na.csv,Yes,punch, vertical=0.4\n"})
    EXPECT_THAT(warningsOf(manifest), ElementsAre(HasSubstr("in double quotes"))) << manifest;
  for (const char* manifest :
       {"output,text,notes\na.csv,Yes.,too flat\n", "output,text,notes\na.csv,Yes,Too flat.\n",
        "output,text,notes\na.csv,\"Yes, sir\", too flat\n", "output, text, notes\na.csv, Yes, too flat\n",
        "output,text,notes\na.csv,Yes.,too flat,\n", "output,text,notes\na.csv,Yes,\n"})
    EXPECT_THAT(warningsOf(manifest), IsEmpty()) << manifest;

  options.strict = true;
  EXPECT_EQ(run("output,text,notes\nb.csv,Yes, sir\nc.csv,Yes\n"), "FB");
  EXPECT_EQ(
      rows[0].error,
      R"(the text ends at a comma, and "sir" falls into the column notes; put the text in double quotes)");
}

TEST_F(Bake, ReportsEachBadRowAndGoesOn) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("script": "absent.bml")", "absent.bml: cannot be read"},
      {R"("script": "wave.bml", "text": "Hi")", "keep one"},
      {R"("seed": 1)", "nothing to perform"},
      {R"("text": "Hi", "seed": "1.23E+11")", "plain digits"},
      {R"("text": "Hi", "style": "punsh")", "unknown Effort \"punsh\""},
      {R"("text": "Hi", "settings": "emotion=sad,restraint=1")", "with | before the next"},
      {R"("text": "Hi", "targets": {"door": [1, 2]})", "NAME=X,Y,Z"},
      {R"("text": "Hi", "timings": [{"word": "Hi"}])", "the name of a file"},
      {R"("text": "Hi", "character": "wave.bml")", "not a character"},
      {R"("text": "Hi", "pack": "sub")", "is not a pack"},
      {R"("text": "Hi", "version": 2)", "version is \"2\""},
      {R"("text": "Hi", "Output": "x.fbx")", "Blender"},
      {R"("text": "Hi", "Output": "x.glb, x.bvh")", "put | between"},
      {R"("script": "wave.bml", "Output": "x.wav")", "no sound"},
      {R"("text": )", "malformed JSON"}};
  fs::create_directory(scratch.path("sub"));
  std::string manifest;
  for (std::size_t i = 0; i < cases.size(); ++i)
    manifest += "{" + cases[i].first + ", \"output\": \"bad/" + std::to_string(i) + ".csv\"}\n";
  ASSERT_EQ(run(manifest + R"({"script": "wave.bml", "output": "good.csv"})", "lines.jsonl"),
            std::string(cases.size(), 'F') + "B");
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_THAT(rows[i].error, HasSubstr(cases[i].second));
    EXPECT_EQ(rows[i].line, i + 1);
  }
  EXPECT_FALSE(fs::exists(scratch.path("bad")));
}

TEST_F(Bake, NeverWritesOverAnInputOrAnotherOutput) {
  writeAssets();
  const std::string clip = scratch.read("pack/clips/hail.bvh");
  fs::create_directory_symlink(scratch.path(), scratch.path("link"));
  ASSERT_EQ(run("script,pack,output\nwave.bml,,a.csv\nwave.bml,,link/rigs/../A.csv\nwave.bml,,lines.csv\n"
                "wave.bml,,pack/clips/hail.bvh\nwave.bml,pack,b.csv\n"),
            "FFFFB");
  EXPECT_EQ(rows[0].error, "the output a.csv is also an output of line 3; choose another name");
  EXPECT_THAT(rows[1].error, HasSubstr("an output of line 2"));
  EXPECT_THAT(rows[2].error, HasSubstr("the manifest"));
  EXPECT_THAT(rows[3].error, HasSubstr("an input of line 6"));
  EXPECT_TRUE(scratch.read("pack/clips/hail.bvh") == clip);
  for (const char* report : {"lines.csv", "b.csv", "pack/knock.json"}) {
    options.report = scratch.path(report);
    EXPECT_THAT(test::errorOf([&] { run(); }), HasSubstr("the report is also"));
  }
}

TEST_F(Bake, BakesAgainJustWhatHasChanged) {
  writeAssets();
  const std::string header = "text,script,timings,character,pack,seed,output\n";
  const std::string others =
      "Hello,,words.json,,,,b.csv\n,wave.bml,,rigs/anna.bvh,,,c.csv\nHello,,words.json,,pack,,d.csv\n";
  EXPECT_EQ(run(header + ",wave.bml,,,,1,a.csv\n" + others), "BBBB");
  EXPECT_EQ(run(header + others + ",wave.bml,,,,1,a.csv\n"), "UUUU");
  EXPECT_EQ(run(header + ",wave.bml,,,,2,a.csv\n" + others), "BUUU");
  scratch.write("wave.bml", kWave);
  scratch.write("a.csv", scratch.read("a.csv"));
  EXPECT_EQ(run(), "UUUU") << "only their times are new";
  for (const auto& [file, expected] :
       std::vector<std::pair<std::string, std::string>>{{"wave.bml", "BUBU"},
                                                        {"words.json", "UBUB"},
                                                        {"rigs/anna.bvh", "UUBU"},
                                                        {"pack/knock.json", "UUUB"},
                                                        {"pack/clips/hail.bvh", "UUUB"},
                                                        {"b.csv", "UBUU"}}) {
    append(file);
    EXPECT_EQ(run(), expected) << file;
  }
  scratch.write("rigs/anna.mapping.json", "{}");
  fs::copy_file(scratch.path("rigs/anna.bvh"), scratch.path("pack/later.bvh"));
  fs::remove(scratch.path("a.csv"));
  EXPECT_EQ(run(), "BUBB");

  const test::Scratch elsewhere;
  fs::copy(scratch.path(), elsewhere.path(), fs::copy_options::recursive);
  for (const BakedRow& row : bake(elsewhere.path("lines.csv"), options))
    EXPECT_EQ(row.status, BakeStatus::Unchanged);
  options.defaults.emplace_back("seed", "5");
  EXPECT_EQ(run(), "UBBB");
  options.force = true;
  EXPECT_EQ(run(), "BBBB");
}

TEST_F(Bake, FollowsAScriptToItsRecordingAndAModelToItsImages) {
  const impl::Audio silence{.samples = std::vector<std::int16_t>(8000)};
  scratch.write("say/take.wav", impl::wavBytes(silence));
  scratch.write("say/talk.bml", R"(<speech xmlns:gestura="urn:gestura:bml:1" gestura:audio="take.wav"
    gestura:wordTimes="0.1 0.4"><text>Hi</text></speech>)");
  const std::string glb = Rig::mannequin().glb();
  const impl::gltf::GlbChunks chunks = impl::gltf::splitGlb(glb, "");
  const std::string json = R"({"images": [{"uri": "my%20skin.png"}],)" + std::string(chunks.json.substr(1));
  scratch.write("anna.glb", impl::gltf::joinGlb({json, chunks.binary}));
  EXPECT_EQ(run("script,character,output\nsay/talk.bml,,a.wav\nwave.bml,anna.glb,b.csv\n"), "BB");
  append("say/take.wav", "  ");
  EXPECT_EQ(run(), "BU");
  scratch.write("my skin.png", "\x89PNG");
  EXPECT_EQ(run(), "UB");
}

TEST_F(Bake, KeepsFinishedRowsWhenItIsStoppedOrItsRecordIsTorn) {
  options.onRow = [](const BakedRow&, std::size_t done, std::size_t) {
    if (done == 2) throw Error("enough");
  };
  EXPECT_EQ(test::errorOf([&] { run("script,output\nwave.bml,a.csv\nwave.bml,b.csv\nwave.bml,c.csv\n"); }),
            "enough");
  options.onRow = {};
  const std::string record = scratch.read("lines.csv.baked");
  scratch.write("lines.csv.baked", record.substr(0, record.size() - 20));
  EXPECT_EQ(run(), "UBB");
  EXPECT_EQ(run(), "UUU");
  options.shouldStop = [] { return true; };
  EXPECT_EQ(run(), "SSS");
}

TEST_F(Bake, ReportsPrunedGesturesEveryTimeAndKeepsTextAsText) {
  scratch.write("clash.bml", R"(<bml id="b"><gesture id="one" lexeme="BIG" stroke="1"/>
    <gesture id="two" lexeme="CLAP" stroke="1.05"/></bml>)");
  options.report = scratch.path("report.csv");
  for (const char* expected : {"BF", "UF"}) {
    ASSERT_EQ(run("id,text,script,output\n=1+1,,clash.bml,a.csv\n@x,\"-\"\"Hi\"\"\",,+b.mp3\n"), expected);
    ASSERT_EQ(rows[0].pruned.size(), 1);
    EXPECT_EQ(rows[0].pruned[0].id + rows[0].pruned[0].lexeme, "b:twoCLAP");
    EXPECT_THAT(
        scratch.read("report.csv"),
        testing::AllOf(HasSubstr(",'=1+1,,a.csv,,"), HasSubstr("b:two CLAP: "),
                       HasSubstr(R"(3,failed,'@x,"'-""Hi""",'+b.mp3,"'+b.mp3: unknown output format)")));
  }
  options.strict = true;
  options.report = scratch.path("report.json");
  EXPECT_EQ(run(), "FF");
  EXPECT_THAT(scratch.read("report.json"),
              testing::AllOf(HasSubstr(R"("id": "=1+1")"), HasSubstr("clash.bml:2: b:two is pruned")));
}

TEST_F(Bake, BytesDependOnNeitherWorkersNorOrder) {
  writeAssets();
  const bool speaks = Animation::render(Repertoire(Rig::mannequin(), {}),
                                        {{Script::parse("<speech><text>So</text></speech>")}})
                          .hasSound();
  std::vector<std::string> lines;
  for (int i = 0; i < 6; ++i) {
    const std::string name = "out/" + std::to_string(i);
    std::ostringstream line;
    line << std::array{"[HAIL] Yes sir", "So [KNOCK] this is huge", "Shall [BIG] she"}[i % 3] << ",pack,"
         << (i % 2 == 0 ? "rigs/anna.bvh,punch," : ",,") << i << "," << name << ".glb";
    if (speaks) line << "|" << name << ".wav";
    line << "," << name << ".json\n";
    lines.push_back(line.str());
  }
  const auto outputs = [&] {
    fs::remove_all(scratch.path("out"));
    std::string manifest = "text,pack,character,style,seed,output,plan\n";
    for (const std::string& line : lines) manifest += line;
    warnings.messages.clear();
    EXPECT_EQ(run(manifest), "BBBBBB");
    EXPECT_THAT(warnings.messages, ElementsAre(testing::StartsWith("pack/pack.json: gestures[2]")));
    std::string bytes;
    for (const fs::path& file : test::filesIn(scratch.path("out"), {".glb", ".wav", ".json"}))
      bytes += scratch.read("out/" + file.filename().string());
    std::ranges::reverse(lines);
    return bytes;
  };
  const std::string alone = outputs();
  options.jobs = 4;
  EXPECT_TRUE(outputs() == alone) << "threads";
  const std::array<BakeWorker, 2> workers;
  std::atomic<int> turn = 0;
  options.dispatch = [&](const std::string& order) { return workers[turn++ % 2].answer(order); };
  EXPECT_TRUE(outputs() == alone) << "workers";
  options.dispatchVoiceOnly = true;
  EXPECT_TRUE(outputs() == alone) << "voices";
}

TEST_F(Bake, AWorkerNeedsNoSharedDiskAndIsSentACharacterOnce) {
  writeAssets();
  const BakeWorker worker;
  const test::Scratch hidden;
  int large = 0;
  options.dispatch = [&](const std::string& order) {
    large += order.size() > fs::file_size(scratch.path("rigs/anna.bvh")) ? 1 : 0;
    fs::rename(scratch.path().parent_path(), hidden.path("all"));
    std::string answer = worker.answer(order);
    fs::rename(hidden.path("all"), scratch.path().parent_path());
    return answer;
  };
  EXPECT_EQ(run("script,character,pack,output\nwave.bml,rigs/anna.bvh,pack,a.csv\nwave.bml,rigs/"
                "anna.bvh,pack,b.csv\n"),
            "BB");
  EXPECT_EQ(large, 1);

  scratch.write("far/pack.json", R"({"gestures": [{"lexeme": "HAIL", "clip": ")" +
                                     scratch.path("rigs/anna.bvh").generic_string() + "\"}]}");
  EXPECT_EQ(run("script,pack,output\nwave.bml,far,a.csv\n"), "F");
  EXPECT_THAT(rows[0].error, HasSubstr("absolute path that the worker lacks"));
}

TEST_F(Bake, ADamagedOrderOrAnswerFailsItsRow) {
  const BakeWorker worker;
  for (const auto& [dispatch, cause] : std::vector<std::pair<decltype(options.dispatch), std::string>>{
           {[&](const std::string& order) { return worker.answer(order.substr(0, 60)); }, "damaged"},
           {[&](const std::string& order) { return worker.answer(order).substr(0, 60); }, "damaged"},
           {[&](const std::string& order) { return worker.answer("v" + order); }, "another version"}}) {
    options.dispatch = dispatch;
    EXPECT_EQ(run("script,output\nwave.bml,a.csv\n"), "F");
    EXPECT_THAT(rows[0].error, HasSubstr(cause));
  }
}

TEST_F(Bake, AWorkerGetsAllThatRealFilesPullIn) {
  REQUIRE_CORPUS();
  std::string manifest = "script,character,pack,output\n";
  for (const char* rig : {"rigs/quaternius_ual_rigify.gltf", "smartbody/garza"}) {
    const std::string path = (test::corpus() / rig).string();
    manifest += "wave.bml," + (fs::is_directory(path) ? "," + path : path + ",") + "," +
                fs::path(rig).stem().string() + ".glb\n";
  }
  ASSERT_EQ(run(manifest), "BB");
  const std::string here = scratch.read("quaternius_ual_rigify.glb") + scratch.read("garza.glb");
  options.force = true;
  options.dispatch = [worker = BakeWorker()](const std::string& order) { return worker.answer(order); };
  ASSERT_EQ(run(), "BB");
  EXPECT_TRUE(scratch.read("quaternius_ual_rigify.glb") + scratch.read("garza.glb") == here);
}

class IdleEnds : public testing::Test {
 protected:
  Animation render(const std::string& script, const Settings& settings, bool idleEnds = true) const {
    const Script block =
        script.starts_with('<') ? Script::parse(script) : Speech(script).script(repertoire, settings);
    return Animation::render(repertoire, {{block}}, {{settings}, 30, {}, idleEnds});
  }

  /// Every joint and the face.
  static std::string bytesOf(const Animation& animation, std::size_t frame) {
    std::vector<JointPose> joints(animation.jointNames().size());
    std::vector<float> face(animation.faceChannelCount());
    animation.pose(frame, joints, {}, face);
    return std::string(reinterpret_cast<const char*>(joints.data()), joints.size() * sizeof joints[0]) +
           std::string(reinterpret_cast<const char*>(face.data()), face.size() * sizeof face[0]);
  }

  /// In m/s², as the motion plays twice over.
  static double peakAcceleration(const std::vector<std::array<double, 3>>& path) {
    const std::size_t count = path.size() - 1;
    double peak = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const auto &a = path[(i + count - 1) % count], &b = path[i], &c = path[i + 1];
      peak = std::max(
          peak, 900 * std::hypot(a[0] - 2 * b[0] + c[0], a[1] - 2 * b[1] + c[1], a[2] - 2 * b[2] + c[2]));
    }
    return peak;
  }

  Repertoire repertoire{Rig::mannequin()};
};

TEST_F(IdleEnds, EveryLineStartsAndEndsOnTheSameFrameAndLeavesItSmoothly) {
  const std::string idle = bytesOf(render(R"(<wait duration="1"/>)", {}, false), 0);
  for (const auto& [script, settings] : std::vector<std::pair<std::string, Settings>>{
           {"[BIG] Huge news for you.", Settings().setSeed(1)},
           {"Oh no, not again.", Settings().setSeed(2).set("emotion", "sad").set("restraint", "0.5")},
           {kWave, Settings().setStyle("", "vertical=-1,sagittal=1").set("emote.squash", "on")},
           {R"(<bml><gazeShift target="x"/><faceShift><lexeme lexeme="RAISE_BROWS"/></faceShift>
               <postureShift gestura:name="arms_crossed" start="0.5"/></bml>)",
            Settings().setTarget("x", {3, 1, 0})}}) {
    const Animation line = render(script, settings);
    EXPECT_TRUE(bytesOf(line, 0) == idle) << script;
    EXPECT_TRUE(bytesOf(line, line.frameCount() - 1) == idle) << script;
    const test::Positions joined(line.encode(".csv"));
    const test::Positions plain(render(script, settings, false).encode(".csv"));
    for (const char* joint : {"leftFoot", "rightToes"}) {
      for (const auto& place : joined[joint])
        ASSERT_LT(test::distance(place, joined[joint][0]), 0.001) << script;
    }
    for (const char* joint : {"hips", "head", "leftHand", "rightHand"}) {
      auto path = plain[joint];
      path.insert(path.end(), path.rbegin() + 1, path.rend());  // There and back, so that it too has no pop.
      EXPECT_LT(peakAcceleration(joined[joint]), peakAcceleration(path) + 2.5) << joint << " in " << script;
    }
  }
}

TEST_F(IdleEnds, MovesNoStrokeOrWord) {
  const Settings settings = Settings().setSeed(3).setStyle("", "vertical=1");
  const Animation plain = render("[WAVE] Hello, this is [BIG] huge.", settings, false);
  const Animation joined = render("[WAVE] Hello, this is [BIG] huge.", settings);
  const auto afterDuration = [](const std::string& plan) { return plan.substr(plan.find("\"gestures\"")); };
  EXPECT_EQ(afterDuration(joined.plan()), afterDuration(plain.plan()));
  EXPECT_EQ(joined.feedback(), plain.feedback());
  const std::string plan = afterDuration(plain.plan());
  int strokes = 0;
  for (std::size_t at = 0; (at = plan.find("\"stroke\": ", at + 1)) != std::string::npos; ++strokes) {
    const auto frame = static_cast<std::size_t>(std::ceil(30 * std::stod(plan.substr(at + 10))));
    EXPECT_TRUE(bytesOf(joined, frame) == bytesOf(plain, frame)) << frame;
  }
  EXPECT_GE(strokes, 2);
  EXPECT_LT(joined.frameCount(), plain.frameCount() + 40);
}

TEST_F(IdleEnds, ALineThatOpensSeatedJoinsTheSeatedIdle) {
  const std::string seated = R"(<bml><postureShift gestura:name="seated"/>)";
  const std::string idle = bytesOf(render(seated + "</bml>", {}, false), 0);
  for (const char* then : {kWave, R"(<postureShift gestura:name="neutral" start="1"/>)"}) {
    const Animation line = render(seated + then + "</bml>", Settings().setSeed(4));
    EXPECT_TRUE(bytesOf(line, 0) == idle);
    EXPECT_TRUE(bytesOf(line, line.frameCount() - 1) == idle);
    EXPECT_LT(peakAcceleration(test::Positions(line.encode(".csv"))["hips"]), 6);
  }
}

TEST_F(IdleEnds, FeetThatTheIdleHasMovedStepBack) {
  // An idle that stands 12 cm to one side from its first second to its ninth.
  std::istringstream still(
      Animation::render(repertoire, {{Script::parse(R"(<wait duration="10"/>)")}}, {.fps = 2})
          .encode(".bvh"));
  std::string clip;
  int frame = -1;
  for (std::string line; std::getline(still, line); clip += line + "\n") {
    if (frame >= 2 && frame <= 18)
      line = std::to_string(std::stod(line) + 0.12) + line.substr(line.find(' '));
    if (frame >= 0 || line.starts_with("Frame Time")) ++frame;
  }
  const Pack pack = Pack::parse(
      {{"pack.json", R"({"postures": [{"name": "aside", "clip": "aside.bvh"}]})"}, {"aside.bvh", clip}});
  repertoire = Repertoire(Rig::mannequin(), {pack});
  const test::Positions line(render(R"(<wait duration="3"/>)", {}).encode(".csv"));
  const auto &left = line["leftFoot"], &right = line["rightFoot"];
  ASSERT_GT(test::distance(left[75], left.back()), 0.1);
  for (std::size_t i = 76; i < left.size(); ++i) {
    EXPECT_LT(std::min(test::distance(left[i], left[i - 1]), test::distance(right[i], right[i - 1])), 0.001)
        << i;
    for (const auto* foot : {&left, &right}) {
      const bool travels = std::abs((*foot)[i][0] - (*foot)[i - 1][0]) > 0.004;
      EXPECT_TRUE(!travels || (*foot)[i][1] + (*foot)[i - 1][1] > 2 * foot->back()[1] + 0.02) << i;
    }
  }
}

}  // namespace
}  // namespace gestura
