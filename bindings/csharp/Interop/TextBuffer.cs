using System.Text;

namespace Gestura.Interop;

/// <summary>Takes text from the library, and allocates only for one that is longer than any before it.</summary>
internal sealed class TextBuffer(int capacity = 256)
{
    private byte[] _bytes = new byte[capacity];
    private char[] _chars = new char[capacity];

    /// <summary>The text lasts until the next call.</summary>
    internal bool TryRead<TState>(TState state, Writer<TState> write, out ReadOnlySpan<char> text)
    {
        text = default;
        if (!Fill(ref _bytes, state, write, out int size)) return false;
        if (_chars.Length < size) _chars = new char[size];
        text = _chars.AsSpan(0, Encoding.UTF8.GetChars(_bytes, 0, size - 1, _chars, 0));
        return true;
    }
}
