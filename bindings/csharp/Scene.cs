namespace Gestura;

/// <summary>How a line of a scene is said.</summary>
public sealed unsafe class LineOptions
{
    /// <summary>A name, several with commas between, or "all". Null: whoever the line names, or spoke last.</summary>
    public string? To { get; set; }
    /// <summary>As for <see cref="Character.SetEmotion"/>.</summary>
    public string? Mood { get; set; }
    /// <summary>Seconds after the line before it; below 0 the two overlap. Null: a natural gap.</summary>
    public double? Pause { get; set; }
    /// <summary>Starts before the line before it is over, which stops there.</summary>
    public bool CutsIn { get; set; }

    internal static gestura_line_options* ToNative(LineOptions? options, Arguments arguments) =>
        options == null ? null : arguments.One(new gestura_line_options
        {
            struct_size = (nuint)sizeof(gestura_line_options),
            to = arguments.Text(options.To),
            mood = arguments.Text(options.Mood),
            pause = arguments.Optional(options.Pause),
            cuts_in = Flag(options.CutsIn),
        });
}

/// <summary>
/// Characters on one clock, who take turns, listen and look at each other. You go on posing each and playing its
/// sounds. A call uses all its characters. It lives until it is disposed, or as long as any of them.
/// </summary>
public sealed unsafe class Scene : GesturaHandle
{
    private readonly List<string> _names = [];
    private readonly List<Character> _characters = [];

    /// <summary>An empty scene.</summary>
    public Scene()
    {
        nint made;
        Own(gestura_scene_create(&made), made);
    }

    /// <summary>Of its characters, in the order in which they were added.</summary>
    public IReadOnlyList<string> Names => _names;

    /// <summary>In the same order.</summary>
    public IReadOnlyList<Character> Characters => _characters;

    /// <summary>Its clock, in seconds.</summary>
    public double Time
    {
        get
        {
            double seconds;
            Check(gestura_scene_time(this, &seconds));
            return seconds;
        }
    }

    /// <summary>The name of whoever has the turn. Null in a silence.</summary>
    public string? Speaking
    {
        get
        {
            int index;
            return Check(gestura_scene_speaking(this, &index)) == Ok ? _names[index] : null;
        }
    }

    /// <summary>A character can be in one scene at a time.</summary>
    /// <param name="name">What lines, targets and BML's characterId call it.</param>
    /// <param name="character">On any rig.</param>
    /// <param name="placement">Null: in a group, which is laid out anew as characters come and go.</param>
    public void Add(string name, Character character, Placement? placement = null)
    {
        using var arguments = Arguments.Begin();
        int status = gestura_scene_add(this, arguments.Text(name), character, arguments.Optional(placement));
        if (status == Ok)
        {
            _names.Add(name);
            _characters.Add(character);
            character.Users.Add(this);
        }
        Check(status);
    }

    /// <summary>Takes a character out, which goes on by itself.</summary>
    public void Remove(string name)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_scene_remove(this, arguments.Text(name)));
        // The library says who is left, since it knows how loosely names match.
        string[] left = ListOf(
            gestura_scene_character_count(this), index => TextOf(this, index, gestura_scene_character_name));
        int gone = left.TakeWhile((kept, index) => kept == _names[index]).Count();
        _characters[gone].Users.Remove(this);
        _characters.RemoveAt(gone);
        _names.RemoveAt(gone);
    }

    /// <summary>Tells the scene where a character stands now.</summary>
    public void Place(string name, Placement placement)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_scene_place(this, arguments.Text(name), &placement));
    }

    /// <summary>Where to draw a character.</summary>
    public Placement PlacementOf(string name)
    {
        using var arguments = Arguments.Begin();
        Placement placement;
        Check(gestura_scene_placement(this, arguments.Text(name), &placement));
        return placement;
    }

    /// <summary>Names a point for everybody, in the axes and unit of the first character that was added.</summary>
    public void SetTarget(string name, Vector3 position)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_scene_set_target(this, arguments.Text(name), &position.X));
    }

    /// <summary>Queues a line behind those of the whole cast, and gives its start on the scene's clock.</summary>
    public double Say(string name, string text, LineOptions? line = null, SpeechOptions? options = null)
    {
        using var arguments = Arguments.Begin();
        double start;
        Check(gestura_scene_say(
            this, arguments.Text(name), arguments.Text(text), LineOptions.ToNative(line, arguments),
            SpeechOptions.ToNative(options, arguments), &start));
        return start;
    }

    /// <summary>Queues all the lines of a screenplay, and applies its places. Its roles must be in the scene.</summary>
    public void Play(Screenplay screenplay, SpeechOptions? options = null)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_scene_play(this, screenplay, SpeechOptions.ToNative(options, arguments)));
    }

    /// <summary>For the character that the block's characterId names. It may refer to the others' blocks.</summary>
    public void Perform(BehaviorScript script) => Check(gestura_scene_perform(this, script));

    /// <summary>The same for BML or JSON.</summary>
    public void Perform(string script)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_scene_perform_text(this, arguments.Text(script)));
    }

    /// <summary>
    /// Sets whom a character speaks to in lines that do not come through the scene, as <see cref="LineOptions.To"/>.
    /// </summary>
    public void Address(string name, string to)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_scene_address(this, arguments.Text(name), arguments.Text(to)));
    }

    /// <summary>Stops every character, and forgets the lines that are queued.</summary>
    public void Interrupt() => Check(gestura_scene_interrupt(this));

    /// <summary>Advances every character.</summary>
    public void Advance(double seconds) => Check(gestura_scene_advance(this, seconds));

    /// <summary>In place of <see cref="Advance"/>, once a frame, if you advance the characters yourself.</summary>
    public void Update() => Check(gestura_scene_update(this));

    /// <inheritdoc/>
    protected override void Dispose(bool disposing)
    {
        if (disposing) _characters.ForEach(character => character.Users.Remove(this));
        base.Dispose(disposing);
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_scene_free(handle);
        return true;
    }
}
