namespace Gestura;

/// <summary>A line of speech for you to play, from <see cref="Start"/> until <see cref="End"/>.</summary>
public sealed class Sound
{
    internal Sound(string id, int rate, short[] samples) => (Id, Rate, Samples) = (id, rate, samples);

    /// <summary>"block:behaviour".</summary>
    public string Id { get; }

    /// <summary>
    /// Seconds on the character's clock. A line that is queued starts sooner if one before it is cut.
    /// </summary>
    public double Start { get; internal set; }

    /// <summary>Before the samples run out, if it was interrupted.</summary>
    public double End { get; internal set; }

    /// <summary>Samples a second.</summary>
    public int Rate { get; }

    /// <summary>Of one channel. They stay valid, so an audio thread may read them.</summary>
    public ReadOnlyMemory<short> Samples { get; }

    /// <summary>A new array of the samples, from -1 to 1.</summary>
    public float[] ToFloats()
    {
        ReadOnlySpan<short> samples = Samples.Span;
        var floats = new float[samples.Length];
        for (int i = 0; i < floats.Length; ++i) floats[i] = samples[i] / 32768f;
        return floats;
    }
}
