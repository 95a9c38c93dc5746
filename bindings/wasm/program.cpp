// `npx gestura`: those of the program's commands that need nothing but files.
#include "cli/commands.hpp"

/// In imports.js. Emscripten takes any standard stream for a terminal, and so would draw progress into a log.
extern "C" int isTerminal(int descriptor);
extern "C" int isatty(int descriptor) { return isTerminal(descriptor); }

int main(int argc, char** argv) {
  using namespace gestura::cli;
  return runProgram({addRender, addSay, addScene, addConvert, addInspect, addList}, argc, argv);
}
