namespace Gestura;

/// <summary>Gestures that fit any rig. It is constant, so any threads may share it.</summary>
public sealed unsafe class Pack : GesturaHandle
{
    private Pack(int status, nint made) => Own(status, made);

    /// <summary>The gestures, postures and speakers that come with Gestura.</summary>
    public static Pack Builtin()
    {
        nint made;
        return new Pack(gestura_pack_builtin(&made), made);
    }

    /// <summary>Reads a pack's folder or file.</summary>
    public static Pack Load(string path)
    {
        using var arguments = Arguments.Begin();
        nint made;
        return new Pack(gestura_pack_load(arguments.Text(path), &made), made);
    }

    /// <summary>The same from memory: "pack.json" and each file that it names, by those names.</summary>
    public static Pack Parse(IReadOnlyDictionary<string, byte[]> files)
    {
        using var arguments = Arguments.Begin();
        gestura_file[] listed = files.Select(file => new gestura_file
        {
            name = arguments.Text(file.Key),
            bytes = arguments.List<byte>(file.Value),
            size = (nuint)file.Value.Length,
        }).ToArray();
        nint made;
        return new Pack(gestura_pack_parse(arguments.List<gestura_file>(listed), listed.Length, &made), made);
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_pack_free(handle);
        return true;
    }
}
