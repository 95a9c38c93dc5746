#include "cli/commands.hpp"

namespace gestura::cli {

void addCapture(Program& /*program*/) {}

}  // namespace gestura::cli
