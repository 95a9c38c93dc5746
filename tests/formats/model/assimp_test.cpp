#include "core/random.hpp"
#include "formats/model/assimp/imported_scene.hpp"
#include "formats/model/model_test.hpp"

namespace gestura::impl {
namespace {

using Assimp = ModelTest;

#ifdef GESTURA_ASSIMP

/// In centimetres: a square skinned to a hand that rises from 100 to 150 in a second.
const std::string kCollada = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Y_UP</up_axis></asset>
<library_images><image id="picture"><init_from>C:/art/skin.png</init_from></image></library_images>
<library_effects><effect id="effect"><profile_COMMON><technique sid="common">
  <lambert><diffuse><texture texture="picture" texcoord="uv"/></diffuse></lambert>
</technique></profile_COMMON></effect></library_effects>
<library_materials><material id="paint"><instance_effect url="#effect"/></material></library_materials>
<library_geometries><geometry id="square"><mesh>
  <source id="corners"><float_array id="xyz" count="12">0 100 0 10 100 0 10 110 0 0 110 0</float_array>
    <technique_common><accessor source="#xyz" count="4" stride="3">
      <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
    </accessor></technique_common></source>
  <vertices id="vertices"><input semantic="POSITION" source="#corners"/></vertices>
  <triangles count="2" material="surface"><input semantic="VERTEX" source="#vertices" offset="0"/>
    <p>0 1 2 0 2 3</p></triangles>
</mesh></geometry></library_geometries>
<library_controllers><controller id="skin"><skin source="#square">
  <source id="joints"><Name_array id="names" count="1">hand</Name_array>
    <technique_common><accessor source="#names" count="1"><param name="JOINT" type="name"/></accessor>
    </technique_common></source>
  <source id="binds"><float_array id="bind" count="16">1 0 0 0 0 1 0 -100 0 0 1 0 0 0 0 1</float_array>
    <technique_common><accessor source="#bind" count="1" stride="16"><param name="TRANSFORM" type="float4x4"/>
    </accessor></technique_common></source>
  <source id="weights"><float_array id="one" count="1">1</float_array>
    <technique_common><accessor source="#one" count="1"><param name="WEIGHT" type="float"/></accessor>
    </technique_common></source>
  <joints><input semantic="JOINT" source="#joints"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
  <vertex_weights count="4"><input semantic="JOINT" source="#joints" offset="0"/>
    <input semantic="WEIGHT" source="#weights" offset="1"/><vcount>1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v>
  </vertex_weights>
</skin></controller></library_controllers>
<library_animations><animation id="rise">
  <source id="times"><float_array id="t" count="2">0 1</float_array>
    <technique_common><accessor source="#t" count="2"><param name="TIME" type="float"/></accessor>
    </technique_common></source>
  <source id="heights"><float_array id="y" count="2">100 150</float_array>
    <technique_common><accessor source="#y" count="2"><param name="Y" type="float"/></accessor>
    </technique_common></source>
  <sampler id="sampler"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#heights"/>
  </sampler>
  <channel source="#sampler" target="Armature_hand/place.Y"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="scene">
  <node id="Armature_hand" sid="hand" name="hand" type="JOINT"><translate sid="place">0 100 0</translate></node>
  <node id="body" name="body"><instance_controller url="#skin"><skeleton>#Armature_hand</skeleton>
    <bind_material><technique_common><instance_material symbol="surface" target="#paint"/></technique_common>
    </bind_material></instance_controller></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>)";

TEST_F(Assimp, ReadsASkinnedAndAnimatedColladaFile) {
  scratch.write("skin.png", "\x89PNG pixels");
  const Model model = read("a.dae", kCollada);
  EXPECT_THAT(positionOf(model, "hand", 0.5F) * model.metresPerUnit.value(), isAt(0, 1.25F, 0));
  const Mesh& mesh = model.meshes.at(0);
  ASSERT_EQ(mesh.positions.size(), 4);
  const std::vector<Mat4> world =
      worldMatrices(model.skeleton, samplePose(model.skeleton, model.clips.at(0), 1));
  std::vector<Vec3> corners = mesh.positions;
  for (Vec3& corner : corners) corner = transformPoint(vertexMatrices(model, mesh, world)[0], corner);
  EXPECT_THAT(corners,
              ElementsAre(isAt(0, 1.5F, 0), isAt(0.1F, 1.5F, 0), isAt(0.1F, 1.6F, 0), isAt(0, 1.6F, 0)));
  EXPECT_EQ(model.images.at(model.materials.at(mesh.material).image).mimeType, "image/png");
}

TEST_F(Assimp, ColladaThatAssimpWouldNotSurviveIsRefused) {
  const auto errorWith = [&](std::string_view from, const std::string& to) {
    return errorReading("a.dae", replaced(kCollada, from, to));
  };
  const auto errorWithNodes = [&](const std::string& nodes) {
    return errorWith("</visual_scene>", nodes + "</visual_scene>");
  };
  for (const char* url : {"#a", "#b", "#scene"}) {
    EXPECT_THAT(errorWithNodes(fmt::format(R"(<node id="a" name="b"><instance_node url="{}"/></node>)", url)),
                HasSubstr("a.dae: its nodes refer to each other in a cycle"));
  }
  EXPECT_THAT(errorWithNodes(repeated(2000, "<node>") + repeated(2000, "</node>")),
              HasSubstr("1,000 levels"));
  const auto doubling = [](int i) {
    return fmt::format(R"(<node id="{0}"><instance_node url="#{1}"/><instance_node url="#{1}"/></node>)", i,
                       i + 1);
  };
  EXPECT_THAT(errorWithNodes(repeated(40, doubling)), HasSubstr("20,000 joints"));
  EXPECT_THAT(errorWith(R"(source="#square")", R"(source="#skin")"), HasSubstr("controllers refer"));
  EXPECT_THAT(
      errorWith(
          "<profile_COMMON>",
          R"(<profile_COMMON><newparam sid="picture"><sampler2D><source>picture</source></sampler2D></newparam>)"),
      HasSubstr("parameters refer"));
  EXPECT_THAT(errorWith(R"(count="12")", R"(count="2000000000")"),
              HasSubstr("a.dae:10: <float_array> refers to more"));
}

TEST_F(Assimp, AColladaNodeMayShareItsNameWithTheOneThatItInstances) {
  std::string text = replaced(kCollada, "</visual_scene>",
                              R"(<node name="hat"><instance_node url="#hat"/></node></visual_scene>)");
  text = replaced(text, "<library_visual_scenes>",
                  R"(<library_nodes><node id="hat" name="brim"/></library_nodes><library_visual_scenes>)");
  EXPECT_NE(read("a.dae", text).skeleton.find("brim"), kNoNode);
}

/// An arm at x = 10, pre-rotated 90 degrees about X, that turns 90 degrees about Z in a second.
const std::string kFbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UnitScaleFactor", "double", "Number", "",2.54
  }
}
Objects: {
  Model: 1, "Model::arm", "LimbNode" {
    Version: 232
    Properties70: {
      P: "RotationPivot", "Vector3D", "Vector", "",0,0,0
      P: "PreRotation", "Vector3D", "Vector", "",90,0,0
      P: "Lcl Translation", "Lcl Translation", "", "A",10,0,0
    }
  }
  Model: 2, "Model::hand", "LimbNode" {
    Version: 232
    Properties70: {
      P: "Lcl Translation", "Lcl Translation", "", "A",5,0,0
    }
  }
  AnimationStack: 3, "AnimStack::turn", "" {
  }
  AnimationLayer: 4, "AnimLayer::base", "" {
  }
  AnimationCurveNode: 5, "AnimCurveNode::R", "" {
  }
  AnimationCurve: 6, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 0,46186158000
    }
    KeyValueFloat: *2 {
      a: 0,90
    }
  }
}
Connections: {
  C: "OO",1,0
  C: "OO",2,1
  C: "OO",4,3
  C: "OO",5,4
  C: "OP",5,1, "Lcl Rotation"
  C: "OP",6,5, "d|Z"
}
)";

