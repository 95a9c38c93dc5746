#pragma once

#include "cli/command_line.hpp"

namespace gestura::cli {

void addRender(Program& program);
void addSay(Program& program);
void addScene(Program& program);
void addBake(Program& program);
void addConvert(Program& program);
void addCapture(Program& program);
void addLearn(Program& program);
void addInspect(Program& program);
void addList(Program& program);
void addServe(Program& program);
void addBench(Program& program);

}  // namespace gestura::cli
