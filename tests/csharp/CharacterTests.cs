namespace Gestura.Tests;

internal static class CharacterTests
{
    public static void GesturesOverTheHostsWalkAndLeavesItsLegs()
    {
        var walker = new Walk.Walker();
        using var stage = new Stage(Stage.RigOf(walker));
        Equal(stage.Rig.FindBone("leftHand"), walker.Find("LeftHand"));
        Equal(stage.Rig.FindBone("jaw"), null);
        Equal(stage.Rig.Joints[walker.Find("Head")].Parent, walker.Find("Neck"));
        Equal(stage.Rig.FaceChannels.Single(channel => channel.Name == "jawOpen").Target, 1);
        stage.Character.Say("[WAVE] Hello!");
        float highest = -1, widest = 0;
        for (int frame = 0; frame < 150; ++frame)
        {
            stage.Character.Advance(Stage.Step);
            for (int joint = 0; joint < stage.Local.Length; ++joint)
                stage.Local[joint] = new(walker.Joints[joint].Offset, walker.RotationAt(stage.Character.Time, joint));
            JointPose[] walk = [.. stage.Local];
            stage.Character.SetBase(stage.Local);
            stage.Character.Pose(stage.Local, stage.World, stage.Face);
            foreach (int joint in "Hips LeftUpperLeg RightLowerLeg".Split().Select(walker.Find))
                Equal(stage.Local[joint], walk[joint]);
            highest = Math.Max(highest, stage.HandOverShoulder());
            widest = Math.Max(widest, stage.Jaw());
        }
        That(highest > 0 && widest > 0.1);
        Equal(Runner.Warnings.Count, 0);

        stage.Character.ClearBase();
        stage.Most(1, () => 0);
        That(stage.Most(1, () => Math.Abs(stage.Place("leftFoot").Z - stage.Place("rightFoot").Z)) < 0.2);
    }

    public static void PointsAtATargetInTheHostsAxes()
    {
        using var stage = new Stage(Stage.RigOf(new Walk.Walker()));
        var door = new Vector3(-3, 1.5f, 2);
        stage.Character.SetTarget("tür", door);
        stage.Character.Perform("""<bml><pointing target="tür" mode="LEFT_HAND" stroke="1"/></bml>""");
        stage.Most(1, () => 0);
        Vector3 hand = stage.Place("leftHand");
        That(Vector3.Dot(Vector3.Normalize(hand - stage.Place("leftLowerArm")), Vector3.Normalize(door - hand)) > 0.9);
    }

    public static void TakesDialsAsItDoesTheirNames()
    {
        static JointPose[] After(Action<Character> change)
        {
            using var stage = new Stage();
            change(stage.Character);
            stage.Character.Perform("""<bml><gesture lexeme="BIG" stroke="1"/></bml>""");
            stage.Most(0.8, () => 0);
            return stage.Local;
        }
        JointPose[] numbered =
            After(c => c.SetDials(new Effort(0.25f, 0.5f, -0.5f, 1), new Shape(1, 0.5f, -0.25f, -1)));
        That(numbered.SequenceEqual(After(c => c.SetStyle(
            "space=0.25,weight=0.5,time=-0.5,flow=1", "horizontal=1,vertical=0.5,sagittal=-0.25,reach=-1"))));
        That(!numbered.SequenceEqual(After(_ => { })));
    }

    public static void TellsOfProgressAndProblems()
    {
        using var stage = new Stage();
        string many =
            string.Concat(Enumerable.Range(0, 60).Select(i => $"""<head id="n{i}" lexeme="NOD" start="{i + 3}"/>"""));
        string gaze = """<gaze id="z" target="nowhere"/>""";
        stage.Character.Perform(
            $"""<bml id="b"><gesture id="g" lexeme="WAVE" stroke="1.25"/>{gaze}{many}</bml>""");
        stage.Character.Advance(2);
        var read = new List<(FeedbackKind Kind, string Id, double? Time, int Length)>();
        while (stage.Character.TryReadFeedback(out Feedback feedback))
        {
            read.Add((feedback.Kind, feedback.Id.ToString(), feedback.GlobalTime, feedback.Xml.Length));
            Equal(feedback.Reached("b:g:stroke"), feedback.GlobalTime == 1.25 && feedback.Id.EndsWith("stroke"));
        }
        That(read.Any(one => one is (FeedbackKind.Prediction, "b", null, > 4096)));
        That(read.Any(one => one is (FeedbackKind.Warning, "b:z", null, _)));
        That(read.Any(one => one is (FeedbackKind.BlockProgress, "b:start", 0, _)));
        That(read.Any(one => one is (FeedbackKind.SyncPointProgress, "b:g:stroke", 1.25, _)));
        Has(Runner.Warnings.Single(), "nowhere");
    }

    public static void StepsACrowdAsItWouldEachAlone()
    {
        using var stage = new Stage();
        Character[] members = [new(stage.Repertoire), new(stage.Repertoire), new(stage.Repertoire)];
        using var crowd = new Crowd(members, threads: 2);
        using var script = BehaviorScript.Parse("""<bml><gesture lexeme="SHRUG"/></bml>""");
        members[2].Perform(script);
        stage.Character.Perform(script);
        int joints = stage.Local.Length;
        var local = new JointPose[3 * joints];
        var world = new Matrix4x4[3 * joints];
        crowd.Step(0.5, local, world);
        stage.Character.Advance(0.5);
        stage.Character.Pose(stage.Local, stage.World);
        That(local[(2 * joints)..].SequenceEqual(stage.Local) && world[(2 * joints)..].SequenceEqual(stage.World));
        That(!local[..joints].SequenceEqual(stage.Local));
        Throws<ArgumentException>(() => crowd.Step(0, local, basePoses: stage.Local), "room");
    }

    public static void LoadsRigsAndPacksFromFilesAndMemory()
    {
        using var mannequin = Rig.Mannequin();
        File.WriteAllBytes("アンナ.glb", mannequin.ToGlb());
        using var loaded = Rig.Load("アンナ.glb");
        using var parsed = Rig.Parse(mannequin.ToGlb(), "anna.glb");
        That(loaded.Joints.SequenceEqual(parsed.Joints) && loaded.TPose().SequenceEqual(parsed.TPose()));
        Has(loaded.Describe(), "leftHand");

        string builtin = Path.Combine(Runner.Checkout, "packs/builtin");
        using var pack = Pack.Parse(new Dictionary<string, byte[]>
        {
            ["pack.json"] = """{"version": 1, "gestures": ["wave.json"]}"""u8.ToArray(),
            ["wave.json"] = File.ReadAllBytes(Path.Combine(builtin, "wave.json")),
        });
        using var few = new Repertoire(loaded, pack);
        Has(few.TagPrompt(), "WAVE");
        That(!few.Describe().Contains("SHRUG"));
    }
}
