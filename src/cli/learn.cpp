#include "cli/commands.hpp"

namespace gestura::cli {

void addLearn(Program& /*program*/) {}

}  // namespace gestura::cli
