#include <algorithm>

#include "cli/shell.hpp"

namespace gestura {
namespace {
using testing::HasSubstr;

class BakeCommand : public test::ShellTest {
 protected:
  void writeLines(int count) {
    std::string manifest = "text,seed,output\n";
    for (int i = 0; i < count; ++i)
      manifest += "So this is what she said," + std::to_string(i) + ",out/" + std::to_string(i) + ".bvh\n";
    scratch.write("lines.csv", manifest);
  }
};

TEST_F(BakeCommand, BakesTheExampleAsSayAndRenderDo) {
  for (const char* name : {"lines.csv", "hello.bml"})
    std::filesystem::copy_file(test::sourceRoot() / "examples" / name, scratch.path(name));
  const std::string options = " --idle-ends --fps 10 --set restraint=0.1 --animation-only";
  ASSERT_EQ(shell("gestura bake lines.csv --strict --jobs 3" + options), 0) << err;
  EXPECT_THAT(err, HasSubstr("4 baked, 0 unchanged, 0 failed"));
  EXPECT_EQ(
      shell("gestura say '[NEGATE] No. That price is final.' --effort punch --shape vertical=0.4 --seed 2 "
            "-o a.glb -o a.wav --name refuse" +
            options +
            " && cmp a.glb baked/refuse.glb && cmp a.wav baked/refuse.wav && "
            "gestura render hello.bml -o hello.glb" +
            options + " && cmp hello.glb baked/hello.glb"),
      0)
      << out << err;
  ASSERT_EQ(shell("cd baked && gestura bake ../lines.csv -j 1" + options), 0) << err;
  EXPECT_THAT(err, HasSubstr("0 baked, 4 unchanged"));
}

TEST_F(BakeCommand, NamesAFailedRowAndExitsWithOne) {
  scratch.write("lines.csv", "text,audio,output\nHi,absent.wav,a.bvh\nHi,,b.bvh\n");
  EXPECT_EQ(shell("gestura bake lines.csv --fps 2 --report report.csv"), 1);
  EXPECT_THAT(err, HasSubstr("error: lines.csv:2: absent.wav: cannot be read"));
  EXPECT_THAT(scratch.read("report.csv"), HasSubstr("\n3,baked,"));
  for (const char* usage : {"--jobs 0", "--report r.txt", "--set nothing=1", "--effort punsh"})
    EXPECT_EQ(shell(std::string("gestura bake lines.csv ") + usage), 2) << usage;
}

TEST_F(BakeCommand, GoesOnAfterASignalWithoutLosingARow) {
  constexpr int kRows = 2000;
  for (const auto& [signal, status] : {std::pair("TERM", 143), {"KILL", 137}}) {
    writeLines(kRows);
    ASSERT_EQ(shell("rm -rf out lines.csv.baked; " + test::forShell(GESTURA_PROGRAM) +
                    " bake lines.csv --fps 2 -j 2 --report r.csv & "
                    "while kill -0 $! && ! grep -q out/2.bvh lines.csv.baked; do sleep 0.02; done; kill -" +
                    signal + " $!; wait $!"),
              status)
        << err;
    const auto finished = std::ranges::count(scratch.read("lines.csv.baked"), '\n');
    ASSERT_LT(finished, kRows - 10);
    if (status == 143) {
      EXPECT_THAT(scratch.read("r.csv"), HasSubstr("\n2001,stopped,"));
    }
    // All that were begun, and a few more.
    const std::string record = scratch.read("lines.csv.baked");
    int last = kRows;
    while (record.find("out/" + std::to_string(last) + ".bvh") == std::string::npos) --last;
    writeLines(last + 3);
    ASSERT_EQ(shell("gestura bake lines.csv --fps 2"), 0) << err;
    EXPECT_THAT(err, HasSubstr(" baked, " + std::to_string(finished) + " unchanged, 0 failed"));
  }
}

}  // namespace
}  // namespace gestura
