namespace Generated.Runtime;

using global::System;
using global::System.Buffers.Binary;
using global::System.Diagnostics.CodeAnalysis;
using global::System.Numerics;
using global::System.Runtime.CompilerServices;

/// <summary>The functions that layouts and views are written in.</summary>
internal static class Wire
{
    public const int MostBytes = 1 << 20;
    public const int MostFrameBytes = MostBytes + 64;
    public const int MostEntries = 250_000;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Require(bool condition, string problem)
    {
        if (!condition)
        {
            Refuse(problem);
        }
    }

    [DoesNotReturn]
    public static void Refuse(string problem) => throw new WireException(problem);

    public static void RequireFrameSize(long size) =>
        Require(size <= MostFrameBytes, "the frame is over the limit of 1048576 bytes");

    public static long Min(long one, long other) => Math.Min(one, other);

    public static long PopCount(long value) => BitOperations.PopCount(unchecked((ulong)value));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static long SignExtend(long value, int width) => value << -width >> -width;

    public static long RotateLeft(long value, int distance, int width)
    {
        long mask = -1L >>> -width;
        int by = (distance % width + width) % width;
        return (value << by | (value & mask) >>> width - by) & mask;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static float SingleOfBits(long bits) => BitConverter.Int32BitsToSingle(unchecked((int)bits));

    public static double DoubleOfBits(long bits) => BitConverter.Int64BitsToDouble(bits);

    public static long BitsOf(float value) => BitConverter.SingleToInt32Bits(value);

    public static long BitsOf(double value) => BitConverter.DoubleToInt64Bits(value);

    /// <summary>A text of up to six bytes as the number by which a condition compares it, or else -1.</summary>
    public static long TextKey(ReadOnlySpan<byte> text) =>
        text.Length > 6 ? -1 : (long)text.Length << 8 * text.Length | Unsigned(text, bigEndian: true);

    public static ReadOnlySpan<byte> Span(WireBytes bytes) => bytes.Span;

    public static ReadOnlySpan<byte> Span(ReadOnlySpan<byte> bytes) => bytes;

    /// <summary>What a body holds of a field that it may end in.</summary>
    public static ReadOnlySpan<byte> Part(ReadOnlySpan<byte> body, int at, int length) =>
        at >= body.Length ? default : body.Slice(at, Math.Min(length, body.Length - at));

    /// <summary>A body with the zeros after it that a length in units needs.</summary>
    public static ReadOnlySpan<byte> FillUp(ReadOnlySpan<byte> body, long unit, long remainder)
    {
        long lacking = ((remainder - body.Length) % unit + unit) % unit;
        if (lacking == 0)
        {
            return body;
        }
        RequireFrameSize(body.Length + lacking);
        var filled = new byte[body.Length + lacking];
        body.CopyTo(filled);
        return filled;
    }

    public static WireList<T> Copies<T>(int count, T entry)
    {
        var entries = new T[count];
        Array.Fill(entries, entry);
        return new WireList<T>(entries);
    }

    public static T At<T>(WireList<T> list, long index, string name) =>
        index >= 0 && index < list.Count ? list[(int)index] : throw new WireException($"'{name}' has no entry {index}");

    public static long NoEntry(long index, string name) => At<long>(default, index, name);

    public static long Sum<T>(WireList<T> list, Func<T, long> number)
    {
        long sum = 0;
        foreach (T entry in list)
        {
            sum = unchecked(sum + number(entry));
        }
        return sum;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ushort U16(ReadOnlySpan<byte> bytes) => BinaryPrimitives.ReadUInt16LittleEndian(bytes);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static uint U32(ReadOnlySpan<byte> bytes) => BinaryPrimitives.ReadUInt32LittleEndian(bytes);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static long U64(ReadOnlySpan<byte> bytes) => BinaryPrimitives.ReadInt64LittleEndian(bytes);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ushort U16BigEndian(ReadOnlySpan<byte> bytes) => BinaryPrimitives.ReadUInt16BigEndian(bytes);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static uint U32BigEndian(ReadOnlySpan<byte> bytes) => BinaryPrimitives.ReadUInt32BigEndian(bytes);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static long U64BigEndian(ReadOnlySpan<byte> bytes) => BinaryPrimitives.ReadInt64BigEndian(bytes);

    public static long Unsigned(ReadOnlySpan<byte> bytes, bool bigEndian)
    {
        long value = 0;
        for (int i = 0; i < bytes.Length; i++)
        {
            value = value << 8 | bytes[bigEndian ? i : bytes.Length - 1 - i];
        }
        return value;
    }

    /// <summary>A bit field in bytes that are filled from their lowest bit.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static long Bits(ReadOnlySpan<byte> bytes, int start, int width)
    {
        long value = bytes[start >> 3] >> (start & 7);
        for (int done = 8 - (start & 7); done < width; done += 8)
        {
            value |= (long)bytes[start + done >> 3] << done;
        }
        return value & -1L >>> -width;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static long BitsFromTop(ReadOnlySpan<byte> bytes, int start, int width)
    {
        long value = 0;
        for (int done = 0, taken; done < width; done += taken)
        {
            int unread = 8 - (start + done & 7);
            taken = Math.Min(unread, width - done);
            value = value << taken | (uint)(bytes[start + done >> 3] >> unread - taken & (1 << taken) - 1);
        }
        return value;
    }

    /// <summary>Six bits a byte above 0x40, highest first.</summary>
    public static long B64(ReadOnlySpan<byte> bytes)
    {
        long value = 0;
        foreach (byte next in bytes)
        {
            value = value << 6 | SixBits(next, "a B64 number");
        }
        return value;
    }

    public static long SixBits(byte value, string partOf) =>
        value is >= 0x40 and < 0x80 ? value & 0x3F : throw NotPartOf(value, partOf);

    private static WireException NotPartOf(byte value, string what) => new($"byte {value:X2} cannot be part of {what}");
}
