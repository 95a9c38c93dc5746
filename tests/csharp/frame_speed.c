/* Times the frames that FrameSpeed.cs does. */
#include <gestura/gestura.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { kRounds = 1000, kFrames = 180 };

static void check(gestura_status status) {
  if (status >= 0) return;
  fprintf(stderr, "%s\n", gestura_last_error());
  exit(1);
}

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

int main(void) {
  gestura_rig* rig;
  gestura_repertoire* repertoire;
  gestura_script* script;
  check(gestura_rig_mannequin(&rig));
  check(gestura_repertoire_create(rig, NULL, 0, &repertoire));
  check(gestura_script_from_speech(repertoire, NULL, "Well, [WAVE] hello! You will love this huge house.",
                                   NULL, &script));
  const int32_t joints = gestura_rig_joint_count(rig), channels = gestura_rig_face_channel_count(rig);
  gestura_transform rest[joints], local[joints];
  float face[channels];
  check(gestura_rig_rest_pose(rig, rest, joints));

  const gestura_character_options options = {.struct_size = sizeof options, .feedback_limit = -1};
  double best = 1e9;
  for (int round = 0; round < kRounds; ++round) {
    gestura_character* character;
    check(gestura_character_create(repertoire, &options, &character));
    check(gestura_character_perform(character, script));
    const double start = microseconds();
    for (int frame = 0; frame < kFrames; ++frame) {
      check(gestura_character_advance(character, 1.0 / 60));
      check(gestura_character_set_base(character, rest, joints));
      check(gestura_character_pose(character, local, NULL, joints, face, channels));
    }
    const double each = (microseconds() - start) / kFrames;
    if (each < best) best = each;
    gestura_character_free(character);
  }
  printf("C:  %.2f us a frame\n", best);
}
