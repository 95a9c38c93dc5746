#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "support/files.hpp"

namespace gestura::test {

inline std::string forShell(const std::string& word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

class ShellTest : public testing::Test {
 protected:
  /// A command in the scratch folder, in which `gestura` is the program and `$data` the corpus. Gives the
  /// exit status, and fills `out` and `err`.
  int shell(const std::string& command) {
    const std::string line = "cd " + forShell(scratch.path()) + " && gestura() { " +
                             forShell(GESTURA_PROGRAM) + " \"$@\"; } && data=" + forShell(corpus()) +
                             " && (" + command + ") >" + forShell(streams_.path("out")) + " 2>" +
                             forShell(streams_.path("err"));
    const int status = std::system(line.c_str());
    out = streams_.read("out");
    err = streams_.read("err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  Scratch scratch;
  std::string out;
  std::string err;

 private:
  Scratch streams_;
};

}  // namespace gestura::test
