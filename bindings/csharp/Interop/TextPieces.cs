using System.Text;

namespace Gestura.Interop;

/// <summary>Turns text that is cut anywhere, even within a surrogate pair, into UTF-8.</summary>
internal sealed class TextPieces
{
    private readonly Encoder _encoder = Encoding.UTF8.GetEncoder();
    private byte[] _bytes = new byte[1024];

    /// <summary>The bytes last until the next call.</summary>
    internal ReadOnlySpan<byte> Encode(ReadOnlySpan<char> piece)
    {
        if (piece.IsEmpty) return default;
        int most = Encoding.UTF8.GetMaxByteCount(piece.Length);
        if (_bytes.Length < most) _bytes = new byte[most];
        return _bytes.AsSpan(0, _encoder.GetBytes(piece, _bytes, flush: false));
    }

    /// <summary>Forgets half a pair, at the end of a turn.</summary>
    internal void Reset() => _encoder.Reset();
}
