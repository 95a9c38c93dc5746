/* Gestura for C99, and for any language that can call C. docs/c.md is the guide.
 *
 * A negative status is an error, and gestura_last_error() says why. Later versions may add errors. No call
 * throws.
 *
 * A function that makes a handle sets it to NULL on failure. Free each once, in any order: a handle keeps
 * alive what it was made from. Freeing NULL does nothing.
 *
 * Different characters may be used on different threads at once, whatever they were made from. Use each, with
 * its streams, on one thread at a time, which may change from call to call. A call on a capture uses all its
 * characters, and so does a call on a crowd or a scene. Settings and takes need a thread's sole use while
 * they change; all other handles are constant.
 *
 * Text is UTF-8 that ends with a zero, paths included. Nothing that you pass is kept after the call.
 *
 * Text and bytes come back in your `buffer` of `capacity` bytes. `*size`, if it is given, is set to the
 * capacity that is needed, with the zero that ends a text. If that is more, the call changes nothing else and
 * returns GESTURA_SHORT_BUFFER, so NULL and 0 ask for the size.
 *
 * A struct that starts with `struct_size` may grow, and no other will. Zero it, and set that to its sizeof,
 * also where the library fills it in. Zero is every field's default, and NULL stands for options that are all
 * default.
 *
 * Times are seconds. Space is in metres, Y up and right-handed; but with gestura_rig_from_skeleton, poses and
 * targets are in that skeleton's space, and joints in its order. */
#ifndef GESTURA_GESTURA_H
#define GESTURA_GESTURA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Status ---- */

typedef int32_t gestura_status;
enum {
  GESTURA_OK = 0,
  GESTURA_NONE = 1,          /* No error: what was asked for is not there at present. */
  GESTURA_BAD_ARGUMENT = -1, /* A null pointer, or a wrong count, constant or struct_size. */
  GESTURA_BAD_INPUT = -2,    /* A file, text, value or index that is refused, or a failed write. */
  GESTURA_SHORT_BUFFER = -3,
  GESTURA_OUT_OF_MEMORY = -4,
  GESTURA_INTERNAL_ERROR = -5
};

/* Such as "1.2.3". */
const char* gestura_version(void);

/* Both tell of this thread's last call that returned a status or a count, and last until its next. They are
 * empty if there is nothing to tell. Warnings are problems that were worked around, one to a line. */
const char* gestura_last_error(void);
const char* gestura_last_warnings(void);

/* ---- Handles and values ---- */

typedef struct gestura_rig gestura_rig;               /* A skeleton, mapped to the humanoid. */
typedef struct gestura_pack gestura_pack;             /* Gestures that fit any rig. */
typedef struct gestura_repertoire gestura_repertoire; /* Packs fitted to a rig, shared by its characters. */
typedef struct gestura_settings gestura_settings;     /* How a character gestures. */
typedef struct gestura_script gestura_script;         /* One block of behaviours. */
typedef struct gestura_character gestura_character;   /* Performs live. */
typedef struct gestura_crowd gestura_crowd;           /* Steps many characters at once. */
typedef struct gestura_stream gestura_stream;         /* Speaks text that is still being written. */
typedef struct gestura_voice gestura_voice;           /* Follows sound that comes in chunks. */
typedef struct gestura_scene gestura_scene;           /* Characters that talk with each other. */
typedef struct gestura_screenplay gestura_screenplay; /* A dialogue. */
typedef struct gestura_animation gestura_animation;   /* A baked motion. */
typedef struct gestura_video gestura_video;           /* Draws an animation. */
typedef struct gestura_device gestura_device;         /* A kind of body tracker. */
typedef struct gestura_capture gestura_capture;       /* Drives characters from a live tracker. */
typedef struct gestura_recording gestura_recording;   /* What a tracker saw. */
typedef struct gestura_solution gestura_solution;     /* The people in a recording. */
typedef struct gestura_take gestura_take;             /* Writes a recording, frame by frame. */

/* A joint in its parent's space: scaled, then turned, then moved. */
typedef struct gestura_transform {
  float translation[3];
  float rotation[4]; /* x, y, z, w. */
  float scale[3];
} gestura_transform;

/* The X, Y and Z axes and then the position, with four numbers each. */
typedef struct gestura_matrix {
  float m[16];
} gestura_matrix;

/* `name` is "ready", "strokeStart", "stroke", "strokeEnd" or "relax". */
typedef struct gestura_sync_point {
  const char* name;
  double time;
} gestura_sync_point;

/* Formats. GESTURA_TEXT is a report for people, or a script's BML. */
enum { GESTURA_TEXT = 0, GESTURA_JSON = 1 };

/* ---- Rigs ---- */

typedef struct gestura_load_options {
  size_t struct_size;
  const char* mapping;  /* The path of corrections. NULL: NAME.mapping.json beside the file, if it exists. */
  const char* skeleton; /* The path of a .skm's .sk. NULL: the only one beside it. */
} gestura_load_options;

enum { GESTURA_Y_UP = 0, GESTURA_Z_UP = 1 };

/* A skeleton that the host already has. It may face any way. */
typedef struct gestura_skeleton {
  size_t struct_size;
  double metres_per_unit; /* 0: 1. Unreal: 0.01. */
  int32_t up;             /* Unity and Godot: GESTURA_Y_UP. Unreal: GESTURA_Z_UP. */
  int32_t left_handed;    /* Unity and Unreal: 1. */
  int32_t joint_count;
  int32_t blend_shape_count;
  const char* const* names;      /* Optional, as is each name. */
  const int32_t* parents;        /* Earlier or later joints. -1 for a root. */
  const gestura_transform* rest; /* A T-pose, an A-pose or arms down. */
  const char* const* bones;      /* Optional, as is each joint's: its role in VRM 1.0, such as "leftHand". */
  const char* const* blend_shapes; /* Their names, each once. */
} gestura_skeleton;

