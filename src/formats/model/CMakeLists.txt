target_link_libraries(gestura_formats PRIVATE meshoptimizer::meshoptimizer)
target_sources(gestura_formats PRIVATE
  bvh_positions.cpp bvh_reader.cpp frame_rate.cpp read_model.cpp sk_reader.cpp skm_reader.cpp
  smartbody_channel.cpp tokens.cpp
  bvh_writer.cpp csv_writer.cpp joint_nodes.cpp
  gltf/binary_reader.cpp gltf/field.cpp gltf/glb.cpp gltf/meshopt.cpp gltf/meshopt_vertices.cpp
  gltf/read_animations.cpp gltf/read_gltf.cpp gltf/read_materials.cpp gltf/read_meshes.cpp
  gltf/read_morphs.cpp gltf/read_nodes.cpp gltf/uri.cpp
  gltf/document.cpp gltf/write_animation.cpp gltf/write_glb.cpp gltf/write_meshes.cpp gltf/write_nodes.cpp
  gltf/write_morphs.cpp gltf/write_vrma.cpp gltf/write_vrma_face.cpp)

if(GESTURA_ASSIMP)
  find_package(assimp REQUIRED)
  target_link_libraries(gestura_formats PRIVATE assimp::assimp pugixml::pugixml)
  target_sources(gestura_formats PRIVATE
    assimp_reader.cpp assimp_scene.cpp child_process.cpp collada_outline.cpp collada_text.cpp fbx_outline.cpp
    fbx_pivots.cpp imported_scene.cpp node_graph.cpp weld.cpp)
  target_compile_definitions(gestura_formats PUBLIC GESTURA_ASSIMP)
endif()
