namespace Gestura.Tests;

internal static class GarbageTests
{
    public static void ACharactersFrameMakesNone()
    {
        using var stage = new Stage();
        Character anna = stage.Character;
        JointPose[] rest = stage.Rig.RestPose();
        anna.Say("Well, [WAVE] hello! I think that you will love this [BIG] huge house.");
        anna.Say("Come in.");
        int elements = 0, heard = 0;
        long bytes = GarbageOf(frame =>
        {
            anna.SetTarget("door", new Vector3(frame * 0.01f, 1, 2));
            anna.SetDials(new Effort(time: frame * 0.001f));
            anna.Advance(Stage.Step);
            anna.SetBase(rest);
            anna.Pose(stage.Local, stage.World, stage.Face);
            if (anna.CurrentSound() != null) ++heard;
            while (anna.TryReadFeedback(out Feedback feedback))
                elements += feedback.GlobalTime > 0 && !feedback.Reached("never") ? 1 : 0;
        });
        Equal(bytes, 0);
        That(elements > 10 && heard > 100);
    }

    public static void AVoicesFrameMakesNone()
    {
        const string Text = "Come along with me now, all of you, and see the house.";
        Sound line = Stage.Recording(Text);
        using var stage = new Stage();
        using var voice = new VoiceStream(stage.Character, line.Rate);
        using var stream = new SpeechStream(stage.Character);
        voice.AddTranscript(Text);
        int words = 0, chunk = line.Rate / 60;
        long bytes = GarbageOf(frame =>
        {
            if ((frame + 1) * chunk <= line.Samples.Length)
                voice.Push(line.Samples.Span.Slice(frame * chunk, chunk), 0);
            stage.Character.Advance(Stage.Step);
            stream.Push("a");
            while (voice.TryReadWord(out _, out _)) ++words;
            That(!stream.TryReadSentence(out _));
        });
        Equal(bytes, 0);
        That(words > 5);
    }

    public static void AScenesFrameMakesNone()
    {
        using var stage = new Stage();
        using var ben = new Character(stage.Repertoire);
        using var crowd = new Crowd([stage.Character, ben]);
        using var scene = new Scene();
        scene.Add("Anna", stage.Character);
        scene.Add("Ben", ben);
        scene.Say("Anna", "Good morning, Ben.");
        scene.Say("Ben", "Good morning.");
        var local = new JointPose[2 * stage.Local.Length];
        int spoken = 0;
        long bytes = GarbageOf(_ =>
        {
            scene.Place("Ben", scene.PlacementOf("Ben"));
            crowd.Step(Stage.Step, local);
            scene.Update();
            if (scene.Speaking == "Ben") ++spoken;
        });
        Equal(bytes, 0);
        That(spoken > 10);
    }

    /// <summary>Bytes allocated over ten seconds of frames, after a first that makes the buffers.</summary>
    private static long GarbageOf(Action<int> frame)
    {
        frame(0);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int number = 1; number <= 600; ++number) frame(number);
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
