namespace Gestura;

/// <summary>Somebody in a screenplay, as its header describes them.</summary>
public sealed unsafe class Role
{
    private readonly Screenplay _screenplay;
    private readonly int _index;

    internal Role(Screenplay screenplay, int index)
    {
        (_screenplay, _index) = (screenplay, index);
        Name = TextOf(screenplay, index, gestura_screenplay_role_name);
        RigFile = TextOf(screenplay, index, gestura_screenplay_role_rig);
    }

    /// <summary>As it stands before each of its lines.</summary>
    public string Name { get; }

    /// <summary>As the header writes it. Empty for the mannequin.</summary>
    public string RigFile { get; }

    /// <summary>
    /// A copy of some settings with its speaker, voice, posture and seed, to make its character with.
    /// </summary>
    public Settings CreateSettings(Settings? basis = null)
    {
        using var arguments = Arguments.Begin();
        nint made;
        return new Settings(
            gestura_screenplay_role_settings(_screenplay, _index, arguments.Handle(basis), &made), made);
    }
}

/// <summary>A dialogue, with "Name: text" on each line. It is constant, so any threads may share it.</summary>
public sealed unsafe class Screenplay : GesturaHandle
{
    private Screenplay(int status, nint made)
    {
        Own(status, made);
        Roles = ListOf(gestura_screenplay_role_count(this), index => new Role(this, index));
    }

    /// <summary>Everybody in it.</summary>
    public IReadOnlyList<Role> Roles { get; }

    /// <summary>Its rigs and sounds are found from its folder.</summary>
    public static Screenplay Load(string path)
    {
        using var arguments = Arguments.Begin();
        nint made;
        return new Screenplay(gestura_screenplay_load(arguments.Text(path), &made), made);
    }

    /// <summary>
    /// No file is read: a line with audio is refused, and each rig of the header must be in the cast.
    /// </summary>
    public static Screenplay Parse(string text)
    {
        using var arguments = Arguments.Begin();
        nint made;
        return new Screenplay(gestura_screenplay_parse(arguments.Text(text), &made), made);
    }

    /// <summary>Bakes the whole cast, as one animation.</summary>
    /// <param name="cast">Rigs for some roles, in place of the header's.</param>
    /// <param name="options">Its settings are for everybody, beneath the header's.</param>
    /// <param name="speech">Without timings or a recording.</param>
    /// <param name="packs">Searched before the built-in one.</param>
    public BakedAnimation Render(
        IReadOnlyDictionary<string, Rig>? cast = null, RenderOptions? options = null, SpeechOptions? speech = null,
        IReadOnlyList<Pack>? packs = null)
    {
        using var arguments = Arguments.Begin();
        var native = new gestura_screenplay_options
        {
            struct_size = (nuint)sizeof(gestura_screenplay_options),
            cast_names = arguments.Texts(cast?.Keys ?? []),
            cast_rigs = arguments.Handles(cast?.Values ?? []),
            cast_count = cast?.Count ?? 0,
            packs = arguments.Handles(packs ?? []),
            pack_count = packs?.Count ?? 0,
            render = RenderOptions.ToNative(options, arguments),
            speech = SpeechOptions.ToNative(speech, arguments),
        };
        nint made;
        return new BakedAnimation(gestura_screenplay_render(this, &native, &made), made);
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_screenplay_free(handle);
        return true;
    }
}
