using System.Runtime.CompilerServices;

namespace Gestura.Tests;

/// <summary>Assertions. The SDK has none of its own.</summary>
internal static class Expect
{
    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds) throw new InvalidOperationException($"not so: {claim}");
    }

    public static void Equal<T>(T found, T expected, [CallerArgumentExpression(nameof(found))] string what = "")
    {
        if (!EqualityComparer<T>.Default.Equals(found, expected)) That(false, $"{what} is {expected}; it is {found}");
    }

    public static void Near(
        double found, double expected, double within, [CallerArgumentExpression(nameof(found))] string what = "")
    {
        if (!(Math.Abs(found - expected) <= within)) That(false, $"{what} is near {expected}; it is {found}");
    }

    public static void Has(string text, string part) => That(text.Contains(part), $"\"{part}\" is in \"{text}\"");

    public static void Throws<TException>(Action action, string saying = "") where TException : Exception
    {
        try
        {
            action();
        }
        catch (TException error)
        {
            Has(error.Message, saying);
            return;
        }
        That(false, $"it throws {typeof(TException).Name}");
    }
}