TEST_F(Assimp, AnFbxClipIncludesPreRotations) {
  const Model model = read("a.fbx", kFbx);
  EXPECT_FLOAT_EQ(model.metresPerUnit.value(), 0.0254F);
  EXPECT_THAT(positionOf(model, "hand", 1), isAt(10, 0, 5));
}

TEST_F(Assimp, FbxThatAssimpWouldNotSurviveIsRefused) {
  EXPECT_THAT(errorReading("a.fbx", replaced(kFbx, "C: \"OO\",4,3", "C: \"OO\",1,2")),
              HasSubstr("in a cycle"));
  EXPECT_THAT(errorReading("a.fbx", kFbx + repeated(2000, "A: {\n")), HasSubstr("1,000 levels"));

  const auto stored = [](auto number) {
    return std::string(reinterpret_cast<const char*>(&number), sizeof number);
  };
  std::string bytes = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + stored(7400);
  const auto addRecord = [&](const std::string& name, const std::string& properties, std::size_t room = 0) {
    const std::size_t end = bytes.size() + 13 + name.size() + properties.size() + room;
    bytes += stored(static_cast<int>(end)) + stored(1) + stored(static_cast<int>(properties.size())) +
             static_cast<char>(name.size()) + name + properties;
  };
  const std::string id = "L" + stored(std::int64_t{5});
  addRecord("Model", id);
  addRecord("C", "S" + stored(2) + "OO" + id + id);
  EXPECT_THAT(errorReading("a.fbx", bytes), HasSubstr("in a cycle"));
  for (std::size_t left = 2000; left > 0; --left) addRecord("A", "", 14 * left);
  EXPECT_THAT(errorReading("a.fbx", bytes), HasSubstr("1,000 levels"));
}

