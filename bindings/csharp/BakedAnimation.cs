namespace Gestura;

/// <summary>How scripts are baked.</summary>
public sealed unsafe class RenderOptions
{
    /// <summary>Null: the defaults.</summary>
    public Settings? Settings { get; set; }
    /// <summary>Frames a second.</summary>
    public double Fps { get; set; } = 60;
    /// <summary>Starts and ends on the idle's first frame, so that lines join in any order.</summary>
    public bool IdleEnds { get; set; }

    internal static gestura_render_options* ToNative(RenderOptions? options, Arguments arguments) =>
        options == null ? null : arguments.One(new gestura_render_options
        {
            struct_size = (nuint)sizeof(gestura_render_options),
            settings = arguments.Handle(options.Settings),
            fps = options.Fps,
            idle_ends = Flag(options.IdleEnds),
        });
}

/// <summary>How a motion file is converted.</summary>
public sealed unsafe class ConvertOptions
{
    /// <summary>The rig to put it on. Null: it keeps its own skeleton and positions.</summary>
    public Rig? Rig { get; set; }
    /// <summary>Which of the file's clips. Null: the first.</summary>
    public string? Take { get; set; }
    /// <summary>The path of corrections to the file's mapping.</summary>
    public string? Mapping { get; set; }
    /// <summary>The path of a .skm's .sk. Null: the only one beside it.</summary>
    public string? Skeleton { get; set; }
    /// <summary>As the program's --effort.</summary>
    public string? Effort { get; set; }
    /// <summary>As the program's --shape.</summary>
    public string? Shape { get; set; }
    /// <summary>Frames a second.</summary>
    public double Fps { get; set; } = 60;
    /// <summary>Swaps left and right.</summary>
    public bool Mirror { get; set; }

    internal static gestura_convert_options* ToNative(ConvertOptions? options, Arguments arguments) =>
        options == null ? null : arguments.One(new gestura_convert_options
        {
            struct_size = (nuint)sizeof(gestura_convert_options),
            character = arguments.Handle(options.Rig),
            source = arguments.One(new gestura_load_options
            {
                struct_size = (nuint)sizeof(gestura_load_options),
                mapping = arguments.Text(options.Mapping),
                skeleton = arguments.Text(options.Skeleton),
            }),
            take = arguments.Text(options.Take),
            effort = arguments.Text(options.Effort),
            shape = arguments.Text(options.Shape),
            fps = options.Fps,
            mirror = Flag(options.Mirror),
        });
}

/// <summary>How an animation is written.</summary>
[Flags]
public enum SaveOptions
{
    /// <summary>With its meshes, and float keys on every frame.</summary>
    None = 0,
    /// <summary>Leaves the geometry out of a GLB.</summary>
    AnimationOnly = 1,
    /// <summary>Fits the keys of a GLB or a VRMA to within 1 mm at every joint.</summary>
    Compact = 2,
    /// <summary>Only for a library: keeps the clips that the character came with.</summary>
    OwnClips = 4,
}

/// <summary>How an animation is shown in a player or a video.</summary>
public sealed class Staging
{
    /// <summary>"cuts", to whoever of a cast speaks, or "wide". Null: cuts.</summary>
    public string? Camera { get; set; }
    /// <summary>"floor", a colour such as "#203040", or "transparent". Null: floor.</summary>
    public string? Background { get; set; }
    /// <summary>Pixels of a video.</summary>
    public (int Width, int Height) Size { get; set; } = (1280, 720);
}

/// <summary>A baked motion. It is constant, so any threads may share it.</summary>
public sealed unsafe class BakedAnimation : GesturaHandle
{
    private string[]? _jointNames;
    private string[]? _castNames;

    internal BakedAnimation(int status, nint made) => Own(status, made);

    /// <summary>Frame n is at n / <see cref="Fps"/> seconds.</summary>
    public int FrameCount => Check(gestura_animation_frame_count(this));

    /// <summary>Frames a second.</summary>
    public double Fps
    {
        get
        {
            double fps;
            Check(gestura_animation_fps(this, &fps));
            return fps;
        }
    }

    /// <summary>In the order of a pose.</summary>
    public IReadOnlyList<string> JointNames => _jointNames ??=
        ListOf(gestura_animation_joint_count(this), index => TextOf(this, index, gestura_animation_joint_name));

    /// <summary>The number of a face's weights.</summary>
    public int FaceChannelCount => Check(gestura_animation_face_channel_count(this));

