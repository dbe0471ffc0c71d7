// The part of PrintFields that names generated types, and so is copied into each namespace.
#nullable disable
#pragma warning disable CS1591

namespace Generated;

using Hex = global::System.Convert;
using Print = global::PrintFields;

public static class SampleRun
{
    public static void Run(global::Sample sample, global::System.Collections.Generic.Dictionary<string, object> result)
    {
        Context state = default;
        foreach (string earlier in sample.Before)
        {
            Cut(true, Hex.FromHexString(earlier), state, out Frame frame);
            state = frame.Next;
        }
        Context context = Print.With(state, sample.Context);
        byte[] body = Hex.FromHexString(sample.Body);
        Print.Step(result, "frame", () => Reframe(sample.FromClient, Hex.FromHexString(sample.Wire), context));
        Print.Step(result, "record", () =>
        {
            IMessage message = sample.FromClient
                ? ClientMessages.Decode(sample.Id, body, context)
                : ServerMessages.Decode(sample.Id, body, context);
            Print.Step(result, "view", () => Print.View(message, body));
            Print.Step(result, "encoded", () => Hex.ToHexString(message.ToBody(context)));
            Print.Step(result, "after", () => Print.Plain(message.After(context)));
            Print.Step(result, "connected", () => Print.Plain(Connected(sample.FromClient, Hex.FromHexString(sample.Wire), context)));
            Print.Step(result, "has", () => Print.Has(message, context));
            result["text"] = message.ToString();
            return Print.Plain(message);
        });
    }

    private static bool Cut(bool fromClient, global::System.ReadOnlySpan<byte> wire, Context context, out Frame frame) =>
        fromClient ? ClientFrames.TryRead(wire, context, out frame) : ServerFrames.TryRead(wire, context, out frame);

    private static Context Connected(bool fromClient, byte[] wire, Context context)
    {
        var server = new ServerConnection { Context = context };
        var client = new ClientConnection { Context = context };
        _ = fromClient ? server.TryRead(wire, out _, out _) : client.TryRead(wire, out _, out _);
        return fromClient ? server.Context : client.Context;
    }

    private static object Reframe(bool fromClient, byte[] wire, Context context)
    {
        int needed = 0;
        while (needed < wire.Length && !Cut(fromClient, wire[..needed], context, out _))
        {
            needed++;
        }
        Cut(fromClient, [.. wire, .. wire], context, out Frame frame);
        var output = new global::System.Buffers.ArrayBufferWriter<byte>();
        _ = fromClient
            ? ClientFrames.Write(output, frame.Id, frame.Body, frame.Context)
            : ServerFrames.Write(output, frame.Id, frame.Body, frame.Context);
        return new { id = frame.Id, length = frame.Length, needed, body = Hex.ToHexString(frame.Body), written = Hex.ToHexString(output.WrittenSpan) };
    }
}
