namespace Gestura;

/// <summary>How a character gestures. Whatever takes settings copies them. Each method returns this object.</summary>
public sealed unsafe class Settings : GesturaHandle
{
    /// <summary>The defaults.</summary>
    public Settings()
    {
        nint made;
        Own(gestura_settings_create(&made), made);
    }

    internal Settings(int status, nint made) => Own(status, made);

    /// <summary>As the program's --set.</summary>
    public Settings Set(string key, string value)
    {
        using var arguments = Arguments.Begin();
        return Changed(gestura_settings_set(this, arguments.Text(key), arguments.Text(value)));
    }

    /// <summary>As --effort, such as "time=1,weight=0.5" or "punch", and --shape.</summary>
    public Settings SetStyle(string? effort = null, string? shape = null)
    {
        using var arguments = Arguments.Begin();
        return Changed(gestura_settings_set_style(this, arguments.Text(effort), arguments.Text(shape)));
    }

    /// <summary>Names a point, in the rig's space. Set again with a later time, it eases there by then.</summary>
    public Settings SetTarget(string name, Vector3 position, double time = 0)
    {
        using var arguments = Arguments.Begin();
        return Changed(gestura_settings_set_target(this, arguments.Text(name), &position.X, time));
    }

    /// <summary>The same seed gives the same motion.</summary>
    public Settings SetSeed(ulong seed) => Changed(gestura_settings_set_seed(this, seed));

    /// <summary>Keeps the gestures and stroke times of the plan at that path.</summary>
    public Settings LockPlan(string path)
    {
        using var arguments = Arguments.Begin();
        return Changed(gestura_settings_lock_plan(this, arguments.Text(path)));
    }

    /// <summary>
    /// Plays the gestures over a clip on any rig, which loops. Without a take, it is the file's first.
    /// </summary>
    public Settings SetOver(string path, string? take = null)
    {
        using var arguments = Arguments.Begin();
        return Changed(gestura_settings_set_over(this, arguments.Text(path), arguments.Text(take)));
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        gestura_settings_free(handle);
        return true;
    }

    private Settings Changed(int status)
    {
        Check(status);
        return this;
    }
}
