#include <fstream>
#include <sstream>

#include "c/owned.hpp"

namespace gestura::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using CApi = OnMannequin;

constexpr float kRaised = 1.25F;  // A wrist hangs at about 0.9 m.

std::string keptPath(const std::string& name) {
  return (sourceRoot() / "tests/compatibility/v1" / name).string();
}

std::string keptBytes(const std::string& name) {
  return (std::ostringstream() << std::ifstream(keptPath(name), std::ios::binary).rdbuf()).str();
}

std::string allFeedback(gestura_character* character) {
  std::string all;
  while (true) {
    const std::string next = textFrom(gestura_character_next_feedback, character);
    if (next.empty()) return all;
    all += next + "\n";
  }
}

float heightIn(const gestura_animation* animation, int32_t frame, int32_t joint) {
  std::vector<gestura_transform> local(ok(gestura_animation_joint_count(animation)));
  std::vector<gestura_matrix> world(local.size());
  ok(gestura_animation_pose(animation, frame, local.data(), world.data(), std::ssize(local), nullptr, 0));
  return world.at(joint).m[13];
}

TEST_F(CApi, PerformsAndGivesFeedbackInOrder) {
  ok(gestura_character_perform_text(actor.get(), kWave));
  actor.advance(1);
  EXPECT_THAT(allFeedback(actor.get()),
              AllOf(StartsWith("<predictionFeedback"), Not(HasSubstr("\"b:g:stroke\""))));
  actor.advance(0.2);
  EXPECT_GT(actor.height("rightHand"), kRaised);
  actor.advance(5);
  EXPECT_THAT(allFeedback(actor.get()), testing::ContainsRegex("b:g:stroke\".*\"b:end\""));
  EXPECT_LT(actor.height("rightHand"), 1);
  EXPECT_THAT(textFrom(gestura_character_plan, actor.get()), HasSubstr("\"played\""));
  double time = 0;
  ok(gestura_character_time(actor.get(), &time));
  EXPECT_DOUBLE_EQ(time, 6.2);
}

TEST_F(CApi, KeepsOnlyTheNewestUnreadFeedback) {
  for (const int32_t limit : {1, -1}) {
    const gestura_character_options options{sizeof options, nullptr, limit};
    const auto character = made(gestura_character_free, gestura_character_create, repertoire.get(), &options);
    ok(gestura_character_perform_text(character.get(), kWave));
    ok(gestura_character_advance(character.get(), 10));
    const std::string feedback = allFeedback(character.get());
    EXPECT_EQ(std::ranges::count(feedback, '\n'), std::max(limit, 0));
    EXPECT_EQ(feedback.find("b:end") != std::string::npos, limit > 0);
  }
}

TEST_F(CApi, DialsAreTheSameAsTheirText) {
  Actor other(rig.get(), repertoire.get());
  Actor plain(rig.get(), repertoire.get());
  const float effort[4]{0.25F, -0.5F, 1, 1e-6F};
  const float shape[4]{0.5F, 0.75F, -1, 0.125F};
  ok(gestura_character_set_dials(actor.get(), effort, shape));
  ok(gestura_character_set_style(other.get(), "flow=0.000001,time=1,weight=-0.5,space=0.25",
                                 "reach=0.125,sagittal=-1,vertical=0.75,horizontal=0.5"));
  for (Actor* each : {&actor, &other, &plain}) {
    ok(gestura_character_perform_text(each->get(), kWave));
    each->advance(1.2);
  }
  EXPECT_EQ(actor.height("rightHand"), other.height("rightHand"));
  EXPECT_GT(actor.height("rightHand"), plain.height("rightHand") + 0.02);
  const float tooMuch[4]{NAN, 0, 0, 0};
  EXPECT_EQ(gestura_character_set_dials(actor.get(), tooMuch, nullptr), GESTURA_BAD_INPUT);
}