gestura_status gestura_rig_mannequin(gestura_rig** rig);
/* glTF, GLB, VRM, VRMA, FBX, DAE, BVH, .sk or .skm. */
gestura_status gestura_rig_load(const char* path, const gestura_load_options* options, gestura_rig** rig);
/* `name`, such as "anna.vrm", gives the format. No file is read. */
gestura_status gestura_rig_parse(const void* bytes, size_t size, const char* name, gestura_rig** rig);
gestura_status gestura_rig_from_skeleton(const gestura_skeleton* skeleton, gestura_rig** rig);
void gestura_rig_free(gestura_rig* rig);

/* Every function named _count returns that, or a negative status. */
int32_t gestura_rig_joint_count(const gestura_rig* rig);
gestura_status gestura_rig_joint_name(const gestura_rig* rig, int32_t joint, char* buffer, size_t capacity,
                                      size_t* size);
/* -1 for a root. */
gestura_status gestura_rig_joint_parent(const gestura_rig* rig, int32_t joint, int32_t* parent);
/* Its index among the nodes of gestura_rig_glb, and so of the file, if that was glTF. */
gestura_status gestura_rig_joint_node(const gestura_rig* rig, int32_t joint, int32_t* node);
/* The joint that plays a bone of VRM 1.0. GESTURA_NONE, and -1, if the rig lacks it. */
gestura_status gestura_rig_find_bone(const gestura_rig* rig, const char* bone, int32_t* joint);
gestura_status gestura_rig_rest_pose(const gestura_rig* rig, gestura_transform* local,
                                     int32_t joint_capacity);
gestura_status gestura_rig_t_pose(const gestura_rig* rig, gestura_transform* local, int32_t joint_capacity);

/* A face channel is one weight, from 0 to 1: morph target number `target` of the mesh on `joint`. Both are -1
 * for a VRM expression. For a host's skeleton, `joint` is -1 and `target` is an index into `blend_shapes`. */
int32_t gestura_rig_face_channel_count(const gestura_rig* rig);
gestura_status gestura_rig_face_channel(const gestura_rig* rig, int32_t channel, int32_t* joint,
                                        int32_t* target);
gestura_status gestura_rig_face_channel_name(const gestura_rig* rig, int32_t channel, char* buffer,
                                             size_t capacity, size_t* size);

/* The mapping, and what is doubtful about it. */
gestura_status gestura_rig_describe(const gestura_rig* rig, int32_t format, char* buffer, size_t capacity,
                                    size_t* size);
/* The character at rest. */
gestura_status gestura_rig_glb(const gestura_rig* rig, void* buffer, size_t capacity, size_t* size);

/* ---- Packs ---- */

typedef struct gestura_file {
  const char* name;
  const void* bytes;
  size_t size;
} gestura_file;

gestura_status gestura_pack_builtin(gestura_pack** pack);
gestura_status gestura_pack_load(const char* path, gestura_pack** pack);
/* From "pack.json" and each file that it names, by those names. */
gestura_status gestura_pack_parse(const gestura_file* files, int32_t count, gestura_pack** pack);
void gestura_pack_free(gestura_pack* pack);

/* Exactly these packs are searched, in order. With none, the built-in one is. */
gestura_status gestura_repertoire_create(const gestura_rig* rig, gestura_pack* const* packs, int32_t count,
                                         gestura_repertoire** repertoire);
void gestura_repertoire_free(gestura_repertoire* repertoire);

/* The gestures and postures on offer. */
gestura_status gestura_repertoire_describe(const gestura_repertoire* repertoire, int32_t format, char* buffer,
                                           size_t capacity, size_t* size);
/* Instructions for a language model: how to place these gestures in its text. */
gestura_status gestura_repertoire_tag_prompt(const gestura_repertoire* repertoire, char* buffer,
                                             size_t capacity, size_t* size);
/* The same in about 300 words. */
gestura_status gestura_repertoire_brief_tag_prompt(const gestura_repertoire* repertoire, char* buffer,
                                                   size_t capacity, size_t* size);
/* Stores new times for one of its motions in the pack at that path. */
gestura_status gestura_repertoire_save_sync(const gestura_repertoire* repertoire, const char* motion,
                                            const gestura_sync_point* sync, int32_t count, const char* pack);
/* Takes them out of that pack again. */
gestura_status gestura_repertoire_restore_sync(const gestura_repertoire* repertoire, const char* motion,
                                               const char* pack);

/* ---- Settings ---- */

gestura_status gestura_settings_create(gestura_settings** settings);
void gestura_settings_free(gestura_settings* settings);

/* As the program's --set. */
gestura_status gestura_settings_set(gestura_settings* settings, const char* key, const char* value);
/* As --effort, such as "time=1,weight=0.5" or "punch", and --shape. Either may be NULL. */
gestura_status gestura_settings_set_style(gestura_settings* settings, const char* effort, const char* shape);
/* Names a point, of three numbers. Set again with a later `time`, it eases there by then. */
gestura_status gestura_settings_set_target(gestura_settings* settings, const char* name,
                                           const float* position, double time);
gestura_status gestura_settings_set_seed(gestura_settings* settings, uint64_t seed);
/* Keeps the gestures and stroke times of the plan at that path. */
gestura_status gestura_settings_lock_plan(gestura_settings* settings, const char* path);
/* Plays the gestures over the clip at that path, which is on any rig and loops from time 0. A NULL `take` is
 * the file's first. */
