using System.Runtime.InteropServices;

namespace Gestura;

/// <summary>
/// Owns an object of the native library. Dispose of these in any order: each keeps alive what it was made from. One
/// that is not disposed is freed by the garbage collector.
/// </summary>
public abstract class GesturaHandle : SafeHandle
{
    private protected GesturaHandle() : base(IntPtr.Zero, ownsHandle: true) { }

    /// <inheritdoc/>
    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>Takes the result of a call. The object is owned first, in case a handler of warnings throws.</summary>
    private protected void Own(int status, nint made)
    {
        SetHandle(made);
        Check(status);
    }
}
