using System.Runtime.InteropServices;

namespace Gestura;

/// <summary>A joint in its parent's space: scaled, then turned, then moved.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct JointPose(Vector3 translation, Quaternion rotation, Vector3 scale)
{
    /// <summary>In the rig's unit.</summary>
    public Vector3 Translation = translation;
    /// <summary>The whole rotation, not its difference from the rest pose.</summary>
    public Quaternion Rotation = rotation;
    /// <summary>1 along each axis for a joint that is not scaled.</summary>
    public Vector3 Scale = scale;

    /// <summary>A joint that is not scaled.</summary>
    public JointPose(Vector3 translation, Quaternion rotation) : this(translation, rotation, Vector3.One) { }
}
