namespace Walk;

/// <summary>
/// Stands for a game's own skeleton and walk cycle, in Unity's axes: facing +Z, with its right at +X.
/// </summary>
internal sealed class Walker
{
    private const double StridesPerSecond = 0.9;

    public Walker()
    {
        int hips = Add("Hips", -1, new(0, 0.95f, 0));
        int chest = Add("Chest", Add("Spine", hips, new(0, 0.1f, 0)), new(0, 0.17f, 0));
        Add("Head", Add("Neck", chest, new(0, 0.25f, 0)), new(0, 0.11f, 0));
        foreach ((string side, float x) in new[] { ("Left", -1f), ("Right", 1f) })
        {
            int arm = Add(side + "Shoulder", chest, new(0.03f * x, 0.19f, 0));
            arm = Add(side + "UpperArm", arm, new(0.15f * x, 0, 0));
            arm = Add(side + "LowerArm", arm, new(0.29f * x, 0, 0));
            Add(side + "Hand", arm, new(0.26f * x, 0, 0));
            int leg = Add(side + "UpperLeg", hips, new(0.09f * x, -0.05f, 0));
            leg = Add(side + "LowerLeg", leg, new(0, -0.42f, 0));
            leg = Add(side + "Foot", leg, new(0, -0.41f, 0));
            Add(side + "Toes", leg, new(0, -0.06f, 0.13f));
        }
    }

    /// <summary>In a T-pose, with each offset from the joint's parent.</summary>
    public List<(string Name, int Parent, Vector3 Offset)> Joints { get; } = [];

    public int Find(string name) => Joints.FindIndex(joint => joint.Name == name);

    /// <summary>A joint's rotation in the walk, which is on the spot.</summary>
    public Quaternion RotationAt(double time, int joint)
    {
        string name = Joints[joint].Name;
        float side = name[0] == 'L' ? -1 : 1;
        float forward = side * (float)Math.Sin(Math.Tau * StridesPerSecond * time);
        float lift = side * (float)Math.Cos(Math.Tau * StridesPerSecond * time);
        return name switch
        {
            "Spine" => Turn(Vector3.UnitY, 0.08f * forward),
            "LeftUpperArm" or "RightUpperArm" =>
                Turn(Vector3.UnitX, 0.3f * forward) * Turn(Vector3.UnitZ, -1.35f * side),
            "LeftLowerArm" or "RightLowerArm" => Turn(Vector3.UnitY, -0.3f * side),
            "LeftUpperLeg" or "RightUpperLeg" => Turn(Vector3.UnitX, -0.1f - 0.35f * forward),
            "LeftLowerLeg" or "RightLowerLeg" => Turn(Vector3.UnitX, 0.1f + 0.8f * Math.Max(lift, 0)),
            _ => Quaternion.Identity,
        };
    }

    private static Quaternion Turn(Vector3 axis, float radians) => Quaternion.CreateFromAxisAngle(axis, radians);

    private int Add(string name, int parent, Vector3 offset)
    {
        Joints.Add((name, parent, offset));
        return Joints.Count - 1;
    }
}
