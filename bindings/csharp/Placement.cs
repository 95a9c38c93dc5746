using System.Runtime.InteropServices;

namespace Gestura;

/// <summary>Where to draw a character's poses: turned, and then moved. It is in the axes and unit of its rig.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Placement(Vector3 position, float heading = 0)
{
    /// <summary>Of the rig's origin.</summary>
    public Vector3 Position = position;
    /// <summary>Radians about the up axis.</summary>
    public float Heading = heading;

    /// <summary>The heading, as a rotation for the node that holds the character.</summary>
    public readonly Quaternion Rotation(UpAxis up = UpAxis.Y) =>
        Quaternion.CreateFromAxisAngle(up == UpAxis.Y ? Vector3.UnitY : Vector3.UnitZ, Heading);
}
