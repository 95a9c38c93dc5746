# The engine as WebAssembly. It is a project of its own, so that native builds never meet Emscripten.
# `./dev wasm` builds it; GESTURA_SOURCES is a folder with the unpacked sources of fmt, md4c, meshoptimizer and pugixml.
cmake_minimum_required(VERSION 3.25)
project(gestura_wasm LANGUAGES C CXX)

get_filename_component(root ${CMAKE_CURRENT_SOURCE_DIR}/../.. ABSOLUTE)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Oz -flto -DNDEBUG -fwasm-exceptions -msimd128
                    "$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-fno-sized-deallocation;-fno-c++-static-destructors>")
# Of the libraries, only what the engine uses: above all, no streams and no <locale>.
add_compile_definitions(FMT_STATIC_THOUSANDS_SEPARATOR=44 FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0 JSON_NO_IO
                        PUGIXML_NO_STL PUGIXML_NO_XPATH)
set(CMAKE_CXX_COMPILE_OPTIONS_PIC "") # Nothing is linked at run time.

include(Libraries.cmake)
set(GESTURA_ASSIMP OFF)
set(GESTURA_DRACO OFF)
set(GESTURA_FLITE OFF)
set(GESTURA_LIBZIP OFF)
set(GESTURA_SNDFILE OFF)
set(GESTURA_WEBP OFF)
add_subdirectory(${root} engine EXCLUDE_FROM_ALL)

get_target_property(sources gestura_preview SOURCES)
list(TRANSFORM sources REPLACE player_absent player_from_host)
set_property(TARGET gestura_preview PROPERTY SOURCES ${sources} player.cpp)
target_precompile_headers(gestura_library_headers PRIVATE <fmt/format.h> <nlohmann/json.hpp>)

include(Frame.cmake)

function(module name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE gestura gestura_core frame)
  gestura_use_headers(${name} library)
  set_target_properties(${name} PROPERTIES SUFFIX .cjs LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
  # Above -O1, Emscripten needs a newer Binaryen than conda-forge's comes with.
  target_link_options(${name} PRIVATE -O1 -fwasm-exceptions -Wl,--strip-debug -Wl,--compress-relocations
    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js -sMODULARIZE
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0)
endfunction()

file(GLOB_RECURSE session_sources CONFIGURE_DEPENDS ${root}/src/live/session/*.cpp)
list(REMOVE_ITEM session_sources ${frame_sources})
module(session session.cpp ${root}/src/audio/mouth_from_host.cpp
       ${root}/src/formats/speech/languages_from_host.cpp ${session_sources})
target_link_libraries(session PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
target_link_options(session PRIVATE --no-entry -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm
                    -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8 --profiling-funcs -Wl,--growable-table -Wl,--no-demangle)

find_program(GESTURA_WASM_OPT wasm-opt NO_CMAKE_FIND_ROOT_PATH REQUIRED)
cmake_path(GET GESTURA_WASM_OPT PARENT_PATH binaryen)
add_custom_command(OUTPUT core.wasm extras.wasm writers.wasm hearing.wasm text.wasm scenes.wasm DEPENDS session split.mjs
  short_names.mjs VERBATIM
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/split.mjs ${binaryen} session.wasm core.wasm extras.wasm writers.wasm hearing.wasm
          text.wasm scenes.wasm)
configure_file(${root}/packs/mouth.bin mouth.bin COPYONLY)
set(parts core.wasm extras.wasm writers.wasm hearing.wasm text.wasm scenes.wasm mouth.bin player.html)
foreach(language en es fr de ja zh)
  string(REPLACE languages/en.json english.json rules ${root}/packs/languages/${language}.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rules})
  file(READ ${rules} text)
  string(REGEX REPLACE "\n *" "" text "${text}")
  file(CONFIGURE OUTPUT ${language}.json CONTENT "@text@" @ONLY)
  list(APPEND parts ${language}.json)
endforeach()

# xz takes a fifth less than gzip. The page's decoder knows only this checksum, and reserves the whole dictionary.
foreach(file ${parts})
  add_custom_command(OUTPUT ${file}.xz DEPENDS ${CMAKE_BINARY_DIR}/${file} VERBATIM
    COMMAND xz --keep --force --check=crc32 --lzma2=preset=6,dict=2MiB,lc=4,pb=0 ${file})
endforeach()
list(TRANSFORM parts APPEND .xz)
add_custom_target(packed ALL DEPENDS ${parts})

list(APPEND commands arguments command_line outputs performance progress
     commands/convert commands/inspect commands/list commands/render commands/say commands/scene)
list(TRANSFORM commands REPLACE ".+" ${root}/src/cli/\\0.cpp)
module(program program.cpp ${commands})
get_directory_property(version DIRECTORY ${root} DEFINITION PROJECT_VERSION)
target_compile_definitions(program PRIVATE GESTURA_VERSION="${version}")
# No page downloads it, so it is linked in half the time, to a somewhat greater size.
target_link_options(program PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -Wl,--lto-O1 -Wl,--strip-all)

include(${root}/cmake/Unity.cmake)
gestura_join_folder(${root})
gestura_join_sources(frame)
gestura_join_sources(session)
gestura_join_sources(program)

file(READ ${EMSCRIPTEN_ROOT_PATH}/LICENSE notices)
set(notices "Emscripten\n\n${notices}")
foreach(package libcli11-dev libfast-float-dev libfmt-dev libglm-dev libhwy-dev libmd4c-dev libmeshoptimizer-dev
                libpugixml-dev libstb-dev nlohmann-json3-dev)
  file(READ /usr/share/doc/${package}/copyright notice)
  string(APPEND notices "\n\n${package}\n\n${notice}")
endforeach()
file(STRINGS ${root}/web/node_modules/xz-decompress/dist/package/xz-decompress.js notice REGEX "^ \\* .*License")
list(JOIN notice "\n" notice)
string(APPEND notices "\n\nxz-decompress, by Tim Perry (MIT licence)\n\n${notice}\n")
file(WRITE ${CMAKE_BINARY_DIR}/NOTICES.txt "${notices}")
