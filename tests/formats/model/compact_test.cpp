#include "body/face/face_rig.hpp"
#include "formats/model/gltf/glb.hpp"
#include "formats/model/gltf/source.hpp"
#include "formats/model/gltf_test.hpp"
#include "formats/model/write_motion.hpp"

namespace gestura::impl {
namespace {

class Compact : public GltfTest {
 protected:
  /// Eight bones of `length` along X, under a root of that `scale`.
  static Model chain(float length, Vec3 scale = Vec3(1)) {
    Model model;
    model.skeleton.nodes.push_back({.name = "root", .rest = {.scale = scale}});
    for (int bone = 0; bone < 8; ++bone)
      model.skeleton.nodes.push_back(
          {.name = fmt::format("b{}", bone), .parent = bone, .rest = {kX * length}});
    return model;
  }

  /// Each bone sways about an axis of its own. The last begins only after ten seconds.
  static Reel swaying(const Model& model, std::size_t frames, const Reel::Source& more = [](auto...) {}) {
    return {"sway",
            60,
            frames,
            9,
            true,
            [&model, more](std::size_t frame, std::span<Transform> nodes, FacePose* face) {
              for (int node = 0; node < 9; ++node) {
                const auto n = static_cast<float>(node);
                const float time = std::max(0.0F, static_cast<float>(frame) / 60 - (node == 8 ? 10.0F : 0));
                nodes[node] = model.skeleton.nodes[node].rest;
                if (node > 0)
                  nodes[node].rotation =
                      turn(15 * std::sin(time * (0.3F + 0.2F * n)), glm::normalize(Vec3(n - 4, 2, 1)));
              }
              more(frame, nodes, face);
            }};
  }

  Model written(const Model& model, const Reel& motion, const FaceMotion& face = {}) {
    const std::string bytes =
        bytesFrom([&](const Sink& sink) { writeGlb(sink, model, motion, {.compact = true}, face); });
    keyBytes = gltf::splitGlb(bytes, "").binary.size();
    return read("compact.glb", bytes);
  }

  /// Metres, of any joint or of the tip of the last bone, on the frames and halfway between them.
  float worstMiss(const Model& model, const Reel& motion) {
    const Model file = written(model, motion);
    float worst = 0;
    for (std::size_t half = 0; half + 1 < 2 * motion.size(); ++half) {
      const Seconds time = motion.timeOf(half) / 2;
      const std::vector<Mat4> given = worldMatrices(model.skeleton, motion.poseAt(time));
      const std::vector<Mat4> fitted =
          worldMatrices(file.skeleton, samplePose(file.skeleton, file.clips.at(0), static_cast<float>(time)));
      for (std::size_t node = 0; node < given.size(); ++node)
        worst = std::max(worst, glm::distance(given[node][3], fitted[node][3]));
      const Vec4 tip(model.skeleton.nodes.back().rest.translation, 1);
      worst = std::max(worst, glm::distance(given.back() * tip, fitted.back() * tip));
    }
    return worst;
  }

  std::size_t keyBytes = 0;
};

TEST_F(Compact, KeepsAMillimetreInTheWorldAtAnyScale) {
  for (const Model& model :
       {chain(0.1F), chain(10, Vec3(0.01F)), chain(0.001F, Vec3(100)), chain(0.1F, {2, 0.5F, -1})}) {
    const float miss = worstMiss(model, swaying(model, 900));
    EXPECT_LT(miss, 0.001F);
    EXPECT_GT(miss, 0.0004F) << "it could have fewer keys";
    EXPECT_LT(keyBytes, 900 * 8 * 16 / 4) << "a quarter of floats on every frame";
  }
}

TEST_F(Compact, GivesAGiantFloats) {
  const Model giant = chain(10);
  EXPECT_LT(worstMiss(giant, swaying(giant, 120)), 0.001F);
}

TEST_F(Compact, FollowsTravelSquashSpinsAndJumps) {
  const Model model = chain(0.1F);
  const Reel motion = swaying(model, 700, [](std::size_t frame, std::span<Transform> nodes, FacePose*) {
    const float time = static_cast<float>(frame) / 60;
    nodes[1].translation.z = 2 * time + (frame > 300 ? 0.5F : 0);
    nodes[3].scale = {1 + 0.3F * std::sin(time), 1, 1};
    nodes[7].rotation = turn(500 * time, kX) * (frame % 2 == 0 ? 1.0F : -1.0F);
  });
  EXPECT_LT(worstMiss(model, motion), 0.001F);
}

TEST_F(Compact, TakesAnyLengthRoundTheEndOfAWindow) {
  const Model model = chain(0.1F);
  for (const std::size_t frames : {1, 2, 3, 511, 512, 513}) {
    const Reel motion = swaying(model, frames);
    EXPECT_LT(worstMiss(model, motion), 0.001F) << frames;
    EXPECT_NEAR(written(model, motion).clips[0].duration, motion.duration(), 1e-5) << frames;
  }
}

TEST_F(Compact, HoldsAPoseWithTwoKeys) {
  const Model model = chain(0.1F);
  Pose pose = model.skeleton.restPose();
  pose[2].rotation = turn(30, kZ);
  written(model, BakedMotion{.frames = std::vector(2000, pose)});
  EXPECT_EQ(keyBytes, 2 * (4 + 8));
}

TEST_F(Compact, MeshesWithTheSameMorphsShareSparseWeights) {
  addSquare();
  addAccessor(3, {0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0});
  primitive()["targets"] = Json::array_t(4, Json{{"POSITION", 1}});
  json["meshes"][0]["extras"]["targetNames"] = {"one", "viseme_aa", "two", "three"};
  json["nodes"] = Json::parse(R"([{"mesh": 0}, {"mesh": 0}])");
  json["scenes"] = Json::parse(R"([{"nodes": [0, 1]}])");
  const Model model = load();
  const auto opening = [](std::size_t frame) {
    return std::max(0.0F, std::sin(static_cast<float>(frame) / 20));
  };
  std::vector<FacePose> faces(600);
  for (std::size_t frame = 0; frame < faces.size(); ++frame) faces[frame][Viseme::Aa] = opening(frame);
  const Reel motion({.frames = std::vector(faces.size(), model.skeleton.restPose())}, faces);
  const FaceRig rig(model, {});
  const Model file = written(model, motion, {&rig, &motion});

  const Json& samplers = file.gltf->json["animations"][0]["samplers"];
  ASSERT_EQ(samplers.size(), 2);
  EXPECT_EQ(samplers[0], samplers[1]);
  const Json& weights = file.gltf->json["accessors"][samplers[0]["output"].get<int>()];
  EXPECT_EQ(weights["componentType"], 5126);
  EXPECT_LT(weights["sparse"]["count"], 60);
  const auto& curves = file.clips[0].face.morphs;
  const auto mouth = std::ranges::find(curves, 1, &MorphTrack::morph);
  ASSERT_NE(mouth, curves.end());
  for (std::size_t frame = 0; frame < faces.size(); ++frame)
    ASSERT_NEAR(sample(mouth->weight, static_cast<float>(frame) / 60), opening(frame), 0.0101) << frame;
}

}  // namespace
}  // namespace gestura::impl
