namespace Gestura;

/// <summary>A sentence that is ready for a speech service.</summary>
public readonly struct Sentence(ulong id, string text)
{
    /// <summary>Names it to its stream.</summary>
    public ulong Id { get; } = id;
    /// <summary>Without Gestura's tags.</summary>
    public string Text { get; } = text;
}

/// <summary>A letter, word or phrase, in seconds from the start of its sentence's audio.</summary>
public readonly struct TimedText(string text, double start, double end)
{
    /// <summary>What is spoken.</summary>
    public string Text { get; } = text;
    /// <summary>When it begins.</summary>
    public double Start { get; } = start;
    /// <summary>When it is over.</summary>
    public double End { get; } = end;
}

/// <summary>Speaks text that is still being written. You get each sentence's audio made, and play it.</summary>
public sealed unsafe class SpeechStream : CharacterStream
{
    /// <summary>The options have no timings or recording.</summary>
    public SpeechStream(Character character, SpeechOptions? options = null) : base(character)
    {
        using var arguments = Arguments.Begin();
        nint made;
        Own(gestura_stream_create(character, SpeechOptions.ToNative(options, arguments), &made), made);
    }

    /// <summary>Takes text that is cut anywhere.</summary>
    public void Push(ReadOnlySpan<char> text) => Push(Incoming.Encode(text));

    /// <summary>Takes UTF-8 that is cut anywhere.</summary>
    public void Push(ReadOnlySpan<byte> utf8)
    {
        fixed (byte* bytes = utf8) Check(gestura_stream_push(this, bytes, (nuint)utf8.Length));
    }

    /// <summary>Ends the turn, and so its last sentence.</summary>
    public void Finish()
    {
        Incoming.Reset();
        Check(gestura_stream_finish(this));
    }

    /// <summary>Takes the oldest sentence that is ready, if there is one.</summary>
    public bool TryReadSentence(out Sentence sentence)
    {
        ulong id = 0;
        bool found = Outgoing.TryRead(
            (stream: this, id: (nint)(&id)),
            static (of, buffer, capacity, size) =>
                gestura_stream_next_sentence(of.stream, (ulong*)of.id, buffer, capacity, size),
            out ReadOnlySpan<char> text);
        sentence = new Sentence(id, text.ToString());
        return found;
    }

    /// <summary>Times a sentence's words with a speech service's JSON, before or while it is spoken.</summary>
    public void AddTimings(ulong sentence, string json)
    {
        using var arguments = Arguments.Begin();
        Check(gestura_stream_add_timings(this, sentence, arguments.Text(json)));
    }

    /// <summary>The same with letters, words or phrases.</summary>
    public void AddTimings(ulong sentence, ReadOnlySpan<TimedText> timings)
    {
        using var arguments = Arguments.Begin();
        gestura_timed_text* listed = arguments.Room<gestura_timed_text>(timings.Length);
        for (int i = 0; i < timings.Length; ++i)
            listed[i] =
                new() { text = arguments.Text(timings[i].Text), start = timings[i].Start, end = timings[i].End };
        Check(gestura_stream_add_timed_text(this, sentence, listed, timings.Length));
    }

    /// <summary>The sentence's audio is playing, and is so many seconds in. Call it again to correct drift.</summary>
    public void AudioStarted(ulong sentence, double position = 0) =>
        Check(gestura_stream_audio_started(this, sentence, position));

    /// <summary>The audio has stalled, and the gestures wait for it.</summary>
    public void AudioPaused() => Check(gestura_stream_audio_paused(this));

    /// <summary>The audio goes on.</summary>
    public void AudioResumed() => Check(gestura_stream_audio_resumed(this));

    /// <summary>The audio is over. With a sentence, it does nothing once another has started.</summary>
    public void AudioEnded(ulong? sentence = null) =>
        Check(sentence is { } id ? gestura_stream_sentence_ended(this, id) : gestura_stream_audio_ended(this));

    /// <summary>Stops gracefully, and forgets every sentence and all unfinished text.</summary>
    public void Interrupt()
    {
        Incoming.Reset();
        Check(gestura_stream_interrupt(this));
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_stream_free(handle);
        return true;
    }
}
