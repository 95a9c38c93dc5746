gestura_tests(model_formats
  SOURCES bvh_reader_test.cpp corpus_test.cpp draco_test.cpp gltf_image_test.cpp gltf_reader_test.cpp
          glb_writer_test.cpp limits_test.cpp
          meshopt_test.cpp morph_test.cpp smartbody_test.cpp text_writers_test.cpp vrma_writer_test.cpp assimp_test.cpp
  USES gestura_formats)
target_compile_definitions(model_formats_tests PRIVATE $<$<BOOL:${GESTURA_DRACO}>:GESTURA_DRACO>)
