namespace Generated;

using global::System;
using global::System.Buffers;
using global::Generated.Runtime;

/// <summary>A message of either side.</summary>
public interface IMessage
{
    /// <summary>The id in its frame.</summary>
    int Id { get; }

    internal bool NeedsContext => false;

    internal void Write(WireWriter writer, in Context context);

    /// <summary>Applies the <c>set</c>s that these values reach.</summary>
    internal void Follow(in Context context, ref Context next) { }
}

/// <summary>A message that the client sends.</summary>
public interface IClientMessage : IMessage;

/// <summary>A message that the server sends.</summary>
public interface IServerMessage : IMessage;

/// <summary>A message that has no layout.</summary>
/// <param name="Id">The id in its frame.</param>
/// <param name="Body">Its bytes.</param>
public sealed record UnknownMessage(int Id, WireBytes Body) : IClientMessage, IServerMessage
{
    void IMessage.Write(WireWriter writer, in Context context) => writer.Bytes(Body.Span);
}

/// <summary>Writes bodies. A value that does not fit throws a <see cref="WireException"/>, and nothing is written.</summary>
public static class MessageEncoding
{
    /// <summary>Writes the body of a message that depends on no variable and no header field.</summary>
    public static void Encode(this IMessage message, IBufferWriter<byte> output) =>
        message.Encode(output, Unneeded(message));

    /// <summary>Writes the body.</summary>
    public static void Encode(this IMessage message, IBufferWriter<byte> output, Context context)
    {
        using var writer = WireWriter.Rent();
        message.Write(writer, context);
        output.Write(writer.ToBytes());
    }

    /// <summary>The body of a message that depends on no variable and no header field.</summary>
    public static byte[] ToBody(this IMessage message) => message.ToBody(Unneeded(message));

    /// <summary>The body.</summary>
    public static byte[] ToBody(this IMessage message, Context context)
    {
        using var writer = WireWriter.Rent();
        message.Write(writer, context);
        return writer.ToBytes().ToArray();
    }

    /// <summary>The variables once this message has set its own, with no header.</summary>
    public static Context After(this IMessage message, Context context)
    {
        Context next = context.WithoutHeader();
        message.Follow(context, ref next);
        return next;
    }

    private static Context Unneeded(IMessage message) => message.NeedsContext
        ? throw new WireException(
            $"{message.GetType().Name} depends on the connection's variables or its frame's header, so it needs a Context")
        : default;
}
