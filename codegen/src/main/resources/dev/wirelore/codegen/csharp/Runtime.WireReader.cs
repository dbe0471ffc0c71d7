namespace Generated.Runtime;

using global::System;
using global::System.Diagnostics.CodeAnalysis;
using global::System.Runtime.CompilerServices;
using static global::System.Runtime.CompilerServices.MethodImplOptions;

/// <summary>
/// A bounds-checked cursor. Any read but that of a bit field first moves on to a whole byte. The usual
/// reads are inlined and call only static methods, which lets the JIT keep the cursor in registers.
/// </summary>
internal ref struct WireReader
{
    private ReadOnlySpan<byte> bytes;
    private int at;

    /// <summary>How many bits of the byte before <see cref="at"/> are unread.</summary>
    private int spareBits;

    /// <summary>How many ends are certain: that of a body, and those of the blocks that it is in. With none, more may arrive.</summary>
    private int certainEnds;

    private bool ended;
    private int oddities;
    private int inflated;
    private int counted;

    [MethodImpl(AggressiveInlining)]
    public WireReader(ReadOnlySpan<byte> body)
    {
        bytes = body;
        certainEnds = 1;
    }

    public static WireReader OfStream(ReadOnlySpan<byte> arrived) => new(arrived) { certainEnds = 0 };

    /// <summary>A reader of the rest, which does not move this one.</summary>
    public readonly WireReader Ahead() => new(bytes[at..]) { certainEnds = certainEnds };

    [MethodImpl(AggressiveInlining)]
    public readonly int Position() => at;

    [MethodImpl(AggressiveInlining)]
    public readonly int BitPosition() => at * 8 - spareBits;

    [MethodImpl(AggressiveInlining)]
    public readonly int Remaining() => bytes.Length - at;

    [MethodImpl(AggressiveInlining)]
    public readonly bool Ended() => ended;

    /// <summary>How many implausible values were read.</summary>
    public readonly int Oddities() => oddities;

    /// <summary>Whether so many bits are left. After one no, a later and smaller field must not be read from the wrong place.</summary>
    [MethodImpl(AggressiveInlining)]
    public bool Present(int bits)
    {
        if (ended || bytes.Length < at + (bits - spareBits + 7 >> 3))
        {
            ended = true;
            return false;
        }
        return true;
    }

    /// <summary>Whether a stream has yet to bring some of the next bytes.</summary>
    public readonly bool Awaits(long length)
    {
        bool awaits = certainEnds == 0 && length > Remaining();
        Wire.RequireFrameSize(awaits ? at + Math.Min(length, int.MaxValue) : 0);
        return awaits;
    }

    public readonly bool AwaitsByte(int terminator) => certainEnds == 0 && !bytes[at..].Contains((byte)terminator);

    /// <summary>The length of a message that was read to find its end.</summary>
    public readonly int Measured() => ended ? throw Short("the message is cut short", certainEnds) : at;

    private static WireException Short(string problem, int certainEnds) => new(problem) { Incomplete = certainEnds == 0 };

    private static WireException TooFew(long length, int left, int certainEnds) =>
        Short($"needs {length} byte{(length == 1 ? "" : "s")}, but the body has {left} left", length < 0 ? 1 : certainEnds);

    [DoesNotReturn]
    private static void ThrowTooFew(long length, int left, int certainEnds) => throw TooFew(length, left, certainEnds);

    [MethodImpl(AggressiveInlining)]
    private ReadOnlySpan<byte> Take(int length)
    {
        // The same test as that of Slice, which the JIT then drops.
        if ((ulong)(uint)at + (uint)length > (uint)bytes.Length)
        {
            ThrowTooFew(length, bytes.Length - at, certainEnds);
        }
        ReadOnlySpan<byte> taken = bytes.Slice(at, length);
        at += length;
        spareBits = 0;
        return taken;
    }

    [MethodImpl(AggressiveInlining)]
    public ReadOnlySpan<byte> Bytes(long length)
    {
        if (length is < 0 or > int.MaxValue)
        {
            ThrowTooFew(length, bytes.Length - at, certainEnds);
        }
        return Take((int)length);
    }

    [MethodImpl(AggressiveInlining)]
    public long U8() => Take(1)[0];

    [MethodImpl(AggressiveInlining)]
    public long U16() => Wire.U16(Take(2));

    [MethodImpl(AggressiveInlining)]
    public long U32() => Wire.U32(Take(4));

    [MethodImpl(AggressiveInlining)]
    public long U64() => Wire.U64(Take(8));

    [MethodImpl(AggressiveInlining)]
    public long U16BigEndian() => Wire.U16BigEndian(Take(2));

    [MethodImpl(AggressiveInlining)]
    public long U32BigEndian() => Wire.U32BigEndian(Take(4));

    [MethodImpl(AggressiveInlining)]
    public long U64BigEndian() => Wire.U64BigEndian(Take(8));

    [MethodImpl(AggressiveInlining)]
    public long Unsigned(int width, bool bigEndian) => Wire.Unsigned(Take(width), bigEndian);

    [MethodImpl(AggressiveInlining)]
    public long B64(int width) => Wire.B64(Take(width));

    [MethodImpl(AggressiveInlining)]
    private int TakeBits(int width)
    {
        int start = BitPosition();
        Take(width - spareBits + 7 >> 3);
        spareBits = -(start + width) & 7;
        return start;
    }

    [MethodImpl(AggressiveInlining)]
    public long Bits(int width) => Wire.Bits(bytes, TakeBits(width), width);

    [MethodImpl(AggressiveInlining)]
    public long BitsFromTop(int width) => Wire.BitsFromTop(bytes, TakeBits(width), width);

    /// <summary>Padding that a body cuts short is no error, as it holds nothing.</summary>
    [MethodImpl(AggressiveInlining)]
    public void SkipBits(int count)
    {
        if (certainEnds == 0 || count - spareBits + 7 >> 3 <= Remaining())
        {
            TakeBits(count);
        }
        else
        {
            Take(Remaining());
        }
    }

    public void SkipZeros(int count, bool fromTop)
    {
        int bit = BitPosition();
        SkipBits(count);
        while (bit < BitPosition() && (bytes[bit >> 3] >> (fromTop ? ~bit & 7 : bit & 7) & 1) == 0)
        {
            bit++;
        }
        oddities += bit < BitPosition() ? 1 : 0;
    }

    public long Likely(long value, long least, long most)
    {
        oddities += value < least || value > most ? 1 : 0;
        return value;
    }

    public long Likely(long value, long[] sorted)
    {
        oddities += Array.BinarySearch(sorted, value) < 0 ? 1 : 0;
        return value;
    }

    public string LikelyText(string text, bool digits)
    {
        bool odd = digits && text.AsSpan(text.StartsWith('-') ? 1 : 0).ContainsAnyExceptInRange('0', '9');
        foreach (char c in text)
        {
            odd |= c is < ' ' and not ('\t' or '\n' or '\r');
        }
        oddities += odd ? 1 : 0;
        return text;
    }

    /// <summary>The first byte is 01LLLSmm: the length, the sign and the two lowest bits.</summary>
    [MethodImpl(AggressiveInlining)]
    public long Vl64Int()
    {
        byte first = Take(1)[0];
        return (first & 0xFC) == 0x48 ? first & 3 : Vl64(first, Take(Vl64Length(first) - 1));
    }

    private static int Vl64Length(byte first) => first is >= 0x48 and < 0x78 ? first >> 3 & 7 : throw NoVl64(first);

    private static WireException NoVl64(byte first) => new($"byte {first:X2} cannot start a VL64 (only H to w can)");

    private static long Vl64(byte first, ReadOnlySpan<byte> rest)
    {
        long magnitude = first & 3;
        for (int i = 0; i < rest.Length; i++)
        {
            magnitude |= Wire.SixBits(rest[i], "a VL64") << 6 * i + 2;
        }
        long value = (first & 4) == 0 ? magnitude : -magnitude;
        Wire.Require(value is >= int.MinValue and <= int.MaxValue, "a VL64 does not fit an int");
        return value;
    }

    public long Varint()
    {
        long value = 0;
        for (int shift = 0; ; shift += 7)
        {
            long next = U8();
            Wire.Require(shift < 63 || next <= 1, "a varint runs past 64 bits");
            value |= (next & 0x7F) << shift;
            if (next < 0x80)
            {
                return value;
            }
        }
    }

    public long Zigzag()
    {
        long folded = Varint();
        return folded >>> 1 ^ -(folded & 1);
    }

    /// <summary>Checks a count of entries against what is left, before room is made for them.</summary>
    [MethodImpl(AggressiveInlining)]
    public int Count(long entries) => entries > Remaining() * 8L + spareBits
        ? throw TooMany(entries, entries > Wire.MostEntries ? 1 : certainEnds)
        : CountOfEmpty(entries);

    private static WireException TooMany(long entries, int certainEnds) =>
        Short($"a count of {entries} is more than the body can hold", certainEnds);

    /// <summary>One limit holds for all the counts of a body.</summary>
    [MethodImpl(AggressiveInlining)]
    public int CountOfEmpty(long entries)
    {
        Wire.Require(entries >= 0, "a count is negative");
        Wire.Require(entries <= Wire.MostEntries - counted, "over the limit of 250000 array entries in one packet");
        counted += (int)entries;
        return (int)entries;
    }

    [MethodImpl(AggressiveInlining)]
    public string Text(long length, TextCode code, bool padded) =>
        code.Decode(padded ? code.Unpadded(Bytes(length)) : Bytes(length));

    /// <summary>Unless the terminator is required, the end counts as one.</summary>
    [MethodImpl(AggressiveInlining)]
    public readonly int LengthBefore(int terminator, bool required)
    {
        int found = bytes[at..].IndexOf((byte)terminator);
        return found >= 0 ? found : required ? throw Unclosed(terminator, certainEnds) : Remaining();
    }

    private static WireException Unclosed(int terminator, int certainEnds) =>
        Short($"the body ends before the closing byte {terminator:X2}", certainEnds);

    [MethodImpl(AggressiveInlining)]
    public string TextUntil(int terminator, bool required, TextCode code) => code.Decode(BytesUntil(terminator, required));

    [MethodImpl(AggressiveInlining)]
    public ReadOnlySpan<byte> BytesUntil(int terminator, bool required)
    {
        ReadOnlySpan<byte> content = Take(LengthBefore(terminator, required));
        at += at < bytes.Length ? 1 : 0;
        return content;
    }

    [MethodImpl(AggressiveInlining)]
    public readonly bool NextIs(int next) => at < bytes.Length && bytes[at] == next;

    public bool Accept(int next)
    {
        bool found = NextIs(next);
        Take(found || certainEnds == 0 && Remaining() == 0 ? 1 : 0);
        return found;
    }

    public bool Accept(ReadOnlySpan<byte> next)
    {
        bool found = bytes[at..].StartsWith(next);
        Take(found ? next.Length : 0);
        return found;
    }

    public void Expect(ReadOnlySpan<byte> next)
    {
        if (!Accept(next))
        {
            throw Short($"expected the bytes {Convert.ToHexString(next)}", next.Length > Remaining() ? certainEnds : 1);
        }
    }

    /// <summary>Confines reading to the next bytes, and returns what <see cref="Widen"/> takes.</summary>
    public ReadOnlySpan<byte> Narrow(long length)
    {
        ReadOnlySpan<byte> outer = bytes;
        int start = at;
        Bytes(length);
        bytes = bytes[..at];
        at = start;
        certainEnds++;
        return outer;
    }

    public void Widen(ReadOnlySpan<byte> outer)
    {
        Take(Remaining());
        bytes = outer;
        certainEnds--;
    }

    public byte[] Inflate()
    {
        byte[] content = Zlib.Inflate(bytes[at..], Wire.MostBytes - inflated, out int length)
            ?? throw Short("the zlib block is cut short", certainEnds);
        Take(length);
        inflated += content.Length;
        return content;
    }

    /// <summary>A reader of what <see cref="Inflate"/> gave. The limits hold for both together.</summary>
    public readonly WireReader Inside(byte[] content) => new(content) { inflated = inflated, counted = counted };

    public void Leave(scoped WireReader inner)
    {
        Wire.Require(inner.Remaining() == 0, "bytes of the zlib block are left over");
        inflated = inner.inflated;
        counted = inner.counted;
        oddities += inner.oddities;
    }

    /// <summary>One whole protobuf entry, key included.</summary>
    public ReadOnlySpan<byte> ProtobufEntry()
    {
        int start = at;
        long key = Varint();
        Bytes((key >>> 3 == 0 ? -1 : key & 7) switch
        {
            0 => Varint() & 0,
            1 => 8,
            2 => Varint(),
            5 => 4,
            _ => throw new WireException($"{key} is not a protobuf key"),
        });
        return bytes[start..at];
    }
}