TEST_F(Assimp, AnFbxClipTurnsAboutPivots) {
  const Model model = read("a.fbx", replaced(kFbx, R"("Vector", "",0,0,0)", R"("Vector", "",2,0,0)"));
  EXPECT_EQ(model.skeleton.size(), 3);
  EXPECT_THAT(positionOf(model, "hand", 1), isAt(12, 0, 3));
}

TEST_F(Assimp, ReadsFbxBlendShapesWithoutJoiningClosedLips) {
  // Two triangles whose first corners coincide until the shape parts them.
  const std::string face = R"(Objects: {
  Model: 10, "Model::face", "Mesh" {
    Version: 232
  }
  Geometry: 11, "Geometry::face", "Mesh" {
    Vertices: *15 {
      a: 0,0,0,1,0,0,0,1,0,0,0,0,0,-1,0
    }
    PolygonVertexIndex: *6 {
      a: 0,1,-3,3,4,-2
    }
  }
  AnimationCurveNode: 15, "AnimCurveNode::DeformPercent", "" {
  }
  AnimationCurve: 16, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 0,46186158000
    }
    KeyValueFloat: *2 {
      a: 0,80
    }
  }
  Deformer: 12, "Deformer::shapes", "BlendShape" {
  }
  Deformer: 13, "SubDeformer::jawOpen", "BlendShapeChannel" {
  }
  Geometry: 14, "Geometry::jawOpen", "Shape" {
    Indexes: *1 {
      a: 3
    }
    Vertices: *3 {
      a: 0,-0.5,0
    }
    Normals: *3 {
      a: 0,0,0
    }
  }
)";
  const std::string links =
      "Connections: {\nC: \"OO\",10,0\nC: \"OO\",11,10\nC: \"OO\",12,11\nC: \"OO\",13,12\nC: \"OO\",14,13\n"
      "C: \"OO\",15,4\nC: \"OP\",15,13, \"DeformPercent\"\nC: \"OP\",16,15, \"d|DeformPercent\"";
  const Model model = read("a.fbx", replaced(replaced(kFbx, "Objects: {", face), "Connections: {", links));
  EXPECT_THAT(model.morphs, ElementsAre(testing::FieldsAre("jawOpen", model.skeleton.find("face"), 0, 0)));
  const Mesh& mesh = model.meshes.at(0);
  EXPECT_EQ(mesh.positions.size(), 5);
  EXPECT_THAT(mesh.targets.at(0).vertices, ElementsAre(mesh.indices.at(3)));
  EXPECT_THAT(mesh.targets[0].positions, ElementsAre(isAt(0, -0.5F, 0)));
  EXPECT_FLOAT_EQ(sample(model.clips.at(0).face.morphs.at(0).weight, 0.5F), 0.4F);
}

