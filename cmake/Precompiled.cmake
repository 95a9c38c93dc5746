# Parsing library headers is a third of the time that a source takes, so targets share two precompiled sets.
# Lint compiles without them, and so still finds a missing #include.
set(GESTURA_COMMON_HEADERS
  <algorithm> <array> <cmath> <cstdint> <filesystem> <functional> <limits> <map> <memory> <numbers> <optional>
  <span> <string> <vector> <fmt/core.h> <glm/geometric.hpp> <glm/gtc/quaternion.hpp> <glm/mat4x4.hpp>)

# Makes gestura_<set>_headers, which holds the common headers and any further arguments.
function(gestura_header_set set)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(gestura_${set}_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(gestura_${set}_headers PRIVATE fmt::fmt glm::glm)
  target_precompile_headers(gestura_${set}_headers PRIVATE ${GESTURA_COMMON_HEADERS} ${ARGN})
endfunction()

# `target` must be compiled like the set: as position-independent library code, at the same optimisation.
# Only GCC and Clang are known to accept a set in spite of a target's further definitions.
function(gestura_use_headers target set)
  if(CMAKE_CXX_COMPILER_ID MATCHES "^(GNU|Clang)$")
    target_link_libraries(${target} PRIVATE fmt::fmt glm::glm)
    target_precompile_headers(${target} REUSE_FROM gestura_${set}_headers)
  endif()
endfunction()
