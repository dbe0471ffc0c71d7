namespace Generated.Runtime;

using global::System;
using global::System.Buffers.Binary;
using global::System.Globalization;
using global::System.IO;
using global::System.Linq;
using global::System.Net;
using global::System.Net.Sockets;
using global::System.Text;

/// <summary>Turns the bytes of a text field into characters and back.</summary>
internal abstract class TextCode
{
    /// <summary>Bytes that are invalid in the code come out as U+FFFD.</summary>
    public abstract string Decode(ReadOnlySpan<byte> bytes);

    /// <summary>Refuses a text that would not read back alike.</summary>
    public abstract byte[] Encode(string text);

    /// <summary>The text of a field that is filled up with zeros.</summary>
    public virtual ReadOnlySpan<byte> Unpadded(ReadOnlySpan<byte> field) =>
        field.IndexOf((byte)0) is >= 0 and int zero ? field[..zero] : field;
}

/// <summary>A character set, by its Windows code page.</summary>
internal sealed class CodePage(int number) : TextCode
{
    private const char Invalid = '\uFFFD';

    /// <summary>What Windows reads A2E3 as.</summary>
    private const char GbkEuro = '\uE76C';

    private readonly bool keepsAscii = number is not (1200 or 1201 or 12000 or 12001);

    private readonly Encoding encoding =
        CodePagesEncodingProvider.Instance.GetEncoding(number, EncoderFallback.ReplacementFallback, new DecoderReplacementFallback("\uFFFD"))
        ?? Encoding.GetEncoding(number, EncoderFallback.ReplacementFallback, new DecoderReplacementFallback("\uFFFD"));

    public override string Decode(ReadOnlySpan<byte> bytes) =>
        number == 28591 || keepsAscii && Ascii.IsValid(bytes) ? Encoding.Latin1.GetString(bytes) : DecodeSlowly(bytes);

    // In UTF-16 and UTF-32 most characters hold a zero byte, so it takes a whole unit of them.
    public override ReadOnlySpan<byte> Unpadded(ReadOnlySpan<byte> field)
    {
        if (keepsAscii)
        {
            return base.Unpadded(field);
        }
        int unit = number < 12000 ? 2 : 4;
        for (int at = 0; at + unit <= field.Length; at += unit)
        {
            if (!field.Slice(at, unit).ContainsAnyExcept((byte)0))
            {
                return field[..at];
            }
        }
        return field;
    }

    private string DecodeSlowly(ReadOnlySpan<byte> bytes)
    {
        if (number is not (932 or 936 or 949 or 950))
        {
            return encoding.GetString(bytes);
        }
        string whole = Characters(bytes);
        if (!whole.Contains(Invalid))
        {
            return whole;
        }
        // .NET drops the byte after a stray first half, though it may be a character of its own.
        var text = new StringBuilder();
        for (int width; !bytes.IsEmpty; bytes = bytes[width..])
        {
            width = bytes.Length > 1 && Characters(bytes[..2]) is [not Invalid] ? 2 : 1;
            text.Append(Characters(bytes[..width]));
        }
        return text.ToString();
    }

    private string Characters(ReadOnlySpan<byte> bytes) => string.Concat(encoding.GetString(bytes).Select(Standard));

    // Windows gives characters to some bytes that these sets leave unassigned, FF among them, and has GBK's euro at 80.
    private char Standard(char read) => read switch
    {
        >= '\uF8F0' and <= '\uF8F8' or '\u0080' => Invalid,
        '\u20AC' when number == 936 => Invalid,
        GbkEuro when number == 936 => '\u20AC',
        _ => read,
    };

    public override byte[] Encode(string text)
    {
        if (keepsAscii && Ascii.IsValid(text))
        {
            return Encoding.Latin1.GetBytes(text);
        }
        // U+FFFD stands for an invalid byte. FF is one in every multi-byte set, so it reads back alike.
        var written = new MemoryStream();
        foreach (string piece in text.Split(Invalid))
        {
            written.Write(encoding.GetBytes(number == 936 ? piece.Replace('\u20AC', GbkEuro) : piece));
            written.WriteByte(0xFF);
        }
        byte[] bytes = written.ToArray()[..^1];
        return Decode(bytes) == text ? bytes : throw new WireException($"the text cannot be written in {encoding.WebName}");
    }
}

/// <summary>Four numbers with dots. Empty text is written as zeros, here and in the two notations below.</summary>
internal sealed class Ipv4Notation(bool reversed) : TextCode
{
    public override string Decode(ReadOnlySpan<byte> bytes) => new IPAddress(Ordered(bytes.ToArray())).ToString();

    // TryParse alone would take "1.2" and octal numbers.
    public override byte[] Encode(string text) =>
        text == "" ? new byte[4]
        : IPAddress.TryParse(text, out IPAddress? address) && address.AddressFamily == AddressFamily.InterNetwork && address.ToString() == text
            ? Ordered(address.GetAddressBytes())
            : throw new WireException("the text is no IPv4 address");

    private byte[] Ordered(byte[] bytes) => reversed ? [bytes[3], bytes[2], bytes[1], bytes[0]] : bytes;
}

internal sealed class Ipv6Notation : TextCode
{
    public override string Decode(ReadOnlySpan<byte> bytes)
    {
        // IPAddress writes the end of some addresses with dots, which the decoder's output never has.
        string text = new IPAddress(bytes).ToString();
        return text.Contains('.')
            ? string.Create(
                CultureInfo.InvariantCulture,
                $"{text[..text.LastIndexOf(':')]}:{BinaryPrimitives.ReadUInt16BigEndian(bytes[12..]):x}:{BinaryPrimitives.ReadUInt16BigEndian(bytes[14..]):x}")
            : text;
    }

    public override byte[] Encode(string text) =>
        text == "" ? new byte[16]
        : text.AsSpan().IndexOfAny("%[") < 0 && IPAddress.TryParse(text, out IPAddress? address) && address.AddressFamily == AddressFamily.InterNetworkV6
            ? address.GetAddressBytes()
            : throw new WireException("the text is no IPv6 address");
}

internal sealed class UuidNotation : TextCode
{
    public override string Decode(ReadOnlySpan<byte> bytes) => new Guid(bytes, bigEndian: true).ToString();

    public override byte[] Encode(string text) =>
        text == "" ? new byte[16]
        : Guid.TryParseExact(text, "D", out Guid uuid) ? uuid.ToByteArray(bigEndian: true)
        : throw new WireException("the text is no UUID");
}
