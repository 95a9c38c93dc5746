namespace Gestura;

/// <summary>Whose voice a <see cref="VoiceStream"/> hears.</summary>
public enum VoiceOf
{
    /// <summary>The character speaks it.</summary>
    Self,
    /// <summary>The character attends and nods to it.</summary>
    Partner,
}

/// <summary>How far a turn had got when it was interrupted.</summary>
public readonly struct Interruption(string heardText, double audioSeconds)
{
    /// <summary>Of the transcript, up to the last word that was begun, without its tags.</summary>
    public string HeardText { get; } = heardText;
    /// <summary>How much of its sound was played.</summary>
    public double AudioSeconds { get; } = audioSeconds;
}

/// <summary>Moves a character by sound that you play, in any language, in chunks of any size.</summary>
public sealed unsafe class VoiceStream : CharacterStream
{
    /// <summary>The sound has one channel, at a rate in hertz. The options have no timings or recording.</summary>
    public VoiceStream(Character character, int rate, VoiceOf whose = VoiceOf.Self, SpeechOptions? options = null)
        : base(character)
    {
        using var arguments = Arguments.Begin();
        nint made;
        int isPartner = Flag(whose == VoiceOf.Partner);
        Own(gestura_voice_create(character, rate, isPartner, SpeechOptions.ToNative(options, arguments), &made), made);
    }

    /// <summary>Takes a chunk of sound.</summary>
    /// <param name="samples">From -1 to 1.</param>
    /// <param name="startsIn">
    /// Seconds until it sounds: 0 for one from a microphone. Null: after the chunk before, or if that is over, now.
    /// </param>
    public void Push(ReadOnlySpan<float> samples, double? startsIn = null)
    {
        double seconds = startsIn ?? 0;
        fixed (float* first = samples)
            Check(gestura_voice_push(this, first, samples.Length, startsIn.HasValue ? &seconds : null));
    }

    /// <summary>The same for 16-bit samples.</summary>
    public void Push(ReadOnlySpan<short> samples, double? startsIn = null)
    {
        double seconds = startsIn ?? 0;
        fixed (short* first = samples)
            Check(gestura_voice_push_pcm16(this, first, samples.Length, startsIn.HasValue ? &seconds : null));
    }

    /// <summary>
    /// Adds to the turn's text, which may have tags, be cut anywhere, and come before its sound or after.
    /// </summary>
    public void AddTranscript(ReadOnlySpan<char> text)
    {
        ReadOnlySpan<byte> utf8 = Incoming.Encode(text);
        fixed (byte* bytes = utf8) Check(gestura_voice_transcript(this, bytes, (nuint)utf8.Length));
    }

    /// <summary>Ends the turn. What has been pushed plays on, and the next turn follows it.</summary>
    public void Finish()
    {
        Incoming.Reset();
        Check(gestura_voice_finish(this));
    }

    /// <summary>Takes the next word that has begun, if there is one.</summary>
    /// <param name="word">It lasts until the next call.</param>
    /// <param name="start">Seconds from the start of its turn's sound.</param>
    public bool TryReadWord(out ReadOnlySpan<char> word, out double start)
    {
        double seconds = 0;
        bool found = Outgoing.TryRead(
            (voice: this, start: (nint)(&seconds)),
            static (of, buffer, capacity, size) =>
                gestura_voice_next_word(of.voice, (double*)of.start, buffer, capacity, size),
            out word);
        start = seconds;
        return found;
    }

    /// <summary>Stops gracefully, and forgets the turn.</summary>
    public Interruption Interrupt()
    {
        Incoming.Reset();
        double seconds;
        Check(gestura_voice_interrupt(this, &seconds));
        return new Interruption(TextOf(this, gestura_voice_heard_text), seconds);
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_voice_free(handle);
        return true;
    }
}