gestura_status gestura_settings_set_over(gestura_settings* settings, const char* path, const char* take);

/* ---- Scripts ---- */

/* With neither timings nor a recording, the embedded voice speaks. */
typedef struct gestura_speech_options {
  size_t struct_size;
  const char* timings; /* JSON from Whisper, OpenAI, Azure, ElevenLabs, Polly or TalkingHead. */
  const void* wav;
  size_t wav_size;
  const char* rules; /* JSON that says which words call for which gestures. NULL: English. "": none. */
  const char* const* passed_tags; /* Tags that are meant for a speech service, such as "laughs". */
  int32_t passed_tag_count;
} gestura_speech_options;

/* BML or JSON. */
gestura_status gestura_script_parse(const char* text, gestura_script** script);
gestura_status gestura_script_load(const char* path, gestura_script** script);
/* Words to speak, with tags such as [WAVE]. `settings` may be NULL, here and everywhere. */
gestura_status gestura_script_from_speech(const gestura_repertoire* repertoire,
                                          const gestura_settings* settings, const char* text,
                                          const gestura_speech_options* options, gestura_script** script);
/* A copy whose speech is synthesised now, so that performing it does not wait for the voice. */
gestura_status gestura_script_voiced(const gestura_script* script, const gestura_settings* settings,
                                     gestura_script** voiced);
void gestura_script_free(gestura_script* script);

gestura_status gestura_script_text(const gestura_script* script, int32_t format, char* buffer,
                                   size_t capacity, size_t* size);
/* By extension: .bml, .xml or .json. */
gestura_status gestura_script_save(const gestura_script* script, const char* path);

/* ---- Live characters ---- */

typedef struct gestura_character_options {
  size_t struct_size;
  const gestura_settings* settings;
  int32_t feedback_limit; /* How many unread elements are kept; older ones are dropped. 0: 1024. -1: none. */
} gestura_character_options;

enum { GESTURA_IDLE = 0, GESTURA_LISTENING = 1, GESTURA_THINKING = 2 };

/* Speech for the host to play, from `start` until `end` on the character's clock. */
typedef struct gestura_sound {
  size_t struct_size;
  double start;
  double end;   /* Before the samples run out, if it was interrupted. */
  int32_t rate; /* Samples a second, of one channel. */
  int32_t sample_count;
} gestura_sound;

gestura_status gestura_character_create(const gestura_repertoire* repertoire,
                                        const gestura_character_options* options,
                                        gestura_character** character);
void gestura_character_free(gestura_character* character);

/* Each plans from the present moment, together with whatever is still under way. */
gestura_status gestura_character_perform(gestura_character* character, const gestura_script* script);
gestura_status gestura_character_perform_text(gestura_character* character, const char* bml_or_json);
gestura_status gestura_character_say(gestura_character* character, const char* text,
                                     const gestura_speech_options* options);

/* Stops every block. Speech ends at once, and the body returns to rest. */
gestura_status gestura_character_interrupt(gestura_character* character);
/* The last word spoken before the latest interrupt, of the character or of a stream. May be empty. */
gestura_status gestura_character_last_word(const gestura_character* character, char* buffer, size_t capacity,
                                           size_t* size);

gestura_status gestura_character_set_attention(gestura_character* character, int32_t attention);
gestura_status gestura_character_set_emotion(gestura_character* character, const char* emotion);
/* Changes a setting that can change live: "busyHand", "dominantHand", "emotion", or a "weight." one. */
gestura_status gestura_character_set(gestura_character* character, const char* key, const char* value);
/* Later blocks take their gestures from it, and all that is under way or queued carries on. It must be of the
 * character's own rig. */
gestura_status gestura_character_set_repertoire(gestura_character* character,
                                                const gestura_repertoire* repertoire);
/* Names a point to look or point at, of three numbers, or moves it. */
gestura_status gestura_character_set_target(gestura_character* character, const char* name,
                                            const float* position);
gestura_status gestura_character_set_style(gestura_character* character, const char* effort,
                                           const char* shape);
/* The same with four numbers each, from -1 to 1: space, weight, time and flow; and horizontal, vertical,
 * sagittal and reach. Either may be NULL. */
gestura_status gestura_character_set_dials(gestura_character* character, const float* effort,
                                           const float* shape);

/* The size of the steps has no effect on the motion. */
gestura_status gestura_character_advance(gestura_character* character, double seconds);
gestura_status gestura_character_time(const gestura_character* character, double* seconds);

/* Your own animation's pose, as the base that gestures ride on. Give it in each frame, between advancing and
 * posing; `local` may be the buffer that posing then fills. NULL and 0 bring back the character's own
 * posture. Only the first call allocates. */
gestura_status gestura_character_set_base(gestura_character* character, const gestura_transform* local,
                                          int32_t joint_count);

/* The present pose. `world` and `face` may be NULL. What the setting `mask` names keeps the values that you
 * put there. Allocates nothing. */
gestura_status gestura_character_pose(const gestura_character* character, gestura_transform* local,
                                      gestura_matrix* world, int32_t joint_capacity, float* face,
                                      int32_t face_capacity);

/* Takes the oldest unread element of BML feedback. GESTURA_NONE if there is none. */
gestura_status gestura_character_next_feedback(gestura_character* character, char* buffer, size_t capacity,
                                               size_t* size);
/* What was decided for the last block, as JSON. */
gestura_status gestura_character_plan(const gestura_character* character, char* buffer, size_t capacity,
                                      size_t* size);

/* What is being spoken aloud or is yet to be. Performing, interrupting and advancing change the list, but not
 * a sound's id, which is "block:behaviour". */
int32_t gestura_character_sound_count(const gestura_character* character);
gestura_status gestura_character_sound(const gestura_character* character, int32_t index,
                                       gestura_sound* sound);