TEST_F(Assimp, RejectsBrokenFiles) {
  EXPECT_THAT(errorReading("a.dae", kCollada.substr(0, kCollada.find("<vertices") + 5)),
              HasSubstr("a.dae:14: malformed XML"));
  EXPECT_THAT(errorReading("a.dae", replaced(kCollada, "count=\"12\"", "count=\"9\"")),
              HasSubstr("a.dae:11: <accessor> refers to more data"));
  EXPECT_THAT(errorReading("a.dae", replaced(kCollada, "<v>0", "<v>7")),
              HasSubstr("<vertex_weights> refers"));
  EXPECT_THAT(errorReading("a.fbx", "Kaydara FBX Binary  "), HasSubstr("a.fbx: malformed or truncated FBX"));
}

TEST_F(Assimp, AnFbxClipThatAssimpWouldNeverFinishIsAnError) {
  // assimp adds a key for every half turn between two.
  EXPECT_THAT(errorReading("a.fbx", replaced(kFbx, "a: 0,90", "a: 0,9e14")), HasSubstr("a.fbx: damaged FBX"));
}

TEST_F(Assimp, AFileWithAFlippedBitIsReadOrIsAnErrorThatNamesIt) {
  for (const auto& [name, sound] : {std::pair("a.fbx", kFbx), {"a.dae", kCollada}}) {
    int refused = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
      const std::uint64_t bit = scramble(seed) % (8 * sound.size());
      std::string bytes = sound;
      bytes[bit / 8] ^= static_cast<char>(1 << bit % 8);
      const std::string error = errorReading(name, bytes);
      EXPECT_THAT(error, testing::AnyOf("no error", HasSubstr(name))) << bit;
      refused += error == "no error" ? 0 : 1;
    }
    EXPECT_GT(refused, 0);
  }
}

TEST_F(Assimp, WhatComesBackFromAssimpsProcessIsChecked) {
  const Model sound = read("a.dae", kCollada);
  const auto isTaken = [&](void (*spoil)(Model&)) {
    ImportedScene scene{sound};
    spoil(scene.model);
    return sceneOfBytes(sceneBytes(scene)).has_value();
  };
  EXPECT_TRUE(isTaken([](Model&) {}));
  EXPECT_FALSE(isTaken([](Model& model) { model.skeleton.nodes[1].parent = 1; }));
  EXPECT_FALSE(isTaken([](Model& model) { model.meshes[0].indices[0] = 4; }));
  EXPECT_FALSE(isTaken([](Model& model) { model.meshes[0].joints[3][2] = 1; }));
  EXPECT_FALSE(isTaken([](Model& model) { model.meshes[0].weights.pop_back(); }));
  EXPECT_FALSE(isTaken([](Model& model) { model.meshes[0].targets.emplace_back(); }));
  EXPECT_FALSE(isTaken([](Model& model) { model.skins[0].joints[0] = -1; }));
  EXPECT_FALSE(isTaken([](Model& model) { model.skins[0].inverseBind[0][3][1] = NAN; }));
  EXPECT_FALSE(isTaken([](Model& model) { model.materials[0].image = 0; }));
  EXPECT_FALSE(isTaken([](Model& model) { model.clips[0].tracks[0].translation.values.clear(); }));

  const std::string bytes = sceneBytes({sound});
  for (std::size_t size = 0; size < bytes.size(); size += 7)
    EXPECT_FALSE(sceneOfBytes(bytes.substr(0, size)));
  EXPECT_FALSE(sceneOfBytes(std::string(8, '\x7F') + bytes.substr(8)));
}

TEST_F(Assimp, AnFbxFileMatchesBlendersConversionOfIt) {
  REQUIRE_CORPUS();
  Model fbx = readModel(test::corpus() / "rigs/rocketbox_female05_biped.fbx");
  const Model glb = readModel(test::corpus() / "rigs/rocketbox_female05_apose_cm.glb");
  fbx.clips.clear();
  for (const char* joint : {"Bip01 Head", "Bip01 L Finger12", "Bip01 R Toe0"}) {
    EXPECT_THAT(positionOf(fbx, joint) * fbx.metresPerUnit.value(), isNear(positionOf(glb, joint), 1e-3F));
  }
}

#else

TEST_F(Assimp, IsMissedWithInstructions) {
  EXPECT_THAT(errorReading("a.fbx", "x"), HasSubstr("GESTURA_ASSIMP"));
}

#endif

}  // namespace
}  // namespace gestura::impl
