using System.Runtime.InteropServices;

namespace Gestura.Interop;

/// <summary>Puts text or bytes into a buffer, as the C API does. A frame passes a state and captures nothing.</summary>
internal unsafe delegate int Writer<in TState>(TState state, byte* buffer, nuint capacity, nuint* size);

/// <summary>The same for one of a list, or in one of several formats.</summary>
internal unsafe delegate int ChoiceWriter<in TState>(
    TState state, int choice, byte* buffer, nuint capacity, nuint* size);

/// <summary>What every call does with its status and its results.</summary>
internal static unsafe class Calls
{
    internal const int Ok = 0;
    internal const int None = 1;
    internal const int BadArgument = -1;
    internal const int ShortBuffer = -3;
    internal const int OutOfMemory = -4;

    /// <summary>Reports the call's warnings, and then throws its error or gives back its status or count.</summary>
    internal static int Check(int status)
    {
        // Both are copied first, since a handler's own calls would overwrite them.
        string? error = status < 0 ? StringOf(gestura_last_error()) : null;
        byte* warnings = gestura_last_warnings();
        if (*warnings != 0)
        {
            foreach (string warning in StringOf(warnings).Split('\n', StringSplitOptions.RemoveEmptyEntries))
                GesturaLibrary.Warn(warning);
        }
        return status switch
        {
            >= 0 => status,
            BadArgument or ShortBuffer => throw new ArgumentException(error),
            OutOfMemory => throw new InsufficientMemoryException(error),
            _ => throw new GesturaException(error!),
        };
    }

    internal static string StringOf(byte* text) => Marshal.PtrToStringUTF8((nint)text);

    internal static string TextOf<TState>(TState state, Writer<TState> write)
    {
        new TextBuffer().TryRead(state, write, out ReadOnlySpan<char> text);
        return text.ToString();
    }

    internal static string TextOf<TState>(TState state, int choice, ChoiceWriter<TState> write) =>
        TextOf(state, (of, buffer, capacity, size) => write(of, choice, buffer, capacity, size));

    internal static byte[] BytesOf<TState>(TState state, Writer<TState> write)
    {
        byte[] bytes = [];
        Fill(ref bytes, state, write, out _);
        return bytes;
    }

    /// <summary>
    /// Replaces an array that is too short with one of the size that is needed. False for GESTURA_NONE.
    /// </summary>
    internal static bool Fill<TState>(ref byte[] bytes, TState state, Writer<TState> write, out int count)
    {
        while (true)
        {
            nuint size = 0;
            int status;
            fixed (byte* buffer = bytes) status = write(state, buffer, (nuint)bytes.Length, &size);
            count = checked((int)size);
            if (status != ShortBuffer || count <= bytes.Length) return Check(status) == Ok;
            bytes = new byte[count];
        }
    }

    internal static T[] ListOf<T>(int countOrStatus, Func<int, T> item) =>
        Enumerable.Range(0, Check(countOrStatus)).Select(item).ToArray();

    /// <summary>C takes one capacity for buffers that hold the same joints. An empty one is left out.</summary>
    internal static int SharedCapacity(int capacity, int optional) =>
        optional == 0 ? capacity : Math.Min(capacity, optional);

    internal static int Flag(bool value) => value ? 1 : 0;
}
