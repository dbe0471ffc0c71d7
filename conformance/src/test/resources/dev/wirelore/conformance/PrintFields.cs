// Reads one sample a line from a file, runs the generated code on it, and prints what came of it as JSON.
#nullable disable
#pragma warning disable CS1591

using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Text.Json;

public sealed record Sample(
    string Space, bool FromClient, int Id, string Body, string Wire, string[] Before, Dictionary<string, long> Context);

public static class PrintFields
{
    private delegate object OfBody(ReadOnlySpan<byte> body);

    public static void Main(string[] args)
    {
        foreach (string line in File.ReadLines(args[0]))
        {
            Sample sample = JsonSerializer.Deserialize<Sample>(line);
            var result = new Dictionary<string, object>();
            Type.GetType(sample.Space + ".SampleRun").GetMethod("Run").Invoke(null, [sample, result]);
            Console.WriteLine(JsonSerializer.Serialize(result, new JsonSerializerOptions { MaxDepth = 512 }));
        }
    }

    /// <summary>Notes the exception of one step, if it throws.</summary>
    public static void Step(Dictionary<string, object> result, string name, Func<object> step)
    {
        try
        {
            result[name] = step();
        }
        catch (Exception e)
        {
            result[name + "Error"] = e.GetType().Name == "WireException" ? "refused: " + e.Message : e.ToString();
        }
    }

    public static T With<T>(T context, Dictionary<string, long> values)
    {
        object boxed = context;
        foreach ((string name, long number) in values)
        {
            PropertyInfo property = typeof(T).GetProperties().First(
                each => each.Name.TrimEnd('_').Equals(name.Replace("_", ""), StringComparison.OrdinalIgnoreCase));
            Type type = Nullable.GetUnderlyingType(property.PropertyType) ?? property.PropertyType;
            property.SetValue(boxed, type.IsEnum ? Enum.ToObject(type, number) : Convert.ChangeType(number, type));
        }
        return (T)boxed;
    }

    public static object Plain(object value) => value switch
    {
        null or bool or string => value,
        float real => BitConverter.SingleToInt32Bits(real),
        double real => BitConverter.DoubleToInt64Bits(real),
        Enum named => Plain(Convert.ChangeType(named, named.GetTypeCode())),
        IConvertible => value,
        IEnumerable list => list.Cast<object>().Select(Plain).ToList(),
        _ when value.GetType().Name == "WireBytes" => value.ToString(),
        _ => value.GetType().GetProperties().ToDictionary(each => each.Name, each => Plain(each.GetValue(value))),
    };

    public static object Has(object message, object context)
    {
        MethodInfo has = message.GetType().GetMethod("Has");
        return has == null ? null : message.GetType().GetProperties().Where(each => each.Name != "BodyLength").ToDictionary(
            each => each.Name, each => has.Invoke(message, new[] { each.Name, context }[..has.GetParameters().Length]));
    }

    /// <summary>A ref struct cannot be boxed, so its getters are called from expressions.</summary>
    public static object View(object message, byte[] bytes)
    {
        Type view = message.GetType().GetNestedType("View");
        ParameterExpression body = Expression.Parameter(typeof(ReadOnlySpan<byte>));
        return view?.GetProperties().ToDictionary(each => each.Name, each =>
        {
            Expression value = Expression.Property(Expression.New(view.GetConstructors()[0], body), each);
            value = each.PropertyType.IsByRefLike ? Expression.Call(typeof(Convert), "ToHexString", null, value) : value;
            return Plain(Expression.Lambda<OfBody>(Expression.Convert(value, typeof(object)), body).Compile()(bytes));
        });
    }
}
