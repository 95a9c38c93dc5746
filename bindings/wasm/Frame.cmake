# What runs in every frame is compiled for speed, as the target `frame`. All else is compiled for size.
set(frame_sources
  core/math core/noise
  body/face/face_rig body/ik/arm body/ik/avoidance body/ik/leg body/rig/body body/rig/physique body/rig/rig
  gesture/asset/fitted_gesture gesture/asset/hold_noise gesture/plan/playback gesture/plan/timeline gesture/plan/warp
  stage/base_layer stage/demeanor stage/frame stage/gaze stage/head_movement stage/overlays stage/pointing
  stage/poser stage/swell stage/targets
  live/session/protocol/pose_packet)
list(TRANSFORM frame_sources REPLACE ".+" ${root}/src/\\0.cpp)
add_library(frame STATIC ${frame_sources})
target_include_directories(frame PRIVATE ${root}/src ${root}/include)
target_link_libraries(frame PRIVATE fmt::fmt)
target_compile_options(frame PRIVATE -O2)

foreach(layer gestura_core gestura_body gestura_gesture gestura_stage)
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
