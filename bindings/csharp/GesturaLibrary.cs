namespace Gestura;

/// <summary>The native library as a whole.</summary>
public static unsafe class GesturaLibrary
{
    /// <summary>
    /// A problem that was worked around, such as an unknown tag. It is raised on the thread that made the call, once
    /// the native code has returned. With no handler, warnings go to standard error.
    /// </summary>
    public static event Action<string>? Warning;

    /// <summary>Such as "1.2.3".</summary>
    public static string Version => StringOf(gestura_version());

    internal static void Warn(string message)
    {
        if (Warning is { } handler) handler(message);
        else Console.Error.WriteLine($"gestura: warning: {message}");
    }
}

/// <summary>A file, text, value or index that Gestura refuses, or a file that it cannot write.</summary>
public sealed class GesturaException(string message) : Exception(message);

/// <summary>How a report or a script is written.</summary>
public enum TextFormat
{
    /// <summary>A report for people, or a script's BML.</summary>
    Text,
    /// <summary>JSON.</summary>
    Json,
}
