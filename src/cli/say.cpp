#include "cli/commands.hpp"

namespace gestura::cli {

void addSay(Program& /*program*/) {}

}  // namespace gestura::cli