TEST_F(CApi, SpeaksToTheHostsAudioAndTimings) {
  std::string wav(
      "RIFF\x24\x7d\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0data\0\x7d\0\0", 44);
  wav += std::string(32000, '\1');  // Two seconds at 8 kHz, every sample 257.
  const gestura_speech_options speech{
      .struct_size = sizeof speech,
      .timings =
          R"({"words": [{"word": "Oh", "start": 0.1, "end": 0.5}, {"word": "hello", "start": 1.2, "end": 1.7},
                               {"word": "you", "start": 1.7, "end": 1.9}]})",
      .wav = wav.data(),
      .wav_size = wav.size(),
      .rules = ""};
  ok(gestura_character_say(actor.get(), "Oh [WAVE] hello you", &speech));
  ASSERT_EQ(gestura_character_sound_count(actor.get()), 1);
  gestura_sound sound{sizeof sound};
  ok(gestura_character_sound(actor.get(), 0, &sound));
  EXPECT_EQ(sound.rate, 8000);
  EXPECT_NEAR(sound.end - sound.start, 2, 0.01);
  std::vector<int16_t> samples(sound.sample_count);
  EXPECT_EQ(gestura_character_sound_samples(actor.get(), 0, samples.data(), 15999), GESTURA_SHORT_BUFFER);
  ok(gestura_character_sound_samples(actor.get(), 0, samples.data(), sound.sample_count));
  EXPECT_EQ(std::ranges::count(samples, 257), 16000);
  EXPECT_THAT(textFrom(gestura_character_sound_id, actor.get(), 0), StartsWith("b1:"));
  EXPECT_EQ(gestura_character_sound(actor.get(), 1, &sound), GESTURA_BAD_INPUT);

  actor.advance(1.6);
  EXPECT_GT(actor.height("rightHand"), kRaised);
  EXPECT_GT(std::ranges::max(actor.face), 0.2);
  ok(gestura_character_interrupt(actor.get()));
  EXPECT_EQ(textFrom(gestura_character_last_word, actor.get()), "hello");
}

TEST_F(CApi, StreamsSpeech) {
  const char* const laughs = "laughs";
  const gestura_speech_options options{
      .struct_size = sizeof options, .passed_tags = &laughs, .passed_tag_count = 1};
  const auto stream = made(gestura_stream_free, gestura_stream_create, actor.get(), &options);
  for (const char& byte : std::string("Oh [WAVE] héllo. [laughs] Bye"))
    ok(gestura_stream_push(stream.get(), &byte, 1));
  uint64_t id = 0;
  EXPECT_EQ(textFrom(gestura_stream_next_sentence, stream.get(), &id), "Oh héllo.");
  EXPECT_EQ(textFrom(gestura_stream_next_sentence, stream.get(), &id), "");
  const gestura_timed_text words[]{{"Oh", 0, 0.5}, {"héllo", 1.5, 2.5}};
  ok(gestura_stream_add_timed_text(stream.get(), id, words, 2));
  ok(gestura_stream_audio_started(stream.get(), id, 0));
  ok(gestura_stream_finish(stream.get()));
  EXPECT_EQ(textFrom(gestura_stream_next_sentence, stream.get(), &id), "[laughs] Bye");
  EXPECT_EQ(gestura_stream_add_timings(stream.get(), id, "{"), GESTURA_BAD_INPUT);

  actor.advance(0.1);
  ok(gestura_stream_audio_paused(stream.get()));
  actor.advance(3);
  ok(gestura_stream_audio_resumed(stream.get()));
  actor.advance(2.2);
  EXPECT_GT(actor.height("rightHand"), kRaised);
  ok(gestura_stream_interrupt(stream.get()));
  EXPECT_THAT(textFrom(gestura_character_last_word, actor.get()), StartsWith("héllo"));
}

