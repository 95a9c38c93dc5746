using System.Text;

namespace Gestura.Tests;

internal static class AudioTests
{
    public static void HandsOutEachSoundWhileItIsDue()
    {
        using var stage = new Stage();
        Character anna = stage.Character;
        anna.Say("Good morning to you.");
        anna.Say("And good night to all of you.");
        Sound[] lines = [.. anna.Sounds()];
        Equal(lines.Length, 2);
        Near(lines[0].Samples.Length, (lines[0].End - lines[0].Start) * lines[0].Rate, 0.01 * lines[0].Rate);
        That(lines[0].ToFloats().Max() is > 0.1f and <= 1);

        anna.Advance(lines[0].Start + 0.1);
        Equal(anna.CurrentSound(), lines[0]);
        anna.Advance(lines[1].Start + 0.8 - anna.Time);
        Equal(anna.CurrentSound(), lines[1]);
        anna.Interrupt();
        Equal(anna.CurrentSound(), null);
        That(anna.LastWord.Length > 0);
    }

    public static void TakesALineThatIsSaidAgainForANewSound()
    {
        using var stage = new Stage();
        const string Again =
            """<bml id="b" composition="REPLACE"><speech id="s"><text>Once more.</text></speech></bml>""";
        stage.Character.Perform(Again);
        stage.Character.Advance(0.2);
        Sound? first = stage.Character.CurrentSound();
        stage.Character.Advance(5);
        stage.Character.Perform(Again);
        stage.Character.Advance(0.2);
        That(first != null && stage.Character.CurrentSound() is { } second && second != first);
    }

    public static void SpeaksARecording()
    {
        using var stage = new Stage();
        using var script = BehaviorScript.FromSpeech(stage.Repertoire, "Hello there.");
        using var baked = BakedAnimation.Render(stage.Repertoire, script);
        stage.Character.Say("Hello there.", new SpeechOptions { Audio = baked.Encode(".wav") });
        Sound sound = stage.Character.Sounds().Single();
        Near(sound.End - sound.Start, baked.FrameCount / baked.Fps, 0.1);
        That(stage.Most(3, stage.Jaw) > 0.1);
    }

    public static void FollowsAVoiceAndItsTranscript()
    {
        Sound line = Stage.Recording("Come along with me now, all of you.");
        using var stage = new Stage();
        using var voice = new VoiceStream(stage.Character, line.Rate);
        voice.AddTranscript("Come along with me now, all of you.");
        int half = line.Samples.Length / 2;
        voice.Push(line.Samples.Span[..half], startsIn: 0.2);
        voice.Push(line.ToFloats().AsSpan(half));
        voice.Finish();
        That(stage.Most(1.5, stage.Jaw) > 0.1);
        That(voice.TryReadWord(out ReadOnlySpan<char> word, out _) && word.SequenceEqual("Come"));
        That(voice.TryReadWord(out word, out double start) && word.SequenceEqual("along") && start is > 0.1 and < 1);
        Interruption cut = voice.Interrupt();
        Near(cut.AudioSeconds, 1.3, 0.05);
        Has(cut.HeardText, "Come along");
    }

    public static void KeepsItsMouthShutForAPartnersVoice()
    {
        Sound line = Stage.Recording("Come along with me.");
        using var stage = new Stage();
        using var voice = new VoiceStream(stage.Character, line.Rate, VoiceOf.Partner);
        voice.Push(line.Samples.Span);
        That(stage.Most(1, stage.Jaw) < 0.05);
    }

    public static void StreamsTextThatIsCutAnywhere()
    {
        using var stage = new Stage();
        using var stream = new SpeechStream(stage.Character, new SpeechOptions { PassedTags = { "laughs" } });
        foreach (char piece in "Well [WAVE] hello 𠮷田. [laughs] Ça ") stream.Push([piece]);
        foreach (byte piece in Encoding.UTF8.GetBytes("va très bien")) stream.Push([piece]);
        stream.Finish();
        That(stream.TryReadSentence(out Sentence first) & stream.TryReadSentence(out Sentence second));
        That(!stream.TryReadSentence(out _));
        Equal(first.Text, "Well hello 𠮷田.");
        Equal(second.Text, "[laughs] Ça va très bien");

        stream.AddTimings(first.Id, [new("Well", 0, 0.4), new("hello", 2.5, 2.9), new("𠮷田", 3, 3.4)]);
        stream.AudioStarted(first.Id);
        That(stage.Most(1, stage.HandOverShoulder) < 0);
        That(stage.Most(2, stage.HandOverShoulder) > 0);
    }
}
