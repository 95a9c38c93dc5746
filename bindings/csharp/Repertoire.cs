namespace Gestura;

/// <summary>Packs fitted to a rig. Share one among all the rig's characters, on any threads.</summary>
public sealed unsafe class Repertoire : GesturaHandle
{
    /// <summary>Exactly these packs are searched, in order. With none, the built-in one is.</summary>
    public Repertoire(Rig rig, params Pack[] packs)
    {
        using var arguments = Arguments.Begin();
        nint made;
        Own(gestura_repertoire_create(rig, arguments.Handles(packs), packs.Length, &made), made);
    }

    /// <summary>The gestures and postures on offer.</summary>
    public string Describe(TextFormat format = TextFormat.Text) =>
        TextOf(this, (int)format, gestura_repertoire_describe);

    /// <summary>Tells a language model how to place these gestures in its text; if brief, in about 300 words.</summary>
    public string TagPrompt(bool brief = false) =>
        TextOf<Repertoire>(this, brief ? gestura_repertoire_brief_tag_prompt : gestura_repertoire_tag_prompt);

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_repertoire_free(handle);
        return true;
    }
}