gestura_status gestura_character_sound_id(const gestura_character* character, int32_t index, char* buffer,
                                          size_t capacity, size_t* size);
gestura_status gestura_character_sound_samples(const gestura_character* character, int32_t index,
                                               int16_t* samples, int32_t sample_capacity);

/* ---- Crowds ---- */

/* At least one character, all of one rig, and each once. They can still be used singly between steps.
 * `threads` counts the caller's, so 0 or 1 starts none. */
gestura_status gestura_crowd_create(gestura_character* const* characters, int32_t count, int32_t threads,
                                    gestura_crowd** crowd);
void gestura_crowd_free(gestura_crowd* crowd);

/* Advances each character, gives it its `base` and poses it, with the same result on any threads. Each buffer
 * holds the characters end to end, in their order, and the capacities count them all. `base`, `world` and
 * `face` may be NULL, and `base` may be `local`. If one character fails, the others are stepped. It allocates
 * only where advancing or a first base pose would. */
gestura_status gestura_crowd_step(gestura_crowd* crowd, double seconds, const gestura_transform* base,
                                  gestura_transform* local, gestura_matrix* world, int32_t joint_capacity,
                                  float* face, int32_t face_capacity);

/* ---- Streamed speech ---- */

/* A letter, word or phrase, from the start of its sentence's audio. */
typedef struct gestura_timed_text {
  const char* text;
  double start;
  double end;
} gestura_timed_text;

/* The host plays the audio. `options` has no timings or recording. */
gestura_status gestura_stream_create(gestura_character* character, const gestura_speech_options* options,
                                     gestura_stream** stream);
void gestura_stream_free(gestura_stream* stream);

/* Takes UTF-8 that is cut anywhere. */
gestura_status gestura_stream_push(gestura_stream* stream, const char* bytes, size_t size);
/* Ends the turn, and so its last sentence. */
gestura_status gestura_stream_finish(gestura_stream* stream);
/* Takes the oldest sentence that is ready for a speech service. GESTURA_NONE if there is none. */
gestura_status gestura_stream_next_sentence(gestura_stream* stream, uint64_t* sentence, char* buffer,
                                            size_t capacity, size_t* size);

/* Before or while the sentence is spoken. Until then its words are estimated. */
gestura_status gestura_stream_add_timings(gestura_stream* stream, uint64_t sentence, const char* json);
gestura_status gestura_stream_add_timed_text(gestura_stream* stream, uint64_t sentence,
                                             const gestura_timed_text* timings, int32_t count);

/* The sentence's audio is playing, and is `position` seconds in. Call it again to correct drift. */
gestura_status gestura_stream_audio_started(gestura_stream* stream, uint64_t sentence, double position);
gestura_status gestura_stream_audio_paused(gestura_stream* stream);
gestura_status gestura_stream_audio_resumed(gestura_stream* stream);
gestura_status gestura_stream_audio_ended(gestura_stream* stream);
/* The same, but it does nothing once another sentence has started. */
gestura_status gestura_stream_sentence_ended(gestura_stream* stream, uint64_t sentence);
/* Stops gracefully, and forgets every sentence and all unfinished text. */
gestura_status gestura_stream_interrupt(gestura_stream* stream);

/* ---- Voices ---- */

/* Moves a character by sound that you play, of one channel at `rate` hertz. To a partner's voice it attends
 * and nods. `options` may be NULL. */
gestura_status gestura_voice_create(gestura_character* character, int32_t rate, int32_t is_partner,
                                    const gestura_speech_options* options, gestura_voice** voice);
void gestura_voice_free(gestura_voice* voice);

/* The chunk sounds in `*starts_in` seconds: 0 for one from a microphone or a call. With NULL it follows the
 * chunk before, or if that is over, starts now. Floats run from -1 to 1. */
gestura_status gestura_voice_push(gestura_voice* voice, const float* samples, int32_t count,
                                  const double* starts_in);
gestura_status gestura_voice_push_pcm16(gestura_voice* voice, const int16_t* samples, int32_t count,
                                        const double* starts_in);
/* Adds to the turn's text, which may have tags, be cut anywhere, and come before its sound or after. */
gestura_status gestura_voice_transcript(gestura_voice* voice, const char* bytes, size_t size);
/* Ends the turn. What has been pushed plays on, and the next turn follows it. */
gestura_status gestura_voice_finish(gestura_voice* voice);
/* The next word that has begun, with its seconds from the start of its turn's sound; or GESTURA_NONE. */
gestura_status gestura_voice_next_word(gestura_voice* voice, double* start, char* buffer, size_t capacity,
                                       size_t* size);
/* Stops gracefully, and forgets the turn. `audio_seconds`, which may be NULL, is how much of it was played.
 */
gestura_status gestura_voice_interrupt(gestura_voice* voice, double* audio_seconds);
/* How much of its transcript had been said at the last interrupt. */
gestura_status gestura_voice_heard_text(const gestura_voice* voice, char* buffer, size_t capacity,
                                        size_t* size);

/* ---- Animations and export ---- */

typedef struct gestura_render_options {
  size_t struct_size;
  const gestura_settings* settings;
  double fps;        /* 0: 60. */
  int32_t idle_ends; /* Starts and ends on the idle's first frame, so that lines join in any order. */
} gestura_render_options;

typedef struct gestura_convert_options {
  size_t struct_size;
  const gestura_rig* character; /* NULL: the motion keeps its own skeleton and positions. */
  const gestura_load_options* source;
  const char* take; /* Which of the file's clips. NULL: the first. */
  const char* effort;
  const char* shape;
  double fps; /* 0: 60. */
  int32_t mirror;
} gestura_convert_options;

