target_sources(gestura_formats PRIVATE wav_writer.cpp)
