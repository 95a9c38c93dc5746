target_sources(gestura_formats PRIVATE columns.cpp digest.cpp inputs.cpp ledger.cpp read_manifest.cpp
               stray_separator.cpp)
set_source_files_properties(digest.cpp TARGET_DIRECTORY gestura_formats PROPERTIES
  COMPILE_DEFINITIONS GESTURA_RELEASE="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)