/* Flags for saving. */
enum {
  GESTURA_ANIMATION_ONLY = 1, /* Leaves the geometry out of a GLB. */
  GESTURA_COMPACT = 2,        /* Fits the keys of a GLB or a VRMA to within 1 mm at every joint. */
  GESTURA_OWN_CLIPS = 4       /* Only for a library: keeps the clips that the character came with. */
};

/* Each script is received at its time. With NULL for `times`, all are at 0. */
gestura_status gestura_animation_render(const gestura_repertoire* repertoire, gestura_script* const* scripts,
                                        const double* times, int32_t count,
                                        const gestura_render_options* options, gestura_animation** animation);
gestura_status gestura_animation_convert(const char* path, const gestura_convert_options* options,
                                         gestura_animation** animation);
void gestura_animation_free(gestura_animation* animation);

/* Frame `n` is at n / fps seconds. */
int32_t gestura_animation_frame_count(const gestura_animation* animation);
gestura_status gestura_animation_fps(const gestura_animation* animation, double* fps);
int32_t gestura_animation_joint_count(const gestura_animation* animation);
gestura_status gestura_animation_joint_name(const gestura_animation* animation, int32_t joint, char* buffer,
                                            size_t capacity, size_t* size);
int32_t gestura_animation_face_channel_count(const gestura_animation* animation);
gestura_status gestura_animation_pose(const gestura_animation* animation, int32_t frame,
                                      gestura_transform* local, gestura_matrix* world, int32_t joint_capacity,
                                      float* face, int32_t face_capacity);

/* By extension: .glb, .vrma, .bvh, .csv, .arkit.csv, .tsv, .png, .html or .wav. A clip is named after its
 * file. A file is in metres with Y up, whatever the rig's space, and is written whole or not at all. */
gestura_status gestura_animation_save(const gestura_animation* animation, const char* path, int32_t flags);
/* The bytes of such a file, with no zero after them. Asking for the size first does not double the work. */
gestura_status gestura_animation_encode(const gestura_animation* animation, const char* extension,
                                        int32_t flags, void* buffer, size_t capacity, size_t* size);
/* One GLB with a clip of each name, all of one character. The sound of a clip NAME in "lines.glb" goes to
 * "lines/NAME.wav". */
gestura_status gestura_animation_save_library(gestura_animation* const* animations, const char* const* names,
                                              int32_t count, const char* path, int32_t flags);
/* GESTURA_OK if anything is spoken aloud, and else GESTURA_NONE. */
gestura_status gestura_animation_has_sound(const gestura_animation* animation);
gestura_status gestura_animation_plan(const gestura_animation* animation, char* buffer, size_t capacity,
                                      size_t* size);
/* One element to a line. */
gestura_status gestura_animation_feedback(const gestura_animation* animation, char* buffer, size_t capacity,
                                          size_t* size);

gestura_status gestura_video_create(const gestura_animation* animation, int32_t width, int32_t height,
                                    gestura_video** video);

typedef struct gestura_staging {
  size_t struct_size;
  const char* camera;     /* "cuts", to whoever of a cast speaks, or "wide". NULL: cuts. */
  const char* background; /* "floor", a colour such as "#203040", or "transparent". NULL: floor. */
  int32_t width;          /* Pixels of a video. 0: 1280 by 720. */
  int32_t height;
} gestura_staging;

/* As gestura_animation_save, for an .html player or, with ffmpeg on PATH, an .mp4, a .webm or a .mov. */
gestura_status gestura_animation_save_staged(const gestura_animation* animation, const char* path,
                                             const gestura_staging* staging);
gestura_status gestura_video_create_staged(const gestura_animation* animation, const gestura_staging* staging,
                                           gestura_video** video);
void gestura_video_free(gestura_video* video);
/* A frame of the animation in sRGB, in rows from the top. A pixel has three bytes, and on a transparent
 * background its opacity as a fourth. */
gestura_status gestura_video_frame(const gestura_video* video, int32_t frame, void* buffer, size_t capacity,
                                   size_t* size);

/* ---- Scenes ---- */

/* Where to draw a character's poses: turned by `heading` radians about the up axis, as the quaternion
 * (up * sin(heading / 2), cos(heading / 2)) turns, and then moved. It is in the axes and unit of its rig. */
typedef struct gestura_placement {
  float position[3];
  float heading;
} gestura_placement;

typedef struct gestura_line_options {
  size_t struct_size;
  /* A name, several with commas between, or "all". NULL: whoever the line names, else whoever spoke last. */
  const char* to;
  const char* mood;    /* As for gestura_character_set_emotion. */
  const double* pause; /* After the line before it; below 0 the two overlap. NULL: a natural gap. */
  int32_t cuts_in;     /* Starts before the line before it is over, which stops there. */
} gestura_line_options;

typedef struct gestura_screenplay_options {
  size_t struct_size;
  const char* const* cast_names; /* Roles, and a rig for each in place of the header's. */
  gestura_rig* const* cast_rigs;
  gestura_pack* const* packs;           /* As for gestura_repertoire_create. */
  const gestura_render_options* render; /* Its settings are for everybody, beneath the header's. */
  const gestura_speech_options* speech; /* Without timings or a recording. */
  int32_t cast_count;
  int32_t pack_count;
} gestura_screenplay_options;

gestura_status gestura_scene_create(gestura_scene** scene);
void gestura_scene_free(gestura_scene* scene);

/* You go on posing the character and playing its sounds. It can be in one scene at a time. With NULL for
 * `placement` it stands in a group, which is laid out anew as characters come and go. */
gestura_status gestura_scene_add(gestura_scene* scene, const char* name, gestura_character* character,
                                 const gestura_placement* placement);
