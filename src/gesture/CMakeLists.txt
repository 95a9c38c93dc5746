gestura_layer(gesture
  SOURCES arm_styling.cpp path_keys.cpp styling.cpp fitted_gesture.cpp gesture.cpp hold_noise.cpp idle.cpp keypoint.cpp keypoint_motion.cpp linker.cpp
          learning.cpp lesson.cpp lookup.cpp origin.cpp pack.cpp passages.cpp phase_report.cpp phases.cpp planner.cpp playback.cpp replan.cpp selection.cpp
          sync.cpp timeline.cpp timing.cpp trace.cpp travel.cpp warp.cpp
  USES gestura_laban)
