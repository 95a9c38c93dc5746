cmake_minimum_required(VERSION 3.25)
project(gestura VERSION 0.1.0 DESCRIPTION "Makes any humanoid character gesture like a person" LANGUAGES C CXX)

include(cmake/Options.cmake)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD OFF) # Sources reuse the names of their private functions.
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
elseif(CMAKE_CXX_VISIBILITY_PRESET)
  set(CMAKE_CXX_VISIBILITY_PRESET default) # The linker chooses what the library exports.
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "^(GNU|Clang)$" AND NOT MSVC)
  # Neither changes a result. They let square roots, and the functions of a shared library, be inlined.
  add_compile_options(-fno-math-errno $<$<STREQUAL:${CMAKE_EXECUTABLE_FORMAT},ELF>:-fno-semantic-interposition>)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)
include(cmake/Embed.cmake)

foreach(layer core body laban gesture capture behavior audio speech speaker schedule frame scene formats preview voice api)
  add_subdirectory(src/${layer})
endforeach()
add_subdirectory(bindings/c)
include(cmake/Library.cmake)

if(GESTURA_CLI OR GESTURA_TESTS)
  add_subdirectory(src/live)
  add_subdirectory(src/cli)
elseif(GESTURA_FUZZ)
  add_subdirectory(src/live)
  add_subdirectory(tests/fuzz)
endif()

if(GESTURA_INSTALL)
  include(cmake/Install.cmake)
endif()

if(GESTURA_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools)
endif()

# The module links the static target `gestura`, since gestura::gestura is the shared library.
if(GESTURA_PYTHON)
  add_subdirectory(bindings/python)
endif()

if(GESTURA_UNITY)
  include(cmake/Unity.cmake)
  gestura_join_folder(${PROJECT_SOURCE_DIR})
endif()