TEST_F(CApi, LoadsARigAndAPackFromMemory) {
  const std::string glb = bytesFrom(gestura_rig_glb, rig.get());
  const auto parsed = made(gestura_rig_free, gestura_rig_parse, glb.data(), glb.size(), "anna.glb");
  const char* clipName = "learned/reach-e6b70189ec.vrma";
  const std::string json = keptBytes("pack/pack.json");
  const std::string clip = keptBytes(std::string("pack/") + clipName);
  const gestura_file files[]{{"pack.json", json.data(), json.size()}, {clipName, clip.data(), clip.size()}};
  const auto pack = made(gestura_pack_free, gestura_pack_parse, files, 2);
  gestura_pack* packs = pack.get();
  const auto own = made(gestura_repertoire_free, gestura_repertoire_create, parsed.get(), &packs, 1);
  EXPECT_THAT(textFrom(gestura_repertoire_describe, own.get(), GESTURA_JSON),
              AllOf(HasSubstr("KNOCK"), Not(HasSubstr("WAVE"))));
  EXPECT_THAT(textFrom(gestura_repertoire_tag_prompt, own.get()), HasSubstr("REACH"));

  Actor anna(parsed.get(), own.get());
  ok(gestura_character_perform_text(
      anna.get(), R"({"behaviors": [{"kind": "gesture", "lexeme": "REACH", "stroke": 2}]})"));
  anna.advance(2);
  EXPECT_GT(anna.height("rightHand"), kRaised);
}

TEST_F(CApi, BakesExportsAndConverts) {
  const Scratch scratch;
  const auto settings = made(gestura_settings_free, gestura_settings_create);
  EXPECT_EQ(gestura_settings_set(settings.get(), "restrain", "1"), GESTURA_BAD_INPUT);
  EXPECT_THAT(gestura_last_error(), HasSubstr("did you mean restraint"));
  ok(gestura_settings_set(settings.get(), "speech.voice", "off"));
  const auto wave = made(gestura_script_free, gestura_script_parse, kWave);
  const auto line = made(gestura_script_free, gestura_script_from_speech, repertoire.get(), settings.get(),
                         "It is [BIG] huge.", nullptr);
  EXPECT_THAT(textFrom(gestura_script_text, line.get(), GESTURA_TEXT), HasSubstr("lexeme=\"BIG\""));
  gestura_script* const scripts[]{wave.get(), line.get()};
  const double times[]{1, 5};
  const gestura_render_options options{sizeof options, settings.get(), 10};
  const auto baked =
      made(gestura_animation_free, gestura_animation_render, repertoire.get(), scripts, times, 2, &options);
  EXPECT_GT(heightIn(baked.get(), 22, actor.joint("rightHand")), kRaised);
  EXPECT_LT(heightIn(baked.get(), 10, actor.joint("rightHand")), 1);
  EXPECT_EQ(gestura_animation_has_sound(baked.get()), GESTURA_NONE);
  EXPECT_THAT(textFrom(gestura_animation_plan, baked.get()), HasSubstr("huge"));
  EXPECT_THAT(textFrom(gestura_animation_feedback, baked.get()), HasSubstr("b:g:stroke"));

  const std::string path = scratch.path("é/motion.glb").string();
  ok(gestura_animation_save(baked.get(), path.c_str(), 0));
  const auto keysOf = [](const std::string& glb) {
    return glb.substr(glb.find("BIN"));
  };  // The clips' names differ.
  EXPECT_TRUE(keysOf(scratch.read("é/motion.glb")) ==
              keysOf(bytesFrom(gestura_animation_encode, baked.get(), ".glb", 0)));
  const gestura_convert_options mirror{
      .struct_size = sizeof mirror, .character = rig.get(), .fps = 10, .mirror = 1};
  const auto mirrored = made(gestura_animation_free, gestura_animation_convert, path.c_str(), &mirror);
  EXPECT_GT(heightIn(mirrored.get(), 22, actor.joint("leftHand")), kRaised);

  const auto video = made(gestura_video_free, gestura_video_create, baked.get(), 48, 32);
  const std::string picture = bytesFrom(gestura_video_frame, video.get(), 22);
  EXPECT_EQ(picture.size(), 48 * 32 * 3);
  EXPECT_TRUE(picture != bytesFrom(gestura_video_frame, video.get(), 0));

  const gestura_staging clear{sizeof clear, "wide", "transparent", 48, 32};
  const auto staged = made(gestura_video_free, gestura_video_create_staged, baked.get(), &clear);
  EXPECT_EQ(bytesFrom(gestura_video_frame, staged.get(), 22).size(), 48 * 32 * 4);
  EXPECT_EQ(gestura_animation_save_staged(baked.get(), (path + ".mp4").c_str(), &clear), GESTURA_BAD_INPUT);
}