gestura_status gestura_scene_remove(gestura_scene* scene, const char* name);
int32_t gestura_scene_character_count(const gestura_scene* scene);
gestura_status gestura_scene_character_name(const gestura_scene* scene, int32_t index, char* buffer,
                                            size_t capacity, size_t* size);

/* Neither allocates. */
gestura_status gestura_scene_place(gestura_scene* scene, const char* name,
                                   const gestura_placement* placement);
gestura_status gestura_scene_placement(const gestura_scene* scene, const char* name,
                                       gestura_placement* placement);
/* Names a point of the scene for everybody, in the axes and unit of the first character that is added. */
gestura_status gestura_scene_set_target(gestura_scene* scene, const char* name, const float* position);

/* Queues a line behind those of the whole cast. `start`, which may be NULL, is when it begins on the scene's
 * clock. */
gestura_status gestura_scene_say(gestura_scene* scene, const char* name, const char* text,
                                 const gestura_line_options* line, const gestura_speech_options* options,
                                 double* start);
/* Queues all its lines, and applies its header's places and targets. Its roles must be in the scene.
 * `options` has no timings or recording. */
gestura_status gestura_scene_play(gestura_scene* scene, const gestura_screenplay* screenplay,
                                  const gestura_speech_options* options);
/* For the character that the block's characterId names. Its references may name the others' blocks. */
gestura_status gestura_scene_perform(gestura_scene* scene, const gestura_script* script);
gestura_status gestura_scene_perform_text(gestura_scene* scene, const char* bml_or_json);
/* Whom a character speaks to in lines that do not come through the scene, written as a line's `to`. */
gestura_status gestura_scene_address(gestura_scene* scene, const char* name, const char* to);
/* Stops every character, and forgets the lines that are queued. */
gestura_status gestura_scene_interrupt(gestura_scene* scene);

/* Advances every character. */
gestura_status gestura_scene_advance(gestura_scene* scene, double seconds);
/* In place of that, once a frame, if you advance the characters yourself or in a crowd. */
gestura_status gestura_scene_update(gestura_scene* scene);
gestura_status gestura_scene_time(const gestura_scene* scene, double* seconds);
/* Who has the turn, as an index of gestura_scene_character_name. GESTURA_NONE, and -1, in a silence. */
gestura_status gestura_scene_speaking(const gestura_scene* scene, int32_t* index);

/* Its rigs and sounds are found from its folder. */
gestura_status gestura_screenplay_load(const char* path, gestura_screenplay** screenplay);
/* No file is read: a line with audio is refused, and each rig of the header must be in the cast. */
gestura_status gestura_screenplay_parse(const char* text, gestura_screenplay** screenplay);
void gestura_screenplay_free(gestura_screenplay* screenplay);

int32_t gestura_screenplay_role_count(const gestura_screenplay* screenplay);
gestura_status gestura_screenplay_role_name(const gestura_screenplay* screenplay, int32_t role, char* buffer,
                                            size_t capacity, size_t* size);
/* As the header writes it. Empty for the mannequin. */
gestura_status gestura_screenplay_role_rig(const gestura_screenplay* screenplay, int32_t role, char* buffer,
                                           size_t capacity, size_t* size);
/* A copy of `base` with the role's speaker, voice, posture and seed, to make its character with. */
gestura_status gestura_screenplay_role_settings(const gestura_screenplay* screenplay, int32_t role,
                                                const gestura_settings* base, gestura_settings** settings);

/* Bakes the whole cast, as one animation to save. */
gestura_status gestura_screenplay_render(const gestura_screenplay* screenplay,
                                         const gestura_screenplay_options* options,
                                         gestura_animation** animation);
/* Its characters: 0 for an animation that is not of a screenplay. */
int32_t gestura_animation_cast_count(const gestura_animation* animation);
gestura_status gestura_animation_cast_name(const gestura_animation* animation, int32_t index, char* buffer,
                                           size_t capacity, size_t* size);
/* A new handle for that character's motion in its rig's own space, and where it stands. `placement` may be
 * NULL. */
gestura_status gestura_animation_cast_member(const gestura_animation* animation, int32_t index,
                                             gestura_placement* placement, gestura_animation** member);

/* ---- Baking in bulk ---- */

typedef struct gestura_bake_options {
  size_t struct_size;
  const char* report; /* The path of a .csv or .json that tells of each row. */
  /* For what a row leaves empty: columns, such as "character", and a value for each. */
  const char* const* default_columns;
  const char* const* default_values;
  int32_t default_count;
  int32_t jobs;        /* Rows at once. 0: 1, on this thread. */
  int32_t force;       /* Bakes unchanged rows too. */
  int32_t strict;      /* A row with a warning fails. */
  const char* library; /* The path of a .glb that gets a clip for each row, named by its id. */
  int32_t own_clips;   /* It keeps the clips that the character came with. */
} gestura_bake_options;

/* Bakes each row of the manifest at that path. A row that fails does not stop the others: its error is among
 * the warnings, and the status is GESTURA_BAD_INPUT. */
gestura_status gestura_bake(const char* manifest, const gestura_bake_options* options);

/* ---- Live capture ---- */

/* A joint is not tracked, inferred or tracked. A body is not tracked, a position only, or tracked. */
enum { GESTURA_NOT_TRACKED = 0, GESTURA_INFERRED = 1, GESTURA_POSITION_ONLY = 1, GESTURA_TRACKED = 2 };

typedef struct gestura_tracked_joint {
  float position[3];
  float orientation[4]; /* Global: x, y, z, w. All zeros: the device gives none. */
  int32_t state;
} gestura_tracked_joint;

