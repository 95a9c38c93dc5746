#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace gestura::cli;
  return runProgram({addRender, addSay, addScene, addBake, addConvert, addCapture, addLearn, addInspect,
                     addList, addServe, addBench},
                    argc, argv);
}
