namespace Generated.Runtime;

using global::System;
using global::System.Text;

/// <summary>Names of six bits a character, taken from the highest end of each byte. Code 1 is the first letter.</summary>
internal sealed class PackedName(string kind) : TextCode
{
    private const int LongestLinkshell = 20;

    private readonly bool linkshell = kind == "linkshell";

    private string Alphabet => linkshell
        ? "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
        : "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    /// <summary>A zero byte can stand in the middle of a name.</summary>
    public override ReadOnlySpan<byte> Unpadded(ReadOnlySpan<byte> field) => field;

    public override string Decode(ReadOnlySpan<byte> bytes)
    {
        var name = new StringBuilder();
        for (int bit = 0; bit + 6 <= bytes.Length * 8; bit += 6)
        {
            int code = (int)Wire.BitsFromTop(bytes, bit, 6);
            // The game never starts a new byte for the last two bits of the end code, which turns 63 into 60.
            if (code is 0 or 63 || linkshell && code == 60 && name.Length % 4 == 2)
            {
                break;
            }
            name.Append(code <= Alphabet.Length ? Alphabet[code - 1] : '\uFFFD');
        }
        return name.ToString();
    }

    public override byte[] Encode(string text)
    {
        using var writer = WireWriter.Rent();
        foreach (char letter in text)
        {
            int code = Alphabet.IndexOf(letter) + 1;
            Wire.Require(code > 0, linkshell ? "a linkshell's name holds only letters" : "a signature holds only letters and digits");
            writer.Bits(code, 6, signed: false, fromTop: true);
        }
        if (linkshell && text.Length is > 0 and < LongestLinkshell)
        {
            int width = text.Length % 4 == 2 ? 4 : 6;
            writer.Bits((1 << width) - 1, width, signed: false, fromTop: true);
        }
        return writer.ToBytes().ToArray();
    }
}
