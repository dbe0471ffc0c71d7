namespace Generated;

using global::System;
using global::System.Buffers;
using global::Generated.Runtime;

/// <summary>Cuts and builds the frames of OwnSide messages. It keeps no state and applies no cipher.</summary>
public static partial class OwnSideFrames
{
    /// <summary>Cuts the first frame of some decrypted bytes.</summary>
    /// <returns>False if it is not whole yet.</returns>
    /// <exception cref="WireException">No frame can start here.</exception>
    public static bool TryRead(ReadOnlySpan<byte> input, Context context, out Frame frame)
    {
        var cut = new Frame { context = context.WithZeroHeader(), next = context.WithoutHeader() };
        var reader = WireReader.OfStream(input);
        try
        {
            if (!input.IsEmpty)
            {
                Cut(ref reader, context, ref cut);
            }
        }
        catch (WireException e) when (e.Incomplete)
        {
            // The usual causes are tested for in Cut, since an exception is slow.
        }
        Wire.RequireFrameSize(cut.Length > 0 ? cut.Length : input.Length + 1L);
        frame = cut.Length > 0 ? cut : default;
        return cut.Length > 0;
    }

    /// <summary>Writes a body in its frame. Lengths are worked out, and header fields that are not given are zero.</summary>
    /// <returns>The variables for the next frame, before the message has set any.</returns>
    public static Context Write(IBufferWriter<byte> output, int id, ReadOnlySpan<byte> body, Context context)
    {
        using var writer = WireWriter.Rent();
        Context next = Build(writer, id, body, context);
        output.Write(writer.ToBytes());
        return next;
    }
}