/* Any part may be left out. */
typedef struct gestura_tracked_face {
  const float* weights; /* From 0 to 1, in the device's order. */
  const float* points;  /* x, y and z of each of the profile's, or of the whole mesh. Zeros: it is missing. */
  int32_t weight_count;
  int32_t point_count;
  float orientation[4]; /* Of the head, from facing the sensor. All zeros: the device gives none. */
} gestura_tracked_face;

/* One body in one frame of a tracker, in metres and in the device's own axes. */
typedef struct gestura_body {
  size_t struct_size;
  const gestura_tracked_joint* joints; /* In the device's order. */
  double time;                         /* On the tracker's clock, from any origin. */
  uint64_t id;
  int32_t joint_count;
  int32_t state;
  float position[3];    /* Read only with GESTURA_POSITION_ONLY. */
  float floor_plane[4]; /* Ax + By + Cz + D = 0. All zeros: no floor was found. */
  /* Each has hand_joint_count joints, or is null if it is not seen. With a hand or a face, joint_count may be
   * 0. */
  const gestura_tracked_joint* left_hand;
  const gestura_tracked_joint* right_hand;
  const gestura_tracked_face* face;
  int32_t hand_joint_count;
} gestura_body;

typedef struct gestura_capture_options {
  size_t struct_size;
  double automatic_after; /* How long to wait for a T-stance before calibrating without. 0: 3 seconds. */
  int32_t mirror;
} gestura_capture_options;

/* Flags for what a tracker drives. */
enum {
  GESTURA_LEFT_ARM = 1,
  GESTURA_RIGHT_ARM = 2,
  GESTURA_HEAD = 4,
  GESTURA_TORSO = 8,
  GESTURA_LEGS = 16,
  GESTURA_WHOLE_BODY = 31,
  /* Unless these are added, it also drives the fingers of those arms, and the face. */
  GESTURA_NOT_FINGERS = 32,
  GESTURA_NOT_FACE = 64
};

enum { GESTURA_UNCALIBRATED = 0, GESTURA_DETECTING = 1, GESTURA_CALIBRATED = 2 };

/* The fields after `state` are zero unless it is GESTURA_CALIBRATED. */
typedef struct gestura_calibration {
  size_t struct_size;
  int32_t state;
  int32_t by_t_stance;
  double time;          /* From the first frame to when it was settled. */
  double sensor_height; /* Metres above the floor. */
  double tilt_degrees;
} gestura_calibration;

/* A name from docs/capture.md, such as "kinect-v2" or "mediapipe", or the path of a profile. */
gestura_status gestura_device_load(const char* name_or_path, gestura_device** device);
gestura_status gestura_device_parse(const char* json, gestura_device** device);
void gestura_device_free(gestura_device* device);

gestura_status gestura_device_name(const gestura_device* device, char* buffer, size_t capacity, size_t* size);
int32_t gestura_device_joint_count(const gestura_device* device);
gestura_status gestura_device_joint_name(const gestura_device* device, int32_t joint, char* buffer,
                                         size_t capacity, size_t* size);
gestura_status gestura_device_joint_parent(const gestura_device* device, int32_t joint, int32_t* parent);

/* What a device has beside the body's joints. */
enum { GESTURA_HAND_JOINTS = 0, GESTURA_FACE_WEIGHTS = 1, GESTURA_FACE_POINTS = 2 };

int32_t gestura_device_list_count(const gestura_device* device, int32_t list);
gestura_status gestura_device_list_name(const gestura_device* device, int32_t list, int32_t index,
                                        char* buffer, size_t capacity, size_t* size);

gestura_status gestura_capture_create(const gestura_device* device, const gestura_capture_options* options,
                                      gestura_capture** capture);
void gestura_capture_free(gestura_capture* capture);

/* Gives the character to the next person who has none. `seat`, which may be NULL, is 0, then 1 and so on. */
gestura_status gestura_capture_attach(gestura_capture* capture, gestura_character* character, int32_t parts,
                                      int32_t* seat);
/* All the bodies of one frame, as it arrives. */
gestura_status gestura_capture_pass(gestura_capture* capture, const gestura_body* bodies, int32_t count);
/* The tracker's id of the person whom a character follows. GESTURA_NONE if it follows nobody. */
gestura_status gestura_capture_body_id(const gestura_capture* capture, int32_t seat, uint64_t* id);
gestura_status gestura_capture_calibration(const gestura_capture* capture, int32_t seat,
                                           gestura_calibration* calibration);
gestura_status gestura_capture_set_calibration_state(gestura_capture* capture, int32_t seat, int32_t state);
/* The sensor's height above the floor. NULL: from the floor plane, or else the feet. */
gestura_status gestura_capture_set_floor_offset(gestura_capture* capture, const double* metres);

/* ---- Recordings and learning ---- */

/* Whatever is zero is worked out from the file. */
typedef struct gestura_recording_options {
  size_t struct_size;
  const gestura_device* device;
  const char* columns;      /* Of a table, as "time,body:x,y,z,state". */
  const char* orientations; /* The path of a second table, of quaternions. */
  double metres_per_unit;
  double seconds_per_unit;
  double rate; /* Frames a second. */
} gestura_recording_options;

typedef struct gestura_solve_options {
  size_t struct_size;
  const double* floor_offset; /* The sensor's height above the floor, in metres. */
  double fps;                 /* 0: 60. */
  int32_t mirror;
} gestura_solve_options;

