using System.Reflection;

namespace Gestura.Tests;

/// <summary>Runs each public method of the classes named *Tests, in a folder of its own.</summary>
internal static class Runner
{
    /// <summary>The folder that has gestura.h beneath it.</summary>
    public static string Checkout { get; private set; } = "";

    /// <summary>Of the test that is running.</summary>
    public static List<string> Warnings { get; } = [];

    private static int Main(string[] arguments)
    {
        if (arguments is ["speed"])
        {
            FrameSpeed.Print();
            return 0;
        }
        Checkout = Path.GetFullPath(arguments[0]);
        GesturaLibrary.Warning += Warnings.Add;
        MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .ToArray();
        int passed = tests.Count(Passes);
        Console.WriteLine($"{passed} of {tests.Length} passed");
        return passed > 0 && passed == tests.Length ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        string name = $"{test.DeclaringType!.Name}.{test.Name}";
        string before = Environment.CurrentDirectory;
        Environment.CurrentDirectory = Directory.CreateDirectory(name).FullName;
        Warnings.Clear();
        try
        {
            test.Invoke(null, null);
            Console.WriteLine($"passed  {name}");
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED  {name}\n{failure.InnerException}");
            return false;
        }
        finally
        {
            Environment.CurrentDirectory = before;
        }
    }
}
