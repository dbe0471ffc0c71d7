namespace Generated.Runtime;

using global::System;
using global::System.IO;
using global::System.IO.Compression;

/// <summary>One zlib stream, whose own bytes say where it ends.</summary>
internal static class Zlib
{
    public static byte[] Deflate(ReadOnlySpan<byte> content)
    {
        if (content.IsEmpty)
        {
            // For no content, ZLibStream writes no stream at all.
            return [0x78, 0x9C, 0x03, 0x00, 0x00, 0x00, 0x00, 0x01];
        }
        var packed = new MemoryStream();
        using (var stream = new ZLibStream(packed, CompressionLevel.Optimal))
        {
            stream.Write(content);
        }
        return packed.ToArray();
    }

    /// <summary>The content, or null if the bytes end before the stream does.</summary>
    public static byte[]? Inflate(ReadOnlySpan<byte> bytes, int room, out int length)
    {
        // ZLibStream does not tell how much it has used, so its last bytes are handed over one at a time.
        // Most streams reach to the end; for the others, a first pass shows where to slow down.
        byte[] input = bytes[..Math.Min(bytes.Length, Wire.MostFrameBytes)].ToArray();
        var feed = new Feed(input, input.Length - 1);
        byte[] content = Inflate(feed, room);
        if (!feed.Starved && feed.Position > feed.LastStart + 1)
        {
            feed = new Feed(input, feed.LastStart);
            content = Inflate(feed, room);
        }
        length = (int)feed.Position;
        return feed.Starved ? null : content;
    }

    private static byte[] Inflate(Feed feed, int room)
    {
        using var stream = new ZLibStream(feed, CompressionMode.Decompress, leaveOpen: true);
        var content = new MemoryStream();
        Span<byte> piece = stackalloc byte[4096];
        try
        {
            for (int read; (read = stream.Read(piece)) > 0;)
            {
                Wire.Require(content.Length + read <= room, "over the limit of 1048576 inflated bytes in one packet");
                content.Write(piece[..read]);
            }
        }
        catch (Exception e) when (e is InvalidDataException or IOException)
        {
            throw new WireException("the zlib block is damaged");
        }
        return content.ToArray();
    }

    private sealed class Feed(byte[] input, long singlyFrom) : MemoryStream(input)
    {
        public bool Starved { get; private set; }

        public long LastStart { get; private set; }

        // A class derived from MemoryStream has its reads into spans passed on to this method.
        public override int Read(byte[] buffer, int offset, int count)
        {
            LastStart = Position;
            int read = base.Read(buffer, offset, (int)Math.Min(count, Math.Clamp(singlyFrom - Position, 1, 512)));
            Starved |= read == 0 && count > 0;
            return read;
        }
    }
}
