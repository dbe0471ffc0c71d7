namespace Generated;

using global::System;
using global::System.Buffers;
using global::System.Diagnostics.CodeAnalysis;
using global::Generated.Runtime;

/// <summary>
/// OwnSide end of one connection: it cuts and builds frames, and follows the variables.
/// It does no I/O and applies no cipher, and is not safe for concurrent use.
/// </summary>
public sealed class OwnSideConnection
{
    /// <summary>The variables for the next frame in either direction.</summary>
    public Context Context { get; set; }

    /// <summary>The header of the frame that was cut last, with the variables that it was read under.</summary>
    public Context Received { get; private set; }

    /// <summary>Reads the first message of some decrypted bytes.</summary>
    /// <param name="input">What has arrived and is still unread.</param>
    /// <param name="message">The message.</param>
    /// <param name="length">How many bytes its frame took.</param>
    /// <returns>False if the frame is not whole yet.</returns>
    /// <exception cref="WireException">The frame is broken, or its body does not fit the layout.</exception>
    public bool TryRead(ReadOnlySpan<byte> input, [NotNullWhen(true)] out IPeerSideMessage? message, out int length)
    {
        message = TryCut(input, out Frame frame) ? Decode(frame) : null;
        length = frame.Length;
        return message != null;
    }

    /// <summary>The first half of <see cref="TryRead"/>, for a caller that uses views or skips a body that does not fit.</summary>
    public bool TryCut(ReadOnlySpan<byte> input, out Frame frame)
    {
        if (!PeerSideFrames.TryRead(input, Context, out frame))
        {
            return false;
        }
        Received = frame.Context;
        Context = frame.Next;
        return true;
    }

    /// <summary>The second half of <see cref="TryRead"/>: reads the body, and applies the message's <c>set</c>s.</summary>
    public IPeerSideMessage Decode(scoped in Frame frame)
    {
        IPeerSideMessage message = PeerSideMessages.Decode(frame.Id, frame.Body, frame.Context);
        Context next = Context;
        message.Follow(frame.Context, ref next);
        Context = next;
        return message;
    }

    /// <summary>Writes a message in its frame. Lengths are worked out, and other header fields are zero.</summary>
    public void Write(IOwnSideMessage message, IBufferWriter<byte> output) => Write(message, output, default);

    /// <summary>The same, with the header fields that <paramref name="header"/> gives. Its variables are not used.</summary>
    public void Write(IOwnSideMessage message, IBufferWriter<byte> output, Context header)
    {
        Context context = Context.WithHeaderOf(header);
        using var body = WireWriter.Rent();
        using var frame = WireWriter.Rent();
        message.Write(body, context);
        Context next = OwnSideFrames.Build(frame, message.Id, body.ToBytes(), context);
        message.Follow(context, ref next);
        output.Write(frame.ToBytes());
        Context = next;
    }
}
