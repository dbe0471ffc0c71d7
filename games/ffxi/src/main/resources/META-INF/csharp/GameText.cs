namespace Generated.Runtime;

using global::System;
using global::System.Text;
using global::System.Text.RegularExpressions;

/// <summary>
/// Shift-JIS with the game's additions, which are shown in brackets that Shift-JIS lacks: ⟨phrase 0202010B⟩, ⟨fire⟩.
/// Bytes that stand for no character are kept as ⟨bytes 85A3⟩.
/// </summary>
internal sealed class GameText : TextCode
{
    private const byte Phrase = 0xFD;
    private const int PhraseLength = 6;
    private const byte Symbol = 0xEF;
    private const int FirstSymbol = 0x1F;

    private static readonly CodePage ShiftJis = new(932);

    private static readonly string[] Symbols =
        ["⟨fire⟩", "⟨ice⟩", "⟨wind⟩", "⟨earth⟩", "⟨lightning⟩", "⟨water⟩", "⟨light⟩", "⟨dark⟩", "⟦", "⟧"];

    private static readonly Regex Addition = new(
        "⟨(?:phrase|item|keyItem) ([0-9A-Fa-f]{8})⟩|⟨bytes ((?:[0-9A-Fa-f]{2}){1,2})⟩|" + string.Join('|', Symbols));

    public GameText(string _) { }

    private static bool StartsPhrase(ReadOnlySpan<byte> bytes) => bytes is [Phrase, _, _, _, _, Phrase, ..];

    /// <summary>A phrase may hold zero bytes, which do not end the text.</summary>
    public override ReadOnlySpan<byte> Unpadded(ReadOnlySpan<byte> field)
    {
        int at = 0;
        while (field[at..].IndexOfAny((byte)0, Phrase) is >= 0 and int next)
        {
            at += next;
            if (field[at] == 0)
            {
                return field[..at];
            }
            at += StartsPhrase(field[at..]) ? PhraseLength : 1;
        }
        return field;
    }

    public override string Decode(ReadOnlySpan<byte> bytes)
    {
        if (Ascii.IsValid(bytes))
        {
            return Encoding.Latin1.GetString(bytes);
        }
        var text = new StringBuilder();
        for (int width; !bytes.IsEmpty; bytes = bytes[width..])
        {
            (string piece, width) = First(bytes);
            text.Append(piece);
        }
        return text.ToString();
    }

    private static (string Piece, int Width) First(ReadOnlySpan<byte> bytes)
    {
        if (StartsPhrase(bytes))
        {
            string kind = bytes[1] switch { 0x07 => "item", 0x13 => "keyItem", _ => "phrase" };
            return ($"⟨{kind} {Convert.ToHexString(bytes[1..5])}⟩", PhraseLength);
        }
        if (bytes is [Symbol, >= FirstSymbol, ..] && bytes[1] - FirstSymbol < Symbols.Length)
        {
            return (Symbols[bytes[1] - FirstSymbol], 2);
        }
        int width = bytes is [> 0x80 and < 0xA0 or >= 0xE0 and < Phrase, >= 0x40 and < Phrase, ..] ? 2 : 1;
        string character = ShiftJis.Decode(bytes[..width]);
        return (character.Contains('\uFFFD') ? $"⟨bytes {Convert.ToHexString(bytes[..width])}⟩" : character, width);
    }

    public override byte[] Encode(string text)
    {
        if (text.AsSpan().IndexOfAny("⟨⟦⟧") < 0)
        {
            return ShiftJis.Encode(text);
        }
        using var writer = WireWriter.Rent();
        int plain = 0;
        foreach (Match addition in Addition.Matches(text))
        {
            writer.Bytes(ShiftJis.Encode(text[plain..addition.Index]));
            writer.Bytes(
                addition.Groups[1].Success ? Convert.FromHexString($"FD{addition.Groups[1]}FD")
                : addition.Groups[2].Success ? Convert.FromHexString(addition.Groups[2].Value)
                : new[] { Symbol, (byte)(FirstSymbol + Array.IndexOf(Symbols, addition.Value)) });
            plain = addition.Index + addition.Length;
        }
        writer.Bytes(ShiftJis.Encode(text[plain..]));
        return writer.ToBytes().ToArray();
    }
}
