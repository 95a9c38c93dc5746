include(${CMAKE_CURRENT_LIST_DIR}/Precompiled.cmake)

# Else GCC copies through the stack, in halves, what AVX then reads whole, and each such read stalls.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12
   AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-mmove-max=256 -mstore-max=256 --param=sra-max-scalarization-size-Ospeed=1024)
endif()
gestura_header_set(library)

function(gestura_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                             $<$<BOOL:${GESTURA_WERROR}>:-Werror>)
  endif()
endfunction()

# One static library, gestura_<name>, for a folder of src/: of its SOURCES, or else of all that it holds.
function(gestura_layer name)
  cmake_parse_arguments(LAYER "" "" "SOURCES;USES" ${ARGN})
  if(NOT LAYER_SOURCES)
    file(GLOB_RECURSE LAYER_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  add_library(gestura_${name} STATIC ${LAYER_SOURCES})
  target_include_directories(gestura_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(gestura_${name} PUBLIC ${LAYER_USES})
  gestura_warnings(gestura_${name})
  gestura_use_headers(gestura_${name} library)
endfunction()

# Marks the sources of a layer that Highway compiles once for each set of instructions.
function(gestura_simd name)
  target_link_libraries(gestura_${name} PRIVATE hwy::hwy)
  # Products and sums are written plainly, for the compiler to fuse.
  set_source_files_properties(${ARGN} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                              COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/fp:contract,-ffp-contract=fast>)
endfunction()
