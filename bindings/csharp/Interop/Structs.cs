namespace Gestura.Interop;

// The structs of gestura.h, under their own names; a test compares the two.
#pragma warning disable CS0649 // The library fills some in, and zero is the default of the others.

internal unsafe struct gestura_load_options
{
    public nuint struct_size;
    public byte* mapping;
    public byte* skeleton;
}

internal unsafe struct gestura_skeleton
{
    public nuint struct_size;
    public double metres_per_unit;
    public int up;
    public int left_handed;
    public int joint_count;
    public int blend_shape_count;
    public byte** names;
    public int* parents;
    public JointPose* rest;
    public byte** bones;
    public byte** blend_shapes;
}

internal unsafe struct gestura_file
{
    public byte* name;
    public void* bytes;
    public nuint size;
}

internal unsafe struct gestura_speech_options
{
    public nuint struct_size;
    public byte* timings;
    public void* wav;
    public nuint wav_size;
    public byte* rules;
    public byte** passed_tags;
    public int passed_tag_count;
}

internal struct gestura_character_options
{
    public nuint struct_size;
    public nint settings;
    public int feedback_limit;
}

internal struct gestura_sound
{
    public nuint struct_size;
    public double start;
    public double end;
    public int rate;
    public int sample_count;
}

internal unsafe struct gestura_timed_text
{
    public byte* text;
    public double start;
    public double end;
}

internal struct gestura_render_options
{
    public nuint struct_size;
    public nint settings;
    public double fps;
    public int idle_ends;
}

internal unsafe struct gestura_convert_options
{
    public nuint struct_size;
    public nint character;
    public gestura_load_options* source;
    public byte* take;
    public byte* effort;
    public byte* shape;
    public double fps;
    public int mirror;
}

internal unsafe struct gestura_staging
{
    public nuint struct_size;
    public byte* camera;
    public byte* background;
    public int width;
    public int height;
}

internal unsafe struct gestura_line_options
{
    public nuint struct_size;
    public byte* to;
    public byte* mood;
    public double* pause;
    public int cuts_in;
}

internal unsafe struct gestura_screenplay_options
{
    public nuint struct_size;
    public byte** cast_names;
    public nint* cast_rigs;
    public nint* packs;
    public gestura_render_options* render;
    public gestura_speech_options* speech;
    public int cast_count;
    public int pack_count;
}

internal unsafe struct gestura_bake_options
{
    public nuint struct_size;
    public byte* report;
    public byte** default_columns;
    public byte** default_values;
    public int default_count;
    public int jobs;
    public int force;
    public int strict;
    public byte* library;
    public int own_clips;
}
