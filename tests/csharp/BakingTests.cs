namespace Gestura.Tests;

internal static class BakingTests
{
    private const string Wave = """<bml><gesture lexeme="WAVE" mode="RIGHT_HAND"/></bml>""";

    public static void BakesWhatItPerforms()
    {
        using var settings = new Settings().SetSeed(7).SetStyle("punch");
        using var stage = new Stage(settings: settings);
        using var script = BehaviorScript.Parse(Wave);
        using var baked =
            BakedAnimation.Render(stage.Repertoire, [(script, 0.5)], new() { Settings = settings, Fps = 10 });
        stage.Character.Advance(0.5);
        stage.Character.Perform(script);
        stage.Character.Advance(0.5);
        stage.Character.Pose(stage.Local, stage.World);
        Vector3 live = stage.Place("rightHand");
        baked.Pose(10, stage.Local, stage.World);
        Near(Vector3.Distance(stage.Place("rightHand"), live), 0, 1e-4);
        That(!baked.HasSound && baked.JointNames.SequenceEqual(stage.Rig.Joints.Select(joint => joint.Name)));
        Has(baked.Plan(), "WAVE");
        Has(baked.Feedback(), "blockProgress");
        Throws<GesturaException>(() => baked.Pose(baked.FrameCount, stage.Local), "no frame");
    }

    public static void SavesAndConverts()
    {
        using var stage = new Stage();
        using var script = BehaviorScript.Parse(Wave);
        using var baked = BakedAnimation.Render(stage.Repertoire, script);
        baked.Save("wave.glb");
        That(baked.Encode(".glb", SaveOptions.AnimationOnly).Length < new FileInfo("wave.glb").Length);
        That(baked.Encode(".glb", SaveOptions.Compact).Length < new FileInfo("wave.glb").Length);
        Throws<GesturaException>(() => baked.Save("wave.html", new Staging { Camera = "dolly" }), "dolly");
        using var mirrored = BakedAnimation.Convert("wave.glb", new() { Rig = stage.Rig, Mirror = true, Fps = 10 });
        Equal(mirrored.Fps, 10);
        mirrored.Pose(mirrored.FrameCount / 2, stage.Local, stage.World);
        That(stage.Place("leftHand").Y > stage.Place("rightHand").Y + 0.3);
    }

    public static void WritesLibraries()
    {
        using var stage = new Stage();
        using var script = BehaviorScript.Parse(Wave);
        using var baked = BakedAnimation.Render(stage.Repertoire, script, new() { Fps = 10 });
        BakedAnimation.SaveLibrary("a.glb", new Dictionary<string, BakedAnimation> { ["hi"] = baked, ["bye"] = baked });
        File.WriteAllText("lines.csv", "id,text\nhi,Hello.\nbye,Goodbye.\n");
        Manifest.Bake("lines.csv", new BakeOptions { Library = "b.glb" });
        foreach (string library in Directory.GetFiles(".", "*.glb"))
        {
            using var clip = BakedAnimation.Convert(library, new() { Take = "bye", Fps = 10 });
            That(clip.FrameCount > 5);
        }
        Equal(Directory.GetFiles(".", "*.glb").Length, 2);
    }

    public static void BakesAManifestPastARowThatFails()
    {
        File.WriteAllText("lines.csv", "text,output,character\nHello.,a.csv,missing.glb\nGoodbye.,b.csv,\n");
        var options = new BakeOptions { Report = "report.json", Jobs = 2, Defaults = { ["fps"] = "8" } };
        Throws<GesturaException>(() => Manifest.Bake("lines.csv", options));
        Has(string.Join('\n', Runner.Warnings), "missing.glb");
        Has(File.ReadAllText("b.csv"), "\n0.125");
        That(!File.Exists("a.csv") && File.Exists("report.json"));
    }
}
