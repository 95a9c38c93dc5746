namespace Gestura;

/// <summary>A joint of a rig.</summary>
public readonly struct RigJoint(string name, int parent, int node)
{
    /// <summary>As the file or the host has it.</summary>
    public string Name { get; } = name;
    /// <summary>-1 for a root.</summary>
    public int Parent { get; } = parent;
    /// <summary>Its index among the nodes of <see cref="Rig.ToGlb"/>, and so of the file, if that was glTF.</summary>
    public int Node { get; } = node;
}

/// <summary>One weight of a face, from 0 to 1.</summary>
public readonly struct FaceChannel(string name, int joint, int target)
{
    /// <summary>Of its blend shape or VRM expression.</summary>
    public string Name { get; } = name;
    /// <summary>The joint that has the mesh. -1 for a VRM expression, and in a host's skeleton.</summary>
    public int Joint { get; } = joint;
    /// <summary>An index into that mesh's morph targets, or into <see cref="HostSkeleton.BlendShapes"/>.</summary>
    public int Target { get; } = target;
}

/// <summary>A skeleton, mapped to the humanoid. It is constant, so any threads may share it.</summary>
public sealed unsafe class Rig : GesturaHandle
{
    private RigJoint[]? _joints;
    private FaceChannel[]? _faceChannels;

    private Rig(int status, nint made) => Own(status, made);

    /// <summary>The length of a pose.</summary>
    public int JointCount => Check(gestura_rig_joint_count(this));

    /// <summary>In the order of a pose.</summary>
    public IReadOnlyList<RigJoint> Joints => _joints ??= ListOf(gestura_rig_joint_count(this), JointAt);

    /// <summary>In the order of a face's weights.</summary>
    public IReadOnlyList<FaceChannel> FaceChannels =>
        _faceChannels ??= ListOf(gestura_rig_face_channel_count(this), FaceChannelAt);

    /// <summary>The built-in figure.</summary>
    public static Rig Mannequin()
    {
        nint made;
        return new Rig(gestura_rig_mannequin(&made), made);
    }

    /// <summary>Reads glTF, GLB, VRM, FBX, COLLADA, or the skeleton of a motion file.</summary>
    /// <param name="path">Its extension gives the format.</param>
    /// <param name="mapping">The path of corrections. Null: NAME.mapping.json beside the file, if it exists.</param>
    public static Rig Load(string path, string? mapping = null)
    {
        using var arguments = Arguments.Begin();
        var options = new gestura_load_options
        {
            struct_size = (nuint)sizeof(gestura_load_options),
            mapping = arguments.Text(mapping),
        };
        nint made;
        return new Rig(gestura_rig_load(arguments.Text(path), &options, &made), made);
    }

    /// <summary>The same from memory. The name, such as "anna.vrm", gives the format.</summary>
    public static Rig Parse(ReadOnlySpan<byte> bytes, string name)
    {
        using var arguments = Arguments.Begin();
        nint made;
        fixed (byte* first = bytes)
            return new Rig(gestura_rig_parse(first, (nuint)bytes.Length, arguments.Text(name), &made), made);
    }

    /// <summary>A rig whose poses, targets and placements are in that skeleton's joint order, axes and unit.</summary>
    public static Rig FromSkeleton(HostSkeleton skeleton)
    {
        using var arguments = Arguments.Begin();
        nint made;
        return new Rig(gestura_rig_from_skeleton(skeleton.ToNative(arguments), &made), made);
    }

    /// <summary>The joint that plays a bone of VRM 1.0, such as "leftHand". Null if the rig lacks it.</summary>
    public int? FindBone(string bone)
    {
        using var arguments = Arguments.Begin();
        int joint;
        return Check(gestura_rig_find_bone(this, arguments.Text(bone), &joint)) == Ok ? joint : null;
    }

    /// <summary>A new array with the pose that the rig came in.</summary>
    public JointPose[] RestPose()
    {
        var pose = new JointPose[JointCount];
        fixed (JointPose* local = pose) Check(gestura_rig_rest_pose(this, local, pose.Length));
        return pose;
    }

    /// <summary>A new array with the rig standing straight, its arms out to the sides.</summary>
    public JointPose[] TPose()
    {
        var pose = new JointPose[JointCount];
        fixed (JointPose* local = pose) Check(gestura_rig_t_pose(this, local, pose.Length));
        return pose;
    }

    /// <summary>The mapping, and what is doubtful about it.</summary>
    public string Describe(TextFormat format = TextFormat.Text) => TextOf(this, (int)format, gestura_rig_describe);

    /// <summary>The character at rest, as a GLB file.</summary>
    public byte[] ToGlb() =>
        BytesOf(this, (rig, buffer, capacity, size) => gestura_rig_glb(rig, buffer, capacity, size));

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_rig_free(handle);
        return true;
    }

    private RigJoint JointAt(int index)
    {
        int parent, node;
        Check(gestura_rig_joint_parent(this, index, &parent));
        Check(gestura_rig_joint_node(this, index, &node));
        return new(TextOf(this, index, gestura_rig_joint_name), parent, node);
    }

    private FaceChannel FaceChannelAt(int index)
    {
        int joint, target;
        Check(gestura_rig_face_channel(this, index, &joint, &target));
        return new(TextOf(this, index, gestura_rig_face_channel_name), joint, target);
    }
}
