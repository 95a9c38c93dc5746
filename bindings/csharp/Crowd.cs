namespace Gestura;

/// <summary>
/// Advances and poses characters of one rig at once, which is faster than a loop. A call uses them all.
/// </summary>
public sealed unsafe class Crowd : GesturaHandle
{
    /// <summary>The characters can still be used singly between steps.</summary>
    /// <param name="characters">At least one, and each once.</param>
    /// <param name="threads">Counts the caller's, so 1 starts none.</param>
    public Crowd(IEnumerable<Character> characters, int threads = 1)
    {
        Characters = characters.ToArray();
        using var arguments = Arguments.Begin();
        nint made;
        Own(gestura_crowd_create(arguments.Handles(Characters), Characters.Count, threads, &made), made);
    }

    /// <summary>In the order in which each buffer holds them, end to end.</summary>
    public IReadOnlyList<Character> Characters { get; }

    /// <summary>Advances each character, gives it its base pose and poses it.</summary>
    /// <param name="seconds">Since the last step.</param>
    /// <param name="local">Each joint in its parent's space.</param>
    /// <param name="world">Optional: each joint in the rig's space.</param>
    /// <param name="face">Optional: a weight for each face channel.</param>
    /// <param name="basePoses">Optional: your own animation, which may be in <paramref name="local"/>.</param>
    public void Step(
        double seconds, Span<JointPose> local, Span<Matrix4x4> world = default, Span<float> face = default,
        ReadOnlySpan<JointPose> basePoses = default)
    {
        int joints = SharedCapacity(SharedCapacity(local.Length, world.Length), basePoses.Length);
        fixed (JointPose* locals = local, bases = basePoses)
        fixed (Matrix4x4* worlds = world)
        fixed (float* weights = face)
            Check(gestura_crowd_step(this, seconds, bases, locals, worlds, joints, weights, face.Length));
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_crowd_free(handle);
        return true;
    }
}
