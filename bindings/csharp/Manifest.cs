namespace Gestura;

/// <summary>How a manifest is baked.</summary>
public sealed class BakeOptions
{
    /// <summary>The path of a .csv or .json that tells of each row.</summary>
    public string? Report { get; set; }
    /// <summary>For what a row leaves empty: columns, such as "character", and a value for each.</summary>
    public IDictionary<string, string> Defaults { get; } = new Dictionary<string, string>();
    /// <summary>Rows at once.</summary>
    public int Jobs { get; set; } = 1;
    /// <summary>Bakes unchanged rows too.</summary>
    public bool Force { get; set; }
    /// <summary>A row with a warning fails.</summary>
    public bool Strict { get; set; }
    /// <summary>The path of a .glb that gets a clip for each row, named by its id.</summary>
    public string? Library { get; set; }
    /// <summary>That library keeps the clips that the character came with.</summary>
    public bool OwnClips { get; set; }
}

/// <summary>A table of lines, each of which becomes a file.</summary>
public static unsafe class Manifest
{
    /// <summary>
    /// Bakes each row of the manifest at that path. A row that fails does not stop the others: its error is a
    /// <see cref="GesturaLibrary.Warning"/>, and a <see cref="GesturaException"/> is thrown at the end.
    /// </summary>
    public static void Bake(string path, BakeOptions? options = null)
    {
        options ??= new BakeOptions();
        using var arguments = Arguments.Begin();
        var native = new gestura_bake_options
        {
            struct_size = (nuint)sizeof(gestura_bake_options),
            report = arguments.Text(options.Report),
            default_columns = arguments.Texts(options.Defaults.Keys),
            default_values = arguments.Texts(options.Defaults.Values),
            default_count = options.Defaults.Count,
            jobs = options.Jobs,
            force = Flag(options.Force),
            strict = Flag(options.Strict),
            library = arguments.Text(options.Library),
            own_clips = Flag(options.OwnClips),
        };
        Check(gestura_bake(arguments.Text(path), &native));
    }
}
