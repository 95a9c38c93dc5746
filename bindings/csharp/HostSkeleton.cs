namespace Gestura;

/// <summary>The axis that points up.</summary>
public enum UpAxis
{
    /// <summary>As in Unity and Godot.</summary>
    Y,
    /// <summary>As in Unreal and Blender.</summary>
    Z,
}

/// <summary>An engine's coordinates. The default is Gestura's own: metres, Y up, right-handed.</summary>
public readonly struct HostSpace(UpAxis up, bool leftHanded, double metresPerUnit = 1)
{
    /// <summary>Metres, Y up, left-handed.</summary>
    public static HostSpace Unity => new(UpAxis.Y, leftHanded: true);
    /// <summary>Metres, Y up, right-handed.</summary>
    public static HostSpace Godot => new(UpAxis.Y, leftHanded: false);
    /// <summary>Centimetres, Z up, left-handed.</summary>
    public static HostSpace Unreal => new(UpAxis.Z, leftHanded: true, metresPerUnit: 0.01);

    /// <summary>The axis that points up.</summary>
    public UpAxis Up { get; } = up;
    /// <summary>Whether the axes are left-handed.</summary>
    public bool LeftHanded { get; } = leftHanded;
    /// <summary>The length of a unit. 0 stands for 1.</summary>
    public double MetresPerUnit { get; } = metresPerUnit;
}

/// <summary>A skeleton that your engine has loaded, for <see cref="Rig.FromSkeleton"/>. It may face any way.</summary>
public sealed unsafe class HostSkeleton(HostSpace space = default)
{
    private readonly List<(string? Name, int Parent, JointPose Pose, string? Bone)> _joints = [];

    /// <summary>The names of its blend shapes, each once. A face channel's target is an index into them.</summary>
    public IList<string> BlendShapes { get; } = [];

    /// <summary>Adds a joint, and gives its index in every pose.</summary>
    /// <param name="name">Helps to find its role.</param>
    /// <param name="parent">An earlier or a later joint, or -1 for a root.</param>
    /// <param name="rest">In a T-pose, an A-pose or with the arms down.</param>
    /// <param name="bone">Its role in VRM 1.0, such as "leftHand", in place of the one that would be found.</param>
    public int AddJoint(string? name, int parent, JointPose rest, string? bone = null)
    {
        _joints.Add((name, parent, rest, bone));
        return _joints.Count - 1;
    }

    internal gestura_skeleton* ToNative(Arguments arguments) => arguments.One(new gestura_skeleton
    {
        struct_size = (nuint)sizeof(gestura_skeleton),
        metres_per_unit = space.MetresPerUnit,
        up = (int)space.Up,
        left_handed = Flag(space.LeftHanded),
        joint_count = _joints.Count,
        blend_shape_count = BlendShapes.Count,
        names = arguments.Texts(_joints.Select(joint => joint.Name)),
        parents = arguments.List<int>(_joints.Select(joint => joint.Parent).ToArray()),
        rest = arguments.List<JointPose>(_joints.Select(joint => joint.Pose).ToArray()),
        bones = arguments.Texts(_joints.Select(joint => joint.Bone)),
        blend_shapes = arguments.Texts(BlendShapes),
    });
}
