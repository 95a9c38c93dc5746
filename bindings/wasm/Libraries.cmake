# The engine's libraries, as the targets that it looks for. Their headers are the system's, linked into a folder
# of their own so that the system's C library stays out of sight.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(folder boost CLI fast_float fmt glm hwy nlohmann stb)
  find_file(GESTURA_${folder}_HEADERS ${folder} PATHS /usr/local/include /usr/include
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${GESTURA_${folder}_HEADERS} ${headers}/${folder} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${CMAKE_CURRENT_SOURCE_DIR}/include ${headers})

foreach(target glm::glm hwy::hwy FastFloat::fast_float nlohmann_json::nlohmann_json)
  add_library(${target} INTERFACE IMPORTED)
endforeach()

function(library_from_source name)
  file(GLOB folder ${GESTURA_SOURCES}/${name}*/src)
  if(NOT folder)
    message(FATAL_ERROR "The source of ${name} is not in GESTURA_SOURCES, which is \"${GESTURA_SOURCES}\".")
  endif()
  list(TRANSFORM ARGN PREPEND ${folder}/)
  add_library(${name} STATIC ${ARGN})
  add_library(${name}::${name} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${folder})
  target_compile_options(${name} PRIVATE -w)
endfunction()

library_from_source(fmt format.cc)
library_from_source(md4c md4c.c)
target_compile_definitions(md4c PRIVATE MD4C_USE_ASCII) # The engine gives it nothing else.
get_target_property(GESTURA_MD4C_INCLUDE_DIR md4c INTERFACE_INCLUDE_DIRECTORIES)
set(GESTURA_MD4C_LIBRARY md4c)
library_from_source(meshoptimizer indexcodec.cpp vertexcodec.cpp vertexfilter.cpp)
library_from_source(pugixml pugixml.cpp)

file(CONFIGURE OUTPUT stb.c CONTENT "#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>
")
add_library(stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
target_compile_definitions(stb PRIVATE STB_IMAGE_IMPLEMENTATION STB_IMAGE_RESIZE_IMPLEMENTATION
                           STB_IMAGE_WRITE_IMPLEMENTATION STBI_ONLY_JPEG STBI_ONLY_PNG STBI_NO_STDIO STBI_WRITE_NO_STDIO)
set(GESTURA_STB_INCLUDE_DIR ${headers}/stb)
set(GESTURA_STB_LIBRARY stb)
