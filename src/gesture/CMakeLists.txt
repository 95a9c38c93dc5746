gestura_layer(gesture
  SOURCES arm_styling.cpp path_keys.cpp styling.cpp fitted_gesture.cpp gesture.cpp hold_noise.cpp idle.cpp keypoint.cpp keypoint_motion.cpp linker.cpp
          lookup.cpp pack.cpp phase_report.cpp phases.cpp planner.cpp playback.cpp replan.cpp selection.cpp
          sync.cpp timeline.cpp timing.cpp travel.cpp warp.cpp
  USES gestura_laban)
