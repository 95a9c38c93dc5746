#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace gestura {
namespace {
namespace fs = std::filesystem;

using nlohmann::json;
using testing::HasSubstr;
using testing::IsEmpty;

class Files : public test::ShellTest {
 protected:
  Files() { scratch.write("wave.bml", R"(<gesture lexeme="WAVE" stroke="1"/>)"); }

  void run(const std::string& command) { ASSERT_EQ(shell(command), 0) << command << "\n" << err; }

  /// The command must end as bad usage, with `input` as it was and first.csv not written.
  void expectKept(const std::string& input, const std::string& command) {
    const std::string before = scratch.read(input);
    EXPECT_EQ(shell(command + " -o first.csv"), 2) << command << "\n" << err;
    EXPECT_THAT(err, HasSubstr("is also an input")) << command;
    EXPECT_TRUE(scratch.read(input) == before) << command;
    EXPECT_FALSE(fs::exists(scratch.path("first.csv"))) << command;
  }

  std::string lexemePlayed() const { return json::parse(out).at("gestures").at(0).at("lexeme"); }
};

TEST_F(Files, ARigIsKeptUnderAnyName) {
  run("gestura render wave.bml --fps 2 -o rigs/rig.glb && ln -s rigs link && ln -s rigs/rig.glb alias.glb");
  for (const std::string name : {"./rigs/rig.glb", "absent/../rigs/rig.glb", "link/rig.glb", "alias.glb",
                                 "absent/../link/rig.glb", "\"$PWD/rigs/rig.glb\""})
    expectKept("rigs/rig.glb", "gestura render wave.bml --character rigs/rig.glb -o " + name);
  EXPECT_FALSE(fs::exists(scratch.path("absent")));
}

TEST_F(Files, WhatAnInputPullsInIsKept) {
  run("gestura render wave.bml --fps 10 -o rig.glb -o mine/clip.bvh --plan lock.json");
  scratch.write("rig.mapping.json", R"({"version": 1})");
  scratch.write("mine/pack.json", R"({"version": 1, "gestures": [{"lexeme": "HI", "clip": "clip.bvh"}]})");
  scratch.write("bad.bml", "<bml>");
  expectKept("rig.mapping.json", "gestura render wave.bml --character rig.glb --plan rig.mapping.json");
  expectKept("mine/clip.bvh", "gestura render wave.bml --pack mine -o mine/clip.bvh");
  expectKept("mine/pack.json", "gestura say Hello --pack mine --script mine/pack.json");
  expectKept("mine/pack.json", "gestura render bad.bml --pack mine --feedback mine/pack.json");
  expectKept("lock.json", "gestura render wave.bml --lock-plan lock.json --plan lock.json");
  expectKept("wave.bml", "gestura render - --feedback wave.bml <wave.bml");
}

TEST_F(Files, AScriptsRecordingIsKept) {
  const std::string header(
      "RIFF\x24\x7D\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\x3E\0\0\0\x7D\0\0\2\0\x10\0data\0\x7D\0\0", 44);
  scratch.write("voice.wav", header + std::string(32000, '\x20'));
  run("gestura say 'Hello there' --audio voice.wav --script line.bml");
  expectKept("line.bml.speech1.wav", "gestura render line.bml -o line.bml.speech1.wav");
}

TEST_F(Files, AnEarlierOutputIsReplacedEvenThroughALink) {
  scratch.write("real/plan.json", "old");
  run("ln -s real/plan.json plan.json && gestura render wave.bml --plan plan.json");
  EXPECT_TRUE(fs::is_symlink(scratch.path("plan.json")));
  EXPECT_THAT(scratch.read("real/plan.json"), HasSubstr("WAVE"));
  EXPECT_EQ(shell("gestura render wave.bml --plan plan.json --feedback real/plan.json"), 2);
}

TEST_F(Files, PipesGiveWhatFilesDo) {
  scratch.write("line.txt", "It is [BIG] huge.");
  run("gestura say --file line.txt --plan plan.json");
  for (const std::string command :
       {"cat line.txt | gestura say --file - --plan -",
        "cat line.txt | gestura say --file /dev/stdin --plan /dev/stdout",
        "mkfifo in out && { cat line.txt >in & cat out & gestura say --file in --plan out; wait; }"}) {
    run(command);
    EXPECT_EQ(out, scratch.read("plan.json")) << command;
  }
  run("cat wave.bml | gestura render - --plan -");
  EXPECT_EQ(lexemePlayed(), "WAVE");
  run(R"(printf 'script,output\nwave.bml,baked.csv\n' | gestura bake /dev/stdin)");
  EXPECT_THAT(scratch.read("baked.csv"), HasSubstr("rightHand"));
}

TEST_F(Files, APipeIsReadOnceAndOnlyToTheLimit) {
  EXPECT_EQ(shell("echo Hello | gestura say --file - --words - --plan -"), 1);
  EXPECT_THAT(err, HasSubstr("standard input was read already"));
  EXPECT_EQ(shell("yes | gestura say --file - --plan -"), 1);
  EXPECT_THAT(err, HasSubstr("beyond the limit"));
}

TEST_F(Files, LearningClearsWhatAKilledRunLeft) {
  scratch.write("mine/learned/old-0123456789.vrma.partial", "half a clip");
  scratch.write("mine/pack.json.partial", "{");
  run("gestura render wave.bml -o take.bvh && gestura learn take.bvh --lexeme HI --into mine");
  EXPECT_THAT(test::filesIn(scratch.path(), {".partial"}), IsEmpty());
}

TEST_F(Files, ALexemeIsTheSameHoweverItIsTyped) {
  const std::string composed = "CAF\u00C9";
  const std::string decomposed = "cafe\u0301";
  run("gestura render wave.bml -o take.bvh");
  run("gestura learn take.bvh --into mine --lexeme " + composed);
  run("gestura learn take.bvh --into mine --lexeme " + decomposed + " --words ol\u00E9");
  EXPECT_EQ(json::parse(scratch.read("mine/pack.json")).at("gestures").size(), 1U);
  for (const std::string& typed : {composed, decomposed, std::string("ＣＡＦ\u00C9")}) {
    scratch.write("typed.bml", "<gesture lexeme='" + typed + "'/>");
    run("gestura render typed.bml --pack mine --strict --plan -");
    EXPECT_EQ(json::parse(out).at("gestures").at(0).at("pack"), "mine") << typed;
    run("gestura say 'Come to my [" + typed + "] place' --tags-only --pack mine --strict --plan -");
    EXPECT_EQ(json::parse(out).at("gestures").at(0).at("pack"), "mine") << typed;
  }
  run("gestura say 'ＯＬＥ\u0301!' --pack mine --plan -");
  EXPECT_EQ(lexemePlayed(), composed);
  run("gestura say '[ＷＡＶＥ] Hello, [ＮＯＤ] yes [ＳＭＩＬＥ] indeed' --tags-only --strict --plan -");
  EXPECT_EQ(json::parse(out).at("gestures").at(0).at("animation"), "wave");
}

TEST_F(Files, AnAutomaticGestureMayBePrunedInSilenceButNotFail) {
  scratch.write("typo.bml", R"(<gesture lexeme="WAEV" gestura:automatic="true"/>)");
  EXPECT_EQ(shell("gestura render typo.bml --strict --plan -"), 1);
  EXPECT_THAT(err, HasSubstr("did you mean WAVE"));
  scratch.write("soon.bml", R"(<gesture lexeme="WAVE" stroke="0.01" gestura:automatic="true"/>)");
  run("gestura render soon.bml --strict --plan -");
  EXPECT_EQ(json::parse(out).at("gestures").at(0).at("status"), "pruned");
}

TEST_F(Files, AnEmotionThatChangesNothingIsNotTakenInSilence) {
  EXPECT_EQ(shell("gestura render wave.bml --set emotion=hapy --plan -"), 1);
  EXPECT_THAT(err, HasSubstr("unknown emotion \"hapy\"; did you mean happy?"));
  run("gestura render wave.bml --set emotion=proud --plan -");
  EXPECT_THAT(err, HasSubstr("warning: the emotion \"proud\" has no mood and no gesture map"));
  scratch.write("own.bml", R"(<gesture lexeme="WAVE" emotion="angyr"/>)");
  run("gestura render own.bml --plan -");
  EXPECT_THAT(err, HasSubstr("own.bml:1: b1:g0: unknown emotion \"angyr\"; did you mean angry"));

  scratch.write("mine/pack.json", R"({"version": 1, "gestures": [{"lexeme": "WAVE", "map": "gestureMapProud",
      "keys": [{"time": 0.8, "sync": "stroke", "at": "chest", "offset": [0.2, 0.14, 0.2]}]}]})");
  for (const std::string emotion : {"Proud", "HAPPY", "neutral", "emphatic", "''"})
    run("gestura render wave.bml --pack mine --strict --plan - --set emotion=" + emotion);
}

}  // namespace
}  // namespace gestura
