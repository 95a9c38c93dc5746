using System.Runtime.InteropServices;

namespace Gestura.Interop;

// The functions of gestura.h, under their own names; a test compares the two. Only numbers, pointers and safe handles
// cross, and nothing calls back, so a compiler that works ahead of time has no marshalling to make up.
// A handle that may be absent, or that is being freed, is an nint.
internal static unsafe class Native
{
    private const string Library = "gestura";
    private const CallingConvention Cdecl = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern byte* gestura_version();
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern byte* gestura_last_error();
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern byte* gestura_last_warnings();

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_mannequin(nint* rig);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_load(byte* path, gestura_load_options* options, nint* rig);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_parse(void* bytes, nuint size, byte* name, nint* rig);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_from_skeleton(gestura_skeleton* skeleton, nint* rig);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_rig_free(nint rig);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_joint_count(Rig rig);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_joint_name(Rig rig, int joint, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_joint_parent(Rig rig, int joint, int* parent);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_joint_node(Rig rig, int joint, int* node);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_find_bone(Rig rig, byte* bone, int* joint);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_rest_pose(Rig rig, JointPose* local, int joint_capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_t_pose(Rig rig, JointPose* local, int joint_capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_face_channel_count(Rig rig);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_face_channel(Rig rig, int channel, int* joint, int* target);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_face_channel_name(
        Rig rig, int channel, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_describe(Rig rig, int format, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_rig_glb(Rig rig, void* buffer, nuint capacity, nuint* size);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_pack_builtin(nint* pack);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_pack_load(byte* path, nint* pack);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_pack_parse(gestura_file* files, int count, nint* pack);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_pack_free(nint pack);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_repertoire_create(Rig rig, nint* packs, int count, nint* repertoire);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_repertoire_free(nint repertoire);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_repertoire_describe(
        Repertoire repertoire, int format, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_repertoire_tag_prompt(
        Repertoire repertoire, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_repertoire_brief_tag_prompt(
        Repertoire repertoire, byte* buffer, nuint capacity, nuint* size);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_settings_create(nint* settings);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_settings_free(nint settings);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_settings_set(Settings settings, byte* key, byte* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_settings_set_style(Settings settings, byte* effort, byte* shape);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_settings_set_target(Settings settings, byte* name, float* position, double time);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_settings_set_seed(Settings settings, ulong seed);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_settings_lock_plan(Settings settings, byte* path);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_settings_set_over(Settings settings, byte* path, byte* take);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_script_parse(byte* text, nint* script);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_script_load(byte* path, nint* script);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_script_from_speech(
        Repertoire repertoire, nint settings, byte* text, gestura_speech_options* options, nint* script);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_script_voiced(BehaviorScript script, nint settings, nint* voiced);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_script_free(nint script);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_script_text(
        BehaviorScript script, int format, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_script_save(BehaviorScript script, byte* path);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_create(
        Repertoire repertoire, gestura_character_options* options, nint* character);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_character_free(nint character);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_perform(Character character, BehaviorScript script);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_perform_text(Character character, byte* bml_or_json);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_say(Character character, byte* text, gestura_speech_options* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_interrupt(Character character);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_last_word(
        Character character, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_set_attention(Character character, int attention);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_set_emotion(Character character, byte* emotion);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_set(Character character, byte* key, byte* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_set_repertoire(Character character, Repertoire repertoire);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_set_target(Character character, byte* name, float* position);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_set_style(Character character, byte* effort, byte* shape);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_set_dials(Character character, float* effort, float* shape);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_advance(Character character, double seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_time(Character character, double* seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_set_base(Character character, JointPose* local, int joint_count);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_pose(
        Character character, JointPose* local, Matrix4x4* world, int joint_capacity, float* face, int face_capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_next_feedback(
        Character character, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_plan(Character character, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_sound_count(Character character);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_sound(Character character, int index, gestura_sound* sound);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_sound_id(
        Character character, int index, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_character_sound_samples(
        Character character, int index, short* samples, int sample_capacity);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_crowd_create(nint* characters, int count, int threads, nint* crowd);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_crowd_free(nint crowd);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_crowd_step(
        Crowd crowd, double seconds, JointPose* @base, JointPose* local, Matrix4x4* world, int joint_capacity,
        float* face, int face_capacity);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_create(
        Character character, gestura_speech_options* options, nint* stream);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_stream_free(nint stream);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_push(SpeechStream stream, byte* bytes, nuint size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_finish(SpeechStream stream);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_next_sentence(
        SpeechStream stream, ulong* sentence, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_add_timings(SpeechStream stream, ulong sentence, byte* json);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_add_timed_text(
        SpeechStream stream, ulong sentence, gestura_timed_text* timings, int count);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_audio_started(SpeechStream stream, ulong sentence, double position);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_audio_paused(SpeechStream stream);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_audio_resumed(SpeechStream stream);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_audio_ended(SpeechStream stream);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_sentence_ended(SpeechStream stream, ulong sentence);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_stream_interrupt(SpeechStream stream);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_voice_create(
        Character character, int rate, int is_partner, gestura_speech_options* options, nint* voice);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_voice_free(nint voice);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_voice_push(VoiceStream voice, float* samples, int count, double* starts_in);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_voice_push_pcm16(
        VoiceStream voice, short* samples, int count, double* starts_in);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_voice_transcript(VoiceStream voice, byte* bytes, nuint size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_voice_finish(VoiceStream voice);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_voice_next_word(
        VoiceStream voice, double* start, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_voice_interrupt(VoiceStream voice, double* audio_seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_voice_heard_text(VoiceStream voice, byte* buffer, nuint capacity, nuint* size);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_render(
        Repertoire repertoire, nint* scripts, double* times, int count, gestura_render_options* options,
        nint* animation);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_convert(byte* path, gestura_convert_options* options, nint* animation);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_animation_free(nint animation);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_frame_count(BakedAnimation animation);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_fps(BakedAnimation animation, double* fps);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_joint_count(BakedAnimation animation);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_joint_name(
        BakedAnimation animation, int joint, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_face_channel_count(BakedAnimation animation);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_pose(
        BakedAnimation animation, int frame, JointPose* local, Matrix4x4* world, int joint_capacity, float* face,
        int face_capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_save(BakedAnimation animation, byte* path, int flags);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_encode(
        BakedAnimation animation, byte* extension, int flags, void* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_save_library(
        nint* animations, byte** names, int count, byte* path, int flags);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_has_sound(BakedAnimation animation);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_plan(
        BakedAnimation animation, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_feedback(
        BakedAnimation animation, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_save_staged(
        BakedAnimation animation, byte* path, gestura_staging* staging);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_create(nint* scene);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_scene_free(nint scene);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_add(Scene scene, byte* name, Character character, Placement* placement);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_remove(Scene scene, byte* name);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_character_count(Scene scene);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_character_name(
        Scene scene, int index, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_place(Scene scene, byte* name, Placement* placement);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_placement(Scene scene, byte* name, Placement* placement);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_set_target(Scene scene, byte* name, float* position);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_say(
        Scene scene, byte* name, byte* text, gestura_line_options* line, gestura_speech_options* options,
        double* start);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_play(Scene scene, Screenplay screenplay, gestura_speech_options* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_perform(Scene scene, BehaviorScript script);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_perform_text(Scene scene, byte* bml_or_json);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_address(Scene scene, byte* name, byte* to);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_interrupt(Scene scene);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_advance(Scene scene, double seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_update(Scene scene);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_time(Scene scene, double* seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_scene_speaking(Scene scene, int* index);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_screenplay_load(byte* path, nint* screenplay);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_screenplay_parse(byte* text, nint* screenplay);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern void gestura_screenplay_free(nint screenplay);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_screenplay_role_count(Screenplay screenplay);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_screenplay_role_name(
        Screenplay screenplay, int role, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_screenplay_role_rig(
        Screenplay screenplay, int role, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_screenplay_role_settings(
        Screenplay screenplay, int role, nint @base, nint* settings);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_screenplay_render(
        Screenplay screenplay, gestura_screenplay_options* options, nint* animation);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_cast_count(BakedAnimation animation);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_cast_name(
        BakedAnimation animation, int index, byte* buffer, nuint capacity, nuint* size);
    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_animation_cast_member(
        BakedAnimation animation, int index, Placement* placement, nint* member);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern int gestura_bake(byte* manifest, gestura_bake_options* options);
}
