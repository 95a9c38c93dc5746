/* What the C fragments of the docs take for granted. They are compiled, but not linked. */
#include <gestura/gestura.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern gestura_rig* rig;
extern gestura_repertoire* repertoire;
extern gestura_character* character;
extern gestura_character* anna;
extern gestura_character* ben;
extern gestura_animation* animation;
extern double seconds;
extern int32_t joint_count;
extern const char* const* names;
extern const int32_t* parents;
extern const gestura_transform* bind_pose;
extern gestura_transform* local;
extern const char* token;
extern gestura_character** characters;
extern int32_t count;
extern const gestura_transform* base;

/* The reader's own code. */
void send_to_speech_service(uint64_t sentence, const char* text);
void sample_my_animation(gestura_transform* pose);
void read_tracker(gestura_tracked_joint* joints);
