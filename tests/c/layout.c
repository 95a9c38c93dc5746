/* The header is C99, and the structs that other languages copy keep their layout on 64-bit systems. */
#include <gestura/gestura.h>

#define FIXED(type, size) typedef char fixed_##type[sizeof(void*) != 8 || sizeof(type) == (size) ? 1 : -1]
#define PINNED(type, last, offset, size) \
  FIXED(type, size);                     \
  typedef char pinned_##type[sizeof(void*) != 8 || offsetof(type, last) == (offset) ? 1 : -1]

/* These can never grow. */
FIXED(gestura_transform, 40);
FIXED(gestura_matrix, 64);
FIXED(gestura_sync_point, 16);
FIXED(gestura_file, 24);
FIXED(gestura_timed_text, 24);
FIXED(gestura_placement, 16);
FIXED(gestura_tracked_joint, 32);
FIXED(gestura_tracked_face, 40);

/* These can. Start a new field at the size, never in the padding before it, which older programs do not zero;
 * and keep the first size in kFirstSize, in bindings/c/boundary.hpp. */
PINNED(gestura_load_options, skeleton, 16, 24);
PINNED(gestura_skeleton, blend_shapes, 64, 72);
PINNED(gestura_speech_options, passed_tag_count, 48, 56);
PINNED(gestura_character_options, feedback_limit, 16, 24);
PINNED(gestura_sound, sample_count, 28, 32);
PINNED(gestura_render_options, idle_ends, 24, 32);
PINNED(gestura_convert_options, mirror, 56, 64);
PINNED(gestura_staging, height, 28, 32);
PINNED(gestura_line_options, cuts_in, 32, 40);
PINNED(gestura_screenplay_options, pack_count, 52, 56);
PINNED(gestura_bake_options, own_clips, 56, 64);
PINNED(gestura_body, hand_joint_count, 96, 104);
PINNED(gestura_capture_options, mirror, 16, 24);
PINNED(gestura_calibration, tilt_degrees, 32, 40);
PINNED(gestura_recording_options, rate, 48, 56);
PINNED(gestura_solve_options, mirror, 24, 32);
PINNED(gestura_learn_options, mirror, 116, 120);
PINNED(gestura_speaker_take, body, 48, 56);
PINNED(gestura_speaker_options, mirror, 32, 40);