    /// <summary>Whether anything is spoken aloud.</summary>
    public bool HasSound => Check(gestura_animation_has_sound(this)) == Ok;

    /// <summary>Its characters. Empty, unless it is of a screenplay.</summary>
    public IReadOnlyList<string> CastNames => _castNames ??=
        ListOf(gestura_animation_cast_count(this), index => TextOf(this, index, gestura_animation_cast_name));

    /// <summary>Bakes a script.</summary>
    public static BakedAnimation Render(Repertoire repertoire, BehaviorScript script, RenderOptions? options = null) =>
        Render(repertoire, [(script, 0)], options);

    /// <summary>Bakes scripts, each of which is received at its time.</summary>
    public static BakedAnimation Render(
        Repertoire repertoire, IReadOnlyList<(BehaviorScript Script, double Time)> scripts,
        RenderOptions? options = null)
    {
        using var arguments = Arguments.Begin();
        nint made;
        int status = gestura_animation_render(
            repertoire, arguments.Handles(scripts.Select(sent => sent.Script)),
            arguments.List<double>(scripts.Select(sent => sent.Time).ToArray()), scripts.Count,
            RenderOptions.ToNative(options, arguments), &made);
        return new BakedAnimation(status, made);
    }

    /// <summary>Reads a motion file.</summary>
    public static BakedAnimation Convert(string path, ConvertOptions? options = null)
    {
        using var arguments = Arguments.Begin();
        nint made;
        int status =
            gestura_animation_convert(arguments.Text(path), ConvertOptions.ToNative(options, arguments), &made);
        return new BakedAnimation(status, made);
    }

    /// <summary>
    /// Writes one GLB with a clip of each name, all of one character. The sound of a clip NAME in "lines.glb" goes to
    /// "lines/NAME.wav".
    /// </summary>
    public static void SaveLibrary(
        string path, IReadOnlyDictionary<string, BakedAnimation> clips, SaveOptions options = SaveOptions.None)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_animation_save_library(
            arguments.Handles(clips.Values), arguments.Texts(clips.Keys), clips.Count,
            arguments.Text(path), (int)options));
    }

    /// <summary>Writes a frame, as <see cref="Character.Pose"/> does.</summary>
    public void Pose(int frame, Span<JointPose> local, Span<Matrix4x4> world = default, Span<float> face = default)
    {
        int joints = SharedCapacity(local.Length, world.Length);
        fixed (JointPose* locals = local)
        fixed (Matrix4x4* worlds = world)
        fixed (float* weights = face)
            Check(gestura_animation_pose(this, frame, locals, worlds, joints, weights, face.Length));
    }

    /// <summary>A new object for the motion of one of <see cref="CastNames"/>, in its rig's own space.</summary>
    public BakedAnimation CastMember(int index, out Placement placement)
    {
        nint made;
        fixed (Placement* where = &placement)
            return new BakedAnimation(gestura_animation_cast_member(this, index, where, &made), made);
    }

    /// <summary>
    /// By extension, such as .glb, .vrma, .bvh, .csv, .png, .html or .wav. A file is in metres with Y up, whatever the
    /// rig's space, and is written whole or not at all.
    /// </summary>
    public void Save(string path, SaveOptions options = SaveOptions.None)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_animation_save(this, arguments.Text(path), (int)options));
    }

    /// <summary>Writes an .html player or, with ffmpeg on PATH, an .mp4, a .webm or a .mov.</summary>
    public void Save(string path, Staging staging)
    {
        using var arguments = Arguments.Begin();
        var native = new gestura_staging
        {
            struct_size = (nuint)sizeof(gestura_staging),
            camera = arguments.Text(staging.Camera),
            background = arguments.Text(staging.Background),
            width = staging.Size.Width,
            height = staging.Size.Height,
        };
        Check(gestura_animation_save_staged(this, arguments.Text(path), &native));
    }

    /// <summary>The bytes of the file that would be saved with that extension.</summary>
    public byte[] Encode(string extension, SaveOptions options = SaveOptions.None)
    {
        using var arguments = Arguments.Begin();
        byte* format = arguments.Text(extension);
        return BytesOf(this, (animation, buffer, capacity, size) =>
            gestura_animation_encode(animation, format, (int)options, buffer, capacity, size));
    }

    /// <summary>What was decided, as JSON.</summary>
    public string Plan() => TextOf(this, gestura_animation_plan);

    /// <summary>Its BML feedback, one element to a line.</summary>
    public string Feedback() => TextOf(this, gestura_animation_feedback);

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_animation_free(handle);
        return true;
    }
}
