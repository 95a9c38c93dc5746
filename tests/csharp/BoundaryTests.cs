using System.Runtime.CompilerServices;

namespace Gestura.Tests;

internal static class BoundaryTests
{
    public static void ThrowsForWhatItRefuses()
    {
        using var stage = new Stage();
        Character anna = stage.Character;
        Throws<GesturaException>(() => Rig.Load("nobody.vrm"), "nobody.vrm");
        Throws<GesturaException>(() => anna.Perform("<bml"));
        Throws<GesturaException>(() => anna.Advance(double.NaN));
        Throws<GesturaException>(() => anna.Set("busyHnad", "left"), "busyHand");
        Throws<GesturaException>(() => Rig.FromSkeleton(new HostSkeleton()));
        Throws<ArgumentException>(() => anna.Say(null!), "null");
        Throws<ArgumentException>(() => anna.Say("Hello\0there"), "U+0000");
        Throws<ArgumentException>(() => anna.SetAttention((Attention)9));
        Throws<ArgumentNullException>(() => anna.Perform((BehaviorScript)null!));
        Throws<ArgumentException>(() => anna.Pose(new JointPose[3]), "room");
        Throws<ArgumentException>(() => anna.Pose(stage.Local, new Matrix4x4[3]), "room");
        Throws<ArgumentException>(() => anna.Pose(stage.Local, face: new float[1]), "room");
        Throws<ArgumentException>(() => anna.SetBase(new JointPose[3]), "room");
    }

    public static void OutlivesWhatItWasMadeFromButNotItself()
    {
        var stage = new Stage();
        stage.Rig.Dispose();
        stage.Repertoire.Dispose();
        stage.Character.Say("[WAVE] Hello!");
        That(stage.Most(2, () => stage.Face.Max()) > 0.1);
        stage.Dispose();
        Throws<ObjectDisposedException>(() => stage.Character.Advance(1));
        Throws<ObjectDisposedException>(() => _ = new Crowd([stage.Character]));
    }

    public static void LetsAHandlerOfWarningsCallAndThrow()
    {
        using var stage = new Stage();
        void Object(string warning)
        {
            stage.Character.SetTarget("door", Vector3.One);
            throw new InvalidDataException(warning);
        }
        GesturaLibrary.Warning += Object;
        Throws<InvalidDataException>(() => stage.Character.Say("[WAVE] Hello [WAEV] there."), "WAEV");
        GesturaLibrary.Warning -= Object;
        That(stage.Most(2, stage.HandOverShoulder) > 0);
    }

    public static void CollectsAStreamOnlyWithItsCharacter()
    {
        var characters = new List<Character>();
        WeakReference stream = AbandonAStream(characters);
        Collect();
        That(stream.IsAlive);
        characters.Clear();
        Collect();
        That(!stream.IsAlive);
    }

    public static void PosesTheSameOnAnyThreads()
    {
        using var stage = new Stage();
        JointPose[] Perform(int _)
        {
            using var character = new Character(stage.Repertoire);
            var pose = new JointPose[stage.Local.Length];
            character.SetTarget("door", new Vector3(2, 1, 2));
            character.Perform("""<bml><pointing target="door"/></bml>""");
            character.Advance(0.7);
            character.Pose(pose);
            return pose;
        }
        JointPose[] alone = Perform(0);
        That(Enumerable.Range(0, 64).AsParallel().WithDegreeOfParallelism(4).Select(Perform).All(alone.SequenceEqual));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference AbandonAStream(List<Character> characters)
    {
        characters.Add(new Stage().Character);
        return new WeakReference(new VoiceStream(characters[0], 16000));
    }

    private static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}
