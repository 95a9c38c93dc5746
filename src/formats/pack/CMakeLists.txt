target_sources(gestura_formats PRIVATE json_pack.cpp keypoint_json.cpp mapping_file.cpp pack_builder.cpp read_pack.cpp
                                       clip_performers.cpp json_edit.cpp learned_clip.cpp learned_pack.cpp
                                       phrasebook_file.cpp smartbody_pack.cpp table.cpp)
