#include "stage/vector/vector_poser.hpp"

namespace gestura::impl {

std::vector<PoserMaker> vectorPoserMakers() { return {}; }

}  // namespace gestura::impl
