using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Gestura.Tests;

/// <summary>The declarations in C# against those in gestura.h.</summary>
internal static class HeaderTests
{
    private const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    private static readonly Type[] Types = typeof(Rig).Assembly.GetTypes();

    private static readonly string Header = Regex.Replace(
        File.ReadAllText(Path.Combine(Runner.Checkout, "include/gestura/gestura.h")), @"/\*.*?\*/|\bconst\b", "",
        RegexOptions.Singleline);

    private static readonly Dictionary<Type, string> CNames = new()
    {
        [typeof(void)] = "void",
        [typeof(byte)] = "char",
        [typeof(short)] = "int16_t",
        [typeof(int)] = "(int32_t|gestura_status)",
        [typeof(ulong)] = "uint64_t",
        [typeof(nuint)] = "size_t",
        [typeof(nint)] = @"gestura_\w+\*",
        [typeof(float)] = "float",
        [typeof(double)] = "double",
        [typeof(JointPose)] = "gestura_transform",
        [typeof(Matrix4x4)] = "gestura_matrix",
        [typeof(BehaviorScript)] = @"gestura_script\*",
        [typeof(BakedAnimation)] = @"gestura_animation\*",
        [typeof(SpeechStream)] = @"gestura_stream\*",
        [typeof(VoiceStream)] = @"gestura_voice\*",
        [typeof(Placement)] = "gestura_placement",
    };

    public static void EachFunctionHasTheHeadersTypes()
    {
        MethodInfo[] functions = Named("Native").GetMethods(Any).Where(method => method.IsStatic && method.IsAssembly)
            .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToArray();
        That(functions.Length > 100);
        foreach (MethodInfo function in functions)
        {
            Match found = Regex.Match(Header, $@"(\w+\*?) {function.Name}\((void(?=\)))?([^)]*)\);");
            That(found.Success, $"{function.Name} is in the header");
            Agree($"{found.Groups[1]} result", function.ReturnType, "result", function.Name);
            string[] declared = found.Groups[3].Value.Split(',', StringSplitOptions.RemoveEmptyEntries);
            Equal(function.GetParameters().Length, declared.Length, $"the number of parameters of {function.Name}");
            foreach ((string c, ParameterInfo parameter) in declared.Zip(function.GetParameters()))
                Agree(c, parameter.ParameterType, parameter.Name!, function.Name);
            Marshal.Prelink(function);
        }
    }

    public static void EachStructHasTheHeadersFieldsInOrder()
    {
        Type[] structs = Types.Where(type => type.Name.StartsWith("gestura_", StringComparison.Ordinal)).ToArray();
        That(structs.Length >= 10);
        foreach (Type type in structs)
        {
            That(
                type.IsLayoutSequential && type.StructLayoutAttribute!.Pack is 0 or 8, $"{type.Name} is packed as C");
            string[] declared = FieldsOf(type.Name);
            FieldInfo[] fields = type.GetFields().OrderBy(field => Marshal.OffsetOf(type, field.Name)).ToArray();
            // One that gives its size may end before the header's does.
            bool mayGrow = fields[0].Name == "struct_size";
            That(
                mayGrow ? fields.Length <= declared.Length : fields.Length == declared.Length, $"{type.Name} is whole");
            foreach ((string c, FieldInfo field) in declared.Zip(fields))
                Agree(c, field.FieldType, field.Name, type.Name);
        }
    }

    public static void PosesAndPlacementsAreTheHeadersFloats()
    {
        foreach (Type type in new[] { typeof(JointPose), typeof(Placement) })
        {
            int floats = 0;
            const string Floats = @"float (\w)(\w*)(?:\[(\d+)\])?";
            foreach (Match field in FieldsOf(CNames[type]).Select(c => Regex.Match(c, Floats)))
            {
                string name = field.Groups[1].Value.ToUpperInvariant() + field.Groups[2];
                Equal(Marshal.OffsetOf(type, name), sizeof(float) * floats, $"the offset of {name}");
                floats += int.TryParse(field.Groups[3].Value, out int length) ? length : 1;
            }
            Equal(Marshal.SizeOf(type), sizeof(float) * floats);
        }
        Has(FieldsOf("gestura_matrix").Single(), $"float m[{Unsafe.SizeOf<Matrix4x4>() / sizeof(float)}]");
    }

    public static void ConstantsAreTheHeaders()
    {
        foreach (Type type in new[] { typeof(Attention), typeof(TextFormat), typeof(SaveOptions), typeof(UpAxis) })
        {
            foreach (string name in Enum.GetNames(type).Where(name => name != "None"))
                Defines(type == typeof(UpAxis) ? name + "Up" : name, (int)Enum.Parse(type, name));
        }
        foreach (FieldInfo status in Named("Calls").GetFields(Any).Where(field => field.IsLiteral))
            Defines(status.Name, (int)status.GetRawConstantValue()!);
    }

    public static void NothingCallsBack()
    {
        That(!Regex.IsMatch(Header, @"\(\s*\*"), "the header has no pointer to a function");
    }

    public static void ThePackageHasTheLibrarysVersion()
    {
        Equal(typeof(Rig).Assembly.GetName().Version!.ToString(3), GesturaLibrary.Version);
    }

    private static Type Named(string name) => Types.Single(type => type.Name == name);

    private static string[] FieldsOf(string name) =>
        Regex.Match(Header, $@"typedef struct {name} \{{([^}}]*)").Groups[1].Value
            .Split(';', StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries);

    private static void Defines(string name, int value)
    {
        string constant = $"GESTURA{Regex.Replace(name, "[A-Z]", "_$0").ToUpperInvariant()} = {value}";
        That(Regex.IsMatch(Header, $@"\b{constant}\b"), constant);
    }

    private static string PatternOf(Type type) =>
        type.IsPointer ? PatternOf(type.GetElementType()!) + @"\*"
        : CNames.TryGetValue(type, out string? name) ? name
        : type.IsSubclassOf(typeof(SafeHandle)) ? $@"gestura_{type.Name.ToLowerInvariant()}\*"
        : type.Name;

    private static void Agree(string declaration, Type type, string name, string owner) => That(
        Regex.IsMatch(Regex.Replace(declaration, @"\s", ""), $"^{PatternOf(type)}{name}$"),
        $"in {owner}, \"{declaration.Trim()}\" is \"{type} {name}\"");
}
