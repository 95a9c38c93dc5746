# What a frame spends most time in is the target `frame`, which may inline. All else is compiled for size alone.
# -O2 would take 4% off a frame, and add to what a page downloads.
set(simd_sources body/model/world_matrices body/rig/drive frame/solve/solver)
set(sound_sources audio/accents audio/features audio/mouth audio/mouth_network audio/pitch audio/resampler audio/spectrum
  audio/syllables)
set(frame_sources ${simd_sources} ${sound_sources}
  core/math core/noise
  gesture/plan/playback gesture/plan/timeline gesture/plan/warp
  frame/sample
  live/session/protocol/pose_packet)
list(TRANSFORM simd_sources REPLACE ".+" ${root}/src/\\0.cpp)
list(TRANSFORM sound_sources REPLACE ".+" ${root}/src/\\0.cpp)
list(TRANSFORM frame_sources REPLACE ".+" ${root}/src/\\0.cpp)
add_library(frame STATIC ${frame_sources})
target_include_directories(frame PRIVATE ${root}/src ${root}/include)
target_link_libraries(frame PRIVATE fmt::fmt)
target_compile_options(frame PRIVATE -Os)
set_source_files_properties(${sound_sources} PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
# Highway includes each of these again, so it is a unit of its own.
set_source_files_properties(${simd_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

foreach(layer gestura_core gestura_body gestura_gesture gestura_audio gestura_schedule gestura_frame)
  get_target_property(sources ${layer} SOURCES)
  get_target_property(folder ${layer} SOURCE_DIR)
  set_property(TARGET ${layer} PROPERTY SOURCES "")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} NORMALIZE)
    if(NOT source IN_LIST frame_sources)
      target_sources(${layer} PRIVATE ${source})
    endif()
  endforeach()
endforeach()
