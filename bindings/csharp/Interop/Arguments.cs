using System.Runtime.InteropServices;
using System.Text;

namespace Gestura.Interop;

/// <summary>
/// Keeps the texts, lists and handles of one call in place until it is disposed. It makes no garbage.
/// </summary>
internal sealed unsafe class Arguments : IDisposable
{
    [ThreadStatic]
    private static Arguments? _spare;

    private readonly List<nint> _memory = [];
    private readonly List<SafeHandle> _held = [];

    private Arguments() { }

    internal static Arguments Begin()
    {
        Arguments arguments = _spare ?? new();
        _spare = null;
        return arguments;
    }

    public void Dispose()
    {
        foreach (nint memory in _memory) Marshal.FreeHGlobal(memory);
        foreach (SafeHandle handle in _held) handle.DangerousRelease();
        _memory.Clear();
        _held.Clear();
        _spare = this;
    }

    /// <summary>Not zeroed.</summary>
    internal T* Room<T>(int count) where T : unmanaged
    {
        _memory.Add(Marshal.AllocHGlobal(checked(Math.Max(count, 1) * sizeof(T))));
        return (T*)_memory[^1];
    }

    /// <summary>Null for none.</summary>
    internal T* Optional<T>(T? value) where T : unmanaged => value is { } given ? One(given) : null;

    internal T* One<T>(T value) where T : unmanaged
    {
        T* copy = Room<T>(1);
        *copy = value;
        return copy;
    }

    /// <summary>Null for an empty list.</summary>
    internal T* List<T>(ReadOnlySpan<T> values) where T : unmanaged
    {
        if (values.IsEmpty) return null;
        T* copy = Room<T>(values.Length);
        values.CopyTo(new Span<T>(copy, values.Length));
        return copy;
    }

    /// <summary>Null for null, which the library refuses wherever it needs a text.</summary>
    internal byte* Text(string? text)
    {
        if (text == null) return null;
        if (text.Contains('\0')) throw new ArgumentException("a text holds the character U+0000, which would end it");
        int size = Encoding.UTF8.GetByteCount(text);
        byte* bytes = Room<byte>(size + 1);
        bytes[Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, size))] = 0;
        return bytes;
    }

    internal byte** Texts(IEnumerable<string?> texts) =>
        (byte**)List<nint>(texts.Select(text => (nint)Text(text)).ToArray());

    /// <summary>Zero for null. Throws if it has been disposed.</summary>
    internal nint Handle(SafeHandle? handle)
    {
        if (handle == null) return 0;
        bool added = false;
        handle.DangerousAddRef(ref added);
        _held.Add(handle);
        return handle.DangerousGetHandle();
    }

    internal nint* Handles(IEnumerable<SafeHandle> handles) => List<nint>(handles.Select(Handle).ToArray());
}
