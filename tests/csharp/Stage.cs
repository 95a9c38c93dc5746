namespace Gestura.Tests;

/// <summary>A character, with buffers for its pose.</summary>
internal sealed class Stage : IDisposable
{
    public const double Step = 1.0 / 60;

    public Stage(Rig? rig = null, Settings? settings = null)
    {
        Rig = rig ?? Rig.Mannequin();
        Repertoire = new Repertoire(Rig);
        Character = new Character(Repertoire, settings);
        Local = Rig.RestPose();
        World = new Matrix4x4[Rig.JointCount];
        Face = new float[Rig.FaceChannels.Count];
    }

    public Rig Rig { get; }
    public Repertoire Repertoire { get; }
    public Character Character { get; }
    public JointPose[] Local { get; }
    public Matrix4x4[] World { get; }
    public float[] Face { get; }

    public static Rig RigOf(Walk.Walker walker)
    {
        var skeleton = new HostSkeleton(HostSpace.Unity) { BlendShapes = { "smirk", "jawOpen" } };
        foreach ((string name, int parent, Vector3 offset) in walker.Joints)
            skeleton.AddJoint(name, parent, new JointPose(offset, Quaternion.Identity));
        return Rig.FromSkeleton(skeleton);
    }

    /// <summary>A line in the embedded voice.</summary>
    public static Sound Recording(string text)
    {
        using var stage = new Stage();
        stage.Character.Say(text);
        return stage.Character.Sounds()[0];
    }

    public Vector3 Place(string bone) => World[Rig.FindBone(bone)!.Value].Translation;

    /// <summary>Plays on, and gives the greatest value that a measure has in any frame.</summary>
    public float Most(double seconds, Func<float> measure)
    {
        float most = float.MinValue;
        for (int frame = 0; frame < seconds / Step; ++frame)
        {
            Character.Advance(Step);
            Character.Pose(Local, World, Face);
            most = Math.Max(most, measure());
        }
        return most;
    }

    public float HandOverShoulder() => Place("rightHand").Y - Place("rightUpperArm").Y;

    public float Jaw() =>
        Rig.FaceChannels.Zip(Face).Where(pair => pair.First.Name is "jawOpen" or "viseme_aa" or "viseme_E")
            .Max(pair => pair.Second);

    public void Dispose()
    {
        Rig.Dispose();
        Repertoire.Dispose();
        Character.Dispose();
    }
}
