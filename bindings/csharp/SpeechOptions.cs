namespace Gestura;

/// <summary>
/// What goes with a text. With neither timings nor a recording, the embedded voice speaks. Streams and screenplays take
/// neither.
/// </summary>
public sealed unsafe class SpeechOptions
{
    /// <summary>JSON from Whisper, OpenAI, Azure, ElevenLabs, Polly or TalkingHead.</summary>
    public string? Timings { get; set; }

    /// <summary>A recording of the words: the bytes of a WAV, MP3, Ogg Vorbis, Opus or FLAC file.</summary>
    public ReadOnlyMemory<byte> Audio { get; set; }

    /// <summary>JSON that says which words call for which gestures. Null: the built-in rules. Empty: none.</summary>
    public string? Rules { get; set; }

    /// <summary>Tags that are meant for a speech service, such as "laughs".</summary>
    public IList<string> PassedTags { get; } = [];

    internal static gestura_speech_options* ToNative(SpeechOptions? options, Arguments arguments) =>
        options == null ? null : arguments.One(new gestura_speech_options
        {
            struct_size = (nuint)sizeof(gestura_speech_options),
            timings = arguments.Text(options.Timings),
            wav = arguments.List(options.Audio.Span),
            wav_size = (nuint)options.Audio.Length,
            rules = arguments.Text(options.Rules),
            passed_tags = arguments.Texts(options.PassedTags),
            passed_tag_count = options.PassedTags.Count,
        });
}