TEST(CBake, GoesOnPastARowThatFails) {
  const Scratch scratch;
  const auto manifest =
      scratch.write("lines.csv", "text,seed,output\nHello,many,a.bvh\n[WAEV] Hello,1,b.bvh\n");
  const char* const columns[]{"fps", "settings"};
  const char* const values[]{"10", "speech.voice=off"};
  const gestura_bake_options options{sizeof options, nullptr, columns, values, 2, 2};
  EXPECT_EQ(gestura_bake(manifest.c_str(), &options), GESTURA_BAD_INPUT);
  EXPECT_THAT(gestura_last_error(), HasSubstr("1 of 2 rows failed"));
  EXPECT_THAT(gestura_last_warnings(), testing::ContainsRegex("lines.csv:2: .*many.*lines.csv:3: .*WAEV"));
  EXPECT_THAT(scratch.read("b.bvh"), HasSubstr("Frame Time: 0.1"));
}

TEST(CBake, WritesALibraryFromAManifestOrFromAnimations) {
  const Scratch scratch;
  const auto manifest = scratch.write("lines.csv", "id,text,fps\ngreet,Hello,5\n");
  const auto library = scratch.path("all.glb");
  gestura_bake_options options{sizeof options};
  options.library = library.c_str();
  ok(gestura_bake(manifest.c_str(), &options));
  EXPECT_THAT(scratch.read("all.glb"), HasSubstr(R"("audio":"all/greet.wav")"));

  const auto line = made(gestura_animation_free, gestura_animation_convert, library.c_str(), nullptr);
  gestura_animation* const lines[]{line.get(), line.get()};
  const char* const names[]{"once", "twice"};
  ok(gestura_animation_save_library(lines, names, 2, scratch.path("two.glb").c_str(),
                                    GESTURA_ANIMATION_ONLY | GESTURA_OWN_CLIPS));
  for (const std::string name : {"once", "twice", "greet"})
    EXPECT_THAT(scratch.read("two.glb"), HasSubstr(R"("name":")" + name));
}

/// With a take in which the right arm is raised from 1.5 to 2.1 s, at ten frames a second.
class CCapture : public OnMannequin {
 protected:
  Owned<gestura_device> device =
      made(gestura_device_free, gestura_device_load, keptPath("tracker.json").c_str());
  gestura_recording_options options{sizeof options, device.get()};
  Owned<gestura_recording> recording =
      made(gestura_recording_free, gestura_recording_load, keptPath("take.jsonl").c_str(), &options);
  Scratch scratch;
};

TEST_F(CCapture, DrivesTheChosenPartsLiveAndRecordsATake) {
  const gestura_capture_options impatient{sizeof impatient, 0.5};
  const auto capture = made(gestura_capture_free, gestura_capture_create, device.get(), &impatient);
  Actor second(rig.get(), repertoire.get());
  int32_t seat = -1;
  ok(gestura_capture_attach(capture.get(), actor.get(), GESTURA_WHOLE_BODY, nullptr));
  ok(gestura_capture_attach(capture.get(), second.get(), GESTURA_WHOLE_BODY & ~GESTURA_RIGHT_ARM, &seat));
  uint64_t id = 0;
  EXPECT_EQ(gestura_capture_body_id(capture.get(), seat, &id), GESTURA_NONE);
  const auto take =
      made(gestura_take_free, gestura_take_create, scratch.path("copy.jsonl").c_str(), device.get());

  for (int32_t frame = 0; frame <= 20; ++frame) {
    // As a newer header would lay them out.
    struct {
      gestura_body body;
      double added;
    } bodies[2]{};
    gestura_tracked_joint joints[2][13];
    for (int person = 0; person < 2; ++person) {
      bodies[person].body.struct_size = sizeof bodies[0];
      ok(gestura_recording_body(recording.get(), frame, 0, &bodies[person].body, joints[person], 13));
    }
    bodies[1].body.id = 2;
    for (gestura_tracked_joint& joint : joints[1]) joint.position[0] += 1.5F;
    ok(gestura_capture_pass(capture.get(), &bodies[0].body, 2));
    ok(gestura_take_append(take.get(), &bodies[0].body, 2));
    for (Actor* each : {&actor, &second}) each->advance(0.1);
  }
  EXPECT_GT(actor.height("rightHand"), kRaised);
  EXPECT_LT(second.height("rightHand"), 1);
  EXPECT_EQ(gestura_capture_body_id(capture.get(), seat, &id), GESTURA_OK);
  EXPECT_EQ(id, 2);
  gestura_calibration calibration{sizeof calibration};
  ok(gestura_capture_calibration(capture.get(), 0, &calibration));
  EXPECT_EQ(calibration.state, GESTURA_CALIBRATED);
  EXPECT_NEAR(calibration.sensor_height, 1, 0.02);
  ok(gestura_capture_set_calibration_state(capture.get(), 0, GESTURA_DETECTING));
  ok(gestura_capture_calibration(capture.get(), 0, &calibration));
  EXPECT_EQ(calibration.state, GESTURA_DETECTING);

  const std::string text = scratch.read("copy.jsonl");
  const auto copy = made(gestura_recording_free, gestura_recording_parse, text.data(), text.size(), &options);
  EXPECT_EQ(gestura_recording_frame_count(copy.get()), 21);
  EXPECT_EQ(gestura_recording_body_count(copy.get(), 20), 2);
}

TEST_F(CCapture, PassesHandsAndAFaceAndTakesTheFirstReleasesBody) {
  const auto camera = made(gestura_device_free, gestura_device_load, "mediapipe");
  ASSERT_EQ(gestura_device_list_count(camera.get(), GESTURA_HAND_JOINTS), 21);
  ASSERT_EQ(gestura_device_list_count(camera.get(), GESTURA_FACE_WEIGHTS), 52);
  char name[32];
  ok(gestura_device_list_name(camera.get(), GESTURA_FACE_WEIGHTS, 24, name, sizeof name, nullptr));
  EXPECT_STREQ(name, "jawOpen");

  gestura_tracked_joint hand[21]{};
  hand[8] = {{1, 2, 3}, {}, GESTURA_TRACKED};
  float weights[52]{};
  weights[24] = 0.5F;
  const gestura_tracked_face face{.weights = weights, .weight_count = 52};
  gestura_body body{.struct_size = sizeof body,
                    .state = GESTURA_TRACKED,
                    .right_hand = hand,
                    .face = &face,
                    .hand_joint_count = 21};
  const auto take =
      made(gestura_take_free, gestura_take_create, scratch.path("face.jsonl").c_str(), camera.get());
  ok(gestura_take_append(take.get(), &body, 1));
  const auto copy =
      made(gestura_recording_free, gestura_recording_load, scratch.path("face.jsonl").c_str(), nullptr);
  gestura_tracked_joint read[21];
  EXPECT_EQ(gestura_recording_hand(copy.get(), 0, 0, 0, read, 21), GESTURA_NONE);
  ok(gestura_recording_hand(copy.get(), 0, 0, 1, read, 21));
  EXPECT_EQ(read[8].position[2], 3);
  gestura_tracked_face kept;
  float numbers[52];
  ok(gestura_recording_face(copy.get(), 0, 0, &kept, numbers, 52));
  EXPECT_EQ(kept.weights[24], 0.5F);

  // What lies beyond the older struct is not read.
  const auto capture = made(gestura_capture_free, gestura_capture_create, device.get(), nullptr);
  ok(gestura_capture_attach(capture.get(), actor.get(), GESTURA_WHOLE_BODY | GESTURA_NOT_FACE, nullptr));
  gestura_tracked_joint joints[13];
  body.struct_size = offsetof(gestura_body, left_hand);
  ok(gestura_recording_body(recording.get(), 1, 0, &body, joints, 13));
  EXPECT_EQ(body.right_hand, hand);
  ok(gestura_capture_pass(capture.get(), &body, 1));
  body.struct_size = sizeof body;
  EXPECT_LT(gestura_capture_pass(capture.get(), &body, 1), 0);
}

TEST_F(CCapture, LearnsASpeakerFromSeveralTakes) {
  const auto solution = made(gestura_solution_free, gestura_solution_create, recording.get(), nullptr);
  const gestura_speaker_take take{.struct_size = sizeof take, .solution = solution.get()};
  const gestura_speaker_take takes[]{take, take};
  const gestura_speaker_options options{.struct_size = sizeof options, .name = "me"};
  const std::string folder = scratch.path("mine").string();
  const auto learned =
      made(gestura_learned_speaker_free, gestura_learn_speaker, takes, 2, folder.c_str(), &options);
  EXPECT_THAT(textFrom(gestura_learned_speaker_report, learned.get()),
              AllOf(HasSubstr("Effort"), HasSubstr("unseen")));
  EXPECT_THAT(scratch.read("mine/pack.json"), HasSubstr(".phrases"));
  EXPECT_NE(gestura_learn_speaker(nullptr, 1, folder.c_str(), &options, nullptr), GESTURA_OK);
  ok(gestura_delete_speaker("me", folder.c_str()));
  EXPECT_THAT(scratch.read("mine/pack.json"), testing::Not(HasSubstr(".phrases")));
}

TEST_F(CCapture, SolvesARecordingAndLearnsItsGesture) {
  const gestura_solve_options mirror{.struct_size = sizeof mirror, .fps = 30, .mirror = 1};
  const auto solution = made(gestura_solution_free, gestura_solution_create, recording.get(), &mirror);
  EXPECT_EQ(gestura_solution_body_count(solution.get()), 1);
  EXPECT_THAT(textFrom(gestura_solution_report, solution.get(), 0), HasSubstr("thirteen"));
  const auto baked = made(gestura_animation_free, gestura_solution_bake, solution.get(), 0, rig.get());
  EXPECT_GT(heightIn(baked.get(), 54, actor.joint("leftHand")), kRaised);

  const std::string folder = scratch.path("mine").string();
  const char* const word = "yonder";
  const gestura_learn_options lesson{
      .struct_size = sizeof lesson, .lexeme = "AHEAD", .words = &word, .word_count = 1};
  int32_t count = 0;
  ok(gestura_learn_solution(solution.get(), 0, folder.c_str(), &lesson, &count));
  EXPECT_EQ(count, 1);
  const auto pack = made(gestura_pack_free, gestura_pack_load, folder.c_str());
  gestura_pack* packs = pack.get();
  const auto own = made(gestura_repertoire_free, gestura_repertoire_create, rig.get(), &packs, 1);
  const gestura_sync_point sync[]{
      {"ready", 0.5}, {"strokeStart", 0.6}, {"stroke", 0.987}, {"strokeEnd", 1.2}, {"relax", 1.5}};
  ok(gestura_repertoire_save_sync(own.get(), "ahead", sync, 5, folder.c_str()));
  EXPECT_THAT(scratch.read("mine/pack.json"),
              AllOf(HasSubstr("LEFT_HAND"), HasSubstr("yonder"), HasSubstr("0.987")));
  ok(gestura_repertoire_restore_sync(own.get(), "ahead", folder.c_str()));
  EXPECT_THAT(scratch.read("mine/pack.json"), AllOf(HasSubstr("yonder"), testing::Not(HasSubstr("0.987"))));
  ok(gestura_delete_gesture("ahead", folder.c_str()));
  EXPECT_THAT(scratch.read("mine/pack.json"), testing::Not(HasSubstr("yonder")));
}

}  // namespace
}  // namespace gestura::test
