namespace Gestura;

/// <summary>One block of behaviours. It is constant: make it on any thread, and give it to any characters.</summary>
public sealed unsafe class BehaviorScript : GesturaHandle
{
    private BehaviorScript(int status, nint made) => Own(status, made);

    /// <summary>Reads BML or JSON.</summary>
    public static BehaviorScript Parse(string text)
    {
        using var arguments = Arguments.Begin();
        nint made;
        return new BehaviorScript(gestura_script_parse(arguments.Text(text), &made), made);
    }

    /// <summary>Reads a file of BML or JSON.</summary>
    public static BehaviorScript Load(string path)
    {
        using var arguments = Arguments.Begin();
        nint made;
        return new BehaviorScript(gestura_script_load(arguments.Text(path), &made), made);
    }

    /// <summary>Times the words of a text, which may have tags such as [WAVE], and chooses its gestures.</summary>
    public static BehaviorScript FromSpeech(
        Repertoire repertoire, string text, SpeechOptions? options = null, Settings? settings = null)
    {
        using var arguments = Arguments.Begin();
        nint made;
        int status = gestura_script_from_speech(
            repertoire, arguments.Handle(settings), arguments.Text(text), SpeechOptions.ToNative(options, arguments),
            &made);
        return new BehaviorScript(status, made);
    }

    /// <summary>A copy whose speech is synthesised now, so that performing it does not wait for the voice.</summary>
    public BehaviorScript Voiced(Settings? settings = null)
    {
        using var arguments = Arguments.Begin();
        nint made;
        return new BehaviorScript(gestura_script_voiced(this, arguments.Handle(settings), &made), made);
    }

    /// <summary>As BML or JSON.</summary>
    public string ToText(TextFormat format = TextFormat.Text) => TextOf(this, (int)format, gestura_script_text);

    /// <summary>By extension: .bml, .xml or .json.</summary>
    public void Save(string path)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_script_save(this, arguments.Text(path)));
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_script_free(handle);
        return true;
    }
}
