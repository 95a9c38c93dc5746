using Gestura;

namespace Walk;

/// <summary>Talks, waves and points over a walk cycle, and writes where every joint goes into walk.csv.</summary>
internal static class Program
{
    private static void Main()
    {
        var walker = new Walker();
        var skeleton = new HostSkeleton(HostSpace.Unity);
        foreach ((string name, int parent, Vector3 offset) in walker.Joints)
            skeleton.AddJoint(name, parent, new JointPose(offset, Quaternion.Identity));

        using var rig = Rig.FromSkeleton(skeleton);
        using var repertoire = new Repertoire(rig);
        using var guide = new Character(repertoire);
        guide.SetTarget("lift", new Vector3(-3, 1.5f, 3));
        guide.Say("[WAVE] Hello! Walk with me, please.");
        guide.Perform("""<bml id="show" composition="APPEND"><pointing id="point" target="lift"/></bml>""");

        using var csv = new StreamWriter("walk.csv");
        csv.WriteLine("time,joint,x,y,z");
        var pose = new JointPose[rig.JointCount];
        var world = new Matrix4x4[rig.JointCount];
        Sound? playing = null;
        for (bool isOver = false; !isOver;)
        {
            guide.Advance(1.0 / 30);
            for (int joint = 0; joint < pose.Length; ++joint)
                pose[joint] = new JointPose(walker.Joints[joint].Offset, walker.RotationAt(guide.Time, joint));
            guide.SetBase(pose);
            guide.Pose(pose, world);

            // A game would copy `pose` to its bones here, and start or stop its audio player.
            Sound? sound = guide.CurrentSound();
            if (sound != playing)
                Console.WriteLine(
                    $"{guide.Time:F2} s: {(sound == null ? "silence" : $"{sound.Samples.Length} samples")}");
            playing = sound;

            while (guide.TryReadFeedback(out Feedback feedback))
            {
                if (feedback.Reached("show:point:stroke"))
                    Console.WriteLine($"{guide.Time:F2} s: pointing at the lift");
                isOver |= feedback.Reached("show:end");
            }

            for (int joint = 0; joint < pose.Length; ++joint)
            {
                Vector3 at = world[joint].Translation;
                csv.WriteLine(
                    FormattableString.Invariant($"{guide.Time:F3},{walker.Joints[joint].Name},{at.X},{at.Y},{at.Z}"));
            }
        }
    }
}
