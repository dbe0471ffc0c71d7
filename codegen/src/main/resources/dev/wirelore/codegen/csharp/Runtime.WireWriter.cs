namespace Generated.Runtime;

using global::System;

/// <summary>Builds a body or a frame, in which a length can be put right later. A value that does not fit is refused, never cut.</summary>
internal sealed class WireWriter : IDisposable
{
    private const int MostKeptBytes = 64 << 10;

    [ThreadStatic]
    private static WireWriter? idle;

    private WireWriter? nextIdle;
    private byte[] bytes = new byte[64];
    private int bitLength;
    private int limit = int.MaxValue;

    private int ByteLength => bitLength + 7 >> 3;

    /// <summary>One that this thread has used before, if there is any.</summary>
    public static WireWriter Rent()
    {
        WireWriter writer = idle ?? new WireWriter();
        idle = writer.nextIdle;
        return writer;
    }

    public void Dispose()
    {
        if (bytes.Length <= MostKeptBytes)
        {
            bytes.AsSpan(0, ByteLength).Clear();
            (bitLength, limit, nextIdle, idle) = (0, int.MaxValue, idle, this);
        }
    }

    public int BitLength() => bitLength;

    public ReadOnlySpan<byte> ToBytes() => bytes.AsSpan(0, Math.Min(limit, ByteLength));

    /// <summary>For a message that ends early: everything past so many bytes is left off.</summary>
    public void EndAt(int? length)
    {
        Wire.Require(length is not < 0, "BodyLength is negative");
        limit = length ?? int.MaxValue;
    }

    public bool Ended() => bitLength >> 3 >= limit;

    public bool PastEnd() => bitLength > limit * 8L;

    /// <summary>Fills the last byte up with zeros, and returns the length in bits.</summary>
    public int Align() => bitLength = ByteLength * 8;

    public void SkipBits(long count)
    {
        Wire.Require(bitLength + count <= Wire.MostFrameBytes * 8L, "the packet is over the limit of 1048576 bytes");
        bitLength += (int)count;
        if (ByteLength > bytes.Length)
        {
            Array.Resize(ref bytes, Math.Max(bytes.Length * 2, ByteLength));
        }
    }

    private Span<byte> Claim(int length)
    {
        int start = Align() >> 3;
        SkipBits(length * 8L);
        return bytes.AsSpan(start, length);
    }

    private static void RequireFit(long value, int bits, bool signed)
    {
        long least = signed ? -1L << bits - 1 : 0;
        long most = signed ? ~least : -1L >>> -bits;
        if (bits < 64 && (value < least || value > most))
        {
            throw Misfit(value, bits, least, most);
        }
    }

    private static WireException Misfit(long value, int bits, long least, long most) =>
        new($"{value} does not fit {bits} bits, which hold {least} to {most}");

    public void Integer(long value, int width, bool signed, bool bigEndian)
    {
        RequireFit(value, width * 8, signed);
        Span<byte> field = Claim(width);
        for (int i = 0; i < width; i++)
        {
            field[bigEndian ? width - 1 - i : i] = (byte)(value >> 8 * i & 0xFF);
        }
    }

    public void Bits(long value, int width, bool signed, bool fromTop)
    {
        RequireFit(value, width, signed);
        int start = bitLength;
        SkipBits(width);
        for (int i = 0; i < width; i++)
        {
            int bit = start + i;
            bytes[bit >> 3] |= (byte)(fromTop ? (value >>> width - 1 - i & 1) << (~bit & 7) : (value >>> i & 1) << (bit & 7));
        }
    }

    public void Vl64(long value)
    {
        RequireFit(value, 32, signed: true);
        long magnitude = Math.Abs(value);
        Span<byte> field = Claim((73 - (int)long.LeadingZeroCount(magnitude)) / 6);
        field[0] = (byte)(0x40 | field.Length << 3 | (value < 0 ? 4 : 0) | (int)(magnitude & 3));
        for (int i = 1; i < field.Length; i++)
        {
            field[i] = (byte)(0x40 | magnitude >> 6 * i - 4 & 0x3F);
        }
    }

    public void B64(long value, int width)
    {
        RequireFit(value, width * 6, signed: false);
        Span<byte> field = Claim(width);
        for (int i = 0; i < width; i++)
        {
            field[i] = (byte)(0x40 | value >> 6 * (width - 1 - i) & 0x3F);
        }
    }

    public void Varint(long value)
    {
        for (; value >>> 7 != 0; value >>>= 7)
        {
            Claim(1)[0] = (byte)(value & 0x7F | 0x80);
        }
        Claim(1)[0] = (byte)value;
    }

    public void Zigzag(long value) => Varint(value << 1 ^ value >> 63);

    public void Bytes(ReadOnlySpan<byte> data) => data.CopyTo(Claim(data.Length));

    public void Deflate(ReadOnlySpan<byte> content) => Bytes(Zlib.Deflate(content));

    /// <summary>Text in a field of fixed length, filled up with zeros.</summary>
    public void Padded(ReadOnlySpan<byte> text, int length, TextCode code)
    {
        if (text.Length > length)
        {
            throw new WireException($"the text takes {text.Length} bytes, but its field has {length}");
        }
        Wire.Require(code.Unpadded(text).Length == text.Length, "the text holds a zero byte, which would end it");
        text.CopyTo(Claim(length));
    }

    /// <summary>Bytes that a terminator will follow, and so must not hold.</summary>
    public void Before(ReadOnlySpan<byte> data, int terminator)
    {
        if (data.Contains((byte)terminator))
        {
            throw new WireException($"the value holds byte {terminator:X2}, which would end it");
        }
        Bytes(data);
    }

    /// <summary>Writes anew what lies between two bit positions, and returns by how many bits it has grown. What follows moves along.</summary>
    public int Rewrite(int start, int end, bool fromTop, long value, Action<WireWriter, long> anew)
    {
        using WireWriter fresh = Rent();
        fresh.SkipBits(start & 7);
        anew(fresh, value);
        int growth = fresh.bitLength - (start & 7) - (end - start);
        if (growth != 0)
        {
            int before = ByteLength;
            SkipBits(growth);
            Array.Copy(bytes, end >> 3, bytes, end + growth >> 3, before - (end >> 3));
            Array.Clear(bytes, ByteLength, Math.Max(0, before - ByteLength));
        }
        for (int bit = start; bit < end + growth; bit++)
        {
            int mask = 1 << (fromTop ? ~bit & 7 : bit & 7);
            bytes[bit >> 3] = (byte)(bytes[bit >> 3] & ~mask | fresh.bytes[(bit >> 3) - (start >> 3)] & mask);
        }
        return growth;
    }
}