/* As the options of `gestura learn`. Times count from the motion's first frame. */
typedef struct gestura_learn_options {
  size_t struct_size;
  const char* lexeme; /* Required. Further gestures become LEXEME_2, LEXEME_3 and so on. */
  const char* description;
  const char* hand;       /* "left", "right" or "both". NULL: those that move. */
  const char* hand_shape; /* Such as "open". NULL: the motion's own fingers. */
  const char* take;
  const gestura_load_options* source;
  const gestura_rig* character; /* For the contact sheets. */
  const char* const* words;     /* Spoken words that call for it. */
  const gestura_sync_point* sync;
  int32_t word_count;
  int32_t sync_count;
  double from;
  double to;       /* 0: the end. */
  int32_t pick;    /* Only the gesture with this number, from 1. */
  int32_t whole;   /* One gesture, with nothing cut off. */
  int32_t posture; /* An idle loop instead of a gesture. */
  int32_t mirror;
} gestura_learn_options;

/* A take, Azure's or Kinectron's JSON, MediaPipe landmarks, ARFF or a table of numbers. */
gestura_status gestura_recording_load(const char* path, const gestura_recording_options* options,
                                      gestura_recording** recording);
gestura_status gestura_recording_parse(const void* bytes, size_t size,
                                       const gestura_recording_options* options,
                                       gestura_recording** recording);
void gestura_recording_free(gestura_recording* recording);

/* A new handle, with the joints that the file has. */
gestura_status gestura_recording_device(const gestura_recording* recording, gestura_device** device);
int32_t gestura_recording_frame_count(const gestura_recording* recording);
/* With nobody in view, a frame has one body that is not tracked. */
int32_t gestura_recording_body_count(const gestura_recording* recording, int32_t frame);
/* Fills `body`, and points it at `joints`. Its hands and face are those of the next two calls. */
gestura_status gestura_recording_body(const gestura_recording* recording, int32_t frame, int32_t index,
                                      gestura_body* body, gestura_tracked_joint* joints,
                                      int32_t joint_capacity);
/* `right` is 0 or 1. GESTURA_NONE if that hand is not seen. */
gestura_status gestura_recording_hand(const gestura_recording* recording, int32_t frame, int32_t index,
                                      int32_t right, gestura_tracked_joint* joints, int32_t joint_capacity);
/* Points `face` into `numbers`, which takes the weights and then the points. GESTURA_NONE if none is seen. */
gestura_status gestura_recording_face(const gestura_recording* recording, int32_t frame, int32_t index,
                                      gestura_tracked_face* face, float* numbers, int32_t number_capacity);
/* As a take, in JSON Lines. */
gestura_status gestura_recording_take(const gestura_recording* recording, char* buffer, size_t capacity,
                                      size_t* size);

/* Replaces the file. If the program dies, the take opens up to its last whole frame. */
gestura_status gestura_take_create(const char* path, const gestura_device* device, gestura_take** take);
void gestura_take_free(gestura_take* take);
/* The bodies of one frame. For nobody, pass one that is not tracked. */
gestura_status gestura_take_append(gestura_take* take, const gestura_body* bodies, int32_t count);

/* Calibrates and filters each person. Body 0 is the one who is seen longest. */
gestura_status gestura_solution_create(const gestura_recording* recording,
                                       const gestura_solve_options* options, gestura_solution** solution);
void gestura_solution_free(gestura_solution* solution);

int32_t gestura_solution_body_count(const gestura_solution* solution);
gestura_status gestura_solution_calibration(const gestura_solution* solution, int32_t body,
                                            gestura_calibration* calibration);
/* As JSON. */
gestura_status gestura_solution_report(const gestura_solution* solution, int32_t body, char* buffer,
                                       size_t capacity, size_t* size);
gestura_status gestura_solution_bake(const gestura_solution* solution, int32_t body, const gestura_rig* rig,
                                     gestura_animation** animation);

/* Each adds the gestures of a motion to the pack at that path, which is made if need be. `count`, which may
 * be NULL, is how many. */
gestura_status gestura_learn_clip(const char* clip, const char* pack, const gestura_learn_options* options,
                                  int32_t* count);
gestura_status gestura_learn_solution(const gestura_solution* solution, int32_t body, const char* pack,
                                      const gestura_learn_options* options, int32_t* count);
/* Deletes a learned gesture, with its clip. */
gestura_status gestura_delete_gesture(const char* lexeme, const char* pack);

/* Somebody talking. Every item of an array has the same `struct_size`. */
typedef struct gestura_speaker_take {
  size_t struct_size;
  const char* path;                 /* A clip, or a recording that needs no options; */
  const gestura_solution* solution; /* or else this. */
  const char* take;                 /* Which of a file's clips. NULL: all, or with sound, the first. */
  const char* audio;                /* The path of its sound, or NULL. */
  double audio_start;               /* Seconds after the motion's first frame. */
  int32_t body;
} gestura_speaker_take;

typedef struct gestura_speaker_options {
  size_t struct_size;
  const char* name; /* Required. */
  const char* description;
  const gestura_load_options* source;
  int32_t mirror;
} gestura_speaker_options;

typedef struct gestura_learned_speaker gestura_learned_speaker;

/* As `gestura learn --speaker`. `learned` may be NULL. */
gestura_status gestura_learn_speaker(const gestura_speaker_take* takes, int32_t count, const char* pack,
                                     const gestura_speaker_options* options,
                                     gestura_learned_speaker** learned);
/* As JSON: its dials, those that were not seen, its Effort and Shape, and all that in sentences. */
gestura_status gestura_learned_speaker_report(const gestura_learned_speaker* learned, char* buffer,
                                              size_t capacity, size_t* size);
void gestura_learned_speaker_free(gestura_learned_speaker* learned);
/* Deletes a learned speaker, with its motion. */
gestura_status gestura_delete_speaker(const char* name, const char* pack);

#ifdef __cplusplus
}
#endif

#endif
