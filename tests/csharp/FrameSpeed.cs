using System.Diagnostics;

namespace Gestura.Tests;

/// <summary>Times the frames that frame_speed.c does.</summary>
internal static class FrameSpeed
{
    private const int Rounds = 1000;
    private const int Frames = 180;

    public static void Print()
    {
        using var rig = Rig.Mannequin();
        using var repertoire = new Repertoire(rig);
        JointPose[] rest = rig.RestPose(), local = rig.RestPose();
        var face = new float[rig.FaceChannels.Count];
        using var script = BehaviorScript.FromSpeech(repertoire, "Well, [WAVE] hello! You will love this huge house.");
        double best = double.MaxValue;
        for (int round = 0; round < Rounds; ++round)
        {
            using var character = new Character(repertoire, feedbackLimit: 0);
            character.Perform(script);
            long start = Stopwatch.GetTimestamp();
            for (int frame = 0; frame < Frames; ++frame)
            {
                character.Advance(1.0 / 60);
                character.SetBase(rest);
                character.Pose(local, face: face);
            }
            best = Math.Min(best, Stopwatch.GetElapsedTime(start).TotalMicroseconds / Frames);
        }
        Console.WriteLine($"C#: {best:F2} us a frame");
    }
}
