using System.Globalization;

namespace Gestura;

/// <summary>The elements of BML's feedback.</summary>
public enum FeedbackKind
{
    /// <summary>A block has been planned.</summary>
    Prediction,
    /// <summary>A block starts or ends.</summary>
    BlockProgress,
    /// <summary>A behaviour passes one of its points or marks.</summary>
    SyncPointProgress,
    /// <summary>A problem with a block or a behaviour.</summary>
    Warning,
}

/// <summary>One element of BML's feedback. Its text lasts until the character's next element is read.</summary>
public readonly ref struct Feedback
{
    internal Feedback(ReadOnlySpan<char> xml) => Xml = xml;

    /// <summary>The whole element.</summary>
    public ReadOnlySpan<char> Xml { get; }

    /// <summary>Which element it is.</summary>
    public FeedbackKind Kind =>
        Xml.StartsWith("<syncPointProgress") ? FeedbackKind.SyncPointProgress
        : Xml.StartsWith("<blockProgress") ? FeedbackKind.BlockProgress
        : Xml.StartsWith("<warningFeedback") ? FeedbackKind.Warning
        : FeedbackKind.Prediction;

    /// <summary>Such as "greeting:end" or "greeting:wave:stroke". Of a prediction, its block's.</summary>
    public ReadOnlySpan<char> Id => ValueAfter(" id=\"");

    /// <summary>When progress was made, on the character's clock. Null for a prediction or a warning.</summary>
    public double? GlobalTime =>
        double.TryParse(ValueAfter(" globalTime=\""), NumberStyles.Float, CultureInfo.InvariantCulture, out double time)
            ? time
            : null;

    /// <summary>Whether it tells of progress, and has that <see cref="Id"/>.</summary>
    public bool Reached(string id) =>
        Kind is FeedbackKind.BlockProgress or FeedbackKind.SyncPointProgress && Id.SequenceEqual(id);

    /// <summary>A copy of <see cref="Xml"/> to keep.</summary>
    public override string ToString() => Xml.ToString();

    private ReadOnlySpan<char> ValueAfter(string opening)
    {
        // A warning's message, which follows its start tag, may quote an attribute.
        ReadOnlySpan<char> tags = Kind == FeedbackKind.Warning ? Xml[..Xml.IndexOf('>')] : Xml;
        int start = tags.IndexOf(opening);
        if (start < 0) return default;
        ReadOnlySpan<char> rest = Xml[(start + opening.Length)..];
        return rest[..rest.IndexOf('"')];
    }
}
