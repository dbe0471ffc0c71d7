namespace Generated.Runtime;

using global::System;

/// <summary>Immutable bytes that compare by their content. An array or a span converts to them, by a copy.</summary>
public readonly struct WireBytes : IEquatable<WireBytes>
{
    private static readonly byte[] SharedZeros = new byte[1024];

    private WireBytes(ReadOnlyMemory<byte> memory) => Memory = memory;

    /// <summary>The bytes, without a copy.</summary>
    public ReadOnlyMemory<byte> Memory { get; }

    /// <summary>The bytes, without a copy.</summary>
    public ReadOnlySpan<byte> Span => Memory.Span;

    /// <summary>How many there are.</summary>
    public int Length => Memory.Length;

    /// <summary>A copy of these bytes.</summary>
    public static WireBytes Of(ReadOnlySpan<byte> bytes) => new(bytes.ToArray());

    /// <summary>So many zeros.</summary>
    public static WireBytes Zeros(int length) =>
        new(length <= SharedZeros.Length ? SharedZeros.AsMemory(0, length) : new byte[length]);

    /// <summary>A copy of these bytes.</summary>
    public static implicit operator WireBytes(byte[] bytes) => Of(bytes);

    /// <summary>A copy of these bytes.</summary>
    public static implicit operator WireBytes(ReadOnlySpan<byte> bytes) => Of(bytes);

    /// <inheritdoc/>
    public bool Equals(WireBytes other) => Span.SequenceEqual(other.Span);

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is WireBytes other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode()
    {
        var hash = new HashCode();
        hash.AddBytes(Span);
        return hash.ToHashCode();
    }

    /// <summary>The bytes in hex.</summary>
    public override string ToString() => Convert.ToHexString(Span);

    /// <summary>Whether the bytes are equal.</summary>
    public static bool operator ==(WireBytes left, WireBytes right) => left.Equals(right);

    /// <summary>Whether the bytes differ.</summary>
    public static bool operator !=(WireBytes left, WireBytes right) => !left.Equals(right);
}
