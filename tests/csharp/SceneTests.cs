namespace Gestura.Tests;

internal static class SceneTests
{
    private const string Dialogue = "Anna: Good morning, Ben.\nBen: [WAVE] Hello, Anna!\n";

    public static void GivesTheTurnToEachInOrder()
    {
        using Stage anna = new(), ben = new();
        using var scene = new Scene();
        scene.Add("Anna", anna.Character);
        scene.Add("Ben", ben.Character);
        That(Vector3.Distance(scene.PlacementOf("Anna").Position, scene.PlacementOf("Ben").Position) > 0.3);
        scene.Say("Anna", "Good morning.", new LineOptions { To = "Ben", Mood = "happy" });
        double reply = scene.Say("Ben", "Hello.", new LineOptions { Pause = 1 });
        Near(reply - anna.Character.Sounds()[0].End, 1, 0.4);
        var turns = new List<string>();
        while (scene.Time < reply + 2)
        {
            scene.Advance(Stage.Step);
            if (scene.Speaking is { } name && name != turns.LastOrDefault()) turns.Add(name);
        }
        Equal(string.Join(' ', turns), "Anna Ben");
        Equal(scene.Speaking, null);
        Near(ben.Character.Time, scene.Time, 1e-9);
    }

    public static void PlacesAndRemovesCharacters()
    {
        using Stage anna = new(), ben = new();
        using var scene = new Scene();
        scene.Add("Anna", anna.Character, new Placement(Vector3.Zero));
        scene.Add("Ben", ben.Character, new Placement(new Vector3(0, 0, 2), MathF.PI));
        Throws<GesturaException>(() => scene.Add("Anna", new Stage().Character), "Anna");
        scene.Place("Ben", new Placement(new Vector3(2, 0, 1), -MathF.PI / 2));
        Near(Vector3.Transform(Vector3.UnitZ, scene.PlacementOf("Ben").Rotation()).X, -1, 1e-5);
        scene.Perform("""<bml characterId="Anna"><pointing target="Ben" mode="LEFT_HAND"/></bml>""");
        That(anna.Most(2, () => anna.Place("leftHand").X) > 0.5);
        scene.Remove("Anna");
        That(scene.Names is ["Ben"] && scene.Characters.Single() == ben.Character);
    }

    public static void PlaysAScreenplay()
    {
        using var screenplay = Screenplay.Parse(Dialogue);
        using var stage = new Stage();
        using var scene = new Scene();
        foreach (Role role in screenplay.Roles)
        {
            using Settings settings = role.CreateSettings();
            scene.Add(role.Name, new Character(stage.Repertoire, settings));
        }
        scene.Play(screenplay);
        var heard = new HashSet<Sound?>();
        while (scene.Time < 8)
        {
            scene.Advance(0.1);
            heard.UnionWith(scene.Characters.Select(character => character.CurrentSound()));
        }
        That(scene.Names is ["Anna", "Ben"]);
        Equal(heard.Count(sound => sound != null), 2);
    }

    public static void BakesAScreenplay()
    {
        using var screenplay = Screenplay.Parse(Dialogue);
        using var rig = Stage.RigOf(new Walk.Walker());
        using var baked = screenplay.Render(new Dictionary<string, Rig> { ["Ben"] = rig }, new() { Fps = 10 });
        That(baked.CastNames is ["Anna", "Ben"] && baked.HasSound);
        using BakedAnimation ben = baked.CastMember(1, out Placement placement);
        Equal(ben.JointNames.Count, rig.JointCount);
        Equal(ben.FrameCount, baked.FrameCount);
        That(placement.Position != Vector3.Zero);
    }
}
