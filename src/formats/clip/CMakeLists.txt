target_sources(gestura_formats PRIVATE arkit_csv.cpp clip_extras.cpp mouth_cues.cpp)
