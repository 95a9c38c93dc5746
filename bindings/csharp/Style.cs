using System.Runtime.InteropServices;

namespace Gestura;

/// <summary>Laban's Effort: how a movement is made. Each dial runs from -1 to 1, and 0 is neutral.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Effort(float space = 0, float weight = 0, float time = 0, float flow = 0)
{
    /// <summary>From indirect to direct.</summary>
    public float Space = space;
    /// <summary>From light to strong.</summary>
    public float Weight = weight;
    /// <summary>From sustained to sudden.</summary>
    public float Time = time;
    /// <summary>From free to bound.</summary>
    public float Flow = flow;
}

/// <summary>Laban's Shape: where a movement goes. Each dial runs from -1 to 1, and 0 is neutral.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Shape(float horizontal = 0, float vertical = 0, float sagittal = 0, float reach = 0)
{
    /// <summary>From enclosing to spreading.</summary>
    public float Horizontal = horizontal;
    /// <summary>From sinking to rising.</summary>
    public float Vertical = vertical;
    /// <summary>From retreating to advancing.</summary>
    public float Sagittal = sagittal;
    /// <summary>From shrinking to growing.</summary>
    public float Reach = reach;
}
