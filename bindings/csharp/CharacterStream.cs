namespace Gestura;

/// <summary>
/// Feeds a character, on that character's thread. It lives until it is disposed, or as long as the character.
/// </summary>
public abstract class CharacterStream : GesturaHandle
{
    private protected CharacterStream(Character character)
    {
        Character = character ?? throw new ArgumentNullException(nameof(character));
        character.Users.Add(this);
    }

    /// <summary>The character that it moves.</summary>
    public Character Character { get; }

    private protected TextPieces Incoming { get; } = new();
    private protected TextBuffer Outgoing { get; } = new(1024);

    /// <inheritdoc/>
    protected override void Dispose(bool disposing)
    {
        if (disposing) Character.Users.Remove(this);
        base.Dispose(disposing);
    }
}
